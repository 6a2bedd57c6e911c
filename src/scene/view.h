// The camera as a view of a point, which is the form in which it is planned and blended.
#pragma once

#include "base/portable_math.h"
#include "scene/frame.h"

namespace dc {

inline constexpr float kUsualFocal = 1.5F;

struct View {
    vec3 target{0};      // in the middle of the canvas
    float distance = 1;  // to it, along the floor
    float yaw = 0;
    float eye = 0;  // the camera's height
    float focal = kUsualFocal;

    View towards(const View& other, float share) const {
        if (share >= 1) return other;
        const auto between = [share](auto from, auto to) { return from + (to - from) * share; };
        return {between(target, other.target), between(distance, other.distance), between(yaw, other.yaw),
                between(eye, other.eye), between(focal, other.focal)};
    }

    vec3 position() const {
        return {target.x + portable::sin(yaw) * distance, eye, target.z + portable::cos(yaw) * distance};
    }

    Camera camera() const {
        return {.position = position(), .yaw = yaw, .focal = focal, .shift = {0, focal * (target.y - eye) / distance}};
    }

    // On the target, and shallower the closer the view is.
    Focus focus() const {
        constexpr float kWideField = 1;  // depth of field comes in between these heights of the canvas at the target
        constexpr float kCloseField = 0.5F;
        constexpr float kFocusShare = 0.8F;  // of the way to the target: a heap's near side fills most of the frame
        return {kFocusShare * distance, kMaxBlur * ease(kWideField, kCloseField, distance / focal)};
    }
};

// The view in which a wall of this width fills the canvas exactly. A wall across several monitors gets a longer lens,
// or its ends would be stretched.
inline View wall_view(float width) {
    const float focal = std::max(kUsualFocal, 0.55F * width);
    return {.target = {0, 0.5F, 0}, .distance = focal, .eye = 0.5F, .focal = focal};
}

// The radius about the origin that holds the camera and the rubble.
inline float clearing_radius(float width) {
    return std::max(width / 2 + 2.8F, 2.5F * wall_view(width).focal);
}

}  // namespace dc
