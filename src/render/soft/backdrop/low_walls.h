// The low walls, in vertical scanlines. Depth is constant down a column of an upright face: one divide gives it, and
// the masonry is then stepped in fixed point. A wall's top is a sliver, drawn down the same columns a few rows at a
// time.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "render/soft/kernels/kernels.h"
#include "render/soft/lens.h"
#include "scene/stage.h"

namespace dc::soft {

// What one column sees of a wall.
struct WallColumn {
    float near = 0;  // the depths at which its ray enters the wall's ground plan and leaves it
    float far = 0;
    int side = 0;   // of the face that it sees: 0 to 3 for -x, +x, -z, +z
    float top = 0;  // rows of that face, with a fraction
    float bottom = 0;
    Scan scan{};          // down that face's masonry, from row 0
    float footprint = 0;  // the length of paving that a pixel spans
};

// Nothing if the column misses the wall or starts within it.
std::optional<WallColumn> wall_column(const Lens& lens, const Floor& floor, const LowWall& wall, int column);

class LowWalls {
public:
    void plan(const Lens& lens, const Stage& stage);
    // Draws over the tile's colours, wherever the tile has nothing nearer.
    void draw(const Kernels& kernels, const FloorTexture& texture, const Bounds& area, Tile& tile) const;

private:
    struct Visible {
        LowWall wall;
        Bounds bounds;
    };
    struct Target;

    void draw_side(const Target& target, const WallColumn& column) const;
    void draw_top(const Target& target, const WallColumn& column, float height) const;

    Lens lens_;
    const Floor* floor_ = nullptr;
    std::vector<Visible> visible_;
    std::array<Colour, 4> side_light_{};  // in 256ths
};

}  // namespace dc::soft
