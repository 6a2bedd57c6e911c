// Moulded plastic: glossy, rounded, saturated and bouncy.
#include "scenery/generators/finish.h"
#include "scenery/material_list.h"

namespace dc {

Material make_plastic(const MaterialDesc& desc) {
    return {.mechanics = {.density = 0.4F, .friction = 0.7F, .restitution = 0.5F},
            .timbre = {.pitch = 1150,
                       .modes = {1, 1.24F, 1.68F, 2.05F, 2.6F, 3.2F, 3.9F, 4.7F},
                       .ring = 0.008F,
                       .dullness = 0.4F,
                       .level = 2,
                       .grit = 0.15F,
                       .rumble = 0.25F},
            .dye = {.saturation = 1.6F, .lift = 0.85F, .darkest = 0.07F, .lightest = 0.76F, .variety = 0.03F},
            .bevel = {.width = 0.2F, .tilt = 1.25F},
            .relief = make_finish(desc.seed, {}),
            .steepness = 0.018F,
            .gloss = 0.9F,
            .sharpness = 80,
            .reflectance = 0.05F,
            .polish = 0.75F};
}

}  // namespace dc
