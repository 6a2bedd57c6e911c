// What a stage adds to a frame by itself: its weather, the spray and rings of impacts, and how deep things lie in it.
#pragma once

#include <vector>

#include "scene/event.h"
#include "scene/frame.h"

namespace dc {

class StageEffects {
public:
    // In the order of time. Only as many are kept as a frame can show.
    void add_impact(float time, const event::Impact& impact);
    void forget_before(float time);

    // For a moving frame whose other fields are final. Impacts show as they are at `time`, and the weather as it is at
    // Frame::time. All of it fades with `strength`, from 1 to 0.
    void apply(Frame& frame, float time, float strength) const;

private:
    struct Splash {
        float time;
        vec3 point;
        float force;  // 0 to 1
    };

    void add_splashes(Frame& frame, float time, float strength) const;

    std::vector<Splash> splashes_;
    std::size_t forgotten_ = 0;
};

}  // namespace dc
