#include "saver/supervisor.h"

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "base/log.h"
#include "platform/detached.h"
#include "saver/crash_guard.h"
#include "saver/render_thread.h"
#include "saver/rules/recovery.h"

namespace dc {
namespace {

constexpr DWORD kWatchMs = 250;
constexpr double kHandOverSeconds = 1;  // seconds that a new run waits for the last to give back its memory

}  // namespace

// What the callers leave for the supervisor's thread.
struct Supervisor::Shared {
    std::shared_ptr<const ThreadEvent> changed = std::make_shared<ThreadEvent>();
    std::atomic<bool> closed = false;
    std::mutex mutex;
    RunPlan new_plan;
    Power power;
    std::shared_ptr<RenderThread> current;  // changed by the supervisor's thread alone
};

class Supervisor::Loop {
public:
    Loop(std::shared_ptr<Shared> shared, std::function<void()> on_give_up, double hang_seconds)
        : shared_(std::move(shared)), on_give_up_(std::move(on_give_up)), hang_seconds_(hang_seconds) {}

    void operator()() {
        while (!shared_->closed) {
            try {
                look();
            } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): no memory or no thread; try again
            }
            shared_->changed->wait(kWatchMs);
        }
        if (shared_->current) shared_->current->stop();
    }

private:
    void look() {
        renew_crash_guard();
        const double now = seconds_now();
        std::erase_if(retired_, [](const auto& thread) { return thread->ended(); });
        if (RunPlan plan = take_plan()) {
            plan_ = std::move(plan);
            retire(now);
            attempt_.retries = 0;
            due_ = now;
        } else if (const std::optional<Failure> failure = diagnose(now)) {
            recover(*failure, now);
        }
        const bool room = retired_.empty() || now >= retired_at_ + kHandOverSeconds;
        if (plan_ && !shared_->current && now >= due_ && room) start(now);
    }

    RunPlan take_plan() {
        const std::lock_guard lock(shared_->mutex);
        return std::exchange(shared_->new_plan, nullptr);
    }

    void start(double now) {
        ++attempt_.run;
        std::unique_lock lock(shared_->mutex);
        const Power power = shared_->power;
        lock.unlock();
        const auto thread = RenderThread::start(std::bind_front(plan_, attempt_), power, shared_->changed);
        lock.lock();
        shared_->current = thread;
        thread->set_power(shared_->power);
        started_at_ = looked_at_ = now;
        stalled_ = 0;
    }

    void retire(double now) {
        if (!shared_->current) return;
        retired_.push_back(shared_->current);
        retired_.back()->stop();
        retired_at_ = now;
        const std::lock_guard lock(shared_->mutex);
        shared_->current = nullptr;
    }

    std::optional<Failure> diagnose(double now) {
        if (!shared_->current) return std::nullopt;
        if (const int crashes = crash_count(); crashes != crashes_) {
            const Crash crash = last_crash();
            log_line("a thread crashed: " + crash.text);
            crashes_ = crashes;
            return crash.foreign ? Failure::foreign_crash : Failure::own_crash;
        }
        if (shared_->current->failed()) return Failure::exception;

        // Time in which this thread did not run either, as when the PC slept, does not count.
        const double watched = std::min(now - std::exchange(looked_at_, now), 2 * kWatchMs / 1000.0);
        const unsigned heartbeat = shared_->current->heartbeat();
        stalled_ = std::exchange(heartbeat_, heartbeat) == heartbeat && heartbeat % 2 == 1 ? stalled_ + watched : 0;
        if (stalled_ < hang_seconds_) return std::nullopt;
        log_line("the render thread hangs");
        return Failure::hang;
    }

    void recover(Failure failure, double now) {
        const int stuck = static_cast<int>(retired_.size()) + (failure == Failure::exception ? 0 : 1);
        retire(now);
        const std::optional<Retry> retry = recovery_.after(failure, now - started_at_, stuck);
        if (!retry) {
            plan_ = nullptr;
            on_give_up_();
            log_line("giving up: the screens stay black");
            return;
        }
        ++attempt_.retries;
        attempt_.in_software = retry->in_software;
        due_ = now + retry->delay;
        log_line(retry->in_software ? "starting again, without OpenGL" : "starting again");
    }

    std::shared_ptr<Shared> shared_;
    std::function<void()> on_give_up_;
    double hang_seconds_;
    RunPlan plan_;
    Attempt attempt_;
    Recovery recovery_;
    std::vector<std::shared_ptr<RenderThread>> retired_;  // and not yet ended
    double retired_at_ = 0;
    double due_ = 0;
    double started_at_ = 0;
    double looked_at_ = 0;
    double stalled_ = 0;  // seconds
    unsigned heartbeat_ = 0;
    int crashes_ = crash_count();
};

Supervisor::Supervisor(std::function<void()> on_give_up, double hang_seconds) : shared_(std::make_shared<Shared>()) {
    run_detached(Loop(shared_, std::move(on_give_up), hang_seconds));
}

Supervisor::~Supervisor() {
    shared_->closed = true;
    shared_->changed->set();
}

void Supervisor::play(RunPlan plan) {
    const std::lock_guard lock(shared_->mutex);
    std::swap(shared_->new_plan, plan);
    shared_->changed->set();
}

void Supervisor::set_power(Power power) {
    const std::lock_guard lock(shared_->mutex);
    shared_->power = power;
    if (shared_->current) shared_->current->set_power(power);
}

void Supervisor::command(PlayerCommand command) {
    const std::lock_guard lock(shared_->mutex);
    if (shared_->current) shared_->current->command(command);
}

void Supervisor::redraw() {
    const std::lock_guard lock(shared_->mutex);
    if (shared_->current) shared_->current->redraw();
}

}  // namespace dc
