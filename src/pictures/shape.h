// Shapes, as white on black: a logo's own, or that of some words.
#pragma once

#include <string>
#include <vector>

#include "base/image.h"

namespace dc {

inline constexpr Pixel kSolid = rgb(255, 255, 255);
inline constexpr int kSolidCover = 128;

// From 0 to 255, and 0 outside the image.
inline int cover_at(const Image& shape, int x, int y) {
    return x >= 0 && y >= 0 && x < shape.width && y < shape.height ? green(shape.at(x, y)) : 0;
}

inline bool is_solid(const Image& shape, int x, int y) {
    return cover_at(shape, x, y) >= kSolidCover;
}

// Empty if nothing is solid.
Rect solid_bounds(const Image& shape);

// Gives each pixel that is not solid the colour of the nearest that is.
void spread_colours(Image& picture, const Image& shape);

// In bold letters, centred, and as large as the canvas holds. A single line is broken into two or three where that
// makes its letters much larger.
Image draw_words(const std::vector<std::string>& lines, Size canvas);

}  // namespace dc
