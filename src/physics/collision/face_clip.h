// Where a parallelogram overlaps a rectangle, reduced to four points, without a branch. Every corner of the overlap is
// an end of one of the parallelogram's sides, cut to the rectangle, or one of the rectangle's own corners: twelve
// candidates. In each point x and y lie in the rectangle's plane, and z is the gap above it.
#pragma once

#include "physics/tuning.h"
#include "physics/wide_math.h"

namespace dc::physics {
inline namespace DC_ISA {

struct FacePairs {
    Floats half_x;  // the rectangle, about the origin
    Floats half_y;
    Vectors centre;  // the parallelogram
    Vectors half_side[2];
};

inline constexpr int kClipCandidates = 12;

// A candidate that is not part of the overlap has the gap kNoPoint.
struct ClipCandidates {
    Vectors points[kClipCandidates];
    Floats slope_x, slope_y, gap_at_origin;  // of the parallelogram's plane
};

DC_INLINE Floats signed_reciprocal(Floats a) {
    return flip_sign(1 / max(abs(a), splat(1e-9F)), a);
}

DC_INLINE Vectors kept_if(Ints keep, const Vectors& point) {
    return {point.x, point.y, keep ? point.z : splat(kNoPoint)};
}

DC_INLINE void clip_faces(const FacePairs& faces, ClipCandidates& candidates) {
    Vectors* next = candidates.points;
    DC_UNROLL
    for (int side = 0; side < 2; ++side) {
        const Vectors& along = faces.half_side[side];
        const Floats per_x = signed_reciprocal(along.x), per_y = signed_reciprocal(along.y);
        const Floats range_x = faces.half_x * abs(per_x), range_y = faces.half_y * abs(per_y);
        const Vectors middles[] = {faces.centre + faces.half_side[1 - side], faces.centre - faces.half_side[1 - side]};
        DC_UNROLL
        for (const Vectors& middle : middles) {
            const Floats past_x = middle.x * per_x, past_y = middle.y * per_y;
            const Floats back = min(min(range_x + past_x, range_y + past_y), splat(1.0F));
            const Floats forth = min(min(range_x - past_x, range_y - past_y), splat(1.0F));
            const Ints inside = back + forth >= 0;
            *next++ = kept_if(inside, middle - along * max(back, splat(-1.0F)));
            *next++ = kept_if(inside, middle + along * max(forth, splat(-1.0F)));
        }
    }

    const Vectors& first = faces.half_side[0];
    const Vectors& second = faces.half_side[1];
    const Floats per_area = signed_reciprocal(first.x * second.y - first.y * second.x);
    candidates.slope_x = (first.z * second.y - second.z * first.y) * per_area;
    candidates.slope_y = (second.z * first.x - first.z * second.x) * per_area;
    candidates.gap_at_origin =
        faces.centre.z - candidates.slope_x * faces.centre.x - candidates.slope_y * faces.centre.y;
    DC_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
        const Floats x = (corner & 1) != 0 ? faces.half_x : -faces.half_x;
        const Floats y = (corner & 2) != 0 ? faces.half_y : -faces.half_y;
        const Floats dx = x - faces.centre.x, dy = y - faces.centre.y;
        const Floats s = (dx * second.y - dy * second.x) * per_area;
        const Floats t = (dy * first.x - dx * first.y) * per_area;
        *next++ = kept_if(max(abs(s), abs(t)) <= 1, {x, y, faces.centre.z + first.z * s + second.z * t});
    }
}

// The candidate with the highest score above `floor`. If there is the origin with the gap kNoPoint.
template <typename Score>
DC_INLINE Vectors best_candidate(const ClipCandidates& candidates, Floats floor, const Score& score) {
    Floats best = floor, x{}, y{};
    DC_UNROLL
    for (const Vectors& point : candidates.points) {
        const Floats value = score(point);
        x = value > best ? point.x : x;
        y = value > best ? point.y : y;
        best = max(value, best);
    }
    return kept_if(best > floor, {x, y, candidates.gap_at_origin + candidates.slope_x * x + candidates.slope_y * y});
}

DC_INLINE Vectors deepest_candidate(const ClipCandidates& candidates) {
    // Of points that are level, the one furthest this way wins. It is askew to the usual sides and diagonals.
    constexpr float kSlant = 0.57F;
    Floats level = splat(kNoPoint / 2);
    DC_UNROLL
    for (const Vectors& point : candidates.points) level = min(level, point.z);
    level += tuning::kLevelDepth;
    return best_candidate(candidates, splat(-kNoPoint), [level](const Vectors& point) {
        return point.z < level ? point.x + point.y * kSlant : splat(-kNoPoint);
    });
}

// After points[0]: the candidate furthest from it, then the furthest on either side of those two. Only gaps below
// `margin` count.
DC_INLINE void spread_points(ClipCandidates& candidates, Floats margin, Vectors (&points)[kManifoldPoints]) {
    const Vectors first = points[0];
    DC_UNROLL
    for (Vectors& point : candidates.points) {
        const Ints near = point.z < margin;
        point = {near ? point.x - first.x : Floats{}, near ? point.y - first.y : Floats{}, point.z};
    }
    candidates.gap_at_origin += candidates.slope_x * first.x + candidates.slope_y * first.y;
    const Vectors far = best_candidate(candidates, splat(tuning::kPointSpacing * tuning::kPointSpacing),
                                       [](const Vectors& point) { return point.x * point.x + point.y * point.y; });
    const Floats min_area = tuning::kPointSpacing * sqrt(far.x * far.x + far.y * far.y);
    const auto area = [&far](const Vectors& point) { return far.x * point.y - far.y * point.x; };
    const Vectors left = best_candidate(candidates, min_area, area);
    const Vectors right = best_candidate(candidates, min_area, [&area](const Vectors& point) { return -area(point); });
    const Vectors origin{first.x, first.y, Floats{}};
    points[1] = origin + far;
    points[2] = origin + left;
    points[3] = origin + right;
}

}  // namespace DC_ISA
}  // namespace dc::physics
