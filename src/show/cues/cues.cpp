#include "show/cues/cues.h"

namespace dc {

Release topple_out(const WallLayout& layout, int cuboid, float time, Random& random) {
    constexpr float kWrongWay = 0.12F;  // the share that falls to the side that the camera does not see
    const float speed = 0.8F * std::sqrt(layout.edge);
    const float side = random.chance(kWrongWay) ? -layout.fall_side : layout.fall_side;
    const vec3 way = vec3(0, 0, side) + random.in_ball() * vec3(0.3F, 0.1F, 0.55F);
    return {time, cuboid, way * speed, (kRight * side + random.in_ball() * 1.5F) * (0.3F / std::sqrt(layout.edge))};
}

Pose Path::at(float time) const {
    const float place =
        (eased ? ease(from, until, time) : ramp(from, until, time)) * static_cast<float>(poses.size() - 1);
    const auto index = static_cast<std::size_t>(place);
    if (index + 1 >= poses.size()) return poses.back();
    const float share = place - static_cast<float>(index);
    const Pose& before = poses[index];
    const Pose& after = poses[index + 1];
    if (before == after) return before;
    return {mix(before.position, after.position, share), normalize(lerp(before.rotation, after.rotation, share))};
}

float Cues::end() const {
    float last = end_but_releases();
    for (const Release& cue : releases) last = std::max(last, cue.time);
    return last;
}

float Cues::end_but_releases() const {
    float last = floats_until;
    for (const Explosion& cue : explosions) last = std::max(last, cue.time);
    for (const Slab& cue : slabs) last = std::max(last, cue.time);
    for (const GravityChange& cue : gravity) last = std::max(last, cue.time);
    for (const Cannonball& cue : cannonballs) last = std::max(last, cue.time);
    for (const Wind& cue : winds) last = std::max(last, cue.until);
    for (const Move& cue : moves) last = std::max(last, cue.path.until);
    for (const WreckingBall& cue : wrecking_balls) last = std::max(last, cue.path.until);
    return last;
}

void Cues::shift(float delay, float rise) {
    const auto postpone = [&](auto&... lists) {
        (std::ranges::for_each(lists, [&](auto& cue) { cue.time += delay; }), ...);
    };
    postpone(releases, nudges, slabs, gravity, cannonballs, cracks, clouds, explosions);
    const auto postpone_span = [&](auto& span) {
        span.from += delay;
        span.until += delay;
    };
    for (Move& cue : moves) {
        postpone_span(cue.path);
        cue.pivot.y += rise;
    }
    for (Wind& cue : winds) {
        postpone_span(cue);
        cue.centre.y += rise;
    }
    for (WreckingBall& cue : wrecking_balls) {
        postpone_span(cue.path);
        for (Pose& pose : cue.path.poses) pose.position.y += rise;
    }
    for (Cannonball& cue : cannonballs) cue.position.y += rise;
    for (DustCloud& cue : clouds) cue.centre.y += rise;
    for (Explosion& cue : explosions) cue.centre.y += rise;
    floats_until += delay;
    height += rise;
}

}  // namespace dc
