// Frosted blocks with a light inside, which fades once they lie still.
#include "scenery/generators/finish.h"
#include "scenery/material_list.h"

namespace dc {

Material make_glow(const MaterialDesc& desc) {
    return {.mechanics = {.density = 0.7F, .friction = 0.9F, .restitution = 0.18F, .breaking_speed = 0.9F},
            .timbre = {.pitch = 1050,
                       .modes = {1, 2, 2.01F, 3, 4.02F, 5.05F, 6.1F, 7.2F},
                       .ring = 0.07F,
                       .damping = 1,
                       .dullness = 1.3F,
                       .level = 0.7F,
                       .grit = 0.06F,
                       .rumble = 0.4F},
            .dye = {.saturation = 1.65F, .lift = 0.7F, .darkest = 0.13F, .lightest = 0.42F, .variety = 0.3F},
            .bevel = {.width = 0.12F, .tilt = 1.1F},
            .relief = make_finish(desc.seed, {.grain_height = 0.012F, .grain_shade = 0.02F, .wave_shade = 0.07F}),
            .steepness = 0.02F,
            .fresh_share = 0.1F,
            .gloss = 0.2F,
            .sharpness = 30,
            .reflectance = 0.04F,
            .polish = 0.4F,
            .emission = 2.6F,
            .cooling = 7};
}

}  // namespace dc
