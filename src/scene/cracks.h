// The cracks along the edges of a picture face (Cuboid::cracks). Both renderers draw this definition.
//
// A crack runs along a joint, and each of the two faces there draws its own side. It zigzags, by a field that runs on
// across the whole wall, and returns to the joint at each corner to meet the next crack. With `apart` a point's
// distance from the crack, after the point has been moved by crack_wander(), and `open` from 0 to 1:
//
//   dark  where apart < open * kCrackWidth * chipped(); only kCrackShade of the light is left there
//   lip   out to kCrackLipWidth the face slopes into the crack, so the light is multiplied by
//         1 + open * (1 - apart / kCrackLipWidth) * dot(the direction to the crack, Light::to_sun)
//
// The lowest OpenGL tier has room only for the dark line, and draws it straight.
#pragma once

#include <array>

#include "base/math.h"

namespace dc {

inline constexpr float kCrackWidth = 0.036F;    // in cuboid edges, on each side of a fully open crack
inline constexpr float kCrackLipWidth = 0.14F;  // likewise
inline constexpr float kCrackShade = 0.16F;
inline constexpr float kCrackEasing = 8;  // cracks are at full strength from a Frame::presence of 1 over this

// Two triangle waves with no common period, in turns for each cuboid edge along and up the wall.
inline constexpr std::array<vec2, 2> kCrackWaves{{{1.13F, 0.83F}, {-2.71F, 3.19F}}};
inline constexpr float kSecondCrackWave = 0.375F;  // its height against the first's
inline constexpr float kCrackWander = 0.25F;       // the slope at which a crack leaves a corner, for a wave of 1
inline constexpr float kCrackWanderRise = 0.5F;    // of a face's half length: farther from a corner it wanders no more

// How far a point of a face, which runs from -1 to 1 each way, is moved. `on_wall` is its place in cuboid edges, from
// the picture's top left corner, with y up.
inline vec2 crack_wander(vec2 point, vec2 on_wall) {
    const auto wave = [&](int i) { return 4 * std::abs(glm::fract(dot(kCrackWaves[i], on_wall) + 0.5F) - 0.5F) - 1; };
    const vec2 from_corner = min(1.0F - abs(vec2(point.y, point.x)), kCrackWanderRise);
    return from_corner * (kCrackWander * (wave(0) + kSecondCrackWave * wave(1)));
}

}  // namespace dc
