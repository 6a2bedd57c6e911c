#include "show/simulation/chip.h"

#include "show/tuning.h"

namespace dc {

void Chip::move(float gravity, float step) {
    if (lies) return;
    velocity.y -= gravity * step;
    pose = {pose.position + velocity * step, normalize(quat(1, spin * (step / 2)) * pose.rotation)};
    const vec3 up = conjugate(pose.rotation) * vec3(0, 1, 0);  // in its own axes
    const vec3 share = abs(up);
    const float lowest = dot(share, half);
    const bool tipping =
        pose.position.y < lowest + half.y && std::abs(velocity.y) < tuning::kChipLyingSpeed && gravity > 0;
    if (pose.position.y > lowest && !tipping) return;

    pose.position.y = lowest;
    velocity *= vec3(tuning::kChipSkid, tipping ? 0 : velocity.y < 0 ? -tuning::kChipBounce : 1, tuning::kChipSkid);
    spin *= tuning::kChipSkid;
    if (!tipping) return;
    const float steepest = std::max({share.x, share.y, share.z});
    const int axis = share.x == steepest ? 0 : share.y == steepest ? 1 : 2;
    vec3 face(0);
    face[axis] = up[axis] < 0 ? -1.0F : 1.0F;
    const vec3 tilt = cross(pose.rotation * face, vec3(0, 1, 0));
    const float sine = length(tilt);
    spin = tilt * std::min(tuning::kChipTipping / std::max(sine, 1e-6F), 1 / step);
    lies = sine < 0.01F && length(velocity) < tuning::kChipLyingSpeed / 10;
}

}  // namespace dc
