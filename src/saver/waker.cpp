#include "saver/waker.h"

#include <atomic>
#include <future>
#include <utility>

#include "base/log.h"
#include "platform/clock.h"
#include "platform/detached.h"
#include "platform/graphics_driver.h"
#include "platform/session.h"
#include "platform/windows/event.h"
#include "player/player.h"
#include "saver/crash_guard.h"
#include "saver/rules/wake.h"

namespace dc {
namespace {

constexpr UINT kInputMessage = WM_APP;       // w: the Input
constexpr UINT kNoticeMessage = WM_APP + 1;  // w: the WakerNotice
constexpr DWORD kShutdownMs = 50;            // for hiding the windows and writing the log
constexpr UINT kWakerPollMs = 100;
constexpr double kStartTimeout = 5;         // seconds; a main thread that has covered nothing by then may never do so
constexpr double kUnseenDriverTimeout = 1;  // seconds; see end_process()
constexpr USHORT kDesktopUsagePage = 1;
constexpr USHORT kMouseUsage = 2;

std::atomic<HWND> waker_window = nullptr;
std::atomic<HWND> command_window = nullptr;

Pointer pointer_position() {
    POINT point{};
    if (!GetCursorPos(&point)) return std::nullopt;
    return Point{point.x, point.y};
}

// The thread of a window of this process; otherwise 0.
DWORD own_thread_of(HWND window) {
    DWORD process = 0;
    const DWORD thread = GetWindowThreadProcessId(window, &process);
    return process == GetCurrentProcessId() ? thread : 0;
}

// Windows also sends WM_ACTIVATEAPP when the focus passes between two threads of one program.
bool another_own_thread_is_in_front() {
    const DWORD thread = own_thread_of(GetForegroundWindow());
    return thread != 0 && thread != GetCurrentThreadId();
}

// True if the key is one of the player's, and has been passed on.
bool take_as_command(const Message& message) {
    const HWND window = command_window;
    const WPARAM key = message.w;
    if (window == nullptr || (key != VK_RIGHT && key != VK_LEFT && key != VK_SPACE)) return false;
    if ((HIWORD(message.l) & KF_REPEAT) != 0) return true;
    const PlayerCommand command = key == VK_SPACE   ? PlayerCommand::toggle_pause
                                  : key == VK_RIGHT ? PlayerCommand::next
                                                    : PlayerCommand::previous;
    return PostMessageW(window, kCommandMessage, static_cast<WPARAM>(command), 0);
}

std::optional<Input> window_input(const Message& message) {
    switch (message.id) {
        case WM_KEYDOWN:
            if (take_as_command(message)) return Input::harmless_key;
            [[fallthrough]];
        case WM_SYSKEYDOWN:
            return (HIWORD(message.l) & KF_REPEAT) != 0 ? Input::repeating_key : Input::key;
        case WM_KEYUP:
        case WM_SYSKEYUP:  // left to the system, the release of Alt would start a menu's loop
            return Input::harmless_key;
        case WM_LBUTTONDOWN:
        case WM_RBUTTONDOWN:
        case WM_MBUTTONDOWN:
        case WM_XBUTTONDOWN:
            return Input::button;
        case WM_MOUSEWHEEL:
        case WM_MOUSEHWHEEL:
            return Input::wheel;
        case WM_POINTERDOWN:
        case WM_TOUCH:
            return Input::touch;
        case WM_MOUSEMOVE:
            return Input::pointer;
        case WM_CLOSE:
            return Input::close;
        case WM_ACTIVATEAPP:
            if (message.w == FALSE && !another_own_thread_is_in_front()) return Input::deactivated;
            return std::nullopt;
        default:
            return std::nullopt;
    }
}

Input raw_mouse_input(LPARAM handle) {
    constexpr USHORT kPresses = RI_MOUSE_BUTTON_1_DOWN | RI_MOUSE_BUTTON_2_DOWN | RI_MOUSE_BUTTON_3_DOWN |
                                RI_MOUSE_BUTTON_4_DOWN | RI_MOUSE_BUTTON_5_DOWN;
    constexpr USHORT kWheels = RI_MOUSE_WHEEL | RI_MOUSE_HWHEEL;
    RAWINPUT raw{};
    UINT size = sizeof raw;
    GetRawInputData(reinterpret_cast<HRAWINPUT>(handle), RID_INPUT, &raw, &size, sizeof raw.header);
    const USHORT buttons = raw.data.mouse.usButtonFlags;
    if ((buttons & kPresses) != 0) return Input::button;
    return (buttons & kWheels) != 0 ? Input::wheel : Input::pointer;
}

BOOL CALLBACK hide_if_ours(HWND window, LPARAM /*unused*/) {
    const DWORD thread = own_thread_of(window);
    if (thread == 0 || !IsWindowVisible(window)) return TRUE;
    ShowWindowAsync(window, SW_HIDE);
    set_cloaked(window, true);  // works even if its thread hangs
    return TRUE;
}

// Lives on its thread for as long as the process.
class Waker {
public:
    explicit Waker(double pointer_grace)
        : pointer_grace_(pointer_grace),
          window_({L"DesktopCrashWaker"}, [this](const Message& message) { return handle(message); }) {
        // Ends the process if hiding the windows or writing the log never returns.
        run_detached([this] {
            SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
            ending_.wait();
            Sleep(kShutdownMs);
            terminate_process(0, driver_timeout_);
        });
        const RAWINPUTDEVICE mouse{kDesktopUsagePage, kMouseUsage, RIDEV_INPUTSINK, window_.get()};
        RegisterRawInputDevices(&mouse, 1, sizeof mouse);
        SetTimer(window_.get(), 1, kWakerPollMs, nullptr);
        waker_window = window_.get();
    }

private:
    Reply handle(const Message& message) {
        if (message.id == kNoticeMessage) {
            take(static_cast<WakerNotice>(message.w));
        } else if (message.id == kInputMessage) {
            consider(static_cast<Input>(message.w));
        } else if (message.id == WM_TIMER) {
            poll();
        } else {
            if (message.id == WM_INPUT) {
                if (settled_) pause_driver_mark(true);
                consider(raw_mouse_input(message.l));
            }
            return handle_as_cover(message);
        }
        return 0;
    }

    void take(WakerNotice notice) {
        const double now = seconds_now();
        if (notice == WakerNotice::expect_focus_change) return rule_.expect_focus_change(now);
        desktop_ = whole_desktop();
        if (notice == WakerNotice::expect_pointer_jump) return rule_.expect_pointer_jump(now, pointer_position());
        rule_.start(now, pointer_position(), pointer_grace_);
        started_ = now;
    }

    void consider(Input input) {
        if (rule_.wakes(input, seconds_now(), pointer_position())) wake(input);
    }

    void poll() {
        const double now = seconds_now();
        if (!started_ && now > began_ + kStartTimeout) take(WakerNotice::start);
        settled_ = started_ && now > *started_ + WakeRule::kSettling;
        LASTINPUTINFO last{.cbSize = sizeof last};
        GetLastInputInfo(&last);
        const std::optional<Input> input = rule_.poll(now, pointer_position(), last.dwTime);
        // Windows may itself end a saver on input, and the driver is not to be blamed for that.
        pause_driver_mark(rule_.input_just_came());
        if (input) wake(*input);
    }

    void wake(Input input) {
        // A change of monitors can move the pointer and the focus before the system tells of it.
        const bool doubtful = input == Input::pointer || input == Input::deactivated || input == Input::unseen;
        if (doubtful && desktop_ != whole_desktop()) {
            take(WakerNotice::expect_pointer_jump);
            take(WakerNotice::expect_focus_change);
            return;
        }
        stop_driver_mark();
        ending_.set();
        SetCursor(LoadCursorW(nullptr, IDC_ARROW));
        EnumWindows(hide_if_ours, 0);
        log_line(std::string("ended by ") + describe(input));
        end_process(0, driver_timeout_);
    }

    double pointer_grace_;
    // On a desktop of its own the user sees nothing until the process has gone.
    double driver_timeout_ = is_on_users_desktop() ? kUnseenDriverTimeout : 0;
    double began_ = seconds_now();
    std::optional<double> started_;
    bool settled_ = false;
    Rect desktop_ = whole_desktop();
    WakeRule rule_;
    ThreadEvent ending_;
    Window window_;
};

}  // namespace

void start_waker(double pointer_grace) {
    if (waker_window != nullptr) return;
    DisableProcessWindowsGhosting();
    std::packaged_task<Waker*()> make([pointer_grace] { return new Waker(pointer_grace); });
    std::future<Waker*> made = make.get_future();
    run_detached([make = std::move(make)]() mutable {
        join_main_desktop();
        // The idle timer starts a saver at idle priority, where a busy PC would keep it from ending.
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
        make();
        while (waker_window != nullptr) pump_messages([] { return true; });
    });
    made.get();
}

void notify_waker(WakerNotice notice) {
    PostMessageW(waker_window, kNoticeMessage, static_cast<WPARAM>(notice), 0);
}

void send_arrow_keys_to(HWND window) {
    command_window = window;
}

Reply handle_as_cover(const Message& message) {
    if (const std::optional<Input> input = window_input(message)) {
        PostMessageW(waker_window, kInputMessage, static_cast<WPARAM>(*input), 0);
        return 0;
    }
    switch (message.id) {
        case WM_SETCURSOR:
            SetCursor(nullptr);
            return TRUE;
        case WM_ERASEBKGND:
            return TRUE;
        case WM_DPICHANGED:
            return 0;
        case WM_QUERYENDSESSION:
        case WM_ENDSESSION:
            stop_driver_mark();
            return std::nullopt;
        case WM_SYSCOMMAND: {
            const WPARAM command = message.w & 0xFFF0;
            // SC_SCREENSAVE would start a second saver.
            if (command != SC_MONITORPOWER && command != SC_CLOSE) return 0;
            return DefWindowProcW(message.window, message.id, message.w, message.l);
        }
        default:
            return std::nullopt;
    }
}

}  // namespace dc
