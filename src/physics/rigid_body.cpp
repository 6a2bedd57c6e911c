#include "physics/rigid_body.h"

#include "physics/tuning.h"

namespace dc::physics {
namespace {

void shorten(vec3& a, float longest) {
    if (glm::dot(a, a) <= square(longest)) return;
    a /= std::max({std::abs(a.x), std::abs(a.y), std::abs(a.z)});  // its square may have overflowed
    a *= longest / glm::length(a);
}

}  // namespace

InverseMass inverse_mass_of(float inverse_mass, const mat3& inverse_tensor) {
    const mat3& m = inverse_tensor;
    return {{m[0][0], m[1][1], m[2][2], inverse_mass}, {m[0][1], m[0][2], m[1][2], 0}};
}

void precess(const InertiaTensor& tensor, quat from, quat& to, vec3& spin, float step) {
    const vec3 momentum = from * (tensor.inertia * (glm::conjugate(from) * spin));
    const auto spin_at = [&](quat rotation) {
        return rotation * (tensor.inverse * (glm::conjugate(rotation) * momentum));
    };
    const float before = glm::dot(spin, momentum);
    to = std::bit_cast<quat>(rotated(to, wide((spin_at(to) - spin) * (step / 2))));
    spin = spin_at(to);
    const float after = glm::dot(spin, momentum);
    if (after > before && before > 0) spin *= std::sqrt(before / after);
}

void limit(Motion& motion, float step) {
    shorten(motion.velocity, tuning::kMaxTravel / step);
    shorten(motion.spin, tuning::kMaxTurn / step);
}

Motion motion_between(const Pose& from, const Pose& to, float step) {
    const quat turn = to.rotation * glm::conjugate(from.rotation);
    const vec3 half_sine = vec3(turn.x, turn.y, turn.z) * (turn.w < 0 ? -1.0F : 1.0F);
    return {(to.position - from.position) / step, half_sine * ((2 + glm::dot(half_sine, half_sine) / 3) / step)};
}

}  // namespace dc::physics
