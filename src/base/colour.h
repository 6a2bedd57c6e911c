// Converting between stored sRGB pixels and linear light, and mixing pixels.
#pragma once

#include "base/image.h"
#include "base/math.h"

namespace dc {

vec3 to_linear(Pixel pixel);

// Clamps to 0..1. to_pixel(to_linear(p)) is p.
Pixel to_pixel(vec3 linear);

// Mixes the sRGB levels, with the share rounded down to 256ths. The result is exactly `from` at 0 and `to` at 1.
inline Pixel mix_pixels(Pixel from, Pixel to, float share) {
    constexpr Pixel kRedAndBlue = 0x00FF00FF;
    constexpr Pixel kGreen = 0x0000FF00;
    const auto weight = static_cast<Pixel>(share * 256);
    const auto mix = [&](Pixel mask) { return ((from & mask) * (256 - weight) + (to & mask) * weight) >> 8 & mask; };
    return kBlack | mix(kRedAndBlue) | mix(kGreen);
}

}  // namespace dc
