// A shape that stands on the stage in place of a wall: words, a logo, or the clock's digits.
#pragma once

#include <span>
#include <vector>

#include "show/structures/structure.h"

namespace dc {

inline constexpr int kFigureLayers = 3;

// Squares on a grid, whose row 0 stands on the floor.
struct FigureGrid {
    Size size;
    float edge = 0;
    std::vector<glm::ivec2> cells;  // columns and rows

    vec2 extent() const { return vec2(size.width, size.height) * edge; }
    vec2 centre_of(glm::ivec2 cell) const { return (vec2(cell) + 0.5F) * edge - vec2(extent().x / 2, 0); }
};

// Where the picture lies on a figure's front.
struct Painting {
    vec2 centre{0};
    float height = 1;

    // The pixels under a square about that point. Never empty.
    Rect pixels(vec2 point, float side, Size canvas) const;
};

// kFigureLayers cubes for each cell, from the front to the back, and held in place until they are released.
Structure stand_figure(const FigureGrid& grid, const Painting& painting, Size canvas);

// From in front and a little above, with the floor and the stage round what stands between these corners.
View figure_view(vec2 low, vec2 high, float yaw, Size canvas);

// A figure that is made from a shape, which is white on black and the size of the canvas.
struct Figure {
    FigureGrid grid;
    Painting painting;
    Structure structure;
};

// Its cubes are no larger than a wall's of that `size`, and smaller where its strokes are thin. The shape must not be
// empty.
Figure build_figure(const Image& shape, int size, int max_cuboids);

}  // namespace dc
