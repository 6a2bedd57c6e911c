#include "show/effects/effects.h"

#include "show/tuning.h"

namespace dc {
namespace {

constexpr float kLoosenTime = 0.3F;     // seconds in which a released piece gains its bevel and relief
constexpr float kCrackTime = 0.15F;     // and in which a crack opens
constexpr float kShortestFall = 1;      // seconds after its release before which a piece has not settled
constexpr float kSettledSpeed = 0.05F;  // wall heights a second
// Joints that have no mortar show in these seconds, as the camera discovers them.
constexpr float kJointsFrom = 0.6F;
constexpr float kJointsUntil = 2.2F;
constexpr float kOpenJoints = 0.8F;
// A wall's joints show this far once the camera is kCameraAway from home, and further on a piece that has moved.
constexpr float kStandingJoints = 0.5F;
constexpr float kShiftTime = 0.6F;  // seconds
constexpr float kCameraAway = 0.35F;
constexpr float kColdHeat = 0.3F;
constexpr float kDentSize = 0.24F;  // of what made it
constexpr float kTrailDepth = 0.7F;

}  // namespace

Effects::Effects(const Structure& structure, const Material& material, float speed, Random random)
    : cooling_(material.cooling),
      edge_(structure.cut->edge),
      dust_(Random(random.next())),
      explosions_(speed, Random(random.next())),
      released_(structure.count(), INFINITY),
      settled_(released_),
      shifted_(released_) {
    for (const Piece& piece : structure.cut->pieces) last_places_.push_back(piece.home.position);
    if (structure.wall) joints_.emplace(*structure.wall);
}

void Effects::record(const Tick& tick) {
    for (const Event& event : tick.events) {
        if (const auto* release = event.as<event::Release>()) {
            released_[release->body] = std::min(released_[release->body], event.time);
            if (joints_) joints_->open_around(release->body, event.time);
        } else if (const auto* impact = event.as<event::Impact>()) {
            if (impact->speed <= tuning::kHardSpeed) continue;
            stage_.add_impact(event.time, *impact);
            if (impact->other == event::kFloor) {
                const float size = kDentSize * (impact->iron ? impact->size : std::min(impact->size, edge_));
                stage_.add_dent(event.time, {impact->point.x, impact->point.z}, size, ramp(0, 1, impact->speed));
            }
        } else if (const auto* crack = event.as<event::Crack>()) {
            cracks_.emplace_back(event.time, *crack);
        } else if (const auto* explosion = event.as<event::Explosion>()) {
            explosions_.add(event.time, *explosion);
        }
    }
    dust_.record(tick);
    note_motion(tick);
    if (joints_) joints_->spread_until(tick.time);
    if (cooling_ > 0) note_settled(tick);
}

// What slides or rolls on the floor leaves a row of shallow dents.
void Effects::note_motion(const Tick& tick) {
    constexpr float kLeastTravel = 0.002F;  // in a tick
    last_places_.resize(tick.poses.size());
    for (std::size_t id = 0; id < tick.bodies.size(); ++id) {
        const Body& body = tick.bodies[id];
        const vec3 place = tick.poses[id].position;
        const vec3 moved = place - std::exchange(last_places_[id], place);
        if (id < shifted_.size() && moved != vec3(0)) shifted_[id] = std::min(shifted_[id], tick.time);
        const float size = body.is_ball() ? 2 * body.radius : edge_;
        const bool sliding = place.y < 0.75F * size && std::abs(moved.y) < kLeastTravel && length(moved) > kLeastTravel;
        if (sliding && body.kind != Body::Kind::chip)
            stage_.add_dent(tick.time, {place.x, place.z}, kDentSize * std::min(size, 2 * edge_), kTrailDepth);
    }
}

void Effects::note_settled(const Tick& tick) {
    constexpr float kInterval = 0.2F;  // seconds, in which whatever hung in the air has begun to fall
    if (tick.weightless) last_poses_.clear();
    if (tick.time < last_compared_ + kInterval) return;
    for (std::size_t i = 0; i < std::min(settled_.size(), last_poses_.size()); ++i) {
        const bool slow = distance(tick.poses[i].position, last_poses_[i].position) < kSettledSpeed * kInterval;
        if (slow && tick.time > released_[i] + kShortestFall) settled_[i] = std::min(settled_[i], tick.time);
    }
    last_poses_ = tick.poses;
    last_compared_ = tick.time;
}

void Effects::finish() {
    if (joints_) joints_->spread_until(INFINITY);
    for (std::size_t i = 0; i < settled_.size(); ++i)
        settled_[i] = std::min(settled_[i], std::max(released_[i], last_compared_ + 1));
}

void Effects::forget_before(float time) {
    dust_.forget_before(time);
    explosions_.forget_before(time);
    stage_.forget_before(time);
}

void Effects::age_cuboids(float time, Frame& frame) const {
    for (const auto& [opened, crack] : cracks_) {
        std::uint8_t& width = frame.cuboids[crack.body].cracks[static_cast<int>(crack.side)];
        const float open = ramp(0, kCrackTime, time - opened) * ease(kLoosenTime, 0, time - released_[crack.body]);
        width = std::max(width, static_cast<std::uint8_t>(255 * open));
    }
    const float standing = kStandingJoints * ease(kCameraAway / 4, kCameraAway,
                                                  distance(frame.camera.position, frame.cut->camera.position));
    for (Cuboid& cuboid : frame.cuboids) {
        const Piece& piece = frame.cut->pieces[cuboid.piece];
        const float free = ease(0, kLoosenTime, time - released_[cuboid.piece]);
        float jointed = kOpenJoints * ease(kJointsFrom, kJointsUntil, time);
        if (joints_ && !piece.fixed) {
            const float moved = kOpenJoints * ease(0, kShiftTime, time - shifted_[cuboid.piece]);
            jointed = std::max({joints_->at(cuboid.piece, time), standing, moved});
        }
        cuboid.loose = 1 - (1 - free) * (1 - jointed);
        if (cooling_ > 0) cuboid.heat = 1 - (1 - kColdHeat) * ease(0, cooling_, time - settled_[cuboid.piece]);
    }
}

}  // namespace dc
