// Shades the pixels that one face has won.
//
// Its spans are short, so they are first laid end to end as a queue of (u, v) pairs: on a large face, u / z, v / z and
// 1 / z are divided out at both ends of every few pixels, with fixed-point steps in between. All else is a
// function of (u, v), worked out in a few small loops over full vectors. Last, the colours go back to their spans.
#pragma once

#include "base/assert.h"
#include "render/soft/kernels/sampling.h"

namespace dc::soft::DC_ISA {

inline constexpr int kBatch = 512;
inline constexpr int kBatchRoom = kBatch + 2 * kTile + kLongestStep;

struct Fragments {
    int count;
    alignas(32) Word place[kBatchRoom];
    alignas(32) Word sunny[kBatchRoom];
    alignas(32) Word tilt[kBatchRoom];
    alignas(32) Word shade[kBatchRoom];  // a pair with the bevel's width, where 32768 is 1; once lit, the wear
    alignas(32) Word open[kBatchRoom];   // a pair, likewise
    alignas(32) Word rb[kBatchRoom];
    alignas(32) Word g[kBatchRoom];
    alignas(32) Word colour[kBatchRoom];
};

DC_INLINE Words at(const Gradient& gradient, Words place) {
    return shift_signed(dot16(place, splat(gradient.slopes)), kSlopeBits) + gradient.origin;
}

// Queues spans from `index` on until the batch is full, and returns the next one.
inline int queue_spans(const Span* spans, int index, const Perspective& face, Fragments& fragments) {
    constexpr float kFine = 0x1p14F * kFaceUnit;
    const Floats4 limit = splat4(1.5F * kFine);
    const auto terms = [&](int i) { return Floats4{face.u[i], face.v[i], face.u[i], face.v[i]} * kFine; };
    const Floats4 per_x = terms(0);
    const Floats4 per_y = terms(1);
    const Floats4 origin = terms(2);
    int count = 0;
    for (; index >= 0 && count < kBatch; index = spans[index].next) {
        const Span span = spans[index];
        const auto y = static_cast<float>(span.y);
        for (int done = 0; done < span.length; done += face.step) {
            const int length = span.length - done < face.step ? span.length - done : face.step;
            const auto steps = static_cast<float>(length - 1);
            const Floats4 x = Floats4{0, 0, steps, steps} + static_cast<float>(span.x + done);
            const Floats4 exact = (x * per_x + (y * per_y + origin)) / (x * face.w[0] + (y * face.w[1] + face.w[2]));
            const Floats4 ends = min(max(exact, -limit), limit);
            const Floats4 step = (Floats4{ends[2], ends[3], ends[2], ends[3]} - ends) / max(splat4(steps), splat4(1));
            const auto fixed = to_nearest4(Floats4{ends[0], ends[1], step[0], step[1]});
            Words u = iota(0) * static_cast<Word>(fixed[2]) + (static_cast<Word>(fixed[0]) + 0x2000);
            Words v = iota(0) * static_cast<Word>(fixed[3]) + (static_cast<Word>(fixed[1]) + 0x2000);
#pragma GCC unroll 4
            for (int i = 0; i < kLongestStep; i += kLanes) {
                store(fragments.place + count + i, (u >> 14 & 0xFFFF) | (v << 2 & 0xFFFF0000));
                u += static_cast<Word>(fixed[2]) * kLanes;
                v += static_cast<Word>(fixed[3]) * kLanes;
            }
            count += length;
        }
    }
    DC_ASSERT(count + kLanes <= kBatchRoom);
    store(fragments.place + count, Words{});
    fragments.count = count;
    return index;
}

inline int queue_linear_spans(const Span* spans, int index, const Perspective& face, Fragments& fragments) {
    const Word u[3] = {face.linear_u[0], face.linear_u[1], face.linear_u[2] + 0x8000};
    const Word v[3] = {face.linear_v[0], face.linear_v[1], face.linear_v[2] + 0x8000};
    Words steps[kLongestStep / kLanes];
    DC_UNROLL
    for (int i = 0; i < kLongestStep; i += kLanes)
        steps[i / kLanes] = (iota(i) * u[0] + 0x8000) >> 16 | ((iota(i) * v[0] + 0x8000) & 0xFFFF0000);
    int count = 0;
    for (; index >= 0 && count < kBatch; index = spans[index].next) {
        const Span span = spans[index];
        Word at_u = span.x * u[0] + span.y * u[1] + u[2];
        Word at_v = span.x * v[0] + span.y * v[1] + v[2];
        for (int done = 0; done < span.length; done += kLongestStep) {
            const Words start = splat(at_u >> 16 | (at_v & 0xFFFF0000));
            DC_UNROLL
            for (int i = 0; i < kLongestStep; i += kLanes)
                store(fragments.place + count + done + i, add16(start, steps[i / kLanes]));
            at_u += kLongestStep * u[0];
            at_v += kLongestStep * v[0];
        }
        count += span.length;
    }
    DC_ASSERT(count + kLongestStep <= kBatchRoom);
    store(fragments.place + count, Words{});
    fragments.count = count;
    return index;
}

DC_INLINE Floats low_halves(Words pairs) {
    return to_floats(shift_signed(pairs << 16, 16));
}
DC_INLINE Floats high_halves(Words pairs) {
    return to_floats(shift_signed(pairs, 16));
}

DC_INLINE Words sun_visibility_at(const FaceShadow& face, const Shadows& shadows, Words place) {
    const Words height = clamp_signed(shift_signed(at(face.height, place), 4), 32767);
    const Words x = at(face.x, place);
    const Words y = at(face.y, place);
    return face.coarse ? coarse_sun_visibility(shadows, x, y, height) : sun_visibility(shadows, x, y, height);
}

enum class Sun { none, partly, wholly };

// Looks at a grid of points so close that their filters meet, unless the face has too few pixels to gain by that.
inline Sun probe_sun(const FaceShadow& face, const Shadows& shadows, int pixels) {
    if (!face.sunlit) return Sun::none;
    DC_ASSERT(face.probes_u >= 2 && face.probes_v >= 2);
    const int count = face.probes_u * face.probes_v;
    if (count * 4 > pixels || face.probes_u == kMaxProbes || face.probes_v == kMaxProbes) return Sun::partly;
    const Word step_u = 2 * kFaceUnit / (face.probes_u - 1);
    const Word step_v = 2 * kFaceUnit / (face.probes_v - 1);
    const Word per_row = 65535 / face.probes_u + 1;
    Words any{};
    Words every = splat(65535);
    for (int i = 0; i < count; i += kLanes) {
        const Words index = min16(iota(i), splat(count - 1));
        const Words row = mulhi16(index, splat(per_row));
        const Words place = mul16((index - mul16(row, splat(face.probes_u))) | row << 16, splat(step_u | step_v << 16));
        const Words sunny = sun_visibility_at(face, shadows, sub16(place, splat(kFaceUnit * 0x10001)));
        any |= sunny;
        every &= sunny;
    }
    if (bits(less_signed(splat(3), any)) == 0) return Sun::none;
    return bits(less_signed(every, splat(65535))) == 0 ? Sun::wholly : Sun::partly;
}

inline void find_sun_visibility(const FaceShadow& shadow, const Shadows& shadows, Fragments& fragments) {
    const FaceShadow face = shadow;
    for (int i = 0; i < fragments.count; i += kLanes) {
        store(fragments.sunny + i, sun_visibility_at(face, shadows, load(fragments.place + i)));
    }
}

inline void find_relief(const FaceRelief& relief, Fragments& fragments) {
    const TextureLayer map = relief.map;
    const Words to_u = splat(relief.to_u);
    const Words to_v = splat(relief.to_v);
    const Word wrap = static_cast<Word>(map.texture.width - 1) * 256 - 1;
    for (int i = 0; i < fragments.count; i += kLanes) {
        const Words place = load(fragments.place + i);
        const Words x = at(map.x, place) & wrap;
        const Words y = at(map.y, place) & wrap;
        const Channels texel = relief.nearest ? sample_nearest(map.texture, x, y) : sample_within(map.texture, x, y);
        const Words tilt = texel.rb ^ 0x80008000;
        store(fragments.tilt + i, dot16(tilt, to_u) >> 16 | (dot16(tilt, to_v) & 0xFFFF0000));
        store(fragments.shade + i, mulhi16(texel.ga, splat(map.weight | 0xFFFF0000)) + ((65535 - map.weight) >> 1));
    }
}

DC_INLINE Channels albedo_at(const Fragments& fragments, int i) {
    return {load(fragments.rb + i), load(fragments.g + i)};
}

// Returns the places at which the layers are read.
inline const Word* layer_places(const FaceAlbedo& albedo, Fragments& fragments) {
    if (albedo.recession[0] == 0 && albedo.recession[1] == 0) return fragments.place;
    for (int i = 0; i < fragments.count; i += kLanes) {
        const Words place = load(fragments.place + i);
        const Floats u = low_halves(place);
        const Floats v = high_halves(place);
        const Floats scale = 1 / max(u * albedo.recession[0] + v * albedo.recession[1] + 1, splat(0.55F));
        store(fragments.colour + i, (to_nearest(u * scale) & 0xFFFF) | to_nearest(v * scale) << 16);
    }
    return fragments.colour;
}

inline void find_albedo(const FaceAlbedo& albedo, Fragments& fragments) {
    DC_ASSERT(albedo.layer_count <= 4);
    const Word* const places = layer_places(albedo, fragments);
    const Channels colour = channels_of(albedo.colour);
    for (int index = 0; index < albedo.layer_count; ++index) {
        const TextureLayer layer = albedo.layers[index];
        for (int i = 0; i < fragments.count; i += kLanes) {
            const Words place = load(places + i);
            const Channels sum =
                scaled(sample(layer.texture, at(layer.x, place), at(layer.y, place)), splat(layer.weight)) +
                (index > 0 ? albedo_at(fragments, i) : colour);
            store(fragments.rb + i, sum.rb);
            store(fragments.g + i, sum.ga);
        }
    }
    if (albedo.paint_weight == 0) return;
    const ProjectedTexture paint = albedo.paint;
    for (int i = 0; i < fragments.count; i += kLanes) {
        const Words place = load(fragments.place + i);
        const Texels texels = project(paint, low_halves(place), high_halves(place));
        const Channels sum = scaled(sample(paint.texture, texels.x, texels.y), splat(albedo.paint_weight)) +
                             (albedo.layer_count > 0 ? albedo_at(fragments, i) : colour);
        store(fragments.rb + i, sum.rb);
        store(fragments.g + i, sum.ga);
    }
}

// A place as the distances to the nearer edges, and masks for whether those are the low ones.
struct EdgeDistances {
    Words distance;
    Words low;
};

DC_INLINE EdgeDistances edge_distances(Words place) {
    const Words low = greater16(Words{}, place);
    return {sub_sat16(splat(kFaceUnit * 0x10001), sub16(place ^ low, low)), low};
}

DC_INLINE Words edge_mark(const FaceEdges& face, EdgeDistances edges) {
    const Words along_u = dot16(edges.distance, splat(face.scale_u));
    const Words along_v = dot16(edges.distance, splat(face.scale_v << 16));
    const Words sides = select(edges.low, splat(face.sides_low), splat(face.sides_high));
    const Words distance = (min_signed(along_u, along_v) + (1 << 11)) >> 12;
    const Words mark = select(less_signed(along_u, along_v), sides, sides >> 16) + max16(distance, splat(1));
    return ((mark & less_signed(distance, splat(face.reach))) | face.seamless) << 24;
}

DC_INLINE Words magnitudes(Words pairs) {
    return max16(pairs, sub16(Words{}, pairs));
}

// What multiplies the colour round the cracks. 32768 is 1.
DC_INLINE Words crack_shade(const FaceCracks& cracks, Words place, EdgeDistances edges, Words chipped) {
    const auto wave = [&](int i) __attribute__((always_inline)) {
        const Words triangle = sub16(magnitudes(both16(at(cracks.waves[i], place) | 1)), splat(0x40004000));
        return mulhi_signed16(triangle, splat(cracks.heights[i]));
    };
    const Words from_corner = min16(edges.distance >> 16 | edges.distance << 16, splat(cracks.rise));
    const Words wander =
        mulhi_signed16(mul16(add16(wave(0), wave(1)), splat(0x00080008)), add16(from_corner, from_corner));
    const Words inwards = sub16(edges.distance, sub16(wander ^ edges.low, edges.low));
    const Words apart = magnitudes(inwards);

    const Words widths = select(edges.low, splat(cracks.widths_low), splat(cracks.widths_high));
    const Words inside = sub_sat16(mulhi16(widths, chipped), apart);
    const Words depth =
        max_signed(dot16(inside, splat(cracks.gain & 0xFFFF)), dot16(inside, splat(cracks.gain & 0xFFFF0000)));
    const Words across = greater16(Words{}, inwards);  // the crack has wandered past this point
    const Words lip = sub16(sub_sat16(splat(cracks.lip_width), apart) ^ across, across);
    const Words lit = dot16(lip, select(edges.low, splat(cracks.lips_low), splat(cracks.lips_high)));
    return mulhi16(clamp_signed(shift_signed(lit, 8) + 32768, 65535),
                   65535 - mulhi16(clamp_signed(depth, 65535), splat(cracks.darkness)));
}

// 1 / sqrt(1 + |tilt|^2) in 65536ths, as a parabola.
DC_INLINE Words inverse_length(Words tilt) {
    const Words squared = min_signed(dot16(tilt, tilt) >> 8, splat(37000));
    return 65535 - (mulhi16(squared, 54500 - mulhi16(squared, splat(50400))) << 1);
}

// The cosine between a direction and the tilted normal, in kLightUnit, or 0.
DC_INLINE Words facing(const Gradient& direction, Words tilt, Words shrink) {
    return min16(mulhi16(clamp_signed(at(direction, tilt), 32767), shrink), splat(kLightUnit - 1));
}

// In 65536ths. (1 - x / 4)^4 stands for exp(-x).
DC_INLINE Words highlight(const FaceShine& shine, Words place, Words tilt, Words bend) {
    const Words off = add16(sub16(tilt, splat(shine.peak)), mulhi_signed16(place, splat(shine.peak_shift)));
    const Floats falloff = bend == 0 ? splat(shine.falloff) : splat(shine.bevel_falloff);
    const Words root = to_nearest(max(65535.0F - to_floats(dot16(off, off)) * falloff, Floats{}));
    const Words half = mulhi16(root, root);
    return mulhi16(half, half);
}

// A pair, in kLightUnit.
DC_INLINE Words emitted(const FaceLight& light, Words place) {
    const Words inwards = sub_sat16(splat(0x10001000), mulhi_signed16(place, place)) << 3;
    return both16(mulhi16(mulhi16(inwards, inwards >> 16), splat(light.emitted_gain)) + light.emitted);
}

// From 32nds of a level. Alpha is 0.
DC_INLINE Words to_pixels(Channels colour) {
    const auto levels = [](Words pairs) __attribute__((always_inline)) {
        return min16(shift16(add_sat16(pairs, splat(0x00100010)), 5), splat(kLowBytes));
    };
    return levels(colour.rb) | (levels(colour.ga) & 0xFF) << 8;
}

// What the relief and the bevel do at a place.
struct Bumps {
    Words tilt{};
    Words bend{};  // the bevel's part of it
    Words shade = splat(32768);
};

DC_INLINE Bumps bumps_at(const FaceShading& shading, const Fragments& fragments, int i, EdgeDistances edges) {
    const FaceRelief& relief = shading.relief;
    const bool rough = relief.map.weight != 0;
    const Words texel = rough ? load(fragments.shade + i) : splat(0x80008000);
    const Words chipped = both_high16(texel);
    const Words bevel = sub_sat16(mulhi16(chipped, splat(relief.bevel_width)), edges.distance);
    Bumps bumps;
    bumps.bend = mulhi16(add_sat16(bevel, bevel), splat(relief.bevel_gain));
    bumps.tilt = add16(rough ? load(fragments.tilt + i) : Words{}, sub16(bumps.bend ^ edges.low, edges.low));
    bumps.shade = texel & 0xFFFF;
    if (shading.cracks.any) {
        const Words half = mulhi16(bumps.shade, crack_shade(shading.cracks, load(fragments.place + i), edges, chipped));
        bumps.shade = add_sat16(half, half);
    }
    return bumps;
}

// A flat face has no relief, bevel or crack.
template <bool kFlat>
void light_fragments(const FaceShading& shading, Sun sun, Fragments& fragments) {
    const FaceLight& light = shading.light;
    const FaceRelief& relief = shading.relief;
    const FaceShine& shine = shading.shine;
    const bool textured = shading.albedo.layer_count > 0 || shading.albedo.paint_weight != 0;
    const bool glossy = sun != Sun::none && shine.highlight.g != 0;
    const bool graded = light.open.slopes != 0 || light.open_twist != 0;
    const Words flat_facing = facing(light.to_sun, Words{}, splat(65535));
    for (int i = 0; i < fragments.count; i += kLanes) {
        const Words place = load(fragments.place + i);
        const EdgeDistances edges = edge_distances(place);
        const Bumps bumps = kFlat ? Bumps{} : bumps_at(shading, fragments, i, edges);

        Words uneven{};
        if (graded) {
            uneven = dot16(place, splat(light.open.slopes)) +
                     dot16(mulhi_signed16(place, both_high16(place)), splat(light.open_twist));
        }
        if constexpr (!kFlat) uneven += dot16(bumps.tilt, splat(light.open_slopes));
        const Words half_open = clamp_signed(shift_signed(uneven, kSlopeBits) + light.open.origin, 32767);
        const Words open = both16(half_open + half_open);
        Channels falling = scaled(channels_of(light.ambient), open) + Channels{splat(light.unlit), splat(light.unlit)};
        const Words sunny = sun == Sun::partly ? load(fragments.sunny + i) : splat(65535);
        if (sun != Sun::none) {
            const Words cosine = kFlat ? flat_facing : facing(light.to_sun, bumps.tilt, inverse_length(bumps.tilt));
            const Channels direct = scaled(channels_of(light.direct), both16(sun_response(mulhi16(cosine, sunny))));
            falling = {add_sat16(falling.rb, direct.rb), add_sat16(falling.ga, direct.ga)};
        }
        if (light.damping != 0) {
            const Words one = splat(kLightUnit * 0x10001);
            const Channels glare =
                scaled({sub_sat16(falling.rb, one), sub_sat16(falling.ga, one)}, splat(light.damping));
            falling = {falling.rb - glare.rb, falling.ga - glare.ga};
        }
        if (light.least != 0) {
            const Words least = splat(light.least);
            falling = {sub_sat16(falling.rb, least) + least, sub_sat16(falling.ga, least) + least};
        }
        if (light.emitted != 0) {
            const Words own = emitted(light, place);
            falling = add_light(falling, {own, own});
        }

        Channels albedo = textured ? albedo_at(fragments, i) : channels_of(shading.albedo.colour);
        Words worn{};
        if (!kFlat && relief.wear > 0) {
            worn =
                both16(to_nearest(min(to_floats(dot16(bumps.bend, bumps.bend)) * relief.wear, splat(relief.max_wear))));
            albedo = mix(albedo, channels_of(relief.worn), worn);
        }
        albedo = scaled(albedo, both16(bumps.shade));
        Channels colour{mulhi16(albedo.rb, falling.rb), mulhi16(albedo.ga, falling.ga)};
        if (shine.any) {
            Channels added = channels_of(shine.sheen);
            if (glossy) {
                const Words peak = both16(mulhi16(highlight(shine, place, bumps.tilt, bumps.bend), sunny));
                const Channels glint = scaled(channels_of(shine.highlight), peak);
                added = {max16(added.rb, glint.rb), max16(added.ga, glint.ga)};
            }
            colour = add_light(colour, added);
        }
        store(fragments.colour + i, to_pixels(colour) | edge_mark(shading.edges, edges));
        if (shading.mirror.strength == 0 && !shading.glass.any) continue;
        store(fragments.tilt + i, bumps.tilt);
        store(fragments.open + i, open);
        store(fragments.shade + i, worn);
    }
}

// `light` is in 16ths of a level where the face is open. The edge marks stay.
DC_INLINE void add_to_colour(Fragments& fragments, int i, Channels light) {
    const Words pixel = load(fragments.colour + i);
    const Channels levels = split(pixel);
    const Channels added = scaled(light, load(fragments.open + i));
    const auto doubled = [](Words pairs) __attribute__((always_inline)) { return add_sat16(pairs, pairs); };
    const Channels sum =
        add_light({levels.rb << 5, levels.ga << 5}, {doubled(doubled(added.rb)), doubled(doubled(added.ga))});
    store(fragments.colour + i, to_pixels(sum) | (pixel & 0xFF000000));
}

// The projection of directions is that of Environment::place(), and the share is fresnel()'s.
inline void mirror_fragments(const FaceMirror& face, Fragments& fragments) {
    const FaceMirror mirror = face;
    const auto middle = static_cast<Word>(mirror.environment.width - 1) * 128;
    for (int i = 0; i < fragments.count; i += kLanes) {
        const Words place = load(fragments.place + i);
        const Words tilt = load(fragments.tilt + i);
        const Floats tilt_u = low_halves(tilt) * (1.0F / kTiltUnit);
        const Floats tilt_v = high_halves(tilt) * (1.0F / kTiltUnit);
        const Floats eye_u = low_halves(place) * mirror.to_eye_shift[0] + mirror.to_eye[0];
        const Floats eye_v = high_halves(place) * mirror.to_eye_shift[1] + mirror.to_eye[1];
        const Floats shrink = 1 / sqrt(1 + tilt_u * tilt_u + tilt_v * tilt_v);
        const Floats cosine = max((tilt_u * eye_u + tilt_v * eye_v + mirror.to_eye[2]) * shrink, Floats{});
        const Floats along = 2 * cosine * shrink;
        const Floats ray[3] = {along * tilt_u - eye_u, along * tilt_v - eye_v, along - mirror.to_eye[2]};
        const auto world = [&](int axis) __attribute__((always_inline)) {
            return ray[0] * mirror.axes[0][axis] + ray[1] * mirror.axes[1][axis] + ray[2] * mirror.axes[2][axis];
        };
        const Floats scale = mirror.environment_scale / sqrt(max(world(1) + 1, splat(2e-3F)));
        store(fragments.rb + i, to_nearest(world(0) * scale) + middle);
        store(fragments.g + i, to_nearest(world(2) * scale) + middle);
        const Floats glancing = max(1 - cosine, Floats{});
        const Floats squared = glancing * glancing;
        store(fragments.shade + i, encoded_share(squared * squared * glancing * mirror.glancing + mirror.head_on));
    }
    for (int i = 0; i < fragments.count; i += kLanes) {
        const Channels seen = sample(mirror.environment, load(fragments.rb + i), load(fragments.g + i));
        const Words plain = both16(load(fragments.shade + i));
        const Channels share = add_light(channels_of(mirror.tinted), {plain, plain});
        add_to_colour(fragments, i,
                      scaled({mulhi16(seen.rb, share.rb), mulhi16(seen.ga, share.ga)}, splat(mirror.strength)));
    }
}

// Follows each ray to where it leaves the block, as in interior mapping (J. van Dongen, 2008).
inline void see_through(const FaceGlass& face, Sun sun, Fragments& fragments) {
    const FaceGlass glass = face;
    const auto share = [](Floats value) __attribute__((always_inline)) {
        return both16(to_nearest(min(max(value, Floats{}), splat(1.0F)) * 65535.0F));
    };
    const auto light_for = [&](int in_sun, Words far_edge) __attribute__((always_inline)) {
        return mix(channels_of(glass.lights[in_sun][0]), channels_of(glass.lights[in_sun][1]), far_edge);
    };
    for (int i = 0; i < fragments.count; i += kLanes) {
        const Words place = load(fragments.place + i);
        const Words tilt = load(fragments.tilt + i);
        const Floats bend = to_floats(inverse_length(tilt)) * (glass.bending / 65536);
        const Floats ray_u = low_halves(tilt) * bend * (-1.0F / kTiltUnit) - glass.to_eye[0];
        const Floats ray_v = high_halves(tilt) * bend * (-1.0F / kTiltUnit) - glass.to_eye[1];
        const Floats pace_in = bend + glass.to_eye[2];
        // The distances to the two sides that the ray heads for.
        const Floats ahead_u = glass.half[0] - flip_sign(low_halves(place), ray_u) * (glass.half[0] / kFaceUnit);
        const Floats ahead_v = glass.half[1] - flip_sign(high_halves(place), ray_v) * (glass.half[1] / kFaceUnit);
        const Floats pace_u = max(abs(ray_u), splat(1e-6F));
        const Floats pace_v = max(abs(ray_v), splat(1e-6F));
        const Floats way = min(min(ahead_u / pace_u, ahead_v / pace_v), 2 * glass.half[2] / pace_in);
        // At the exit one of these is 0, and the next smallest is the distance to an edge.
        const auto room = [&](Floats ahead, Floats pace, int axis) __attribute__((always_inline)) {
            const Floats left = ahead - pace * way;
            return min(left, 2 * glass.half[axis] - left);
        };
        const Floats room_u = room(ahead_u, pace_u, 0);
        const Floats room_v = room(ahead_v, pace_v, 1);
        const Floats room_in = room(splat(2 * glass.half[2]), pace_in, 2);
        const Floats from_edge = max(min(room_u, room_v), min(max(room_u, room_v), room_in));
        const Words far_edge = share(1 - from_edge * glass.per_far_edge);

        Channels light = light_for(sun == Sun::wholly ? 1 : 0, far_edge);
        if (sun == Sun::partly) light = mix(light, light_for(1, far_edge), both16(load(fragments.sunny + i)));
        const Channels tint = mix(channels_of(glass.tints[0]), channels_of(glass.tints[1]), share(way * glass.per_way));
        const Words clear = both16(encoded_share(1 - to_floats(load(fragments.shade + i) & 0xFFFF) * (1.0F / 65535)));
        add_to_colour(fragments, i, scaled({mulhi16(light.rb, tint.rb), mulhi16(light.ga, tint.ga)}, clear));
    }
}

inline void shade_face(Tile& tile, const Span* spans, SpanList list, const Perspective& perspective,
                       const FaceShading& shading, const Shadows& shadows) {
    Fragments fragments;
    const Sun sun = probe_sun(shading.shadow, shadows, list.pixels);
    const FaceRelief& relief = shading.relief;
    const bool flat = relief.map.weight == 0 && relief.bevel_gain == 0 && !shading.cracks.any;
    for (int first = list.first; first >= 0;) {
        const int next = (perspective.linear ? queue_linear_spans : queue_spans)(spans, first, perspective, fragments);
        if (sun == Sun::partly) find_sun_visibility(shading.shadow, shadows, fragments);
        if (relief.map.weight != 0) find_relief(relief, fragments);
        find_albedo(shading.albedo, fragments);
        (flat ? light_fragments<true> : light_fragments<false>)(shading, sun, fragments);
        if (shading.glass.any) see_through(shading.glass, sun, fragments);
        if (shading.mirror.strength != 0) mirror_fragments(shading.mirror, fragments);

        // Every span takes as many steps as the longest, since a loop of even length is predicted.
        for (const Word* colours = fragments.colour; first != next; first = spans[first].next) {
            const Span span = spans[first];
            DC_ASSERT(span.length > 0 && span.x + span.length <= kTile && span.y < kTile);
            Word* out = tile.colour + span.y * kTileStride + span.x;
            const Words length = splat(span.length);
            for (int done = 0; done < list.longest; done += kLanes) {
                const Words inside = less_signed(iota(done), length);
                store(out + done, select(inside, load(colours + done), load(out + done)));
            }
            colours += span.length;
        }
    }
}

}  // namespace dc::soft::DC_ISA
