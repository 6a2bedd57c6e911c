#include "show/camera/framing.h"

#include <limits>
#include <vector>

namespace dc {

constexpr float kFramedShare = 0.94F;  // of the canvas, each way

float percentile(std::span<float> values, float share) {
    const auto place = values.begin() + std::lround(share * static_cast<float>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

Framing::Framing(float yaw, float tilt, float focal, float aspect)
    : yaw_(yaw),
      tilt_(tilt),
      focal_(focal),
      spread_(vec2(aspect, 1) * (kFramedShare / 2 / focal)),
      right_(portable::cos(yaw), 0, -portable::sin(yaw)),
      back_(-right_.z, 0, right_.x),
      low_(std::numeric_limits<float>::max()),
      high_(-low_) {}

void Framing::hold(std::span<const vec3> centres, float radius, float strays, float crop) {
    if (centres.empty()) return;
    std::vector<float> values(centres.size());
    const auto along = [&](vec3 axis, float share) {
        std::ranges::transform(centres, values.begin(), [&](vec3 centre) { return dot(centre, axis); });
        return percentile(values, share);
    };
    const float left = along(right_ - back_ * spread_.x, strays) - radius;
    const float right = along(right_ + back_ * spread_.x, 1 - strays) + radius;
    const float depth = along(back_, 0.5F);
    const float cropped = ((right - left) / 2 - spread_.x * depth) * (1 - 1 / crop);
    low_ = min(low_, vec2(left + cropped, along(kUp + back_ * (tilt_ - spread_.y), strays) - radius));
    high_ = max(high_, vec2(right - cropped, along(kUp + back_ * (tilt_ + spread_.y), 1 - strays) + radius));
    if (empty_) depth_ = depth;
    empty_ = false;
}

View Framing::view(float min_distance) const {
    const vec2 needed = (high_ - low_) / (2.0F * spread_);
    const float distance = std::max({needed.x - depth_, needed.y - depth_, min_distance});
    const vec2 middle = (low_ + high_) / 2.0F;
    const float height = middle.y - tilt_ * depth_;
    return {.target = right_ * middle.x + kUp * height + back_ * depth_,
            .distance = distance,
            .yaw = yaw_,
            .eye = height - tilt_ * distance,
            .focal = focal_};
}

}  // namespace dc
