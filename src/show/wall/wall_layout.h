// A wall as patterns and the simulation see it: rectangles on its face, and the joints between them.
// Lengths are in wall heights, with the axes of scene/frame.h.
#pragma once

#include <span>
#include <vector>

#include "base/noise.h"

namespace dc {

// A rectangle on the wall's face.
struct WallRect {
    vec2 centre{0};
    vec2 half{0};

    bool contains(vec2 point) const { return all(lessThan(abs(point - centre), half)); }
};

struct WallLayout {
    float width = 1;
    float edge = 0;       // a cuboid's height
    float depth = 0;      // the wall's thickness
    float fall_side = 1;  // the side on which the camera will see rubble: 1 in front of the wall, -1 behind it
    std::vector<WallRect> cuboids;
    std::vector<WallRect> windows;  // the desktop's, front to back; often none

    int count() const { return static_cast<int>(cuboids.size()); }
};

WallRect bounds(const WallLayout& layout, std::span<const int> cuboids);

// `second` is to the right of `first`, or lies on it.
struct Joint {
    int first = 0;
    int second = 0;
    bool stacked = false;  // it lies on it
};

std::vector<Joint> find_joints(const WallLayout& layout);

// For each cuboid, those that share a joint with it.
std::vector<std::vector<int>> find_neighbours(const WallLayout& layout);

// Smooth noise from about -1 to 1, with features of about `scale`.
class WallNoise {
public:
    WallNoise(Random& random, float scale) : noise_(random), scale_(scale) {}
    float operator()(vec2 point) const { return 0.8F * noise_.fractal(point / scale_ + 0.37F, 2, 0.5F); }

private:
    Noise noise_;
    float scale_;
};

}  // namespace dc
