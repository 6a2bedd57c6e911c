// The separating-axis test for two cuboids (S. Gottschalk and others, "OBBTree", 1996), swept along their relative
// travel: the pair is judged at the moment in the step when it meets. So a fast cuboid neither passes through a thin
// one nor bumps into one that it would have missed.
#pragma once

#include "physics/tuning.h"
#include "physics/wide_math.h"

namespace dc::physics {
inline namespace DC_ISA {

// Cuboid b as seen from cuboid a, which lies at the origin along the axes.
struct BoxPairs {
    Vectors half_a;
    Vectors half_b;
    Basis axes_b;
    Vectors centre_b;
    Vectors travel;
};

struct BestAxes {
    Vectors normal;  // from a to b
    Floats gap;      // at `time`
    Floats time;     // share of the step
    Ints edges;      // whether the normal is across two edges, and not a face's
    Vectors edge_a;  // their directions
    Vectors edge_b;
};

// a's three faces, b's three, then each edge of a with each of b.
inline constexpr int kBoxAxes = 15;
inline constexpr int kFirstEdgeAxis = 6;

// The pair, projected on an axis.
struct Projection {
    Floats centre;
    Floats travel;
    Floats reach;  // of both cuboids together
};

DC_INLINE void project_on_axes(const BoxPairs& pair, Projection (&projections)[kBoxAxes]) {
    // The square of the sine below which two edges count as parallel. A face's axis then serves.
    constexpr float kMinSineSquared = 1e-4F;
    const Basis spread{{abs(pair.axes_b.axis[0]), abs(pair.axes_b.axis[1]), abs(pair.axes_b.axis[2])}};
    const Vectors reach_on_a = pair.half_a + to_world(spread, pair.half_b);
    DC_UNROLL
    for (int j = 0; j < 3; ++j) {
        const Vectors& axis = pair.axes_b.axis[j];
        projections[j] = {component(pair.centre_b, j), component(pair.travel, j), component(reach_on_a, j)};
        projections[3 + j] = {dot(pair.centre_b, axis), dot(pair.travel, axis),
                              component(pair.half_b, j) + dot(spread.axis[j], pair.half_a)};

        const Vectors centre = cross(axis, pair.centre_b);
        const Vectors travel = cross(axis, pair.travel);
        const int j1 = (j + 1) % 3, j2 = (j + 2) % 3;
        DC_UNROLL
        for (int i = 0; i < 3; ++i) {
            const int i1 = (i + 1) % 3, i2 = (i + 2) % 3;
            const Floats sine_squared =
                component(axis, i1) * component(axis, i1) + component(axis, i2) * component(axis, i2);
            const Floats scale = 1 / sqrt(max(sine_squared, splat(kMinSineSquared)));
            const Floats reach = component(pair.half_a, i1) * component(spread.axis[j], i2) +
                                 component(pair.half_a, i2) * component(spread.axis[j], i1) +
                                 component(pair.half_b, j1) * component(spread.axis[j2], i) +
                                 component(pair.half_b, j2) * component(spread.axis[j1], i);
            projections[kFirstEdgeAxis + 3 * i + j] = {
                component(centre, i) * scale, component(travel, i) * scale,
                sine_squared > kMinSineSquared ? reach * scale : splat(kNoPoint)};
        }
    }
}

// When the last gap closes; the step's end if one stays open.
DC_INLINE Floats time_of_impact(const Projection (&projections)[kBoxAxes]) {
    Floats time{};
    DC_UNROLL
    for (const Projection& projection : projections) {
        const Floats gap = abs(projection.centre) - projection.reach;
        const Floats closing = max(-flip_sign(projection.travel, projection.centre), splat(1e-9F));
        time = max(time, gap > tuning::kTouching ? (gap + tuning::kSweepOverlap) / closing : Floats{});
    }
    return min(time, splat(1.0F));
}

DC_INLINE Vectors axis_numbered(const Basis& basis, Ints number) {
    return select(number == 0, basis.axis[0], select(number == 1, basis.axis[1], basis.axis[2]));
}

DC_INLINE BestAxes best_axes(const BoxPairs& pair) {
    Projection projections[kBoxAxes];
    project_on_axes(pair, projections);
    const Floats time = time_of_impact(projections);

    Floats best = numbered(splat(-kNoPoint), 0);
    DC_UNROLL
    for (int k = 0; k < kBoxAxes; ++k) {
        const float penalty = k < 3 ? 0 : k < kFirstEdgeAxis ? tuning::kAxisHysteresis : 2 * tuning::kAxisHysteresis;
        const Floats gap = abs(projections[k].centre + projections[k].travel * time) - projections[k].reach - penalty;
        best = max(numbered(gap, k), best);
    }
    // The axis or edge that each cuboid gives, or -1.
    const auto chosen = simd::as<Ints>(number_of(best));
    const Ints third = -(chosen > 2) - (chosen > 5) - (chosen > 8) - (chosen > 11);
    const Ints of_a = third == 0 ? chosen : third - 2;
    const Ints of_b = (chosen - third - third - third) | (third == 0);

    const Floats one = splat(1.0F), zero{};
    const Vectors from_a{of_a == 0 ? one : zero, of_a == 1 ? one : zero, of_a == 2 ? one : zero};
    const Vectors from_b = axis_numbered(pair.axes_b, of_b);
    const Ints edges = (of_a | of_b) >= 0;
    const Vectors across = cross(from_a, from_b);
    const Vectors axis =
        select(edges, across * reciprocal(sqrt(dot(across, across))), select(of_b < 0, from_a, from_b));
    const Floats penalty = edges      ? splat(2 * tuning::kAxisHysteresis)
                           : of_b < 0 ? zero
                                      : splat(tuning::kAxisHysteresis);
    return {
        flip_sign(axis, dot(axis, pair.centre_b + pair.travel * time)), best + penalty, time, edges, from_a, from_b};
}

}  // namespace DC_ISA
}  // namespace dc::physics
