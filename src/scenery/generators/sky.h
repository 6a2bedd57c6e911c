// Skies, stars, and the surroundings that polished cuboids mirror.
#pragma once

#include <functional>
#include <vector>

#include "base/random.h"
#include "scene/stage.h"

namespace dc {

struct SkyDesc {
    vec3 zenith{0};
    vec3 pale{0};  // between horizon and zenith; without it a warm horizon would fade to blue through grey
    vec3 haze{0};  // at the horizon
    vec3 cloud{0};
    float overcast = 0.4F;  // 0 to 1: how much cloud there is
    float cloud_opacity = 0.9F;
    float streakiness = 0;  // 0 for heaps of cloud, 1 for long thin bands
    // A patch of light low in the sky, such as a sun that has set.
    vec3 glow{0};
    float glow_bearing = 0.5F;
};

SkyDesc sky_between(const SkyDesc& a, const SkyDesc& b, float share);

Image make_sky(const SkyDesc& desc, const Light& light, Random& random);

// Stars are scattered over the sky, and crowded along a band. `lowest` is the least height over distance of any.
std::vector<Star> make_stars(int count, float lowest, Random& random);

// The direction of a sun that is `elevation` degrees high. It stands to one side, so that shadows fall where the camera
// sees them.
vec3 sun_direction(float elevation, Random& random);

Environment make_environment(const std::function<vec3(vec3 direction)>& colour);

// Surroundings made of the stage's sky, a band for its hills, and plain ground whose colour is `ground`.
Environment outdoor_environment(const Stage& stage, vec3 ground);

}  // namespace dc
