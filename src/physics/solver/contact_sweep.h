// One Gauss-Seidel sweep over contacts, with soft constraints (E. Catto, "Solver2D", 2024). A point with a gap may
// close it but no more; one that overlaps is a stiff, heavily damped spring. Gaps follow the solver bodies through the
// substeps, so contacts are found only once a step.
#pragma once

#include "physics/solver/contact_setup.h"

namespace dc::physics {
inline namespace DC_ISA {

DC_INLINE Velocities displacements_of(const ContactSide& side, SolverBody* bodies) {
    return {gather([&](int lane) { return &body_in(bodies, side, lane).shift; }).xyz,
            gather([&](int lane) { return &body_in(bodies, side, lane).turn; }).xyz};
}

// What a point asks of a sweep. Its next impulse is: (impulse - mass * (speed + bias)) * keep.
struct SoftPoint {
    Floats keep;
    Floats bias;  // the speed at which it may approach
};

template <Sweep Kind>
DC_INLINE SoftPoint soft_point(const BatchHead& batch, const ContactPoint& point, const Vectors& displacement,
                               const ContactParams& params) {
    const Floats gap = Kind == Sweep::first ? point.gap : point.gap + at_point(displacement, point);
    const Floats closing = gap * (tuning::kSubsteps / params.step);
    if constexpr (Kind == Sweep::relax) {
        const Ints hit = (batch.approach > params.hard_speed) & (batch.pressed > 0) & (gap < tuning::kMargin);
        return {splat(1.0F), hit ? batch.approach * -params.restitution : positive(closing)};
    }
    constexpr float kSpring = tuning::kContactFrequency * (2 * tuning::kContactDamping + tuning::kContactFrequency);
    constexpr float kPushShare = tuning::kContactFrequency * tuning::kContactFrequency / kSpring;
    return {gap > 0 ? splat(1.0F) : splat(kSpring / (1 + kSpring)),
            max(closing, max(closing * kPushShare, batch.strength() * (-tuning::kMaxPushOut / params.step)))};
}

// Returns the normal impulse that it adds.
template <int Points>
DC_INLINE Vectors solve_normal(ContactBatch<Points>& batch, const SoftPoint (&soft)[Points], const Vectors& speeds) {
    // The rounds wait on each other, so all that can be is worked out first: each point's target as things stand, and
    // how much the others' impulses take off it.
    Floats targets[Points], impulses[Points], coupling[Points][Points];
    DC_UNROLL
    for (int i = 0; i < Points; ++i) {
        const ContactPoint& point = batch.points[i];
        const Floats mass = point.mass_and_radius.first() * soft[i].keep;
        impulses[i] = batch.impulses[i];
        targets[i] = impulses[i] * soft[i].keep - mass * (at_point(speeds, point) + soft[i].bias);
        DC_UNROLL
        for (int j = 0; j < Points; ++j) {
            if (j != i) coupling[i][j] = mass * batch.coupling[coupling_index(i, j)];
        }
    }
    DC_UNROLL
    for (int turn = 0; turn < tuning::kPointRounds * Points; ++turn) {
        const int j = turn % Points;
        const Floats change = positive(targets[j]) - impulses[j];
        impulses[j] = positive(targets[j]);
        DC_UNROLL
        for (int i = 0; i < Points; ++i) {
            if (i != j) targets[i] -= coupling[i][j] * change;
        }
    }

    Vectors added{};
    DC_UNROLL
    for (int i = 0; i < Points; ++i) {
        const Floats change = impulses[i] - batch.impulses[i];
        batch.impulses[i] = impulses[i];
        added = added + Vectors{change, change * batch.points[i].u, change * batch.points[i].v};
    }
    return added;
}

// Coulomb friction for the manifold as a whole, given the speeds before the impulse `normal`. Returns the friction
// impulse that it adds.
template <int Points>
DC_INLINE Vectors solve_friction(ContactBatch<Points>& batch, float friction, const Velocities& speeds,
                                 const Vectors& normal) {
    Floats load{}, leverage{};
    DC_UNROLL
    for (int i = 0; i < Points; ++i) {
        load += batch.impulses[i];
        leverage += batch.impulses[i] * batch.points[i].mass_and_radius.second();
    }
    batch.pressed += load;

    const auto change = [&](int row) __attribute__((always_inline)) {
        const Halves<9>& response = batch.friction_response;
        return dot({response[3 * row], response[3 * row + 1], response[3 * row + 2]}, normal);
    };
    const Floats grip = (1 - batch.jam) * friction;
    const Vectors before = batch.friction;
    const Floats u = before.x - (speeds.linear.x + change(0)) * batch.friction_masses.first();
    const Floats v = before.y - (speeds.linear.y + change(1)) * batch.friction_masses.first();
    const Floats scale = min(load * grip / sqrt(max(u * u + v * v, splat(1e-30F))), splat(1.0F));
    const Floats added_u = u * scale - before.x, added_v = v * scale - before.y;

    const Floats twisting =
        speeds.angular.z + change(2) + batch.twist_response.first() * added_u + batch.twist_response.second() * added_v;
    const Floats twist = before.z - twisting * batch.friction_masses.second();
    batch.friction = {u * scale, v * scale, max(min(twist, leverage * grip), -leverage * grip)};
    return {added_u, added_v, batch.friction.z - before.z};
}

template <Sweep Kind, int Points>
DC_INLINE void sweep_batch(ContactBatch<Points>& batch, const ContactParams& params, SolverBody* bodies,
                           const InverseMass* masses) {
    prefetch_part<0>(batch);
    const Basis frame = batch.frame();
    Vectors displacement{};
    if constexpr (Kind != Sweep::first) {
        displacement =
            normal_part(relative(batch, frame, displacements_of(batch.a, bodies), displacements_of(batch.b, bodies)));
    }
    SoftPoint soft[Points];
    DC_UNROLL
    for (int i = 0; i < Points; ++i) soft[i] = soft_point<Kind>(batch, batch.points[i], displacement, params);
    const Velocities a = velocities_of(batch.a, bodies);
    const Velocities b = velocities_of(batch.b, bodies);
    const Velocities speeds = relative(batch, frame, a, b);
    prefetch_part<1>(batch);
    if (!batch.loaded) {
        DC_UNROLL
        for (int i = 0; i < Points; ++i)
            batch.loaded |= bits(at_point(normal_part(speeds), batch.points[i]) + soft[i].bias < 0) != 0;
        if (!batch.loaded) return prefetch_part<2>(batch);
        compute_masses(masses, batch);
    }
    const Vectors normal = solve_normal(batch, soft, normal_part(speeds));
    prefetch_part<2>(batch);
    apply_impulses(batch, frame, normal, solve_friction(batch, params.friction, speeds, normal), a, b, bodies);
}

template <Sweep Kind>
inline void sweep_run(const BatchRun& run, const ContactParams params) {
    SolverBody* const bodies = run.bodies;
    void* batch = run.batches;
    for (int left = run.count; left > 0; --left) {
        batch = visit_batch(batch, [&](auto& lanes) __attribute__((always_inline)) {
            sweep_batch<Kind>(lanes, params, bodies, run.masses);
        });
    }
}

inline void sweep_batches(const BatchRun& run, const ContactParams& params, Sweep sweep) {
    switch (sweep) {
        case Sweep::push:
            return sweep_run<Sweep::push>(run, params);
        case Sweep::relax:
            return sweep_run<Sweep::relax>(run, params);
        case Sweep::first:
            return sweep_run<Sweep::first>(run, params);
    }
}

inline void advance_bodies(SolverBody* bodies, Speeds* before, int count, float substep) {
    for (int index = 0; index < count; ++index) {
        DC_UNROLL
        for (std::size_t at = 0; at < sizeof(Speeds); at += sizeof(Floats)) {
            char* const speeds = reinterpret_cast<char*>(&bodies[index]) + at;
            const auto now = simd::load<Floats>(speeds);
            simd::store(speeds + sizeof(Speeds), simd::load<Floats>(speeds + sizeof(Speeds)) + now * substep);
            if (before == nullptr) continue;
            char* const last = reinterpret_cast<char*>(&before[index]) + at;
            simd::store(speeds, now + (now - simd::load<Floats>(last)));
            simd::store(last, now);
        }
    }
}

}  // namespace DC_ISA
}  // namespace dc::physics
