// From solids to the flat faces that win pixels in a tile.
#pragma once

#include <array>
#include <vector>

#include "render/soft/solids/solid.h"

namespace dc::soft {

// The axes of the box along which u and v run on a side that lies across `axis`.
constexpr int across_axis(int axis) {
    return axis == 0 ? 2 : 0;
}
constexpr int up_axis(int axis) {
    return axis == 1 ? 2 : 1;
}

// The point (u, v) of a face is centre + u * across + v * up, each from -1 to 1.
struct Face {
    const Solid* solid = nullptr;
    int side = 0;  // 2 * axis, plus 1 for the one that the axis points to: its place in FaceBits
    vec3 centre{0};
    vec3 normal{0};
    vec3 across{0};
    vec3 up{0};
    Perspective perspective{};
    glm::mat2 per_pixel{0};  // how u (first column) and v change from pixel to pixel in x and y, at its centre

    bool is_among(FaceBits faces) const { return (faces >> side & 1) != 0; }
};

// Draws solids into a tile's depths and owners. The owner kFirstFaceOwner + i is faces[i].
class FaceRaster {
public:
    // `warp` is Detail::warp.
    FaceRaster(const Kernels& kernels, const Lens& lens, const Bounds& area, Tile& tile, std::vector<Face>& faces,
               float warp = 0)
        : kernels_(kernels), lens_(lens), area_(area), tile_(tile), faces_(faces), warp_(warp) {}

    void draw(const Solid& solid, const ScreenBounds& screen);

private:
    // Moves a result of Lens::offset() from the image's pixels to the tile's.
    vec3 in_tile(vec3 seen) const;
    void draw_box(const Solid& box);
    void draw_ball(const Solid& ball);
    // The corners run anticlockwise. They and what follows are in_tile().
    void draw_face(Face face, const std::array<vec3, 4>& corners, vec3 centre, vec3 across, vec3 up);

    const Kernels& kernels_;
    const Lens& lens_;
    Bounds area_;
    Tile& tile_;
    std::vector<Face>& faces_;
    float warp_;
};

}  // namespace dc::soft
