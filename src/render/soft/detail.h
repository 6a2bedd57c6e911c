// What a quality tier means in software. Every tier has relief, shadows, smooth edges and mirror images.
#pragma once

#include "scene/quality.h"

namespace dc::soft {

struct Detail {
    // Faces. A small one is loose and has fewer pixels each way than `small_face`: it is equally dark all over, and
    // takes one texel of relief and 2 x 2 of shadow for a pixel.
    float small_face = 12;
    float warp = 0.15F;          // pixels by which a face's texels may be off, if that spares it the perspective divide
    bool picture_blend = true;   // between two levels of the picture's mipmap
    bool picture_relief = true;  // on the picture face of a loose cuboid
    bool bumps = true;           // relief, bevels and cracks
    bool faint_effects = true;   // matte highlights, slight wear on bevels, bloom by day, and shading on waves
    bool fine_particles = true;
    float min_mirrored = 0.02F;  // a material that mirrors less, head on, does so evenly over a face

    int floor_taps = 4;             // the most samples for a pixel of floor
    float shadow_density = 0.3F;    // texels for a length of 1, over the canvas's height in drawn pixels
    float contact_density = 0.25F;  // likewise
    float mirror_scale = 0.5F;      // of the floor's mirror image, against the drawn pixels
    float distance_scale = 1;       // likewise, of sky, hills and trees
    int ring_step = 1;              // from one ring of the hills to the next that is drawn
    int sky_rows = 2;               // from one row of sky that is sampled to the next, at most
    float smallest_tree = 0;        // pixels from its middle to its side
};

constexpr Detail detail_of(Tier tier) {
    if (tier == Tier::low) {
        return {.small_face = 28,
                .warp = 0.4F,
                .picture_blend = false,
                .picture_relief = false,
                .faint_effects = false,
                .fine_particles = false,
                .min_mirrored = 0.055F,
                .floor_taps = 1,
                .shadow_density = 0.25F,
                .contact_density = 0.16F,
                .mirror_scale = 0.36F,
                .distance_scale = 0.5F,
                .ring_step = 2,
                .sky_rows = 4,
                .smallest_tree = 0.9F};
    }
    if (tier == Tier::medium) {
        return {.small_face = 20,
                .warp = 0.3F,
                .picture_blend = false,
                .picture_relief = false,
                .fine_particles = false,
                .floor_taps = 2,
                .mirror_scale = 0.42F,
                .sky_rows = 4};
    }
    return {};
}

// The detail for the floor's mirror image, which is small, dim and rippled.
constexpr Detail mirrored_detail(Detail detail) {
    detail.picture_blend = detail.bumps = detail.faint_effects = false;
    detail.small_face = 1e9F;
    detail.warp = 0.5F;
    detail.ring_step *= 2;
    detail.sky_rows = 4;
    detail.min_mirrored = 2;
    return detail;
}

}  // namespace dc::soft
