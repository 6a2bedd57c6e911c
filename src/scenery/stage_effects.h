// What a stage adds to a frame by itself: its weather, the splashes and dents of what lands, and how deep things lie.
#pragma once

#include <unordered_set>
#include <vector>

#include "scenery/splashes.h"

namespace dc {

class StageEffects {
public:
    // Both in the order of time. Only as many are kept as a frame can show.
    void add_impact(float time, const event::Impact& impact) { splashes_.add(time, impact); }
    // Something as large as `size` pressed on the floor here. It makes no dent where there is one already.
    void add_dent(float time, vec2 point, float size, float depth);
    void forget_before(float time) { splashes_.forget_before(time); }

    // For a moving frame whose other fields are final. Impacts show as they are at `time`, and the weather as it is at
    // Frame::time. All of it fades with `strength`, from 1 to 0.
    void apply(Frame& frame, float time, float strength) const;

private:
    Splashes splashes_;
    std::vector<std::pair<float, Dent>> dents_;
    std::unordered_set<std::uint32_t> dented_;  // squares of the floor
};

}  // namespace dc
