// Vectors with one value a lane, for as many contacts at once as the including unit's instruction set holds.
#pragma once

#include <bit>

#include "base/simd_vector.h"
#include "physics/kernels.h"

namespace dc::physics {
inline namespace DC_ISA {

using simd::abs, simd::bits, simd::flip_sign, simd::max, simd::min, simd::splat, simd::sqrt;
using simd::Floats, simd::Ints, simd::kLanes;

struct Vectors {
    Floats x, y, z;
};

struct Quads {
    Vectors xyz;
    Floats w;
};

// `at(lane)` points to that lane's Quad.
template <typename At>
DC_INLINE Quads gather(const At& at) {
    const simd::FloatQuads quads = simd::gather_four(at);
    return {{quads.x, quads.y, quads.z}, quads.w};
}

template <typename At>
DC_INLINE void scatter(const At& at, const Vectors& xyz, Floats w) {
    simd::scatter_four(at, {xyz.x, xyz.y, xyz.z, w});
}

// A mask has a bit for each lane.
template <typename Visit>
void for_each_bit(unsigned mask, const Visit& visit) {
    for (; mask != 0; mask &= mask - 1) visit(std::countr_zero(mask));
}

// Which of the values equal `wanted`.
DC_INLINE unsigned matches(const int (&values)[8], int wanted) {
    return bits(simd::load<simd::Ints4>(&values[0]) == wanted) | bits(simd::load<simd::Ints4>(&values[4]) == wanted)
                                                                     << 4;
}

DC_INLINE Floats positive(Floats a) {
    return max(a, Floats{});
}
// For `a` that is not negative. Stays finite at 0.
DC_INLINE Floats reciprocal(Floats a) {
    return 1 / max(a, splat(1e-18F));
}

// A score with a number from 0 to 15 in its lowest bits, so that max() also tells which one was the greatest.
DC_INLINE Floats numbered(Floats score, unsigned number) {
    return simd::as<Floats>((simd::as<simd::Words>(score) & ~15U) | number);
}
DC_INLINE simd::Words number_of(Floats score) {
    return simd::as<simd::Words>(score) & 15U;
}

DC_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
DC_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
DC_INLINE Vectors operator*(const Vectors& a, Floats b) {
    return {a.x * b, a.y * b, a.z * b};
}
DC_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
DC_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
DC_INLINE Vectors flip_sign(const Vectors& a, Floats sign) {
    return {flip_sign(a.x, sign), flip_sign(a.y, sign), flip_sign(a.z, sign)};
}
DC_INLINE Vectors abs(const Vectors& a) {
    return {abs(a.x), abs(a.y), abs(a.z)};
}
DC_INLINE Vectors select(Ints mask, const Vectors& a, const Vectors& b) {
    return {mask ? a.x : b.x, mask ? a.y : b.y, mask ? a.z : b.z};
}
DC_INLINE Floats component(const Vectors& a, int axis) {
    return axis == 0 ? a.x : axis == 1 ? a.y : a.z;
}

// Three directions at right angles.
struct Basis {
    Vectors axis[3];
};

DC_INLINE Vectors to_local(const Basis& basis, const Vectors& a) {
    return {dot(basis.axis[0], a), dot(basis.axis[1], a), dot(basis.axis[2], a)};
}
DC_INLINE Vectors to_world(const Basis& basis, const Vectors& a) {
    return basis.axis[0] * a.x + basis.axis[1] * a.y + basis.axis[2] * a.z;
}

}  // namespace DC_ISA
}  // namespace dc::physics
