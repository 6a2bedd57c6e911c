// The way of a cuboid that flies from a heap to its place.
#pragma once

#include "base/math.h"

namespace dc {

inline vec3 bezier(vec3 a, vec3 b, vec3 c, vec3 d, float t) {
    const float s = 1 - t;
    return a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t);
}

// Up, over, and in from the side on which it lay. `flown` runs from 0 to 1.
inline Pose fly_to(const Pose& from, const Pose& to, float flown) {
    constexpr float kClimb = 0.15F;
    constexpr float kApproach = 0.15F;
    if (flown >= 1) return to;
    const vec3 climb(0, kClimb + to.position.y / 2, 0);
    const vec3 approach(0, 0, from.position.z < to.position.z ? -kApproach : kApproach);
    const quat lying = dot(from.rotation, to.rotation) < 0 ? -from.rotation : from.rotation;
    return {bezier(from.position, from.position + climb, to.position + approach, to.position, ease(0, 1, flown)),
            normalize(lerp(lying, to.rotation, ease(0, 0.85F, flown)))};
}

}  // namespace dc
