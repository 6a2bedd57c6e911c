#include "render/soft/kernels/fixed_point.h"
#include "render/soft/lighting/srgb.h"
#include "render/soft/solids/face_setup.h"
#include "scene/glass.h"
#include "scene/shading.h"

namespace dc::soft {
namespace {

constexpr float kShadowNormalBias = 1.7F;  // shadow texels by which a face is lifted clear of its own shadow
constexpr float kShadowBias = 0.001F;
constexpr float kProbeSpacing = 2.4F;       // shadow texels
constexpr float kNormalPerTilt = 0.7F;      // how far the normal turns, on average over a bevel
constexpr float kFarthestHighlight = 0.3F;  // the cosine to the halfway direction below which no bevel reaches it
constexpr float kFaintGloss = 0.25F;
constexpr float kShineLevels = 255 * 32;

vec3 mirrored_in(vec3 ray, vec3 normal) {
    return ray - normal * (2 * dot(ray, normal));
}

}  // namespace

void FaceSetup::set_shadow(const Surface& surface, FaceShadow& shadow) const {
    const Face& face = surface.face;
    const float cosine = dot(face.normal, light_.to_sun);
    shadow.sunlit = cosine > 0;
    if (!shadow.sunlit) return;

    shadow.coarse = surface.small;
    const ShadowMap& map = from_.shadows;
    const float clearance = kShadowNormalBias * std::sqrt(std::max(1 - square(cosine), 0.0F)) / map.density();
    const vec3 lifted = face.centre + face.normal * (clearance + kShadowBias);
    const vec2 centre = map.texel_of(lifted) * 256.0F;
    const vec2 across = map.texel_offset(face.across) * 256.0F;
    const vec2 up = map.texel_offset(face.up) * 256.0F;
    shadow.probes_u = floor_within(2 * length(across) / (256 * kProbeSpacing) + 2, 2, kMaxProbes);
    shadow.probes_v = floor_within(2 * length(up) / (256 * kProbeSpacing) + 2, 2, kMaxProbes);
    shadow.x = gradient_of(centre.x, {across.x, up.x});
    shadow.y = gradient_of(centre.y, {across.y, up.y});
    shadow.height =
        gradient_of(16 * map.height(lifted), 16.0F * vec2(map.height_offset(face.across), map.height_offset(face.up)));
}

// The kernel's `open` multiplies sRGB levels, so it is a root of the share of the sky.
float FaceSetup::set_occlusion(const Surface& surface, FaceLight& light) const {
    const Face& face = surface.face;
    const auto open_at = [&](float u, float v) {
        return std::sqrt(from_.occlusion.open(face.centre + face.across * u + face.up * v, face.normal)) * kLightUnit;
    };
    float mean = 0;
    if (surface.small) {
        mean = open_at(0, 0);
        light.open = gradient_of(mean, vec2(0));
    } else {
        const vec4 open = vec4(open_at(-1, -1), open_at(1, -1), open_at(-1, 1), open_at(1, 1)) / 4.0F;
        mean = dot(open, vec4(1));
        light.open = gradient_of(mean, {dot(open, vec4(-1, 1, -1, 1)), dot(open, vec4(-1, -1, 1, 1))});
        light.open_twist = signed_pair({dot(open, vec4(1, -1, -1, 1)) * (4.0F * (1 << kSlopeBits) / kFaceUnit), 0});
    }
    // A tilt towards the sky changes Light::on() by this share, of which levels show about the root.
    const float skywards = (light_.sky.g - light_.bounce.g) / (2 * light_.on(face.normal, 0).g + 1e-4F);
    const vec3 brighter = vec3(0, std::min(skywards, 1.0F) * kNormalPerTilt / kGamma, 0);
    light.open_slopes = signed_pair(vec2(surface.in_axes(brighter)) * (mean * (1 << kSlopeBits) / kTiltUnit));
    return square(mean / kLightUnit);
}

void FaceSetup::set_light(const Surface& surface, FaceLight& light) const {
    const Face& face = surface.face;
    const vec3 to_sun = surface.in_axes(light_.to_sun) * float{kLightUnit};
    light.to_sun = gradient_of(to_sun.z, vec2(to_sun) * (float{kFaceUnit} / kTiltUnit));

    vec3 shaded = light_.on(face.normal, 0);
    if (from_.frame.flash.colour != vec3(0)) shaded += from_.frame.flash.on(face.centre, face.normal) / surface.open;
    vec3 ambient(0);
    vec3 direct(0);
    if (const float plain = 1 - surface.picture; plain > 0) {
        const float diffuse = 1 - surface.material.metallic;
        const vec3 gaps = shaded * (diffuse * surface.open);
        const vec3 sun = light_.sun * (diffuse * (0.5F + 0.5F * surface.open));
        ambient = encoded(shaded * diffuse) * plain;
        direct = (encoded(gaps + sun) - encoded(gaps)) * plain;

        const float spill = face.solid->cuboid < 0 ? 0 : from_.frame.stage->screen * kScreenSpill * surface.open;
        if (spill + surface.emission > 0) {
            const vec3 emitted = spill + surface.emission * emitted_share(surface.open) * vec3(kEmissionRim, 1, 0);
            const vec3 factors = encoded(emitted) * (plain * kLightUnit);
            light.emitted = round_within(factors.x, 1, 2 * kLightUnit);
            light.emitted_gain = round_within(4 * (factors.y - factors.x), 0, 65535);
        }
    }
    if (surface.picture > 0) {
        // This is picture_light() before it damps the glare, which is left to the kernel.
        const float share = (surface.picture - surface.painted) * picture_shading_ + surface.painted * presence_;
        ambient += encoded(1.0F + kPictureShading * (shaded * per_wall_light_ - 1.0F)) * share;
        direct += picture_direct_ * share;
        light.unlit = unsigned_pair(vec2((surface.picture - share) * kLightUnit));
        // The picture on a glowing block is lit from behind.
        const float backlit =
            std::min(surface.emission * presence_, kBrightestBacklight) * surface.loose * (1 - surface.painted);
        if (backlit > 0 && surface.picture >= 1) light.least = unsigned_pair(vec2(encoded(backlit) * kLightUnit));
        light.damping = unsigned_pair(vec2(surface.picture * (1 - kPictureGlare) * 65535));
    }
    light.ambient = colour_of(ambient * (2.0F * kLightUnit));
    light.direct = colour_of(direct * (ease(0, kGrazingSun, to_sun.z / kLightUnit) * 2 * kLightUnit));
}

void FaceSetup::set_shine(const Surface& surface, FaceShading& shading) const {
    const Material& material = surface.material;
    const Environment& environment = from_.frame.stage->environment;
    const vec3 normal = surface.face.normal;
    const float share =
        presence_ * (1 - surface.picture + (surface.picture - surface.painted) * kPictureShine * surface.loose);
    if (!(share > 0)) return;
    if (shading.shadow.sunlit && material.gloss > (from_.detail.faint_effects ? 0 : kFaintGloss))
        set_highlight(surface, share, shading.shine);

    vec3 even(0);
    const float head_on = glm::mix(material.reflectance, 1.0F, surface.metallic()) * material.polish;
    // What a picture mirrors is faint.
    if (head_on >= from_.detail.min_mirrored && surface.picture < 1) {
        set_mirror(surface, share, shading.mirror);
    } else if (material.polish > 0) {
        // Most faces of a matte material mirror too little to be worth a look at the environment.
        const float faintest = from_.detail.faint_effects ? 0.01F : 0.025F;
        const float cosine = dot(normal, surface.to_eye);
        const vec3 factor = mix(mirrored(material, surface.body, cosine),
                                vec3(fresnel(material.reflectance, cosine) * material.polish), surface.picture) *
                            share;
        if (brightest(factor) > faintest) even = environment.at(mirrored_in(-surface.to_eye, normal)) * factor;
    }
    if (surface.clear > 0) {
        if (from_.detail.bumps) {
            set_glass(surface, shading.glass);
        } else {
            const vec3 falling = light_.on(normal, 0.5F);
            even += glass_tint(surface.body, 1) *
                    glass_light(0, surrounding_light(light_, surface.body, 1, falling), falling) * surface.clear;
        }
    }
    if (even == vec3(0)) return;
    shading.shine.any = true;
    shading.shine.sheen = colour_of(levels_of(even * surface.open) * kShineLevels);
}

// With c the cosine between the face and the halfway direction, highlight() falls off about as exp(-sharpness * c *
// d^2 / 2) at a distance d from that direction's tilt. Across a bevel it is widened to a pixel, or it would sparkle.
void FaceSetup::set_highlight(const Surface& surface, float share, FaceShine& shine) const {
    constexpr float kBellWidth = 4.7F;  // exp(-x) is about (1 - x / this)^4
    constexpr float kBevelSpread = 0.5F;
    const vec3 sum = surface.in_axes(light_.to_sun + surface.to_eye);
    const float cosine = sum.z / length(sum);
    if (!(cosine > kFarthestHighlight)) return;
    const Material& material = surface.material;
    const float steepness = material.sharpness * cosine / (2 * kGamma);
    const float scale = 65535 / kBellWidth / square(kTiltUnit);
    share *= ease(0, kGrazingSun, dot(surface.face.normal, light_.to_sun));
    const vec3 tint = mix(vec3(1), surface.body, kMetalHighlightTint * surface.metallic());
    shine.any = true;
    shine.highlight = colour_of(min(encoded(light_.sun * tint * (material.gloss * share)), 2.0F) * kShineLevels);
    shine.peak = signed_pair(vec2(sum) * (kTiltUnit / sum.z));
    shine.peak_shift = signed_pair(surface.half * (65536.0F * kTiltUnit / kFaceUnit / (surface.distance * sum.z)));
    shine.falloff = steepness * scale;
    shine.bevel_falloff = scale / (1 / steepness + square(kBevelSpread * surface.bevel_slope));
}

void FaceSetup::set_mirror(const Surface& surface, float share, FaceMirror& mirror) const {
    const Material& material = surface.material;
    mirror.strength = unsigned_pair(vec2(from_.stage.environment_range / 16 * encoded(share) * 65536));
    mirror.environment = from_.stage.environment.at(0);
    mirror.environment_scale =
        (Environment::place({1, 0, 0}).x - 0.5F) * static_cast<float>(mirror.environment.width) * 256;
    const mat3 axes(surface.across, surface.up, surface.face.normal);
    const vec3 to_eye = surface.in_axes(surface.to_eye);
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) mirror.axes[i][j] = axes[i][j];
        mirror.to_eye[i] = to_eye[i];
    }
    for (int i = 0; i < 2; ++i) mirror.to_eye_shift[i] = -surface.half[i] / (surface.distance * kFaceUnit);
    const float plain = (1 - surface.metallic()) * material.polish;
    mirror.head_on = plain * material.reflectance;
    mirror.glancing = plain - mirror.head_on;
    mirror.tinted = colour_of(levels_of(surface.body * (surface.metallic() * material.polish)) * 65535.0F);
}

void FaceSetup::set_glass(const Surface& surface, FaceGlass& glass) const {
    const Face& face = surface.face;
    const vec3 half = vec3(surface.half, face.solid->half[face.side / 2]) / edge_;
    const vec3 to_eye = surface.in_axes(surface.to_eye);
    const bool pane = surface.picture >= 1;
    glass.any = true;
    for (int i = 0; i < 3; ++i) {
        glass.half[i] = half[i];
        glass.to_eye[i] = to_eye[i];
    }
    glass.bending = kGlassBending;
    glass.per_way = 1 / (1 - kThinnestTint);
    glass.per_far_edge = 1 / (kFarEdgeWidth * surface.material.bevel.width);
    for (const int full : {0, 1}) {
        glass.tints[full] =
            colour_of(levels_of(glass_tint(surface.body, pane ? 1 : static_cast<float>(full))) * 65535.0F);
    }

    // The kernel multiplies by the openness again, pixel by pixel.
    const float share = surface.clear / surface.open;
    const vec3 flash = from_.frame.flash.on(face.centre, face.normal);
    for (const int in_sun : {0, 1}) {
        const vec3 falling = light_.on(face.normal, static_cast<float>(in_sun), surface.open) + flash;
        const vec3 beyond = surrounding_light(light_, pane ? vec3(1) : surface.body, surface.open, falling);
        for (const int far_edge : {0, 1}) {
            const vec3 light =
                glass_light(pane ? 0 : static_cast<float>(far_edge) * parted(surface.loose), beyond, falling) * share;
            glass.lights[in_sun][far_edge] = colour_of(min(encoded(light), 3.0F) * (kShineLevels / 2));
        }
    }
}

}  // namespace dc::soft
