// The flash and core of an explosion, the fire that cools to smoke, and the sparks and embers.
#pragma once

#include <vector>

#include "base/random.h"
#include "scene/event.h"
#include "scene/frame.h"

namespace dc {

class Explosions {
public:
    // However fast the show's `speed`, flashes swell gently and come at most twice a second.
    Explosions(float speed, const Random& random) : pace_(1 / std::max(speed, 1.0F)), random_(random) {}

    // In the order of time.
    void add(float time, const event::Explosion& explosion);
    void forget_before(float time) {
        std::erase_if(sources_, [&](const Source& source) { return source.time < time; });
    }

    // Adds to its particles and its dust, and sets its flash.
    void apply(float time, Frame& frame) const;

private:
    struct Source {
        float time = 0;
        event::Explosion explosion;
        bool flashes = false;
        bool smokes = false;
        std::uint32_t seed = 0;
    };

    float pace_;  // of flashes
    Random random_;
    float next_flash_ = 0;  // the earliest time for one
    std::vector<Source> sources_;
};

}  // namespace dc
