// Vectors, poses and easing curves. Axes: x to the right, y up, z towards the viewer.
#pragma once

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <numbers>

namespace dc {

using glm::mat3;
using glm::quat;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr float kPi = std::numbers::pi_v<float>;

inline constexpr vec3 kRight{1, 0, 0};
inline constexpr vec3 kUp{0, 1, 0};

struct Pose {
    vec3 position{0};
    quat rotation{1, 0, 0, 0};

    bool operator==(const Pose&) const = default;
};

// Where `x` lies between `from` and `to`, clamped to 0..1.
constexpr float ramp(float from, float to, float x) {
    return std::clamp((x - from) / (to - from), 0.0F, 1.0F);
}

// As ramp(), but with no speed at either end.
constexpr float ease(float from, float to, float x) {
    const float t = ramp(from, to, x);
    return t * t * (3 - 2 * t);
}

// As ease(), but with no acceleration at either end.
constexpr float glide(float from, float to, float x) {
    const float t = ramp(from, to, x);
    return std::min(t * t * t * (t * (6 * t - 15) + 10), 1.0F);
}

constexpr float square(float x) {
    return x * x;
}

}  // namespace dc
