// Eases the fall's time down at its best moment, and up again. The camera keeps to the cycle's time, and so moves on.
#pragma once

#include <deque>
#include <optional>

#include "show/cues/cues.h"
#include "show/simulation/tick.h"

namespace dc {

class SlowMotion {
public:
    // Unless it is wanted, both times are the same.
    SlowMotion(const Cues& cues, int cuboids, bool wanted);

    // Where the cues name no moment, it is the first at which much of the wall bursts. That is decided well within
    // kLookAhead of when the slowing begins.
    void record(const Tick& tick);

    float fall_time(float cycle_time) const;
    float cycle_time(float fall_time) const;

private:
    bool searching_;
    int burst_;                   // this many cuboids freed at once
    std::deque<float> released_;  // when, for those freed lately
    std::optional<float> start_;
};

}  // namespace dc
