#include "show/cues/validation.h"

#include <charconv>
#include <string>

namespace dc {
namespace {

constexpr float kMaxSpin = 60;   // radians a second
constexpr float kMaxDrag = 30;   // a second; more would overshoot within a step
constexpr float kMaxForce = 50;  // wall heights a second squared
constexpr int kMaxPoses = 1'500'000;

std::string short_text(double value) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), &text.back(), value, std::chars_format::general, 4).ptr};
}

void require_time(float time) {
    require_range("time", time, 0, kMaxCueTime);
}

void require_length(std::string_view name, vec3 vector, float max) {
    require_range(name, length(vector), 0, max);
}

void require_period(float from, float until) {
    require_time(from);
    require_range("time + duration", until, from + 0.01F, kMaxCueTime);
}

void require_count(std::string_view name, std::int64_t count, int max) {
    if (count > max) throw CueError("too many " + std::string(name) + "; this wall takes " + std::to_string(max));
}

}  // namespace

void require_range(std::string_view name, double value, double min, double max) {
    if (value >= min && value <= max) return;
    if (!std::isfinite(value)) throw CueError(std::string(name) + " is not a finite number");
    throw CueError(std::string(name) + " is " + short_text(value) + "; it must be from " + short_text(min) + " to " +
                   short_text(max));
}

// Whatever crosses a long wall in a few seconds is far out and fast.
CueValidator::CueValidator(const Structure& structure)
    : structure_(structure),
      max_distance_(8 + structure.width()),
      max_speed_(8 + 2 * structure.width()),
      max_a_wall_(5000 + 10 * structure.movable()) {}

template <typename Cue>
void CueValidator::check_new(std::string_view name, const std::vector<Cue>& list, int max_count, std::size_t& checked) {
    require_count(name, std::ssize(list), max_count);
    for (; checked < list.size(); ++checked, ++count_) check(list[checked]);
}

std::int64_t CueValidator::check(const Cues& cues) {
    const std::int64_t before = count_ + members_ + poses_;
    check_new("releases", cues.releases, max_a_wall_, checked_[0]);
    check_new("nudges", cues.nudges, max_a_wall_, checked_[1]);
    check_new("cracks", cues.cracks, max_a_wall_, checked_[2]);
    check_new("slabs", cues.slabs, 10'000, checked_[3]);
    check_new("moves", cues.moves, std::max(max_a_wall_, 10'000), checked_[4]);
    check_new("dust clouds", cues.clouds, 5000, checked_[5]);
    check_new("changes of gravity", cues.gravity, 100, checked_[6]);
    check_new("shots", cues.cannonballs, 64, checked_[7]);
    check_new("winds and fields", cues.winds, 16, checked_[8]);
    check_new("wrecking balls", cues.wrecking_balls, 4, checked_[9]);
    check_new("explosions", cues.explosions, 100, checked_[10]);
    check_new("followers", cues.followers, max_a_wall_, checked_[11]);
    require_range("floats_until", cues.floats_until, 0, kMaxCueTime);
    require_range("height", cues.height, 1, 3);
    require_range("reach", cues.reach, 0, 2);
    return count_ + members_ + poses_ - before;
}

void CueValidator::check_cuboid(int cuboid) const {
    require_range("the cuboid's index", cuboid + 1.0, 1, structure_.movable());
}

void CueValidator::check_members(const std::vector<int>& cuboids) {
    members_ += std::ssize(cuboids);
    require_count("cuboids in slabs and moves", members_, max_a_wall_);
    for (const int cuboid : cuboids) check_cuboid(cuboid);
}

// `arm` is the distance from the pivot to the furthest thing that turns about it.
void CueValidator::check_path(const Path& path, float arm, Pose before) {
    require_period(path.from, path.until);
    if (path.poses.size() < 2) throw CueError("a path needs two poses or more");
    poses_ += std::ssize(path.poses);
    require_count("poses in paths, at 120 a second", poses_, kMaxPoses);
    const float rate = static_cast<float>(path.poses.size() - 1) / (path.until - path.from);
    for (const Pose& pose : path.poses) {
        require_length("the path's distance", pose.position, max_distance_);
        require_range("the length of a rotation", length(pose.rotation), 0.99, 1.01);
        const float turn = 2 * length(pose.rotation - before.rotation);
        const float speed = (distance(pose.position, before.position) + turn * arm) * rate;
        if (&pose == path.poses.data() && speed > max_speed_)
            throw CueError("the path must start with no shift or angle");
        require_range("the path's speed", speed, 0, max_speed_);
        require_range("the path's spin", turn * rate, 0, kMaxSpin);
        before = pose;
    }
}

void CueValidator::check(const Release& cue) const {
    require_time(cue.time);
    check_cuboid(cue.cuboid);
    require_length("the speed", cue.velocity, max_speed_);
    require_length("the spin", cue.spin, kMaxSpin);
}

void CueValidator::check(const Follower& cue) const {
    check_cuboid(cue.leader);
    check(cue.release);
}

void CueValidator::check(const Slab& cue) {
    require_time(cue.time);
    check_members(cue.cuboids);
}

void CueValidator::check(const Move& cue) {
    check_members(cue.cuboids);
    require_length("the pivot's distance", cue.pivot, max_distance_);
    float arm = 0;
    for (const int i : cue.cuboids) {
        const vec3 place =
            structure_.wall ? vec3(structure_.wall->cuboids[i].centre, 0) : structure_.piece(i).home.position;
        arm = std::max(arm, distance(place, cue.pivot));
    }
    check_path(cue.path, arm, {});
}

void CueValidator::check(const Wind& cue) const {
    require_period(cue.from, cue.until);
    require_length("the centre's distance", cue.centre, max_distance_);
    require_length("the drift", cue.drift, max_speed_);
    require_range("speed", cue.speed, 0, max_speed_);
    require_range("lift", cue.lift, 0, 2);
    const bool funnel = cue.kind == Wind::Kind::whirl || cue.kind == Wind::Kind::drain;
    require_range("drag", cue.drag, funnel ? 0.1 : 0, kMaxDrag);
    if (funnel) require_range("radius", cue.radius, 0.001, max_distance_);
    if (cue.kind != Wind::Kind::field) return;

    const ForceField& field = cue.field;
    for (int axis = 0; axis < 3; ++axis) {
        require_range("size", field.size[axis], 0.01F, 2 * max_distance_);
        require_range("a field's samples", field.counts[axis], 2, kMaxFieldSide);
    }
    const int count = field.counts.x * field.counts.y * field.counts.z;
    require_range("a field's samples", static_cast<double>(field.samples.size()), count, count);
    for (const vec4& sample : field.samples) {
        require_length("the force", sample, kMaxForce);
        require_range("a sample's weight", sample.w, 0, 1);
    }
}

void CueValidator::check(const GravityChange& cue) {
    require_time(cue.time);
    require_range("share", cue.share, -1, 4);
}

void CueValidator::check(const Cannonball& cue) const {
    require_time(cue.time);
    require_range("radius", cue.radius, 0.01F, 0.5);
    require_length("the position's distance", cue.position, max_distance_);
    require_length("the speed", cue.velocity, max_speed_);
}

void CueValidator::check(const WreckingBall& cue) {
    require_range("radius", cue.radius, 0.04F, 0.5);
    check_path(cue.path, 0, cue.path.poses.empty() ? Pose() : cue.path.poses.front());
}

void CueValidator::check(const Crack& cue) const {
    require_time(cue.time);
    check_cuboid(cue.cuboid);
    if (!structure_.wall) throw CueError("only a wall has joints to crack");
    require_range("side", static_cast<int>(cue.side), 0, 3);
}

void CueValidator::check(const DustCloud& cue) const {
    require_time(cue.time);
    require_length("the centre's distance", cue.centre, max_distance_);
    require_length("the speed", cue.velocity, max_speed_);
    require_range("radius", cue.radius, 0, 1);
    require_range("opacity", cue.opacity, 0, 1);
}

void CueValidator::check(const Explosion& cue) const {
    require_time(cue.time);
    require_length("the centre's distance", cue.centre, max_distance_);
    require_range("radius", cue.radius, 0.001, 1);
}

}  // namespace dc
