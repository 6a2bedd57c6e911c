// The kernels that draw particles, dust and the bloom.
#pragma once

#include "base/assert.h"
#include "render/soft/kernels/sampling.h"

namespace dc::soft::DC_ISA {

inline void draw_sprite(Tile& tile, const Bounds& bounds, const Sprite& dot) {
    DC_ASSERT(bounds.left >= 0 && bounds.top >= 0 && bounds.right <= kTile && bounds.bottom <= kTile);
    const Sprite sprite = dot;
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        const float down = static_cast<float>(y) - sprite.y;
        for (int x = bounds.left; x < bounds.right; x += kLanes) {
            const int at = y * kTileStride + x;
            const Floats across = to_floats(iota(x)) - sprite.x;
            const Floats along =
                min(max((across * sprite.dx + down * sprite.dy) * sprite.per_length2, Floats{}), splat(1.0F));
            const Floats off_x = across - along * sprite.dx;
            const Floats off_y = down - along * sprite.dy;
            const Floats inside = max(1 - (off_x * off_x + off_y * off_y) * sprite.per_radius2, Floats{});
            const Words shows =
                less_signed(load(tile.depth + at), splat(sprite.depth)) & less_signed(iota(x), splat(bounds.right));
            const Words cover = both16(to_nearest(min(inside * sprite.sharpness, splat(1.0F)) * 65535.0F) & shows);
            const Words pixel = load(tile.colour + at);
            const Channels behind = split(pixel);
            const Words kept = join(scaled({behind.rb << 8, behind.ga << 8}, ~mulhi16(cover, splat(sprite.opacity))));
            store(tile.colour + at,
                  add_sat8(kept, join(scaled(channels_of(sprite.adds), cover))) | (pixel & 0xFF000000));
        }
    }
}

inline void splat_puff(DustNodes& nodes, const Bounds& bounds, const PuffSplat& source) {
    DC_ASSERT(bounds.left >= 0 && bounds.right + kLanes <= kDustStride && bounds.bottom * kDustStride <= kDustNodes);
    const PuffSplat puff = source;
    const float opacity = puff.opacity / 65280;
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        ScanStepper stepper(puff.across, bounds.left);
        stepper.x += y * puff.x_down;
        stepper.y += y * puff.y_down;
        for (int x = bounds.left; x < bounds.right; x += kLanes, stepper.advance()) {
            const Words u = shift_signed(stepper.x, 8);
            const Words v = shift_signed(stepper.y, 8);
            const Words shape = sample(puff.shape, u, v).rb & 0xFFFF & less_signed(iota(x), splat(bounds.right));
            if (all_zero(shape)) continue;
            const Words sunwards = sample(puff.shape, u + puff.sun_x, v + puff.sun_y).rb & 0xFFFF;
            const Floats sunny =
                min(max(to_floats(shape - sunwards) * puff.sunny_gain + puff.sunny, Floats{}), splat(1.0F));
            const Floats hides = to_floats(shape) * opacity;
            const int at = y * kDustStride + x;
            const auto add = [&](float* sums, Floats value)
                                 __attribute__((always_inline)) { store(sums + at, load<Floats>(sums + at) + value); };
            store(nodes.clear + at, load<Floats>(nodes.clear + at) * (1 - hides));
            add(nodes.weight, hides);
            add(nodes.depth, hides * puff.depth);
            add(nodes.depth2, hides * puff.depth2);
            for (int c = 0; c < 3; ++c)
                add(nodes.colour[c], hides * (sunny * (puff.sunlit[c] - puff.shaded[c]) + puff.shaded[c]));
        }
    }
}

// A node's slab has the mean and the variance of its dust's inverse depth.
inline void spread_dust(const DustNodes& nodes, int row, int spacing_bits, DustRow& out) {
    constexpr float kThinnestSlab = 0.012F;  // in inverse depth; bounds the slope
    alignas(32) float terms[3][kDustStride];
    alignas(32) Word colours[kDustStride];
    const int count = (kTile >> spacing_bits) + 2;
    for (int column = 0; column < count; column += kLanes) {
        const auto at = [&](const float* sums)
                            __attribute__((always_inline)) { return load<Floats>(sums + row * kDustStride + column); };
        const Floats per_weight = 1 / at(nodes.weight);
        const Floats mean = at(nodes.depth) * per_weight;
        const Floats variance = max(at(nodes.depth2) * per_weight - mean * mean, Floats{});
        const Floats thickness = max(sqrt(12 * variance), splat(kThinnestSlab));
        const Floats limit = (1 - at(nodes.clear)) * static_cast<float>(kDustUnit);
        store(terms[0] + column, (mean / thickness + 0.5F) * limit);
        store(terms[1] + column, limit / (thickness * kDustDepths));
        store(terms[2] + column, limit);
        const auto level = [&](int c) __attribute__((always_inline)) {
            return clamp_signed(to_nearest(at(nodes.colour[c]) * per_weight), 255) << 8 * c;
        };
        store(colours + column, level(0) | level(1) | level(2));
    }
    const int spacing = 1 << spacing_bits;
    int* const rows[3] = {out.offset, out.slope, out.limit};
    for (int column = 0; column + 1 < count; ++column) {
        for (int i = 0; i < spacing; i += kLanes) {
            const int x = column * spacing + i;
            const Words steps = min_signed(iota(i), splat(spacing));
            const Floats share = to_floats(steps) * (1 / static_cast<float>(spacing));
            for (int term = 0; term < 3; ++term) {
                const float* ends = terms[term] + column;
                store(rows[term] + x, to_nearest(share * (ends[1] - ends[0]) + ends[0]));
            }
            const Words weight = blend_weights(steps << (6 - spacing_bits));
            store(out.colour + x, blend8(splat(colours[column]), splat(colours[column + 1]), weight));
        }
    }
}

inline void blend_dust(const DustRow& upper, const DustRow& lower, int first, int step, int spacing_bits,
                       const Word* depth, Word* pixels) {
    const auto between = [&](Words from, Words to) __attribute__((always_inline)) {
        return from + shift_signed(to - from, spacing_bits) * static_cast<Word>(step);
    };
    const Words lower_share = blend_weights(splat(step << (6 - spacing_bits)));
    for (int x = 0; x < kTile; x += kLanes) {
        const int at = first + x;
        const Words limit = between(load(upper.limit + at), load(lower.limit + at));
        if (bits(less_signed(splat(kDustUnit / 512), limit)) == 0) continue;
        const Words nearness = min_signed(load(depth + x) >> kDustDepthShift, splat(32767));
        // Both ends are evaluated whole, since the offset and the slope must be rounded alike.
        const auto hides = [&](const DustRow& row) __attribute__((always_inline)) {
            return shift_signed(load(row.offset + at) - load(row.slope + at) * nearness, spacing_bits);
        };
        const Words above = hides(upper);
        const Words hidden = max_signed(
            min_signed((above << spacing_bits) + (hides(lower) - above) * static_cast<Word>(step), limit), Words{});
        const Words share = both16((hidden + kDustUnit / 512) / (kDustUnit / 256));
        if (all_zero(share)) continue;
        const Words dust = blend8(load(upper.colour + at), load(lower.colour + at), lower_share);
        const Words pixel = load(pixels + x);
        store(pixels + x, join(mix(pixel, dust, share)) | (pixel & 0xFF000000));
    }
}

inline bool add_bright(const Word* row, Word threshold, int count, Word* rb, Word* g) {
    Words any{};
    const auto add = [&](int x, Words pixels) __attribute__((always_inline)) {
        const Words excess = sub_sat8(pixels, splat(threshold));
        const Channels bright = split(excess);
        any |= excess;
        store(rb + x, load(rb + x) + bright.rb);
        store(g + x, load(g + x) + bright.ga);
    };
    int x = 0;
    for (; x + kLanes <= count; x += kLanes) add(x, load(row + x));
    if (x < count) add(x, load_some(row + x, count - x));
    return !all_zero(any);
}

inline void convolve(const Word* in, int stride, const Word* weights, int taps, int count, Word* out) {
    for (int x = 0; x < count; x += kLanes) {
        Words sum{};
        for (int tap = 0; tap < taps; ++tap) sum += mulhi16(load(in + x + tap * stride), splat(weights[tap]));
        store(out + x, sum);
    }
}

}  // namespace dc::soft::DC_ISA
