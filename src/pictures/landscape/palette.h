// The colours of one hour of the day. They are strong, since the rubble takes its tints from them.
#pragma once

#include <array>
#include <cstdint>

#include "base/image.h"
#include "base/math.h"

namespace dc {

inline vec3 srgb_of(Pixel pixel) {
    return vec3(red(pixel), green(pixel), blue(pixel)) * (1.0F / 255);
}

struct Palette {
    std::array<vec3, 4> sky{};  // from the horizon up
    vec3 sun{0};
    std::array<vec3, 3> cloud{};  // from shade to light
    vec3 rock_lit{0}, rock_shaded{0};
    vec3 snow_lit{0}, snow_shaded{0};
    vec3 mist{0};
    vec3 forest{0}, foliage{0}, grass{0};
    std::array<vec3, 2> flowers{};
    vec3 water{0};
    float stars = 0;  // 0 to 1
    bool aurora = false;
};

// Successive seeds go through all the hours.
Palette palette_of(std::uint64_t seed);

}  // namespace dc
