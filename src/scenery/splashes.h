// What landings throw up from the ground: spray, mist, foam and waves on water, and powder from snow and sand.
#pragma once

#include <span>
#include <vector>

#include "scene/event.h"
#include "scene/frame.h"

namespace dc {

// Impacts on the floor that came close together, in place and in time.
struct Landing {
    float time = 0;  // of the first
    float energy = 0;
    vec2 centre{0};    // x and z, weighted by energy
    float spread = 0;  // their mean squared distance from it
    std::uint32_t seed = 0;

    // The length by which its effects are measured: about 0.02 for one cuboid, and 0.3 for a whole wall.
    float size() const;
};

class Landings {
public:
    struct Grouping {
        float reach;   // within which an impact joins a landing
        float window;  // the seconds for which it can
        float life;    // the seconds for which a landing shows
        int most;      // that show at once
    };

    explicit Landings(const Grouping& grouping) : grouping_(grouping) {}

    // In the order of time. A landing that would pass the limit is never made, so none vanishes early.
    void add(float time, vec2 point, float energy);
    void forget_before(float time);
    std::span<const Landing> showing(float time) const;

private:
    Grouping grouping_;
    std::vector<Landing> landings_;
};

class Splashes {
public:
    Splashes();

    // In the order of time.
    void add(float time, const event::Impact& impact);
    // Drops what can no longer show at this time or later.
    void forget_before(float time);
    // Adds to the frame's particles, dust and rings, as its stage's ground has it. All of it fades with `strength`.
    void apply(Frame& frame, float time, float strength) const;

private:
    Landings splashes_;
    Landings waves_;
};

}  // namespace dc
