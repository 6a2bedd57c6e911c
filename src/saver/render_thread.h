// One run of the show: a player on a thread of its own.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "platform/windows/event.h"
#include "player/player.h"

namespace dc {

// Nobody joins the thread, since it may be stuck; it keeps this object alive until it ends. No call waits.
class RenderThread {
public:
    // `plan` runs on the new thread, and may be slow. `changed` is set when the run fails or ends.
    static std::shared_ptr<RenderThread> start(std::function<PlayerDesc()> plan, Power power,
                                               std::shared_ptr<const ThreadEvent> changed);

    void set_power(Power power);
    void command(PlayerCommand command);
    void redraw();
    void stop();

    // Odd while the thread works, and even while it sleeps. If it stays odd, the thread hangs.
    unsigned heartbeat() const { return heartbeat_; }
    // The run has ended with an exception, which is logged.
    bool failed() const { return failed_; }
    // Its memory and its windows have been given back.
    bool ended() const { return ended_; }

private:
    void run(const std::function<PlayerDesc()>& plan, const ThreadEvent& changed);
    void play(Player& player);
    Power power();
    std::vector<PlayerCommand> take_commands();

    ThreadEvent wake_;
    std::mutex mutex_;
    Power power_;
    std::vector<PlayerCommand> commands_;
    std::atomic<bool> redraw_ = false;
    std::atomic<bool> stopping_ = false;
    std::atomic<unsigned> heartbeat_ = 1;
    std::atomic<bool> failed_ = false;
    std::atomic<bool> ended_ = false;
};

}  // namespace dc
