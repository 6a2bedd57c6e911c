// One level from whole to whole again: it waits for the first blow, is simulated as it is drawn, and flies home.
#pragma once

#include "scene/soundscape.h"
#include "show/endings/ending.h"
#include "show/flashes/flash_counter.h"
#include "smash/level.h"
#include "smash/orbit.h"
#include "smash/tools.h"

namespace dc {

class Round {
public:
    enum class Phase { whole, broken, flying_home, over };

    Round(std::shared_ptr<const Level> level, std::uint64_t seed, int threads);
    Round(const Round&) = delete;
    Round& operator=(const Round&) = delete;

    Phase phase() const { return phase_; }
    const Simulation& simulation() const { return simulation_; }

    // Places are pixels of the canvas. None of these does anything once it is flying home.
    void use(Tool tool, vec2 place);
    void follow(vec2 place);
    void let_go() { tools_.let_go(); }
    // Nor do these before the first blow.
    void turn(vec2 drag);
    void approach(float notches, vec2 place);
    void fly_home();

    // Lets `seconds` pass, in which the simulation runs at `rate`. It begins no tick but the first after `deadline`, by
    // seconds_now(), and drops the time that is left. False if the frame has not changed, and will not by itself.
    bool advance(float seconds, float rate, double deadline);

    Frame frame() const;
    // Of the last advance().
    const Soundscape& sounds() const { return sounds_; }

private:
    Aim aim_at(vec2 place) const { return tools_.aim(orbit_.view().camera(), place); }
    bool at_rest() const;
    void simulate(float seconds, float rate, double deadline);
    void tick();
    void limit_flashes(float seconds);
    Snapshot poses() const;

    std::shared_ptr<const Level> level_;
    Scene scene_;
    Random random_;
    Cues no_cues_;
    Simulation simulation_;
    CuePlayer player_;
    Effects effects_;
    Tools tools_;
    Orbit orbit_;
    Soundscape sounds_;
    Phase phase_ = Phase::whole;

    // The simulation's times.
    float shown_ = 0;     // within the last tick
    float borrowed_ = 0;  // by which a blow was shown early
    float last_used_ = 0;
    float last_moved_ = 0;
    std::vector<Pose> earlier_poses_;  // before the last tick
    float weather_ = 1;                // how much of it shows

    bool struck_ = false;  // since the last tick

    float broken_for_ = 0;  // real seconds
    FlashCounter flashes_;
    float watched_ = 0;  // when it last saw a frame
    float calming_ = 1;  // the share of its rate at which time runs for the sake of that
    std::shared_ptr<const Ending> rebuild_;
    float flown_ = 0;  // that ending's time
};

}  // namespace dc
