// Dust: raised by hard impacts and by the cues, it spreads, rolls over, rises and thins out.
#pragma once

#include <vector>

#include "base/random.h"
#include "show/simulation/tick.h"

namespace dc {

class Dust {
public:
    Dust(float edge, const Random& random) : random_(random), edge_(edge) {}

    void record(const Tick& tick);
    void forget_before(float time) {
        std::erase_if(sources_, [&](const Source& source) { return source.time < time; });
    }

    // It thins out near the camera, whose view it would fill.
    std::vector<Puff> at(float time, vec3 camera) const;

private:
    struct Source {
        float time = 0;
        event::Dust cloud;
        float variant = 0;
        float roll = 0;  // turns, over its life
    };

    void raise(float time, const event::Dust& cloud);

    Random random_;
    float edge_;
    std::vector<Source> sources_;  // in order of time
    float last_raised_ = 0;        // by an impact
};

}  // namespace dc
