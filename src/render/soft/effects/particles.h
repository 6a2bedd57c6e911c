// Sparks, spray, weather and stars: soft dots and streaks that are blended over a tile, where its depth allows.
#pragma once

#include <vector>

#include "render/soft/bins.h"
#include "render/soft/lens.h"

namespace dc::soft {

class Particles {
public:
    void plan(const Lens& lens, const Frame& frame, bool with_fine);
    void draw(const Kernels& kernels, const Bounds& area, Tile& tile) const;

private:
    struct Visible {
        Bounds bounds;
        Sprite sprite;  // in the lens's pixels
    };

    // Lengths are in pixels.
    void add(const Lens& lens, vec2 from, vec2 to, float radius, Word depth, float opacity, vec3 levels);

    std::vector<Visible> visible_;
    Bins bins_;
};

}  // namespace dc::soft
