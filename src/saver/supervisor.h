// Keeps a show running: starts its render thread, watches it, and starts another if it fails, crashes or hangs.
#pragma once

#include <functional>
#include <memory>

#include "player/player.h"

namespace dc {

struct Attempt {
    int run = 0;      // a serial number from 1, for WindowContent::claim()
    int retries = 0;  // add it to the seed, or what failed would fail again
    bool in_software = false;
};

// Runs on a render thread, and may outlive whoever made it, so it must own all that it uses.
using RunPlan = std::function<PlayerDesc(const Attempt& attempt)>;

// A step of the player compiles one shader program at most for each show, so only a hang takes this long.
inline constexpr double kHangSeconds = 15;

// It has a thread of its own, so that its callers wait for nothing, not even when it is destroyed.
class Supervisor {
public:
    // `on_give_up` is called on that thread.
    explicit Supervisor(std::function<void()> on_give_up, double hang_seconds = kHangSeconds);
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;
    ~Supervisor();

    // Replaces what is playing. Of several plans in quick succession only the last is played.
    void play(RunPlan plan);
    void set_power(Power power);
    void command(PlayerCommand command);
    void redraw();

private:
    struct Shared;
    class Loop;
    std::shared_ptr<Shared> shared_;
};

}  // namespace dc
