#include "saver/render_thread.h"

#include <dwmapi.h>

#include <array>
#include <cstdio>
#include <optional>
#include <utility>

#include "base/log.h"
#include "platform/detached.h"

namespace dc {
namespace {

// Precise to a millisecond without raising the whole system's timer rate, from Windows 10 1803 on.
OwnedHandle make_frame_timer() {
    constexpr DWORD kHighResolution = 2;  // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
    for (const DWORD flags : {kHighResolution, DWORD{0}}) {
        if (const HANDLE timer = CreateWaitableTimerExW(nullptr, nullptr, flags, TIMER_ALL_ACCESS)) {
            return OwnedHandle(timer);
        }
    }
    throw std::runtime_error("cannot make a timer");
}

void sleep_on(HANDLE timer, double seconds, const ThreadEvent& wake) {
    if (seconds <= 0) return;
    const LARGE_INTEGER delay{.QuadPart = -static_cast<LONGLONG>(seconds * 1e7)};  // from now, in units of 100 ns
    SetWaitableTimer(timer, &delay, 0, nullptr, nullptr, FALSE);
    const std::array handles{wake.get(), timer};
    WaitForMultipleObjects(handles.size(), handles.data(), FALSE, INFINITE);
}

// Takes no memory, which may be what ran out.
void log_failure(const char* cause) {
    std::array<char, 300> line{};
    std::snprintf(line.data(), line.size(), "the show failed: %s", cause);
    log_line(line.data());
}

}  // namespace

std::shared_ptr<RenderThread> RenderThread::start(std::function<PlayerDesc()> plan, Power power,
                                                  std::shared_ptr<const ThreadEvent> changed) {
    auto thread = std::make_shared<RenderThread>();
    thread->power_ = power;
    run_detached([thread, plan = std::move(plan), changed = std::move(changed)] { thread->run(plan, *changed); });
    return thread;
}

void RenderThread::set_power(Power power) {
    const std::lock_guard lock(mutex_);
    power_ = power;
    wake_.set();
}

void RenderThread::command(PlayerCommand command) {
    const std::lock_guard lock(mutex_);
    commands_.push_back(command);
    wake_.set();
}

void RenderThread::redraw() {
    redraw_ = true;
    wake_.set();
}

void RenderThread::stop() {
    stopping_ = true;
    wake_.set();
}

void RenderThread::run(const std::function<PlayerDesc()>& plan, const ThreadEvent& changed) {
    std::optional<Player> player;
    try {
        play(player.emplace(plan()));
    } catch (const std::exception& error) {
        log_failure(error.what());
        failed_ = true;
        changed.set();
    }
    player.reset();
    ended_ = true;
    changed.set();
}

void RenderThread::play(Player& player) {
    const OwnedHandle timer = make_frame_timer();
    while (!stopping_) {
        if (redraw_.exchange(false)) player.redraw();
        for (const PlayerCommand command : take_commands()) player.command(command, seconds_now());
        const Wait wait = player.step(seconds_now(), power());
        ++heartbeat_;
        sleep_on(timer.get(), wait.until - seconds_now(), wake_);
        ++heartbeat_;
        if (wait.to_refresh) DwmFlush();
    }
}

Power RenderThread::power() {
    const std::lock_guard lock(mutex_);
    return power_;
}

std::vector<PlayerCommand> RenderThread::take_commands() {
    const std::lock_guard lock(mutex_);
    return std::exchange(commands_, {});
}

}  // namespace dc
