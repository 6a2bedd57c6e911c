// The idle timer starts a saver on an empty desktop of its own. The user's windows stay on `Default`, and only a thread
// that has moved there can reach them; a thread can move only while it has no windows, hence the fresh threads.
#include "platform/desktop.h"

#include <windows.h>

#include <dwmapi.h>
#include <shellscalingapi.h>
#include <shlobj.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "platform/session.h"
#include "platform/windows/handle.h"
#include "platform/windows/places.h"
#include "platform/windows/text.h"

namespace dc {
namespace {

constexpr int kMinWindowSide = 8;                 // pixels; programs keep smaller ones as helpers
constexpr BYTE kMinWindowAlpha = 128;             // a window is drawn opaque or not at all
constexpr std::size_t kMaxWindowArea = 1U << 27;  // pixels; four 8K monitors

Rect from_win32(const RECT& r) {
    return {r.left, r.top, r.right - r.left, r.bottom - r.top};
}

// Gives `draw` a black surface of that size, and returns it; an empty image if anything fails.
Image drawn_by_gdi(Size size, const std::function<bool(HDC)>& draw) {
    const BITMAPINFO format{{.biSize = sizeof(BITMAPINFOHEADER),
                             .biWidth = size.width,
                             .biHeight = -size.height,
                             .biPlanes = 1,
                             .biBitCount = 32}};
    void* bits = nullptr;
    const Owned<HBITMAP, DeleteObject> bitmap(CreateDIBSection(nullptr, &format, DIB_RGB_COLORS, &bits, nullptr, 0));
    const Owned<HDC, DeleteDC> surface(CreateCompatibleDC(nullptr));
    if (!bitmap || !surface || !SelectObject(surface.get(), bitmap.get()) || !draw(surface.get())) return {};
    GdiFlush();
    Image image(size);
    const auto* pixels = static_cast<const Pixel*>(bits);
    std::transform(pixels, pixels + size.area(), image.pixels.begin(), [](Pixel pixel) { return pixel | kBlack; });
    return image;
}

Image copy_from(HWND window, Rect part) {
    const WindowDc source(window);
    return drawn_by_gdi(part.size(), [&](HDC target) {
        return BitBlt(target, 0, 0, part.width, part.height, source.get(), part.x, part.y, SRCCOPY | CAPTUREBLT) != 0;
    });
}

// CloseDesktop fails while a thread is on the desktop, so this moves back first.
class DesktopVisit {
public:
    DesktopVisit() : users_(OpenDesktopW(L"Default", 0, FALSE, MAXIMUM_ALLOWED)) {
        if (!users_ || !SetThreadDesktop(users_.get())) {
            throw std::runtime_error("cannot reach the user's desktop: " + system_message(GetLastError()));
        }
    }
    DesktopVisit(const DesktopVisit&) = delete;
    DesktopVisit& operator=(const DesktopVisit&) = delete;
    ~DesktopVisit() { SetThreadDesktop(home_); }

private:
    HDESK home_ = GetThreadDesktop(GetCurrentThreadId());
    Owned<HDESK, CloseDesktop> users_;
};

bool all_black(const Image& image) {
    return std::ranges::all_of(image.pixels, [](Pixel pixel) { return pixel == kBlack; });
}

struct Layering {
    BYTE alpha = 255;
    std::optional<Pixel> key;
};

// A window that gives each pixel an alpha of its own (UpdateLayeredWindow) has no attributes to ask for, and prints as
// a black box. It counts as wholly transparent.
Layering layering_of(HWND window) {
    if ((GetWindowLongPtrW(window, GWL_EXSTYLE) & WS_EX_LAYERED) == 0) return {};
    COLORREF key = 0;
    BYTE alpha = 0;
    DWORD uses = 0;
    if (!GetLayeredWindowAttributes(window, &key, &alpha, &uses)) return {.alpha = 0};
    Layering layering;
    if ((uses & LWA_ALPHA) != 0) layering.alpha = alpha;
    if ((uses & LWA_COLORKEY) != 0) layering.key = rgb(GetRValue(key), GetGValue(key), GetBValue(key));
    return layering;
}

UINT monitor_dpi(HWND window) {
    UINT across = 0;
    UINT down = 0;
    GetDpiForMonitor(MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST), MDT_EFFECTIVE_DPI, &across, &down);
    return across;
}

Image paint_window(HWND window, Rect whole, Rect visible) {
    const DesktopVisit visit;
    if (IsHungAppWindow(window)) return {};
    const Size size = drawn_size(whole.size(), GetDpiForWindow(window), monitor_dpi(window));
    Image image = drawn_by_gdi(size, [&](HDC target) { return PrintWindow(window, target, PW_RENDERFULLCONTENT); });
    // Under Wine, PrintWindow reports success for another process's window and draws nothing.
    if (all_black(image)) image = copy_from(window, {0, 0, size.width, size.height});
    if (all_black(image)) return {};
    const Rect part{visible.x - whole.x, visible.y - whole.y, visible.width, visible.height};
    return as_on_screen(image, whole.size(), part, layering_of(window).key);
}

// The affinity call fails for a window that cannot have one. None of these calls waits for the window's thread.
bool is_on_show(HWND window) {
    if (!IsWindowVisible(window) || IsIconic(window)) return false;
    if ((GetWindowLongPtrW(window, GWL_EXSTYLE) & WS_EX_TRANSPARENT) != 0) return false;
    DWORD cloaked = 0;
    if (SUCCEEDED(DwmGetWindowAttribute(window, DWMWA_CLOAKED, &cloaked, sizeof cloaked)) && cloaked != 0) return false;
    DWORD affinity = WDA_NONE;
    if (GetWindowDisplayAffinity(window, &affinity) && affinity != WDA_NONE) return false;
    return layering_of(window).alpha >= kMinWindowAlpha;
}

bool belongs_to_shell(HWND window) {
    constexpr std::array<std::wstring_view, 4> kClasses{L"Progman", L"WorkerW", L"Shell_TrayWnd",
                                                        L"Shell_SecondaryTrayWnd"};
    std::array<wchar_t, 32> name{};
    GetClassNameW(window, name.data(), name.size());
    return std::ranges::count(kClasses, name.data()) > 0;
}

std::optional<DesktopWindow> describe_window(HWND window) {
    RECT outer{};
    if (!is_on_show(window) || !GetWindowRect(window, &outer)) return std::nullopt;
    // From Windows 10 on, the window's rectangle takes in an invisible border for resizing.
    RECT frame{};
    if (FAILED(DwmGetWindowAttribute(window, DWMWA_EXTENDED_FRAME_BOUNDS, &frame, sizeof frame))) frame = outer;
    const Rect whole = from_win32(outer);
    const Rect visible = intersection(whole, from_win32(frame));
    if (std::min(visible.width, visible.height) < kMinWindowSide || whole.size().area() > kMaxWindowArea) {
        return std::nullopt;
    }
    return DesktopWindow{visible, belongs_to_shell(window), [=] { return paint_window(window, whole, visible); }};
}

// The windows of the calling thread's desktop, from front to back.
std::vector<DesktopWindow> list_windows() {
    struct Handles {
        std::array<HWND, 1024> visible{};
        std::size_t count = 0;
    } handles;
    const auto collect = [](HWND window, LPARAM list) -> BOOL {
        auto& found = *reinterpret_cast<Handles*>(list);
        if (IsWindowVisible(window)) found.visible[found.count++] = window;
        return found.count < found.visible.size();
    };
    EnumWindows(collect, reinterpret_cast<LPARAM>(&handles));
    std::vector<DesktopWindow> windows;
    for (std::size_t i = 0; i < handles.count; ++i) {
        if (auto window = describe_window(handles.visible[i])) windows.push_back(std::move(*window));
    }
    return windows;
}

std::vector<DesktopWindow> list_users_windows() {
    const DesktopVisit visit;
    return list_windows();
}

// Nothing if the shell cannot tell; an empty path if that monitor shows a plain colour.
std::optional<std::filesystem::path> shell_wallpaper(Rect area) {
    const ComScope com;
    ComPtr<IDesktopWallpaper> shell;
    UINT count = 0;
    if (FAILED(CoCreateInstance(__uuidof(DesktopWallpaper), nullptr, CLSCTX_ALL, IID_PPV_ARGS(&shell))) ||
        FAILED(shell->GetMonitorDevicePathCount(&count))) {
        return std::nullopt;
    }
    for (UINT i = 0; i < count; ++i) {
        wchar_t* text = nullptr;
        if (FAILED(shell->GetMonitorDevicePathAt(i, &text))) continue;
        const OwnedComText monitor(text);
        RECT place{};
        // S_FALSE stands for a monitor that is not attached.
        if (shell->GetMonitorRECT(monitor.get(), &place) != S_OK || intersection(from_win32(place), area).empty())
            continue;
        if (shell->GetWallpaper(monitor.get(), &text) != S_OK) continue;
        const OwnedComText file(text);
        return file ? file.get() : L"";
    }
    return std::nullopt;
}

std::vector<std::filesystem::path> wallpaper_files(Rect area) {
    const std::optional<std::filesystem::path> own = shell_wallpaper(area);
    // The cached copy may then hold a picture that the user has taken down.
    if (own && own->empty()) return {};
    std::array<wchar_t, MAX_PATH> common{};
    SystemParametersInfoW(SPI_GETDESKWALLPAPER, common.size(), common.data(), 0);
    std::vector<std::filesystem::path> files{
        own.value_or(L""), common.data(),
        known_folder(FOLDERID_RoamingAppData) / LR"(Microsoft\Windows\Themes\TranscodedWallpaper)"};
    std::erase_if(files, [](const std::filesystem::path& file) {
        return GetFileAttributesW(file.c_str()) == INVALID_FILE_ATTRIBUTES;
    });
    return files;
}

}  // namespace

Desktop system_desktop() {
    const Launch launch = read_launch();
    return {.launch = launch,
            .grab = [](Rect monitor) { return copy_from(nullptr, monitor); },
            .windows = launch.desktop == DesktopKind::users ? list_windows : list_users_windows,
            .wallpapers = wallpaper_files,
            .places = system_places};
}

}  // namespace dc
