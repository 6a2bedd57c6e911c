#include "render/gl/uniforms.h"

#include "scene/glass.h"
#include "scene/material.h"
#include "scene/shading.h"
#include "scene/stage.h"

namespace dc {
namespace {

constexpr float kGapDarkness = 0.75F;

// A row of a matrix that measures from `origin` along `axis`.
vec4 measure(vec3 axis, vec3 origin) {
    return {axis, -dot(axis, origin)};
}

// A part of the canvas in tangents from the lens axis, y down.
struct Window {
    Window(const Camera& camera, Size canvas, Rect part) {
        const vec2 size(canvas.width, canvas.height);
        const float per_pixel = 1 / (camera.focal * size.y);
        corner = (vec2(part.x, part.y) - size / 2.0F + camera.shift * vec2(1, -1) * size.y) * per_pixel;
        extent = vec2(part.width, part.height) * per_pixel;
    }

    vec2 corner{0};
    vec2 extent{0};
};

// x and y over w run from `low` to 1 across the window. The far plane is at infinity.
glm::mat4 projection_of(const Camera& camera, const Window& window, float low) {
    const vec2 scale = (1 - low) / window.extent;
    const vec2 origin = window.corner - low / scale;
    const vec4 depth = measure(camera.forward(), camera.position);
    return transpose(glm::mat4((measure(camera.right(), camera.position) - origin.x * depth) * scale.x,
                               (measure({0, -1, 0}, camera.position) - origin.y * depth) * scale.y,
                               depth - vec4(0, 0, 0, 2 * kNearDepth), depth));
}

// The shadow map's core holds the structure and the ground on which most of it lands.
void set_light(Uniforms& uniforms, const Stage& stage, const Extent& structure) {
    constexpr float kCoreHeight = 0.9F;  // of the structure's; seen from the sun, the ground behind covers the rest
    const float side = stage.desc.wall_width / 2 + 0.3F;
    const vec3 low = min(vec3(-side, 0, -0.6F), structure.low * vec3(1, 0, 1));
    const vec3 high = max(vec3(side, kCoreHeight, 1.1F), structure.high * vec3(1, kCoreHeight, 1));
    const vec3 centre = (low + high) / 2.0F;
    const vec3 half = (high - low) / 2.0F;
    const Light& light = stage.light;
    const vec3 along = -light.to_sun;
    const vec3 across = normalize(cross(along, vec3(0, 1, 0)));
    const vec3 down = cross(along, across);
    uniforms.shadow_core = {dot(abs(across), half), dot(abs(down), half)};
    uniforms.shadow_depth = stage.desc.clearing + 2;
    uniforms.to_shadow = transpose(glm::mat4(measure(across, centre) / uniforms.shadow_core.x,
                                             measure(down, centre) / uniforms.shadow_core.y,
                                             measure(along, centre) / uniforms.shadow_depth, vec4(0, 0, 0, 1)));
    uniforms.to_sun = light.to_sun;
    uniforms.sun = light.sun;
    uniforms.sky = light.sky;
    uniforms.bounce = light.bounce;
    uniforms.surroundings = surroundings(light);
    uniforms.per_wall_light = per_picture_light(light);
}

void set_material(Uniforms& uniforms, const Material& material, float edge) {
    for (int axis = 0; axis < 3; ++axis) {
        uniforms.relief_u[axis] = vec4(material.mappings[axis].u, 0);
        uniforms.relief_v[axis] = vec4(material.mappings[axis].v, 0);
    }
    uniforms.edge = edge;
    uniforms.bare_colour = material.dye.bare;
    uniforms.face_shift = material.face_shift;
    uniforms.relief_length = relief_length(edge);
    uniforms.relief_texels = static_cast<float>(material.relief.texels.width);
    uniforms.relief_tilt = material.relief.tilt_step * 255 * material.steepness;
    uniforms.steepness = material.steepness;
    uniforms.hollow_shade = kHollowShade * material.steepness / kDeepRelief;
    uniforms.bevel_width = material.bevel.width * edge;
    uniforms.bevel_tilt = material.bevel.tilt;
    uniforms.chipping = material.bevel.chipping;
    uniforms.wear = material.bevel.wear;
    uniforms.fresh_share = material.fresh_share;
    uniforms.gloss = material.gloss;
    uniforms.sharpness = material.sharpness;
    uniforms.reflectance = material.reflectance;
    uniforms.polish = material.polish;
    uniforms.metallic = material.metallic;
    uniforms.transparency = material.transparency;
    uniforms.emission = material.emission;
}

void set_floor(Uniforms& uniforms, const Floor& floor, float time) {
    uniforms.floor_reach = floor.reach;
    uniforms.cell_length = floor.cell_length;
    uniforms.floor_depth = floor.depth;
    uniforms.floor_tilt = floor.tiles.tilt_step * 255 * floor.steepness();
    uniforms.floor_drift = fract(floor.drift * time / (kTileSetCells * floor.cell_length));
    uniforms.floor_reflectance = floor.mirror.reflectance;
    uniforms.floor_polish = floor.mirror.polish;
    uniforms.wave_shift = floor.mirror.waviness * vec2(kSidewaysWaves, -1) * uniforms.view_share;
}

}  // namespace

std::string uniform_block() {
#define DC_DECLARATION(type, name) "    " #type " " #name ";\n"
    return "layout(std140) uniform Scene {\n" DC_UNIFORMS(DC_DECLARATION) "};\n";
#undef DC_DECLARATION
}

Uniforms make_uniforms(const Frame& frame, const Extent& structure, int shadow_side) {
    const Stage& stage = *frame.stage;
    const float presence = std::min(frame.presence, 1.0F);
    // What shines by itself is not darkened by its neighbours.
    const float self_lit = std::min(stage.screen + frame.material->emission + frame.material->transparency, 1.0F);
    Uniforms uniforms;
    uniforms.canvas = {frame.canvas.width, frame.canvas.height};
    uniforms.view_share = uniforms.canvas.y / vec2(frame.view.width, frame.view.height);
    uniforms.ahead = {frame.camera.forward().x, frame.camera.forward().z};
    uniforms.shadow_texel = 1 / static_cast<float>(shadow_side);
    uniforms.presence = presence;
    uniforms.picture_shading = presence * (1 - stage.screen) * kPictureShading;
    uniforms.screen_spill = stage.screen * kScreenSpill;
    uniforms.brightness = frame.brightness;
    uniforms.flash_centre = frame.flash.centre;
    uniforms.flash_colour = frame.flash.colour;
    uniforms.flash_radius = frame.flash.radius;
    uniforms.focus_distance = frame.focus.distance;
    uniforms.focus_blur = frame.focus.blur * presence;
    const Bloom bloom = bloom_with(*frame.material, stage.bloom);
    uniforms.bloom_threshold = bloom.threshold;
    uniforms.bloom_strength = bloom.strength * presence;
    uniforms.gap_darkness = kGapDarkness * presence * (1 - 0.6F * self_lit);
    uniforms.floor_painted = frame.floor_painted;
    const auto onto_canvas = [&](const Camera& camera) {
        return projection_of(camera, Window(camera, frame.canvas, {0, 0, frame.canvas.width, frame.canvas.height}), 0);
    };
    if (frame.projection) uniforms.to_paint = onto_canvas(frame.projection->camera);
    uniforms.to_picture = onto_canvas(frame.cut->camera);
    uniforms.flat_cut = frame.cut->flat ? 1 : 0;
    uniforms.passing_picture = passing_picture(presence);
    set_light(uniforms, stage, structure);
    set_material(uniforms, *frame.material, frame.cut->edge);
    set_floor(uniforms, stage.floor, frame.time);
    return uniforms;
}

void set_view(Uniforms& uniforms, const Frame& frame, Size pixels, ViewKind view) {
    const Camera& camera = frame.camera;
    const Window window(camera, frame.canvas, frame.view);
    const vec3 down(0, -1, 0);
    uniforms.target_size = {pixels.width, pixels.height};
    uniforms.to_clip = projection_of(camera, window, -1);
    uniforms.eye = camera.position;
    uniforms.ray_corner = camera.forward() + camera.right() * window.corner.x + down * window.corner.y;
    uniforms.ray_across = camera.right() * (window.extent.x / uniforms.target_size.x);
    uniforms.ray_down = down * (window.extent.y / uniforms.target_size.y);
    if (view == ViewKind::mirrored) {
        uniforms.to_clip[1] *= -1;
        uniforms.eye.y *= -1;
    }
}

}  // namespace dc
