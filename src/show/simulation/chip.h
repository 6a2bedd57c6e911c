// A chip of a cuboid. It is too small for its collisions to show, so it meets only the floor and is not in the solver.
#pragma once

#include "base/math.h"

namespace dc {

struct Chip {
    Pose pose;
    vec3 half{0};
    vec3 velocity{0};
    vec3 spin{0};
    bool lies = false;  // flat on the floor, for good

    // `gravity` is its strength.
    void move(float gravity, float step);
};

}  // namespace dc
