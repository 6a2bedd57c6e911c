// Turns manifolds and cached impulses into batches before the sweeps, and batches into results after them.
#pragma once

#include "physics/solver/contact_batch.h"

namespace dc::physics {
inline namespace DC_ISA {

// T. Duff and others, "Building an orthonormal basis, revisited", 2017.
DC_INLINE Vectors tangent_to(const Vectors& n) {
    const Floats sign = flip_sign(splat(1.0F), n.z);
    const Floats scale = -sign * n.x / (sign + n.z);
    return {1 + n.x * scale, n.y * scale, -sign * n.x};
}

template <int Points>
DC_INLINE void lay_out_points(const ContactRef* refs, const Basis& frame, ContactBatch<Points>& batch) {
    Quads points[Points];
    DC_UNROLL
    for (int i = 0; i < Points; ++i)
        points[i] = gather([refs, i](int lane) { return &refs[lane].manifold->points[i]; });

    Vectors middle = points[0].xyz;
    Floats weights = splat(1.0F);
    DC_UNROLL
    for (int i = 1; i < Points; ++i) {
        const Floats weight =
            positive(1 - positive(points[i].w - max(points[0].w, Floats{})) * (1 / tuning::kFrictionDepth));
        middle = middle + points[i].xyz * weight;
        weights += weight;
    }
    middle = middle * (1 / weights);
    const Quads offset = gather([refs](int lane) { return &refs[lane].manifold->offset; });
    batch.b.lever = middle;
    batch.a.lever = middle + offset.xyz;
    const Floats deep = positive(points[0].w * (-2 / tuning::kJamDepth) - 1);
    batch.jam = min(offset.w == kJammedContact ? deep : offset.w, splat(1.0F));
    DC_UNROLL
    for (int i = 0; i < Points; ++i) {
        const Vectors from_middle = points[i].xyz - middle;
        batch.points[i].u = dot(from_middle, frame.axis[0]);
        batch.points[i].v = dot(from_middle, frame.axis[1]);
        batch.points[i].gap = points[i].w;
        batch.impulses[i] = Floats{};
    }
}

// The symmetric matrix that turns the six impulses (normal, then friction) into changes of the six speeds.
struct Responses {
    Floats of[6][6];
};

DC_INLINE void add_responses(const Basis& frame, const ContactSide& side, Responses& responses) {
    const auto& [u, v, n] = frame.axis;
    const Vectors torques[6] = {cross(side.lever, n), Vectors{} - v, u, cross(side.lever, u), cross(side.lever, v), n};
    DC_UNROLL
    for (int i = 0; i < 6; ++i) {
        const Vectors spin = side.inverse_inertia * torques[i];
        DC_UNROLL
        for (int j = 0; j <= i; ++j) responses.of[i][j] += dot(spin, torques[j]);
        if (i == 0 || i == 3 || i == 4) responses.of[i][i] += side.inverse_mass;
    }
}

// Left until the batch is loaded, which many never are.
template <int Points>
[[gnu::noinline]] void compute_masses(const InverseMass* masses, ContactBatch<Points>& batch) {
    const Basis frame = batch.frame();
    Responses responses{};
    ContactSide* const sides[] = {&batch.a, &batch.b};
    DC_UNROLL
    for (ContactSide* side : sides) {
        const auto mass = [&](int lane) { return &masses[side->offsets[lane] / sizeof(SolverBody)]; };
        const Quads diagonal = gather([&](int lane) { return &mass(lane)->diagonal; });
        side->inverse_mass = diagonal.w;
        side->inverse_inertia = {diagonal.xyz, gather([&](int lane) { return &mass(lane)->products; }).xyz};
        add_responses(frame, *side, responses);
    }
    const auto& k = responses.of;
    const Symmetric normal_response{{k[0][0], k[1][1], k[2][2]}, {k[1][0], k[2][0], k[2][1]}};
    batch.friction_response.set({k[3][0], k[3][1], k[3][2], k[4][0], k[4][1], k[4][2], k[5][0], k[5][1], k[5][2]});
    batch.twist_response = HalfPair::of(k[5][3], k[5][4]);
    // One mass for both tangents, the lesser, so that friction ends up opposing the slide exactly.
    const Floats uneven = (k[3][3] - k[4][4]) * 0.5F;
    const Floats slide_mass = reciprocal((k[3][3] + k[4][4]) * 0.5F + sqrt(uneven * uneven + k[4][3] * k[4][3]));
    batch.friction_masses = HalfPair::of(slide_mass, reciprocal(k[5][5]));
    Floats coupling[Points * (Points - 1) / 2];
    DC_UNROLL
    for (int i = 0; i < Points; ++i) {
        ContactPoint& point = batch.points[i];
        const Vectors response = normal_response * Vectors{splat(1.0F), point.u, point.v};
        point.mass_and_radius =
            HalfPair::of(reciprocal(at_point(response, point)), sqrt(point.u * point.u + point.v * point.v));
        DC_UNROLL
        for (int j = 0; j < i; ++j) coupling[coupling_index(i, j)] = at_point(response, batch.points[j]);
    }
    batch.coupling.set(coupling);
}

// Each cached impulse goes to the nearest point. Returns their sum as a normal impulse and two tilting ones.
template <int Points>
DC_INLINE Vectors warm_start(const ContactRef* refs, float step, const Basis& frame, ContactBatch<Points>& batch) {
    Floats total{};
    DC_UNROLL
    for (int old = 0; old < kManifoldPoints; ++old) {  // NOLINT(modernize-loop-convert): each lane has its own
        const Quads was = gather([refs, old](int lane) { return &refs[lane].cached->points[old]; });
        const Vectors from_middle = was.xyz - batch.b.lever;
        const Floats u = dot(from_middle, frame.axis[0]), v = dot(from_middle, frame.axis[1]);
        Floats distances[Points];
        Floats nearest = splat(kNoPoint);
        DC_UNROLL
        for (int i = 0; i < Points; ++i) {
            const ContactPoint& point = batch.points[i];
            distances[i] = (point.u - u) * (point.u - u) + (point.v - v) * (point.v - v) + positive(point.gap);
            nearest = min(nearest, distances[i]);
        }
        DC_UNROLL
        for (int i = 0; i < Points; ++i) batch.impulses[i] += distances[i] == nearest ? was.w : Floats{};
        total += was.w;
    }

    const Floats limit =
        batch.strength() * (tuning::kMaxWarmStart / step) * reciprocal(batch.a.inverse_mass + batch.b.inverse_mass);
    const Floats scale = min(limit / max(total, splat(1e-9F)), splat(1.0F));
    const Quads friction = gather([refs](int lane) { return &refs[lane].cached->friction; });
    batch.friction = Vectors{dot(friction.xyz, frame.axis[0]), dot(friction.xyz, frame.axis[1]), friction.w} * scale;
    Vectors normal{};
    DC_UNROLL
    for (int i = 0; i < Points; ++i) {
        const Floats impulse = batch.impulses[i] *= scale;
        normal = normal + Vectors{impulse, impulse * batch.points[i].u, impulse * batch.points[i].v};
    }
    return normal;
}

// Returns where the next batch goes.
template <int Points>
inline void* prepare_batch(const BatchRun& run, const ContactRef* refs, float step, void* place) {
    auto& batch = *static_cast<ContactBatch<Points>*>(place);
    batch.point_count = Points;
    int warm = 0;
    DC_UNROLL
    for (int lane = 0; lane < kLanes; ++lane) {
        warm += static_cast<int>(refs[lane].cached != &kNoImpulses);
        batch.a.offsets[lane] = static_cast<std::uint32_t>(refs[lane].solver_a * sizeof(SolverBody));
        batch.b.offsets[lane] = static_cast<std::uint32_t>(refs[lane].solver_b * sizeof(SolverBody));
    }
    batch.loaded = warm > 0;
    const Quads normal = gather([refs](int lane) { return &refs[lane].manifold->normal; });
    batch.normal = normal.xyz;
    batch.u = tangent_to(normal.xyz);
    batch.approach = normal.w * (1 / step);
    batch.friction = Vectors{};
    batch.pressed = Floats{};
    const Basis frame = batch.frame();
    prefetch_part<0>(batch);
    lay_out_points(refs, frame, batch);
    prefetch_part<1>(batch);
    prefetch_part<2>(batch);
    if (batch.loaded) {
        compute_masses(run.masses, batch);
        const Vectors impulse = warm_start(refs, step, frame, batch);
        apply_impulses(batch, frame, impulse, batch.friction, velocities_of(batch.a, run.bodies),
                       velocities_of(batch.b, run.bodies), run.bodies);
    }
    return &batch + 1;
}

inline void prepare_batches(const BatchRun& run, const ContactParams& params) {
    void* place = run.batches;
    for (int index = 0; index < run.count; ++index) {
        const ContactRef* refs = run.refs + index * kLanes;
        // A colour's face contacts come first.
        const Quad* points = refs[0].manifold->points;
        place = points[2].w < kNoPoint || points[3].w < kNoPoint
                    ? prepare_batch<kManifoldPoints>(run, refs, params.step, place)
                    : prepare_batch<kEdgePoints>(run, refs, params.step, place);
    }
}

template <int Points>
DC_INLINE void report_lanes(const ContactBatch<Points>& batch, ContactResult* results) {
    const Basis frame = batch.frame();
    const auto& [u, v, normal] = frame.axis;
    Floats total{};
    DC_UNROLL
    for (int i = 0; i < Points; ++i) {
        const ContactPoint& point = batch.points[i];
        scatter([results, i](int lane) { return &results[lane].impulses.points[i]; },
                batch.b.lever + u * point.u + v * point.v, batch.impulses[i]);
        total += batch.impulses[i];
    }
    DC_UNROLL
    for (int i = Points; i < kManifoldPoints; ++i)
        scatter([results, i](int lane) { return &results[lane].impulses.points[i]; }, Vectors{}, Floats{});
    scatter([results](int lane) { return &results[lane].impulses.friction; },
            u * batch.friction.x + v * batch.friction.y, batch.friction.z);
    scatter([results](int lane) { return &results[lane].hit; }, {batch.approach, total, batch.points[0].gap}, Floats{});
    scatter([results](int lane) { return &results[lane].lie; }, normal, batch.a.lever.y - batch.b.lever.y);
}

inline BatchReport report_batch(void* batch, ContactResult* results) {
    const unsigned pressed = bits(static_cast<BatchHead*>(batch)->pressed > 0);
    return {visit_batch(batch,
                        [=](const auto& lanes) {
                            if (pressed != 0) report_lanes(lanes, results);
                        }),
            pressed};
}

}  // namespace DC_ISA
}  // namespace dc::physics
