// What a loose face of a transparent material shows. Both renderers draw this model.
//
// The view ray bends into the block, and is followed to where it leaves. A long way through deepens the tint, and the
// block's far edges gather light:
//
//   ray       -(the direction to the eye + kGlassBending * normal)
//   way       how many times `ray` it is to the exit, over Cut::edge
//   far_edge  1 where the exit lies on an edge of the block, and 0 from kFarEdgeWidth bevel widths away;
//             times parted(loose)
//   colour    mix(the opaque face, glass_tint(way) * glass_light(far_edge), transparency * cleared(loose) * (1 - worn))
//
// A picture face is a pane of stained glass, with no far edges. It shows stained_body() * glass_light(0), and where the
// picture is a screen it keeps kScreenOpacity of its own light.
//
// The renderers differ only in what they know of the light `beyond` the block. OpenGL's upper tiers draw a small
// picture of it. The lowest tier and software take surrounding_light().
#pragma once

#include "scene/light.h"

namespace dc {

inline constexpr float kGlassBending = 0.45F;
inline constexpr float kThinnestTint = 0.5F;  // the share of the body's colour that the shortest way takes on
inline constexpr float kFarEdgeWidth = 1.5F;
inline constexpr float kFarEdgeCover = 0.7F;      // how much of what is beyond it a far edge hides
inline constexpr float kFarEdgeLight = 1.1F;      // times the light that falls on the face
inline constexpr float kPassedLight = 1.25F;      // times the light beyond, which makes up for what the tint takes
inline constexpr float kScatteredLight = 0.25F;   // the share of the light on the face that other blocks send back
inline constexpr float kSurroundingShare = 0.7F;  // of the light from above and below together
inline constexpr float kNeighboursTint = 0.4F;  // the share of the surrounding light that has come through other blocks

inline constexpr float kFaintestStain = 0.1F;  // what black lets through

inline constexpr float kScreenOpacity = 0.4F;
inline constexpr float kClearFrom = 0.75F;  // a Cuboid::loose
inline constexpr float kPartedFrom = 0.8F;

// The pieces of a slab are clear, but have no edges inside it, so that it is one pane.
inline float cleared(float loose) {
    return std::min(loose / kClearFrom, 1.0F);
}

inline float parted(float loose) {
    return ramp(kPartedFrom, 1, loose);
}

// `levels` are the picture's, as sRGB.
inline vec3 stained_body(vec3 levels) {
    return mix(vec3(kFaintestStain), vec3(1), levels * levels);
}

inline vec3 glass_tint(vec3 body, float way) {
    return mix(vec3(1), body, std::min(kThinnestTint + way, 1.0F));
}

// `falling` is the light on the face.
inline vec3 glass_light(float far_edge, vec3 beyond, vec3 falling) {
    return mix(kPassedLight * beyond, kFarEdgeLight * falling, kFarEdgeCover * far_edge);
}

inline vec3 surroundings(const Light& light) {
    return (light.sky + light.bounce) * kSurroundingShare;
}

// `open` is as for Light::on().
inline vec3 surrounding_light(const Light& light, vec3 body, float open, vec3 falling) {
    return (surroundings(light) * open + kScatteredLight * falling) * mix(vec3(1), body, kNeighboursTint);
}

}  // namespace dc
