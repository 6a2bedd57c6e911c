// Filtered reads of textures and of the shadow map, for the kernels. Every read is clamped to its map.
#pragma once

#include "base/simd_vector.h"
#include "render/soft/kernels/kernels.h"

namespace dc::soft::DC_ISA {

using namespace simd;

inline constexpr Word kLowBytes = 0x00FF00FF;

// Stores the lanes before `count`.
DC_INLINE void store_some(Word* out, Words pixels, int count) {
    if (count >= kLanes) {
        store(out, pixels);
    } else {
        Word lanes[kLanes];
        store(lanes, pixels);
#pragma GCC unroll 8
        for (int i = 0; i < kLanes - 1; ++i) {
            if (i < count) out[i] = lanes[i];
        }
    }
}

DC_INLINE bool all_zero(Words values) {
    return bits(equal(values, Words{})) == (1 << kLanes) - 1;
}

// Loads the lanes before `count`. The others are 0.
DC_INLINE Words load_some(const Word* from, int count) {
    if (count >= kLanes) return load(from);
    Word lanes[kLanes] = {};
    for (int i = 0; i < count; ++i) lanes[i] = from[i];
    return load(lanes);
}

// Pairs: blue and red, and green and alpha.
struct Channels {
    Words rb;
    Words ga;
};

DC_INLINE Channels split(Words pixels) {
    return {pixels & kLowBytes, shift16(pixels, 8)};
}

// From channels in 256ths of a level. Alpha is 0.
DC_INLINE Words join(Channels fine) {
    return shift16(fine.rb + 0x00800080, 8) | ((fine.ga + 0x80) & 0xFF00);
}

// In 256ths of a level. `share` is a pair, in 256ths.
DC_INLINE Channels mix(Words first, Words second, Words share) {
    const Channels a = split(first);
    const Channels b = split(second);
    return {add16(first << 8 & ~kLowBytes, mul16(sub16(b.rb, a.rb), share)),
            add16(first & ~kLowBytes, mul16(sub16(b.ga, a.ga), share))};
}

DC_INLINE Channels scaled(Channels channels, Words factor) {
    return {mulhi16(channels.rb, factor), mulhi16(channels.ga, factor)};
}

DC_INLINE Channels operator+(Channels a, Channels b) {
    return {a.rb + b.rb, a.ga + b.ga};
}

DC_INLINE Channels channels_of(const Colour& colour) {
    return {splat(colour.rb), splat(colour.g)};
}

// `share` is a pair, in 65536ths.
DC_INLINE Channels mix(Channels first, Channels second, Words share) {
    return scaled(first, ~share) + scaled(second, share);
}

// The sum of two lights that are in sRGB, (a^2.2 + b^2.2)^(1 / 2.2), within 3%. It is exact where either is 0.
DC_INLINE Words add_light(Words a, Words b) {
    const Words excess = sub_sat16(a, b);
    const Words larger = b + excess;
    return add_sat16(larger, sub_sat16(shift16(a - excess, 1), mulhi16(larger, splat(0x23002300))));
}
DC_INLINE Channels add_light(Channels a, Channels b) {
    return {add_light(a.rb, b.rb), add_light(a.ga, b.ga)};
}

// A share of light from 0 to 1 as the factor on sRGB levels that it is, in 65536ths.
DC_INLINE Words encoded_share(Floats linear) {
    const Floats root = sqrt(min(max(linear, Floats{}), splat(1.0F)));
    return min_signed(to_nearest(root * (74055.0F - 8520.0F * root)), splat(65535));
}

// Steps along a scan, a vector of pixels at a time.
struct ScanStepper {
    Words x;
    Words y;
    Word dx;
    Word dy;

    DC_INLINE ScanStepper(const Scan& scan, int first)
        : x(iota(first) * scan.dx + scan.x),
          y(iota(first) * scan.dy + scan.y),
          dx(scan.dx * kLanes),
          dy(scan.dy * kLanes) {}

    DC_INLINE void advance() {
        x += dx;
        y += dy;
    }
};

// A texture has fewer than 32768 texels each way.
DC_INLINE Words texel_index(const Texture& texture, Words x, Words y) {
    return dot16(y >> 8, splat(texture.width)) + (x >> 8);
}

// Bilinear and fine, for a place that is known to lie within the texture.
DC_INLINE Channels sample_within(const Texture& texture, Words x, Words y) {
    const Indices indices(texel_index(texture, x, y));
    const WordPairs upper = gather_two(texture.texels, indices.at);
    const WordPairs lower = gather_two(texture.texels + texture.width, indices.at);
    const Words across = both16(x & 255);
    const Words down = both16(y << 8);
    return scaled(mix(upper.first, upper.second, across), ~down) + scaled(mix(lower.first, lower.second, across), down);
}

// Reads, unfiltered, the texel that starts before the place.
DC_INLINE Channels sample_nearest(const Texture& texture, Words x, Words y) {
    const Words texel = gather(texture.texels, Indices(texel_index(texture, x, y)).at);
    return {texel << 8 & ~kLowBytes, texel & ~kLowBytes};
}

DC_INLINE Channels sample(const Texture& texture, Words x, Words y) {
    return sample_within(texture, clamp_signed(x, (texture.width - 1) * 256 - 1),
                         clamp_signed(y, (texture.height - 1) * 256 - 1));
}

struct Texels {
    Words x;  // in 256ths
    Words y;
};

// What lies behind the projector is far outside the texture.
DC_INLINE Texels project(const ProjectedTexture& texture, Floats a, Floats b) {
    const auto term = [&](const float* of) __attribute__((always_inline)) { return a * of[0] + b * of[1] + of[2]; };
    const Floats scale = 1 / max(term(texture.w), splat(1e-6F));
    const auto bounded = [](Floats value) __attribute__((always_inline)) {
        return to_nearest(min(max(value, splat(-0x1p28F)), splat(0x1p28F)));
    };
    return {bounded(term(texture.x) * scale), bounded(term(texture.y) * scale)};
}

// The three weights of a quadratic spline, which add up to 128, at `fraction` 256ths.
struct Spline {
    Words before;
    Words middle;
    Words after;
};

DC_INLINE Spline spline(Words fraction) {
    const Words after = mul16(fraction, fraction) >> 10;
    const Words before = 64 - (fraction >> 1) + after;
    return {before, 128 - before - after, after};
}

// How much of the sun reaches a point, from 0 to 65535, filtered over 3 x 3 texels. (x, y) is in 256ths of a texel.
DC_INLINE Words sun_visibility(const Shadows& shadows, Words x, Words y, Words height) {
    const auto last = static_cast<Word>(shadows.edge - 4) * 256;
    x = clamp_signed(x - 256, last);
    y = clamp_signed(y - 256, last);
    const Indices indices(dot16(y >> 8, splat(shadows.edge)) + (x >> 8));
    const Spline across = spline(x & 255);
    const Spline down = spline(y & 255);
    const Words level = both16(height);
    Words left{};
    Words right{};
    const auto add_row = [&](int row, Words weight) __attribute__((always_inline)) {
        const WordPairs heights = gather_two(shadows.heights + row * shadows.edge, indices.at);
        left += greater16(heights.first, level) & both16(weight);
        right += greater16(heights.second, level) & weight;
    };
    add_row(0, down.before);
    add_row(1, down.middle);
    add_row(2, down.after);
    const Words hidden = dot16(left, across.before | across.middle << 16) + dot16(right, across.after);
    return sub_sat16(splat(65535), min16(hidden, splat(16383)) << 2);
}

// As sun_visibility(), but over 2 x 2 texels.
DC_INLINE Words coarse_sun_visibility(const Shadows& shadows, Words x, Words y, Words height) {
    const auto last = static_cast<Word>(shadows.edge - 4) * 256;
    x = clamp_signed(x - 128, last);
    y = clamp_signed(y - 128, last);
    const Indices indices(dot16(y >> 8, splat(shadows.edge)) + (x >> 8));
    const Words level = both16(height);
    const Words down = both16(y & 254);
    const Words columns = (greater16(gather(shadows.heights, indices.at), level) & (0x01000100 - down)) +
                          (greater16(gather(shadows.heights + shadows.edge, indices.at), level) & down);
    const Words across = x & 255;
    return 65535 - min_signed(dot16(columns, (256 - across) | across << 16), splat(65535));
}

// How a share of the sun's light, in kLightUnit, adds to the ambient light in sRGB. The result is doubled.
// sun_response() in srgb.h is the same curve.
DC_INLINE Words sun_response(Words share) {
    const Words doubled = share << 1;
    return mulhi16(doubled, 46858 - mulhi16(doubled, splat(28180))) << 1;
}

}  // namespace dc::soft::DC_ISA
