// Cast glass: tinted, wavy, slippery and brittle, with edges that gather the light.
#include "scenery/generators/finish.h"
#include "scenery/material_list.h"

namespace dc {

Material make_glass(const MaterialDesc& desc) {
    return {.mechanics = {.density = 0.95F, .friction = 0.45F, .restitution = 0.12F, .breaking_speed = 0.4F},
            .timbre = {.pitch = 3300,
                       .modes = {1, 1.37F, 1.73F, 2.11F, 2.56F, 2.94F, 3.4F, 3.9F},
                       .ring = 0.065F,
                       .dullness = 0,
                       .level = 0.5F,
                       .grit = 0.14F,
                       .rumble = 0.25F},
            .dye = {.saturation = 1.9F,
                    .lift = 0.9F,
                    .darkest = 0.25F,
                    .lightest = 0.92F,
                    .undertone = {0.82F, 0.91F, 1},
                    .variety = 0.04F},
            .bevel = {.width = 0.085F, .tilt = 1.5F, .wear = 0.5F},
            .relief = make_finish(desc.seed, {}),
            .steepness = 0.035F,
            .fresh_share = 0.15F,
            .gloss = 1.3F,
            .sharpness = 120,
            .reflectance = 0.07F,
            .polish = 1,
            .transparency = 0.9F};
}

}  // namespace dc
