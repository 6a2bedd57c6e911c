// Stained toy blocks. The relief map is a cut across the log: the ends of a block show its rings, and its sides cut
// through the same rings at a slant, so the grain runs through the block.
#include "scenery/generators/bake.h"
#include "scenery/material_list.h"

namespace dc {

Material make_wood(const MaterialDesc& desc) {
    constexpr int kSide = 512;
    constexpr float kRings = 3.6F;  // for each standard deviation of the field whose contours they are
    Random random = stream_for(desc.seed, SceneryPart::relief);
    const Grid<float> log = smooth_field(random, kSide, {96, 96});
    const Grid<float> wander = smooth_field(random, kSide, {10, 10});
    const Grid<float> fibres = smooth_field(random, kSide, {2, 2});
    Grid<float> shades(log.size());
    const Grid<float> heights = tabulate(log.size(), [&](int x, int y) {
        const float year = glm::fract(kRings * log.at(x, y) + 0.05F * wander.at(x, y));
        const float late_wood = ease(0.35F, 0.85F, year) * ease(1, 0.85F, year);
        shades.at(x, y) = 1.12F - 0.46F * late_wood + 0.06F * fibres.at(x, y);
        return 0.45F + 0.2F * late_wood + 0.05F * fibres.at(x, y);
    });
    constexpr FaceMapping kAlongGrain{{0.08F, 1, 0}, {0.05F, 0, 1}};
    return {.mechanics =
                {.density = 0.45F, .friction = 0.85F, .restitution = 0.22F, .breaking_speed = 0.85F, .grained = true},
            .timbre = {.pitch = 800,
                       .modes = {1, 1.47F, 2.09F, 2.76F, 3.6F, 4.4F, 5.4F, 6.9F},
                       .ring = 0.022F,
                       .damping = 0.9F,
                       .dullness = 1.1F,
                       .level = 1.6F,
                       .grit = 0.08F,
                       .rumble = 0.3F},
            .dye = {.saturation = 1.3F,
                    .lift = 0.6F,
                    .darkest = 0.06F,
                    .lightest = 0.8F,
                    .bare = {0.66F, 0.40F, 0.18F},
                    .bare_share = 0.17F,
                    .undertone = {1, 0.76F, 0.5F},
                    .variety = 0.16F},
            .bevel = {.width = 0.08F, .tilt = 1.1F, .wear = 0.3F},
            .relief = pack_relief(heights, shades, 40),
            .steepness = 0.007F,
            .mappings = {kAlongGrain, kAlongGrain, kAlongGrain},
            .face_shift = vec3(0),
            .fresh_share = 0.85F,
            .gloss = 0.1F,
            .sharpness = 22,
            .reflectance = 0.04F,
            .polish = 0.25F};
}

}  // namespace dc
