// What cuboids are made of. Both renderers read this, and shaders/ gets its constants from here.
//
// With `normal` the face's, tilted by the relief and bent outwards across the bevel, and
// falling = Light::on(normal, sunny, open) + Flash::on():
//
//   a plain face    body = body_colour(), worn along the bevel; on a broken face, mixed with the fresh colour
//                   body * shade * (falling * (1 - metallic) + emitted) + shine
//   a picture face  picture * picture_light(falling) * shade, darkened along its cracks (scene/cracks.h),
//                   + shine * kPictureShine * loose; its relief and shade are weakened to kPictureRelief * loose
//                   The picture of a glowing block is lit from behind, so its light is at least
//                   min(emission * heat, kBrightestBacklight) * loose. On glass it is stained glass (scene/glass.h)
//   shine           highlight() * sunny + Environment::at(mirrored ray) * mirrored() * open, times Frame::presence
//   emitted         emission * heat * emitted_share(open), at its strongest in the middle of a face,
//                   + Stage::screen * kScreenSpill * open
#pragma once

#include <array>
#include <cstdint>
#include <limits>

#include "scene/light.h"
#include "scene/relief.h"
#include "scene/timbre.h"

namespace dc {

// How it moves and breaks.
struct Mechanics {
    float density = 1;      // against stone: the same push moves a lighter one farther
    float friction = 1;     // against stone's
    float restitution = 0;  // the share of a hit's speed that it bounces back with, over what stone does
    // The speed of a hit that splits a cuboid, against that of a fall from the wall's top.
    float breaking_speed = std::numeric_limits<float>::infinity();
    bool grained = false;  // it splits only along its own x axis
};

// How a piece's mean colour in the picture becomes the colour of its body.
struct Dye {
    float saturation = 1;  // the power to which the channels' shares of the brightest are raised
    float lift = 0;        // how far the brightness goes towards its square root, so that a dark picture keeps colour
    float darkest = 0;     // the brightness that black gets
    float lightest = 1;    // and white
    vec3 bare{1};          // the undyed material
    float bare_share = 0;
    vec3 undertone{1};  // what the material does to any dye
    float variety = 0;  // how much lighter or darker one piece is than the next

    float lifted(float brightness) const { return glm::mix(brightness, std::sqrt(brightness), lift); }
};

struct Bevel {
    float width = 0.075F;  // in cuboid edges (Cut::edge)
    float tilt = 1.3F;     // the tangent by which the normal has turned at the very edge
    float chipping = 0;    // how much the width varies: see chipped()
    float wear = 0;        // how far the colour at the very edge goes towards worn_colour()
};

// A point p of a face, in its piece's own axes from the piece's centre, lies in the relief map at
// (dot(u, p), dot(v, p)) / relief_length() + relief_offset(piece) + dot(the face's normal, Material::face_shift).
struct FaceMapping {
    vec3 u{0};
    vec3 v{0};
};

struct Material {
    Mechanics mechanics;
    Timbre timbre;
    Dye dye;
    Bevel bevel;

    ReliefMap relief;
    float steepness = 0.05F;  // the relief's depth, over relief_length()
    // For the faces across x, y and z. Where all three are the same, the map runs through the block.
    std::array<FaceMapping, 3> mappings{{{{0, 0, 1}, {0, 1, 0}}, {{1, 0, 0}, {0, 0, 1}}, {{1, 0, 0}, {0, 1, 0}}}};
    vec3 face_shift{0.31F, 0.17F, 0.43F};
    float fresh_share = 0.35F;  // of Dye::bare, on a broken face

    float gloss = 0;        // the highlight's peak, against the sun's light
    float sharpness = 12;   // its exponent
    float reflectance = 0;  // the share of the environment that it mirrors head on
    float polish = 0;       // scales what it mirrors, at any angle
    float metallic = 0;     // how far what it mirrors takes the body's colour, in place of diffuse light
    // The share of what is behind a loose face that shows through it. See scene/glass.h.
    float transparency = 0;
    float emission = 0;  // of the body's colour
    float cooling = 0;   // the seconds at rest in which the show takes Cuboid::heat down; 0 for never
};

inline constexpr float kReliefFace = 0.55F;      // the height in the relief at which the flat face lies
inline constexpr float kHollowShade = 0.72F;     // the share of the sky that is lost over a depth of kDeepRelief
inline constexpr float kDeepRelief = 0.05F;      // a steepness
inline constexpr float kGrazing = 0.25F;         // the sine of the angle below which parallax stops growing
inline constexpr float kPictureShading = 0.92F;  // the share of light and shade that the picture takes
inline constexpr float kPictureGlare = 0.4F;     // and the share of what is brighter than the standing wall
inline constexpr float kPictureTinting = 0.6F;   // and the share of the light's colour
inline constexpr float kPictureRelief = 0.22F;
inline constexpr float kPictureShine = 0.6F;
inline constexpr float kBrightestBacklight = 1.2F;
inline constexpr float kScreenSpill = 0.16F;    // how brightly a plain face glows where the picture is a screen
inline constexpr float kEmissionRim = 0.16F;    // what is left of the emission at a face's edge
inline constexpr float kNarrowestBevel = 1.5F;  // pixels: a thinner one is widened and weakened, or it would shimmer

// What multiplies the width of a bevel or a crack, where the relief has that height.
inline float chipped(const Bevel& bevel, float height) {
    return 1 + bevel.chipping * (1 - 2 * height);
}

// The length that the whole relief map spans on a cuboid. Large cuboids show more of it, so that they stay crisp.
inline float relief_length(float edge) {
    return 0.62F * std::sqrt(edge);
}

// Where the centre of a piece lies in the relief map, from 0 to 1.
inline vec2 relief_offset(int piece) {
    const auto index = static_cast<std::uint32_t>(piece);
    return vec2(index * 0xC13FA9A9U >> 16, index * 0x91E10DA5U >> 16) / 65536.0F;
}

inline vec3 body_colour(const Dye& dye, vec3 tint, int piece) {
    constexpr float kNoise = 0.0012F;  // so that the noise in a black picture does not become a hue
    const float brightness = std::max({tint.r, tint.g, tint.b});
    const vec3 hue = pow((tint + kNoise) / (brightness + kNoise), vec3(dye.saturation));
    // Only pale colours are toned down, so that they keep their relief in full sun.
    const float top = glm::mix(1.0F, dye.lightest, dot(hue, vec3(0.3F, 0.5F, 0.2F)));
    const float level = glm::mix(dye.darkest, top, dye.lifted(brightness));
    const float own = 2 * glm::fract(relief_offset(piece).x * 97 + 0.5F) - 1;
    return mix(hue * level * dye.undertone, dye.bare, dye.bare_share) * (1 + dye.variety * own);
}

inline constexpr float kWornLevel = 0.8F;

inline vec3 worn_colour(vec3 body) {
    return sqrt(body) * kWornLevel;
}

// Blinn's. `aligned` is the cosine between the normal and the direction halfway between the sun and the eye.
inline vec3 highlight(const Material& material, const Light& light, float aligned) {
    return light.sun * (material.gloss * std::pow(std::max(aligned, 0.0F), material.sharpness));
}

// Light from deep in a heap is mostly hidden by what lies over it.
inline constexpr float kBuriedEmission = 0.35F;

inline float emitted_share(float open) {
    return glm::mix(kBuriedEmission, 1.0F, open);
}

// What multiplies the environment. `cosine` is between the normal and the eye.
inline vec3 mirrored(const Material& material, vec3 body, float cosine) {
    return mix(vec3(fresnel(material.reflectance, cosine)), body, material.metallic) * material.polish;
}

// What turns the light on a picture into a factor on its colours. On the standing wall in the sun the brightest
// channel's is 1, so the picture stays vivid, and the others are less as far as it takes the colour of the light.
inline vec3 per_picture_light(const Light& light) {
    const vec3 standing = max(light.on({0, 0, 1}), 1e-6F);
    return mix(vec3(1), standing / std::max({standing.r, standing.g, standing.b}), kPictureTinting) / standing;
}

// What multiplies the picture under the light `falling`. `shading` is Frame::presence * (1 - Stage::screen).
inline vec3 picture_light(const Light& light, vec3 falling, float shading) {
    const vec3 ratio = falling * per_picture_light(light);
    return 1.0F + shading * kPictureShading * (min(ratio, 1.0F) - 1.0F + kPictureGlare * max(ratio - 1.0F, 0.0F));
}

// The bloom of a stage on which this material lies. A dark stage has nothing bright of its own, so there the threshold
// can come down until every glowing block has a halo.
inline Bloom bloom_with(const Material& material, Bloom bloom) {
    const float halo = std::min(material.emission, 1.0F) * ease(0.85F, 0.6F, bloom.threshold);
    return {glm::mix(bloom.threshold, 0.12F, halo), glm::mix(bloom.strength, 0.8F, halo)};
}

// Props are lit as a plain face of this colour is, with these for a Material's fields of the same names.
inline constexpr vec3 kIronColour{0.045F, 0.045F, 0.05F};
inline constexpr float kIronGloss = 0.35F;
inline constexpr float kIronSharpness = 36;
inline constexpr float kIronReflectance = 0.1F;

}  // namespace dc
