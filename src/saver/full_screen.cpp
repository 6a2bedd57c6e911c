#include "saver/full_screen.h"

#include <imm.h>
#include <wtsapi32.h>

#include <algorithm>
#include <list>
#include <utility>

#include "base/log.h"
#include "base/random.h"
#include "platform/detached.h"
#include "platform/log_file.h"
#include "platform/windows/gdi_blit.h"
#include "platform/windows/power.h"
#include "platform/windows/text.h"
#include "saver/cover.h"
#include "saver/crash_guard.h"
#include "saver/full_screen_plan.h"
#include "saver/waker.h"
#include "settings/table.h"

namespace dc {
namespace {

constexpr UINT kGaveUpMessage = WM_APP + 4;
constexpr DWORD kEveryThread = ~DWORD{0};
constexpr UINT kMonitorPollMs = 1000;  // between looks at the monitors
constexpr DWORD kLockPollMs = 1000;
constexpr double kFirstPictureTimeout = 2.5;  // seconds; if there is no first picture by then, the covers go up black

// Windows' notice of a lock is not enough: asking for it can fail, and a lock before that is never told.
void watch_for_lock(HWND owner, const std::function<bool()>& is_locked) {
    while (!(is_locked() && PostMessageW(owner, WM_WTSSESSION_CHANGE, WTS_SESSION_LOCK, 0))) Sleep(kLockPollMs);
}

// Lives on the main thread, and only ever handles messages: what may be slow belongs in the plan.
class Saver {
public:
    explicit Saver(FullScreenDesc desc)
        : desc_(std::move(desc)),
          owner_({L"DesktopCrashSaver"}, [this](const Message& message) { return handle(message); }),
          supervisor_([owner = owner_.get()] { PostMessageW(owner, kGaveUpMessage, 0, 0); }, desc_.hang_seconds) {
        const std::string changes = describe_changes(settings_);
        log_line("settings: " + (changes.empty() ? "the defaults" : changes));
        supervisor_.set_power(power_);
        lay_out();
        SetTimer(owner_.get(), 1, kMonitorPollMs, nullptr);
        // These wait for system services.
        start_detached([owner = owner_.get()] {
            subscribe_to_power(owner);
            if (!WTSRegisterSessionNotification(owner, NOTIFY_FOR_THIS_SESSION)) {
                log_line("session: Windows will send no notice of a lock: " + system_message(GetLastError()));
            }
        });
        start_detached(std::bind_front(watch_for_lock, owner_.get(), desc_.session_is_locked));
    }

    // Something broke on this thread, so its state cannot be trusted.
    void abandon() {
        abandoned_ = true;
        send_arrow_keys_to(nullptr);
    }

private:
    Reply handle(const Message& message) {
        if (abandoned_) return handle_as_cover(message);
        switch (message.id) {
            case WM_TIMER:
                route_keys();
                lay_out();
                if (!shown_ && seconds_now() > began_ + kFirstPictureTimeout) raise_covers();
                return 0;
            case WM_DISPLAYCHANGE:
                // A monitor may have gone and come back unseen, and the system has then moved windows and pointer.
                notify_waker(WakerNotice::expect_pointer_jump);
                lay_out();
                if (shown_) raise_covers();
                return 0;
            case kCommandMessage:
                supervisor_.command(static_cast<PlayerCommand>(message.w));
                return 0;
            case kContentReadyMessage:
                keys_allowed_ = message.w != 0;
                route_keys();
                [[fallthrough]];
            case kRestackMessage:
                raise_covers();
                return 0;
            case kExposedMessage:
                supervisor_.redraw();
                return 0;
            case kGaveUpMessage:
                keys_allowed_ = false;
                blank();
                return 0;
            case WM_POWERBROADCAST:
                power_ = after_power_message(power_, message.w, message.l);
                supervisor_.set_power(power_);
                route_keys();
                return TRUE;
            case WM_WTSSESSION_CHANGE:
                if (message.w != WTS_SESSION_LOCK) return 0;
                locked_ = true;
                route_keys();
                if (source_->drop_capture()) {
                    blank();
                    restart();
                }
                return 0;
            default:
                return handle_as_cover(message);
        }
    }

    // The arrow keys work only while there is a picture: at a dark screen, whoever presses Space means to wake the PC.
    void route_keys() const {
        const bool dark = !power_.display_on || seconds_now() >= began_ + limits_for(settings_, power_).black_after;
        send_arrow_keys_to(keys_allowed_ && !locked_ && !dark ? owner_.get() : nullptr);
    }

    // Gives each monitor a cover, and starts the show again if they have changed.
    void lay_out() {
        std::vector<Monitor> monitors = list_monitors();
        // A display that is switched off may be reported as gone. Its cover stays for when it returns.
        if (monitors.empty() || monitors == monitors_) return;
        notify_waker(WakerNotice::expect_pointer_jump);
        for (const Monitor& monitor : monitors) {
            if (find_cover(monitor.area) == covers_.end()) covers_.emplace_back(owner_.get(), monitor.area);
        }
        monitors_ = std::move(monitors);
        if (shown_) raise_covers();
        covers_.remove_if([this](const Cover& cover) {
            const bool gone = std::ranges::count(monitors_, cover.area(), &Monitor::area) == 0;
            if (gone) cover.content()->blank();
            return gone;
        });
        restart();
    }

    std::list<Cover>::iterator find_cover(Rect area) { return std::ranges::find(covers_, area, &Cover::area); }

    void restart() {
        FullScreenPlan plan{settings_, seed_, began_, owner_.get(), source_, monitors_};
        for (const Monitor& monitor : monitors_) plan.contents.push_back(find_cover(monitor.area)->content());
        supervisor_.play([plan = std::move(plan), adapt = desc_.adapt](const Attempt& attempt) {
            PlayerDesc player = plan(attempt);
            if (adapt) adapt(player);
            return player;
        });
    }

    void blank() {
        for (const Cover& cover : covers_) cover.content()->blank();
        raise_covers();
    }

    void raise_covers() {
        if (monitors_.empty()) return;
        notify_waker(WakerNotice::expect_focus_change);
        for (const Monitor& monitor : monitors_) find_cover(monitor.area)->raise();
        SetForegroundWindow(find_cover(monitors_.front().area)->front());
        SetCursor(nullptr);
        if (!std::exchange(shown_, true)) notify_waker(WakerNotice::start);
    }

    FullScreenDesc desc_;
    Settings settings_ = desc_.settings();
    std::uint64_t seed_ = settings_.seed.value_or(fresh_seed());
    double began_ = seconds_now();
    std::shared_ptr<LazySource> source_ = std::make_shared<LazySource>();
    Power power_ = current_power();
    std::vector<Monitor> monitors_;
    bool shown_ = false;
    bool keys_allowed_ = false;
    bool locked_ = false;
    bool abandoned_ = false;
    Window owner_;  // hidden; gets the system's notices
    std::list<Cover> covers_;
    Supervisor supervisor_;
};

// It is never destroyed: the process ends while it runs.
Saver* the_saver = nullptr;

[[noreturn]] void pump_until_woken() {
    while (true) pump_messages([] { return true; });
}

// The main thread itself has failed: one black window over everything, until someone is back.
[[noreturn]] void cover_in_black() {
    if (the_saver != nullptr) the_saver->abandon();
    while (true) {
        try {
            start_waker(0);
            const Window black({L"DesktopCrashCover", WS_POPUP, WS_EX_TOPMOST, whole_desktop()},
                               [](const Message& message) {
                                   if (message.id == WM_PAINT) blit(message.window, nullptr);
                                   return handle_as_cover(message);
                               });
            notify_waker(WakerNotice::start);
            ShowWindow(black.get(), SW_SHOW);
            SetForegroundWindow(black.get());
            log_line("the main thread failed: the screens stay black");
            pump_until_woken();
        } catch (const std::exception&) {
            Sleep(kMonitorPollMs / 10);
        }
    }
}

}  // namespace

void run_full_screen(const FullScreenDesc& desc) {
    guard_against_crashes(cover_in_black);
    // It passes keys on to the waker, and the idle timer starts a saver at idle priority.
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_TIME_CRITICAL);
    ImmDisableIME(kEveryThread);  // an input method would show its own windows over ours
    try {
        start_waker(desc.pointer_grace);
        open_log(saver_log_path(), desc.role);
        the_saver = new Saver(desc);
    } catch (const std::exception& error) {
        log_line(error.what());
        cover_in_black();
    }
    pump_until_woken();
}

}  // namespace dc
