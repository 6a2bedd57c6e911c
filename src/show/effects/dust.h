// Dust: raised by hard impacts, as much as their energy warrants, and by the cues. It spreads, rolls over, rises and
// thins out.
#pragma once

#include <vector>

#include "base/random.h"
#include "scene/stage.h"
#include "show/simulation/tick.h"

namespace dc {

class Dust {
public:
    explicit Dust(const Random& random) : random_(random) {}

    void record(const Tick& tick);
    void forget_before(float time) {
        std::erase_if(sources_, [&](const Source& source) { return source.time < time; });
    }

    // It thins out near the camera, whose view it would fill.
    std::vector<Puff> at(float time, vec3 camera, const Ground& ground) const;

private:
    struct Source {
        float time = 0;
        event::Dust cloud;
        float variant = 0;
        float roll = 0;  // turns, over its life
    };

    void raise(float time, const event::Dust& cloud);

    Random random_;
    float energy_ = 0;             // of the impacts since the last cloud
    std::vector<Source> sources_;  // in order of time
    float spent_until_ = 0;        // the time up to which clouds from impacts have been used
    float last_raised_ = 0;        // by an impact
};

}  // namespace dc
