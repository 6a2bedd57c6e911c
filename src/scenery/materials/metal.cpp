// Anodised metal: brushed, a little uneven, and heavy.
#include "scenery/generators/finish.h"
#include "scenery/material_list.h"

namespace dc {

Material make_metal(const MaterialDesc& desc) {
    return {.mechanics = {.density = 2.4F, .friction = 0.6F},
            .timbre = {.pitch = 1350,
                       .modes = {1, 1.41F, 1.59F, 2.24F, 2.83F, 3.61F, 4.47F, 5.83F},
                       .ring = 0.22F,
                       .dullness = 0.1F,
                       .level = 0.3F,
                       .grit = 0.08F,
                       .rumble = 0.35F},
            .dye = {.saturation = 1.05F, .lift = 0.8F, .darkest = 0.16F, .lightest = 0.9F, .variety = 0.05F},
            .bevel = {.width = 0.075F, .tilt = 1.5F, .wear = 0.55F},
            .relief = make_finish(desc.seed, {.grain = {40, 0}, .grain_height = 0.006F, .grain_shade = 0.025F}),
            .steepness = 0.05F,
            .gloss = 1.1F,
            .sharpness = 60,
            .reflectance = 0.1F,
            .polish = 1,
            .metallic = 0.86F};
}

}  // namespace dc
