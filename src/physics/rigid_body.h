// The motion of one rigid thing: a cuboid, a ball or a slab.
#pragma once

#include <bit>

#include "base/simd_vector.h"
#include "physics/kernels.h"
#include "physics/world.h"

namespace dc::physics {

inline Quad to_quad(vec3 a, float w = 0) {
    return {a.x, a.y, a.z, w};
}

inline vec3 to_vec3(const Quad& a) {
    return {a.x, a.y, a.z};
}

// What is done for every moving body in every step works on its vectors whole, in four lanes.
using simd::Floats4;

DC_INLINE Floats4 wide(const Quad& a) {
    return simd::load<Floats4>(&a);
}
DC_INLINE Floats4 wide(const quat& a) {
    static_assert(offsetof(quat, w) == 3 * sizeof(float));
    return simd::load<Floats4>(&a);
}
DC_INLINE Floats4 wide(const vec3& a) {
    return Floats4{a.x, a.y, a.z, 0};
}
DC_INLINE vec3 to_vec3(Floats4 a) {
    return {a[0], a[1], a[2]};
}

template <int X, int Y, int Z, int W>
DC_INLINE Floats4 swizzle(Floats4 a) {
    return __builtin_shufflevector(a, a, X, Y, Z, W);
}

// In every lane.
DC_INLINE Floats4 sum_of(Floats4 a) {
    a += swizzle<2, 3, 0, 1>(a);
    return a + swizzle<1, 0, 3, 2>(a);
}

// Also false for a position that is too far out to square.
DC_INLINE bool finite(Floats4 position, Floats4 rotation, Floats4 velocity, Floats4 spin) {
    return std::isfinite(sum_of(position * position + rotation * rotation + velocity * 0 + spin * 0)[0]);
}

inline bool finite(const Pose& pose) {
    return finite(wide(pose.position), wide(pose.rotation), Floats4{}, Floats4{});
}

inline bool finite(const Motion& motion) {
    return finite(Floats4{}, Floats4{}, wide(motion.velocity), wide(motion.spin));
}

DC_INLINE Floats4 rotated(const quat& from, Floats4 turn) {
    // The tangent of the half angle by its series: the library's would differ between systems.
    const Floats4 t = turn * (0.5F + sum_of(turn * turn) * (1.0F / 24));
    const Floats4 q = wide(from);
    const Floats4 rotation = q + swizzle<0, 0, 0, 0>(t) * swizzle<3, 2, 1, 0>(q) * Floats4{1, -1, 1, -1} +
                             swizzle<1, 1, 1, 1>(t) * swizzle<2, 3, 0, 1>(q) * Floats4{1, 1, -1, -1} +
                             swizzle<2, 2, 2, 2>(t) * swizzle<1, 0, 3, 2>(q) * Floats4{-1, 1, 1, -1};
    return rotation / simd::sqrt(sum_of(rotation * rotation));
}

// Half the size of a turned cuboid along the world's axes.
DC_INLINE Floats4 extent_of(Floats4 half, Floats4 rotation) {
    // Each row of the rotation's matrix, from its diagonal on.
    const Floats4 twice = rotation + rotation;
    const Floats4 next = swizzle<1, 2, 0, 3>(rotation), last = swizzle<2, 0, 1, 3>(rotation);
    const Floats4 spin = swizzle<3, 3, 3, 3>(twice);
    const auto size = [](Floats4 a) { return simd::max(a, -a); };
    return size(1 - 2 * (next * next + last * last)) * half +
           size(twice * next - spin * last) * swizzle<1, 2, 0, 3>(half) +
           size(twice * last + spin * next) * swizzle<2, 0, 1, 3>(half);
}

// How a mass resists turning, about its own axes.
struct InertiaTensor {
    mat3 inertia{1};
    mat3 inverse{1};
};

// `tensor` about the world's axes.
inline mat3 turned(const mat3& tensor, quat rotation) {
    const mat3 axes = glm::mat3_cast(rotation);
    return axes * tensor * glm::transpose(axes);
}

inline mat3 diagonal(vec3 a) {
    return {a.x, 0, 0, 0, a.y, 0, 0, 0, a.z};
}

InverseMass inverse_mass_of(float inverse_mass, const mat3& inverse_tensor);

// For a body that has just turned from `from` to `to` at a steady `spin`, over `step` seconds. Corrects both, so that
// it keeps its angular momentum instead. It never gains energy.
void precess(const InertiaTensor& tensor, quat from, quat& to, vec3& spin, float step);

// Slows `motion` to what a step can follow.
void limit(Motion& motion, float step);

// The motion that leads from one pose to the other in `step` seconds.
Motion motion_between(const Pose& from, const Pose& to, float step);

}  // namespace dc::physics
