// A chip of a cuboid. It is too small to move anything, so it is not in the solver: it bounces off the floor and off
// cuboids that lie still, and comes to lie on them.
#pragma once

#include "show/simulation/body_table.h"

namespace dc {

struct Chip {
    Pose pose;
    vec3 half{0};
    vec3 velocity{0};
    vec3 spin{0};
    bool lies = false;
    int support = event::kFloor;  // what it lies on
    Pose support_pose;            // and where that then was
    float rattled = 0;            // the seconds for which it has touched cuboids while slow

    // `gravity` is its strength.
    void move(const BodyTable& bodies, float edge, float gravity, float step);
};

}  // namespace dc
