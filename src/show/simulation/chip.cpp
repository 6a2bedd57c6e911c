#include "show/simulation/chip.h"

#include "show/tuning.h"

namespace dc {

void Chip::move(const BodyTable& bodies, float edge, float gravity, float step) {
    if (lies && support != event::kFloor) {
        const Pose now = bodies.pose(support);
        const float shift =
            distance(now.position, support_pose.position) / edge + length(now.rotation - support_pose.rotation);
        lies = !bodies[support].removed && shift < tuning::kChipShift;
        if (!lies) sliding = 0;
    }
    if (lies) return;
    velocity.y -= gravity * step;
    const vec3 from = pose.position;
    pose = {from + velocity * step, normalize(quat(1, spin * (step / 2)) * pose.rotation)};
    pose.position.y = std::max(pose.position.y, 0.0F);

    const Surface surface = bodies.surface_near(from, pose.position, length(half) + half.y);
    const vec3 up = conjugate(pose.rotation) * surface.normal;  // in its own axes
    const vec3 share = abs(up);
    const float gap = surface.height_of(pose.position) - dot(share, half);
    const float away = dot(velocity, surface.normal);
    const bool steep = surface.normal.y < tuning::kChipSlope;
    const bool tipping = !steep && gap < half.y && std::abs(away) < tuning::kChipLyingSpeed && gravity > 0;
    if (gap > 0 && !tipping) return;

    pose.position -= surface.normal * gap;
    pose.position.y = std::max(pose.position.y, std::min({half.x, half.y, half.z}));
    const vec3 along = velocity - surface.normal * away;
    const vec3 rebound = surface.normal * (tipping ? 0 : away < 0 ? -tuning::kChipBounce * away : away);
    // Friction takes back what gravity has added along a face that is not steep.
    const float grip = tuning::kChipSkid * std::max(1 - gravity * step / (length(along) + 1e-9F), 0.0F);
    velocity = rebound + along * (steep ? 1 : grip);
    spin *= tuning::kChipSkid;
    support = surface.body;
    if (support != event::kFloor) {
        support_pose = bodies.pose(support);
        sliding += step;
        lies = sliding > tuning::kChipPatience;
    }
    if (lies) velocity = spin = vec3(0);
    if (lies || !tipping) return;
    const float steepest = std::max({share.x, share.y, share.z});
    const int axis = share.x == steepest ? 0 : share.y == steepest ? 1 : 2;
    vec3 face(0);
    face[axis] = up[axis] < 0 ? -1.0F : 1.0F;
    const vec3 tilt = cross(pose.rotation * face, surface.normal);
    const float sine = length(tilt);
    spin = tilt * std::min(tuning::kChipTipping / std::max(sine, 1e-6F), 1 / step);
    lies = sine < 0.01F && length(velocity) < tuning::kChipLyingSpeed / 10;
}

}  // namespace dc
