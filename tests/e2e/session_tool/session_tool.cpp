// Plays the idle timer and other programs towards the .scr. Each form prints a line when it is ready, and lasts until
// its input closes.
//
//   idle PROGRAM           starts it with /s on a desktop named Screen-saver, as the idle timer does
//   window X Y W H BBGGRR  shows a window of one colour; at a line of input it hangs, and says when Windows notices.
//                          One more word, `keyed` or `per-pixel`, makes it a layered window of that kind
//   dialog                 answers each line of input with the title and controls of the foremost dialog
//   size                   prints the width and height of the foremost window's client area, in its own pixels
#include <windows.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <thread>
#include <vector>

namespace {

void answer(const std::wstring& line) {
    std::array<char, 16384> text{};
    WideCharToMultiByte(CP_UTF8, 0, line.c_str(), -1, text.data(), text.size() - 1, nullptr, nullptr);
    std::puts(text.data());
    std::fflush(stdout);
}

int start_as_idle(const std::wstring& program) {
    std::wstring desktop = L"Screen-saver";
    std::wstring command = L'"' + program + L"\" /s";
    STARTUPINFOW start{.cb = sizeof start, .lpDesktop = desktop.data()};
    PROCESS_INFORMATION process{};
    if (!CreateDesktopW(desktop.c_str(), nullptr, nullptr, 0, GENERIC_ALL, nullptr) ||
        !CreateProcessW(nullptr, command.data(), nullptr, nullptr, FALSE, IDLE_PRIORITY_CLASS, nullptr, nullptr, &start,
                        &process)) {
        return 2;
    }
    answer(L"started");
    std::thread([process] {
        std::getchar();
        TerminateProcess(process.hProcess, 1);
    }).detach();
    WaitForSingleObject(process.hProcess, INFINITE);
    answer(GetPriorityClass(process.hProcess) == HIGH_PRIORITY_CLASS ? L"ended at high priority" : L"ended");
    DWORD code = 0;
    GetExitCodeProcess(process.hProcess, &code);
    return static_cast<int>(code);
}

void make_layered(HWND window, bool per_pixel, HBRUSH brush) {
    SetWindowLongPtrW(window, GWL_EXSTYLE, WS_EX_LAYERED);
    if (!per_pixel) {
        SetLayeredWindowAttributes(window, RGB(1, 2, 3), 0, LWA_COLORKEY);
        return;
    }
    RECT area{};
    GetClientRect(window, &area);
    SIZE size{area.right, area.bottom};
    POINT origin{};
    const HDC source = CreateCompatibleDC(nullptr);
    SelectObject(source, CreateBitmap(size.cx, size.cy, 1, 32, nullptr));
    FillRect(source, &area, brush);
    UpdateLayeredWindow(window, nullptr, nullptr, &size, source, &origin, 0, nullptr, ULW_OPAQUE);
}

void show_window(const std::vector<std::wstring>& words) {
    const WNDCLASSW kind{.lpfnWndProc = DefWindowProcW,
                         .hbrBackground = CreateSolidBrush(std::stoul(words.at(5), nullptr, 16)),
                         .lpszClassName = L"TestWindow"};
    RegisterClassW(&kind);
    const HWND window =
        CreateWindowW(kind.lpszClassName, L"Secret title", WS_POPUP, std::stoi(words[1]), std::stoi(words[2]),
                      std::stoi(words[3]), std::stoi(words[4]), nullptr, nullptr, nullptr, nullptr);
    if (words.size() > 6) make_layered(window, words[6] == L"per-pixel", kind.hbrBackground);
    ShowWindow(window, SW_SHOW);
    answer(L"shown");
    std::thread([window] {
        while (std::getchar() != EOF) {
            PostMessageW(window, WM_QUIT, 0, 0);
            while (!IsHungAppWindow(window)) Sleep(100);
            answer(L"hung");
        }
        TerminateProcess(GetCurrentProcess(), 0);
    }).detach();
    for (MSG message{}; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
    Sleep(INFINITE);
}

std::wstring text_of(HWND window) {
    std::array<wchar_t, 512> text{};
    SendMessageW(window, WM_GETTEXT, text.size(), reinterpret_cast<LPARAM>(text.data()));
    return text.data();
}

// Fields are parted by tabs: the title, the id that has the focus, then "ID=TEXT" for each visible control.
std::wstring describe_dialog() {
    const HWND dialog = GetForegroundWindow();
    GUITHREADINFO thread{.cbSize = sizeof thread};
    if (!IsWindowVisible(dialog) || !GetGUIThreadInfo(GetWindowThreadProcessId(dialog, nullptr), &thread)) return {};
    HWND focus = thread.hwndFocus;
    while (focus && GetParent(focus) != dialog) focus = GetParent(focus);
    std::wstring line = text_of(dialog) + L'\t' + std::to_wstring(GetDlgCtrlID(focus));
    const auto add = [](HWND child, LPARAM text) -> BOOL {
        if (!IsWindowVisible(child)) return TRUE;
        *reinterpret_cast<std::wstring*>(text) += L'\t' + std::to_wstring(GetDlgCtrlID(child)) + L'=' + text_of(child);
        return TRUE;
    };
    EnumChildWindows(dialog, add, reinterpret_cast<LPARAM>(&line));
    std::ranges::replace(line, L'\n', L' ');
    return line;
}

int print_size() {
    const HWND window = GetForegroundWindow();
    SetThreadDpiAwarenessContext(GetWindowDpiAwarenessContext(window));
    RECT area{};
    if (!GetClientRect(window, &area)) return 2;
    answer(std::to_wstring(area.right) + L' ' + std::to_wstring(area.bottom));
    return 0;
}

}  // namespace

int wmain(int count, wchar_t** arguments) {  // NOLINT(bugprone-exception-escape): a wrong call may as well abort
    const std::vector<std::wstring> words(arguments + 1, arguments + count);
    if (words.at(0) == L"idle") return start_as_idle(words.at(1));
    if (words[0] == L"size") return print_size();
    if (words[0] == L"window") show_window(words);
    while (std::getchar() != EOF) answer(describe_dialog());
    return 0;
}
