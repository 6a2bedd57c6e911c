#include "smash/orbit.h"

#include "show/camera/framing.h"

namespace dc {
namespace {

constexpr float kLeavingTime = 1.8F;    // seconds
constexpr float kWallYaw = 0.2F;        // radians
constexpr float kDeepYaw = 0.38F;       // for what has more depth to show
constexpr float kFirstTilt = -0.17F;    // as in Framing
constexpr float kHomeTiltShare = 0.7F;  // of a home view that looks down
constexpr float kDeepMargin = 0.14F;
constexpr float kShownSteps = 0.4F;   // the share of their height
constexpr float kShownFloor = 0.42F;  // in front of the structure
constexpr float kLostPieces = 0.02F;  // the share that may lie beyond each side of the frame

constexpr float kYawPerDrag = 2.2F;
constexpr float kTiltPerDrag = 1.2F;
constexpr float kSteepestTilt = -0.8F;
constexpr float kFlattestTilt = 0.12F;
constexpr float kZoomPerNotch = 0.86F;
constexpr float kNearestZoom = 0.3F;
constexpr float kFarthestZoom = 1.35F;
constexpr float kEyeClearance = 0.1F;
constexpr float kReachShare = 0.9F;  // of the clearing
constexpr float kFollowRate = 12;    // a second
constexpr float kArrived = 1e-4F;

View whole_view(const Structure& structure) {
    const View& home = structure.home;
    const float tilt = std::min(kFirstTilt, kHomeTiltShare * (home.target.y - home.eye) / home.distance);
    const float usual_share = std::min(16 / (9 * structure.width()), 1.0F);
    Framing framing((structure.wall ? kWallYaw : kDeepYaw) * usual_share, tilt, wall_view(structure.width()).focal,
                    structure.width());
    std::vector<vec3> centres(structure.movable());
    for (int id = 0; id < structure.movable(); ++id) centres[id] = structure.piece(id).home.position;
    framing.hold(centres, structure.wall ? structure.cut->edge : kDeepMargin, structure.wall ? 0 : kLostPieces);
    if (structure.wall) framing.hold(std::array{vec3(0, (1 - kShownSteps) * structure.wall_foot, kShownFloor)}, 0, 0);
    return framing.view(1);
}

}  // namespace

Orbit::Orbit(const Structure& structure)
    : home_(structure.home),
      whole_(whole_view(structure)),
      reach_(kReachShare * clearing_radius(structure.width())),
      lowest_eye_(structure.wall_foot + kEyeClearance),
      target_(whole_.target),
      yaw_(whole_.yaw),
      tilt_((whole_.target.y - whole_.eye) / whole_.distance),
      steered_(goal()),
      view_(home_) {}

void Orbit::turn(vec2 drag) {
    yaw_ -= drag.x * kYawPerDrag;
    tilt_ = std::clamp(tilt_ - drag.y * kTiltPerDrag, kSteepestTilt, kFlattestTilt);
}

void Orbit::approach(float notches, vec3 point) {
    const float before = zoom_;
    zoom_ = std::clamp(zoom_ * std::pow(kZoomPerNotch, notches), kNearestZoom, kFarthestZoom);
    target_ = zoom_ < before ? mix(point, target_, zoom_ / before)
                             : mix(target_, whole_.target, before < 1 ? ramp(before, 1, zoom_) : 1);
}

// Beyond the clearing there may be hills, so a wider lens stands in for more distance.
View Orbit::goal() const {
    const float wanted = whole_.distance * zoom_;
    const float room = reach_ - std::hypot(target_.x, target_.z);
    const float distance = std::min(wanted, std::max(room, whole_.distance * kNearestZoom));
    return {.target = target_,
            .distance = distance,
            .yaw = yaw_,
            .eye = std::max(target_.y - tilt_ * distance, lowest_eye_),
            .focal = whole_.focal * distance / wanted};
}

bool Orbit::advance(float seconds) {
    const View wanted = goal();
    const Camera before = view_.camera();
    const float left = distance(steered_.position(), wanted.position()) + distance(steered_.target, wanted.target) +
                       std::abs(steered_.focal - wanted.focal) + std::abs(steered_.yaw - wanted.yaw);
    steered_ = steered_.towards(wanted, left < kArrived ? 1 : 1 - std::exp(-kFollowRate * seconds));
    opened_ += seconds;
    view_ = home_.towards(steered_, ease(0, kLeavingTime, opened_));
    return left >= kArrived || opened_ < kLeavingTime || view_.camera() != before;
}

}  // namespace dc
