// Textures, each of which has a texture unit to itself and stays bound to it.
#pragma once

#include <array>
#include <optional>

#include "base/image.h"
#include "base/simd_vector.h"
#include "render/gl/object.h"
#include "scene/quality.h"
#include "scene/relief.h"

namespace dc {

enum class Unit {
    picture,
    next_picture,
    relief_map,
    relief_heights,
    environment,
    cells,
    cell_tints,
    tiles,
    tile_heights,
    contact_map,
    floor_light,
    occlusion_grid,
    panorama,
    puff,
    shadow_depths,
    shadow_test,
    raw_mirror,
    mirror_image,
    ring_tilts,
    behind,
    scene,
    scene_depths,
    half_depths,
    raw_openness,
    openness,
    focus_source,
    defocused,
    bloom_source,
    bloom_rows,
    veil,
    floor_pixels,
    floor_depths,
    output,
};

// What the shaders call their samplers, in the order of Unit.
inline constexpr std::array kSamplerNames{
    "picture",       "next_picture", "relief_map",   "relief_heights", "environment",    "cells",     "cell_tints",
    "tiles",         "tile_heights", "contact_map",  "floor_light",    "occlusion_grid", "panorama",  "puff",
    "shadow_depths", "shadow_test",  "raw_mirror",   "mirror_image",   "ring_tilts",     "behind",    "scene",
    "scene_depths",  "half_depths",  "raw_openness", "openness",       "focus_source",   "defocused", "bloom_source",
    "bloom_rows",    "veil",         "floor_pixels", "floor_depths",   "finished",
};
static_assert(kSamplerNames.size() == static_cast<std::size_t>(Unit::output) + 1);

struct TexelFormat {
    GLint stored;
    GLenum channels;
    GLenum type;
};

inline constexpr TexelFormat kRawPixels{GL_RGBA8, GL_BGRA, GL_UNSIGNED_BYTE};
inline constexpr TexelFormat kFourBytes{GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
inline constexpr TexelFormat kOneByte{GL_R8, GL_RED, GL_UNSIGNED_BYTE};
inline constexpr TexelFormat kOneFloat{GL_R32F, GL_RED, GL_FLOAT};

enum class Filter { nearest, linear, mipmapped };

struct TextureDesc {
    Unit unit = Unit::output;
    Size size;
    TexelFormat format = kRawPixels;
    const void* texels = nullptr;
    Filter filter = Filter::nearest;
    bool repeat_x = false;
    bool repeat_y = false;
    int last_level = 1000;
    float anisotropy = 1;
};

GlObject make_texture(const TextureDesc& desc);

void bind_texture(Unit unit, const GlObject& texture, GLenum target = GL_TEXTURE_2D);

// A texture whose texels change from frame to frame, and whose size changes now and then.
class StreamedTexture {
public:
    void update(const TextureDesc& desc);

private:
    Size size_;
    GlObject texture_;
};

// A relief map, and its heights alone for the steps of parallax mapping, which need less of a filter.
struct ReliefTextures {
    ReliefTextures() = default;
    ReliefTextures(const Grid<Relief>& relief, TextureDesc desc, Unit heights_unit, Tier tier);

    GlObject texels;
    GlObject heights;
};

// Bytes that keep the precision of dark light: the square root of its share of `range`.
inline Pixel root_texel(vec3 linear, float range) {
    const simd::Floats4 share = simd::Floats4{linear.r, linear.g, linear.b, 0} * (1 / range);
    const simd::Floats4 root = simd::sqrt(simd::min(simd::max(share, simd::splat4(0)), simd::splat4(1)));
    const simd::Ints4 level = simd::to_nearest4(root * 255.0F);
    return rgb(level[0], level[1], level[2]);
}

// Textures to draw into.
struct Target {
    Size size;
    GlObject texture;
    GlObject depths;
    GlObject framebuffer;

    // Draws into all of it from now on.
    void select() const;
    // Makes it anew unless it has that size. The texture is the depth if its format is one. Throws DriverError.
    void fit(const TextureDesc& desc, std::optional<Unit> depth_unit = {});
};

// Throws DriverError unless the bound framebuffer can be drawn into.
void check_framebuffer(Size size);

// The size divided, and rounded up.
inline Size divided(Size size, int by) {
    return {(size.width + by - 1) / by, (size.height + by - 1) / by};
}

}  // namespace dc
