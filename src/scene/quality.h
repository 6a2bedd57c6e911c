// How much work a renderer may spend on a moving frame. The defaults are full quality; a whole wall ignores them.
#pragma once

namespace dc {

// Every tier has relief, shadows and smooth edges.
enum class Tier { low, medium, high };

struct Quality {
    Tier tier = Tier::high;
    float resolution = 1;         // share of the view's width and height to draw, before scaling up to it
    bool software_floor = false;  // under OpenGL, the software rasterizer draws the floor

    bool operator==(const Quality&) const = default;
};

}  // namespace dc
