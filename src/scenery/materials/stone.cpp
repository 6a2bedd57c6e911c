// Rough stone with chipped edges, in four kinds.
#include "scenery/generators/rock.h"
#include "scenery/material_list.h"

namespace dc {

Material make_stone(const MaterialDesc& desc) {
    const bool glossy = desc.stone == StoneKind::glossy;
    return {.mechanics = {.breaking_speed = 0.6F},
            .timbre = {.pitch = 310,
                       .modes = {1, 1.38F, 1.9F, 2.55F, 3.4F, 4.7F, 6.6F, 9.5F},
                       .ring = 0.005F,
                       .dullness = 0.55F,
                       .level = 1.6F,
                       .grit = 0.25F,
                       .rumble = 2.1F},
            .dye = {.saturation = 1.1F,
                    .lift = 0.58F,
                    .darkest = 0.045F,
                    .lightest = 0.64F,
                    .bare = {0.46F, 0.44F, 0.41F},
                    .bare_share = 0.05F,
                    .variety = 0.13F},
            .bevel = {.chipping = 0.62F, .wear = 0.22F},
            .relief = make_rock(desc.seed, desc.stone),
            .gloss = glossy ? 0.7F : 0.04F,
            .sharpness = glossy ? 90.0F : 12.0F,
            .reflectance = 0.04F,
            .polish = glossy ? 0.6F : 0.1F};
}

}  // namespace dc
