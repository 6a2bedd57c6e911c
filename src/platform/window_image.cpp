#include "platform/window_image.h"

#include <algorithm>
#include <cmath>

#include "base/colour.h"

namespace dc {
namespace {

// The two pixels of a row or column that a stretched one lies between.
struct Neighbours {
    int first = 0;
    int second = 0;
    float share = 0;  // of the second

    Neighbours(int place, int from, int to) {
        const double centre = std::clamp((place + 0.5) * from / to - 0.5, 0.0, from - 1.0);
        first = static_cast<int>(centre);
        second = std::min(first + 1, from - 1);
        share = static_cast<float>(centre - first);
    }

    int nearest() const { return share < 0.5F ? first : second; }
};

}  // namespace

Size drawn_size(Size on_screen, unsigned window_dpi, unsigned monitor_dpi) {
    if (window_dpi == 0 || monitor_dpi == 0) return on_screen;
    const auto scaled = [&](int side) {
        return std::max(static_cast<int>(std::lround(1.0 * side * window_dpi / monitor_dpi)), 1);
    };
    return {scaled(on_screen.width), scaled(on_screen.height)};
}

Image as_on_screen(const Image& drawn, Size on_screen, Rect part, std::optional<Pixel> key) {
    const bool stretched = drawn.size() != on_screen;
    Image image = stretched ? Image(part.size()) : crop(drawn, part);
    for (int y = 0; stretched && y < part.height; ++y) {
        const Neighbours rows(part.y + y, drawn.height, on_screen.height);
        for (int x = 0; x < part.width; ++x) {
            const Neighbours columns(part.x + x, drawn.width, on_screen.width);
            const auto across = [&](int row) {
                return mix_pixels(drawn.at(columns.first, row), drawn.at(columns.second, row), columns.share);
            };
            // Smoothing would leave a fringe of the key's colour.
            image.at(x, y) = key ? drawn.at(columns.nearest(), rows.nearest())
                                 : mix_pixels(across(rows.first), across(rows.second), rows.share);
        }
    }
    if (key) std::ranges::replace(image.pixels, *key, kTransparent);
    return image;
}

}  // namespace dc
