// What the generators of stages and materials share.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/grid.h"
#include "base/random.h"
#include "scene/relief.h"

namespace dc {

// Each part draws from its own stream of the seed.
enum class SceneryPart : std::uint64_t { light = 100, relief, floor, hills, sky, dust, weather };

inline Random stream_for(std::uint64_t seed, SceneryPart part) {
    return Random(seed, static_cast<std::uint64_t>(part));
}

// Rounds to the nearest whole number from 0 to 255.
inline std::uint8_t to_byte(float level) {
    return static_cast<std::uint8_t>(std::clamp(level + 0.5F, 0.0F, 255.0F));
}

// Within one level of to_pixel(), and quick enough for millions of texels. `rounding` is from 0 up to 1.
Pixel bake_pixel(vec3 linear, float rounding = 0.5F);

// A value for bake_pixel()'s `rounding` that differs from pixel to pixel, which hides the bands in a slow gradient.
inline float dither_at(int x, int y) {
    return static_cast<float>((x * 0xC13FA9A9U + y * 0x91E10DA5U) >> 8) * 0x1p-24F;
}

// A grid that holds value(x, y) in each cell.
template <typename Function>
auto tabulate(Size size, Function value) {
    Grid<decltype(value(0, 0))> grid(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) grid.at(x, y) = value(x, y);
    }
    return grid;
}

// The mean over a block of 2 * radius + 1 values each way.
Grid<float> blurred(const Grid<float>& grid, glm::ivec2 radius);

// A smooth field that tiles, with features of about `feature` values each way. Its standard deviation is 1.
Grid<float> smooth_field(Random& random, int side, glm::ivec2 feature);

// Makes a relief map from heights of 0 to 1 and shades of 0 to 2. Tilts beyond `max_tilt` are cut off.
ReliefMap pack_relief(const Grid<float>& heights, const Grid<float>& shades, float max_tilt);

}  // namespace dc
