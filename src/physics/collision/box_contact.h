// The manifold of two cuboids. Whatever the normal is, a face's or across two edges, each cuboid turns one face to it.
// Seen along the normal those faces overlap in a polygon, whose corners are the contact points. One path thus serves
// every case, and all lanes take it together.
#pragma once

#include "physics/collision/face_clip.h"
#include "physics/collision/lines.h"
#include "physics/collision/separating_axis.h"

namespace dc::physics {
inline namespace DC_ISA {

DC_INLINE Basis basis_of(const Quads& rotation) {
    const Vectors& q = rotation.xyz;
    const Vectors twice = q + q;
    const Floats xx = q.x * twice.x, yy = q.y * twice.y, zz = q.z * twice.z;
    const Floats xy = q.x * twice.y, xz = q.x * twice.z, yz = q.y * twice.z;
    const Vectors w = twice * rotation.w;
    return {{{1 - yy - zz, xy + w.z, xz - w.y}, {xy - w.z, 1 - xx - zz, yz + w.x}, {xz + w.y, yz - w.x, 1 - xx - yy}}};
}

// The rotation `b` as seen from `a`.
DC_INLINE Quads relative_rotation(const Quads& a, const Quads& b) {
    return {b.xyz * a.w - a.xyz * b.w - cross(a.xyz, b.xyz), a.w * b.w + dot(a.xyz, b.xyz)};
}

// Cycles the axes so that the one on which `direction` is longest comes last.
struct AxisCycle {
    Ints x_last;
    Ints y_last;

    DC_INLINE static AxisCycle towards(const Vectors& direction) {
        const Vectors size = abs(direction);
        const Ints x_last = size.x > max(size.y, size.z);
        return {x_last, ~x_last & (size.y > size.z)};
    }
    DC_INLINE Vectors apply(const Vectors& a) const {
        return select(x_last, {a.y, a.z, a.x}, select(y_last, {a.z, a.x, a.y}, a));
    }
    DC_INLINE Vectors undo(const Vectors& a) const {
        return select(x_last, {a.z, a.x, a.y}, select(y_last, {a.y, a.z, a.x}, a));
    }
    DC_INLINE Vectors pick(const Basis& basis, int axis) const {
        return select(x_last, basis.axis[(axis + 1) % 3], select(y_last, basis.axis[(axis + 2) % 3], basis.axis[axis]));
    }
};

// Coordinates on the face that cuboid a turns to the normal: x and y across it, z along the normal.
struct FaceView {
    AxisCycle cycle;
    Vectors normal;  // cycled
    Vectors half;    // cycled; z has the face's sign
    Floats per_height;

    DC_INLINE static FaceView of(const Vectors& half_a, const Vectors& direction) {
        const AxisCycle cycle = AxisCycle::towards(direction);
        const Vectors normal = cycle.apply(direction);
        const Vectors half = cycle.apply(half_a);
        return {cycle, normal, {half.x, half.y, flip_sign(half.z, normal.z)}, 1 / normal.z};
    }
    DC_INLINE Vectors project(const Vectors& a, Floats level) const {
        const Vectors cycled = cycle.apply(a);
        const Floats gap = (cycled.z - level) * per_height;
        return {cycled.x - normal.x * gap, cycled.y - normal.y * gap, gap};
    }
    DC_INLINE Vectors direction(const Vectors& a) const { return project(a, Floats{}); }
    DC_INLINE Vectors point(const Vectors& a) const { return project(a, half.z); }
};

DC_INLINE FacePairs facing_faces(const BoxPairs& pair, const Vectors& normal, const FaceView& view) {
    const AxisCycle cycle = AxisCycle::towards(to_local(pair.axes_b, normal));
    const Vectors half = cycle.apply(pair.half_b);
    const Vectors outward = cycle.pick(pair.axes_b, 2);
    return {view.half.x - tuning::kRimInset,
            view.half.y - tuning::kRimInset,
            view.point(pair.centre_b - outward * flip_sign(half.z, dot(outward, normal))),
            {view.direction(cycle.pick(pair.axes_b, 0) * half.x), view.direction(cycle.pick(pair.axes_b, 1) * half.y)}};
}

// The middle of a cuboid's edge along `edge` that lies furthest towards `direction`, all in the cuboid's own axes.
DC_INLINE Vectors outermost_edge(const Vectors& half, const Vectors& edge, const Vectors& direction) {
    const auto side = [](Floats size, Floats along, Floats sign) {
        return abs(along) > 0.5F ? Floats{} : flip_sign(size, sign);
    };
    return {side(half.x, edge.x, direction.x), side(half.y, edge.y, direction.y), side(half.z, edge.z, direction.z)};
}

// Where the axis lies across two edges that pass each other, that place; elsewhere `otherwise`.
DC_INLINE Vectors edge_crossing(const BoxPairs& pair, const BestAxes& axis, const FaceView& view,
                                const Vectors& otherwise) {
    if (bits(axis.edges) == 0) return otherwise;
    const Vectors own_edge_b = to_local(pair.axes_b, axis.edge_b);
    const Vectors outermost_b = outermost_edge(pair.half_b, own_edge_b, to_local(pair.axes_b, axis.normal));
    const Lines a{outermost_edge(pair.half_a, axis.edge_a, axis.normal), axis.edge_a};
    const Lines b{pair.centre_b - to_world(pair.axes_b, outermost_b), axis.edge_b};
    const LineMeetings meeting = relate(a, b);
    const Ints pass = axis.edges & (meeting.relation >= int{kCrossingLines}) &
                      (abs(meeting.along_a) <= dot(pair.half_a, axis.edge_a)) &
                      (abs(meeting.along_b) <= dot(pair.half_b, own_edge_b));
    const Vectors on_a = view.cycle.apply(point_along(a, meeting.along_a));
    return select(pass, {on_a.x, on_a.y, flip_sign(meeting.distance, axis.gap)}, otherwise);
}

DC_INLINE Floats contact_distance(const Quads& travel_a, const Quads& travel_b) {
    return tuning::kContactDistance + (travel_a.w + travel_b.w) * tuning::kSwingShare;
}

// A quick first test, on the faces' axes alone. It turns down a pair that stays apart even if either is stopped dead.
inline unsigned boxes_are_near(const Box* const* a, const Box* const* b) {
    const Quads rotation_a = gather([a](int lane) { return &a[lane]->rotation; });
    const Basis axes_a = basis_of(rotation_a);
    const Basis axes_b = basis_of(relative_rotation(rotation_a, gather([b](int lane) { return &b[lane]->rotation; })));
    const Basis spread{{abs(axes_b.axis[0]), abs(axes_b.axis[1]), abs(axes_b.axis[2])}};
    const Vectors half_a = gather([a](int lane) { return &a[lane]->half; }).xyz;
    const Vectors half_b = gather([b](int lane) { return &b[lane]->half; }).xyz;
    const Vectors reaches[] = {half_a + to_world(spread, half_b), half_b + to_local(spread, half_a)};
    const Quads moves_a = gather([a](int lane) { return &a[lane]->travel; });
    const Quads moves_b = gather([b](int lane) { return &b[lane]->travel; });

    Vectors centre = to_local(axes_a, gather([b](int lane) { return &b[lane]->position; }).xyz -
                                          gather([a](int lane) { return &a[lane]->position; }).xyz);
    Vectors travel_a = to_local(axes_a, moves_a.xyz), travel_b = to_local(axes_a, moves_b.xyz);
    Floats gap{};
    DC_UNROLL
    for (const Vectors& reach : reaches) {
        DC_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const Floats apart = component(centre, axis);
            const Floats closing = positive(flip_sign(component(travel_a, axis), apart)) -
                                   min(flip_sign(component(travel_b, axis), apart), Floats{});
            gap = max(abs(apart) - component(reach, axis) - closing, gap);
        }
        centre = to_local(axes_b, centre);
        travel_a = to_local(axes_b, travel_a);
        travel_b = to_local(axes_b, travel_b);
    }
    return bits(gap < contact_distance(moves_a, moves_b));
}

inline unsigned collide_boxes(const Box* const* a, const Box* const* b, Manifold* manifolds) {
    const Quads rotation_a = gather([a](int lane) { return &a[lane]->rotation; });
    const Quads travel_a = gather([a](int lane) { return &a[lane]->travel; });
    const Quads travel_b = gather([b](int lane) { return &b[lane]->travel; });
    const Basis axes_a = basis_of(rotation_a);
    BoxPairs pair{gather([a](int lane) { return &a[lane]->half; }).xyz,
                  gather([b](int lane) { return &b[lane]->half; }).xyz,
                  basis_of(relative_rotation(rotation_a, gather([b](int lane) { return &b[lane]->rotation; }))),
                  to_local(axes_a, gather([b](int lane) { return &b[lane]->position; }).xyz -
                                       gather([a](int lane) { return &a[lane]->position; }).xyz),
                  to_local(axes_a, travel_b.xyz - travel_a.xyz)};
    const BestAxes axis = best_axes(pair);
    pair.centre_b = pair.centre_b + pair.travel * axis.time;

    // Of two that travel together, the leader may be stopped within the step.
    const Vectors normal = to_world(axes_a, axis.normal);
    const Floats closing = -dot(pair.travel, axis.normal);
    const Floats following = positive(max(dot(travel_a.xyz, normal), -dot(travel_b.xyz, normal)) - positive(closing));
    const Floats margin = tuning::kMargin + travel_a.w + travel_b.w + following;

    const FaceView view = FaceView::of(pair.half_a, axis.normal);
    ClipCandidates candidates;
    clip_faces(facing_faces(pair, axis.normal, view), candidates);
    Vectors points[kManifoldPoints];
    points[0] = edge_crossing(pair, axis, view, deepest_candidate(candidates));
    spread_points(candidates, margin, points);

    Vectors levers[kManifoldPoints];
    DC_UNROLL
    for (int i = 0; i < kManifoldPoints; ++i) {
        const Floats gap = points[i].z;
        const Floats height = (gap < margin ? gap : min(points[0].z, margin)) * 0.5F;
        const Vectors place = view.cycle.undo(Vectors{points[i].x, points[i].y, view.half.z} + view.normal * height);
        levers[i] = to_world(axes_a, place - pair.centre_b);
    }

    // How far the two turnings close the gap at a point is linear in its lever.
    const Vectors offset = to_world(axes_a, pair.centre_b);
    const Vectors turn_a = cross(normal, gather([a](int lane) { return &a[lane]->turn; }).xyz);
    const Vectors swing = turn_a - cross(normal, gather([b](int lane) { return &b[lane]->turn; }).xyz);
    const Floats swing_at_b = dot(turn_a, offset);
    Floats nearest = points[0].z;
    DC_UNROLL
    for (int i = 0; i < kManifoldPoints; ++i)
        nearest = min(nearest, points[i].z - (dot(swing, levers[i]) + swing_at_b));

    const unsigned found =
        bits(nearest < contact_distance(travel_a, travel_b) + following) & bits(points[0].z < margin);
    Manifold* places[kLanes];
    unsigned kept = 0;
    DC_UNROLL
    for (int lane = 0; lane < kLanes; ++lane) {
        const unsigned keep = found >> lane & 1;
        places[lane] = manifolds + (kept | ((keep - 1) & (kLanes - 1)));  // the last is free if any pair has none
        kept += keep;
    }

    DC_UNROLL
    for (int i = 0; i < kManifoldPoints; ++i) {
        const Floats gap = points[i].z;
        // Back from the meeting to the step's start. A gap that is opening was no overlap then.
        const Floats gap_now = max(gap + closing * axis.time, min(gap, splat(tuning::kTouching)));
        scatter([&](int lane) { return &places[lane]->points[i]; }, levers[i],
                gap < margin ? gap_now : splat(kNoPoint));
    }
    scatter([&](int lane) { return &places[lane]->normal; }, normal, closing + dot(swing, levers[0]) + swing_at_b);
    scatter([&](int lane) { return &places[lane]->offset; }, offset, Floats{});
    return found;
}

}  // namespace DC_ISA
}  // namespace dc::physics
