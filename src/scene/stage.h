// The place where the wall stands for one cycle. Every part but the light may be empty, and is then black or absent.
#pragma once

#include <cstdint>
#include <vector>

#include "scene/floor.h"
#include "scene/landscape.h"
#include "scene/light.h"

namespace dc {

struct StageDesc {
    std::uint64_t seed = 0;
    // Rubble and the camera stay within this radius of the wall's foot. Low walls and hills keep outside it.
    float clearing = 4;
    float wall_width = 16.0F / 9;
};

// What fills the air. Each is a Particle on a straight way that sways.
struct Weather {
    int count = 0;
    float radius = 0;
    float opacity = 0;
    vec3 levels{0};
    vec3 velocity{0};
    float sway = 0;
    float ceiling = 0;   // the height below which they are
    float exposure = 0;  // the seconds over which one is drawn out
};

// What the ground does when something lands on it.
struct Ground {
    float dust = 1;                         // scales the opacity of dust
    vec3 dust_colour{0.62F, 0.53F, 0.41F};  // and of the mist or powder of a splash
    float sink = 0;   // how deep things lie in it, in cuboid edges. Unless it is water, they leave dents
    float spray = 0;  // how much a landing throws up, where water throws 1
    vec3 spray_levels{0};
    bool water = false;
};

struct Stage {
    StageDesc desc;
    Light light;
    float screen = 0;  // 0 to 1: how far the picture shines by itself, as a screen does, instead of being lit
    Environment environment;
    Bloom bloom;

    Floor floor;
    Hills hills;
    Image sky;
    std::vector<Star> stars;

    Grid<std::uint8_t> puff_shape;  // 0 outside the circle within it
    // Renderers see these two only through a Frame's puffs, particles, rings, dents and poses.
    Weather weather;
    Ground ground;
};

}  // namespace dc
