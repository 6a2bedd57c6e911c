// The two kinds of floor that have tiles: paving, and a seamless surface such as sand.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "base/random.h"
#include "scene/floor.h"

namespace dc {

struct PavingDesc {
    float reach = 0;
    std::array<vec3, 2> colours{};  // each flagstone's colour lies between these two
    float far_shade = 1;            // darkens the paving far from the wall, which leads the eye to the rubble
};

Floor make_paving(const PavingDesc& desc, const Light& light, Random& random);

// Puts a parapet round paving, outside the radius `clearing`, and ends the floor there.
void add_parapet(Floor& floor, float clearing, Random& random);

inline constexpr int kTileSetTexels = kTileSetCells * kTileTexels;

struct SurfaceDesc {
    float reach = 0;
    float cell_length = kCellLength;
    float depth = 0;
    vec3 colour{0};
    float mottling = 0;  // how much lighter or darker it is from place to place. That fades out towards the rim.
    // For a texel of the tile set, its height from 0 to 1 and its shade, which is 1 on average.
    std::function<vec2(int x, int y)> relief;
    float max_tilt = 100;
};

Floor make_surface(const SurfaceDesc& desc, const Light& light, Random& random);

// The floor's tiles as they look in the sun, for Floor::sunlit.
Image light_tile_set(const Floor& floor, const Light& light);

}  // namespace dc
