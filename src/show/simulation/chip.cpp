#include "show/simulation/chip.h"

#include "show/tuning.h"

namespace dc {
namespace {

// Turns it towards lying on its nearest face. True once it does.
bool tip(Chip& chip, vec3 normal, float step) {
    const vec3 up = conjugate(chip.pose.rotation) * normal;
    const vec3 share = abs(up);
    const float steepest = std::max({share.x, share.y, share.z});
    const int axis = share.x == steepest ? 0 : share.y == steepest ? 1 : 2;
    vec3 face(0);
    face[axis] = up[axis] < 0 ? -1.0F : 1.0F;
    const vec3 tilt = cross(chip.pose.rotation * face, normal);
    const float sine = length(tilt);
    chip.spin = tilt * std::min(tuning::kChipTipping / std::max(sine, 1e-6F), 1 / step);
    return sine < 0.01F;
}

// False if it does not touch the surface.
bool meet(Chip& chip, const FacePlane& surface, float gravity, float step) {
    const float reach = dot(abs(conjugate(chip.pose.rotation) * surface.normal), chip.half);
    const float gap = surface.height_of(chip.pose.position) - reach;
    const float away = dot(chip.velocity, surface.normal);
    const bool steep = surface.normal.y < tuning::kChipSlope;
    const bool tipping = !steep && gap < chip.half.y && std::abs(away) < tuning::kChipLyingSpeed && gravity > 0;
    if (gap > 0 && !tipping) return false;

    chip.pose.position -= surface.normal * gap;
    const vec3 along = chip.velocity - surface.normal * away;
    const vec3 rebound = surface.normal * (tipping ? 0 : away < 0 ? -tuning::kChipBounce * away : away);
    // Friction takes back what gravity has added along a face that is not steep.
    const float grip = tuning::kChipSkid * std::max(1 - gravity * step / (length(along) + 1e-9F), 0.0F);
    chip.velocity = rebound + along * (steep ? 1 : grip);
    chip.spin *= tuning::kChipSkid;
    chip.support = surface.body;
    chip.lies = tipping && tip(chip, surface.normal, step) && length(chip.velocity) < tuning::kChipLyingSpeed / 10;
    return true;
}

}  // namespace

void Chip::move(const BodyTable& bodies, float edge, float gravity, float step) {
    if (lies && support != event::kFloor) {
        const Pose now = bodies.pose(support);
        const float shift =
            distance(now.position, support_pose.position) / edge + length(now.rotation - support_pose.rotation);
        lies = !bodies[support].removed && shift < tuning::kChipShift;
    }
    if (lies) return;
    velocity.y -= gravity * step;
    const vec3 from = pose.position;
    pose = {from + velocity * step, normalize(quat(1, spin * (step / 2)) * pose.rotation)};

    const std::optional<FacePlane> face = bodies.face_near(from, pose.position, length(half) + half.y);
    const bool on_face = face && meet(*this, *face, gravity, step);
    if (!meet(*this, {}, gravity, step) && on_face) support_pose = bodies.pose(support);

    // Between steep faces it would rattle for ever.
    if (on_face && length(velocity) < tuning::kChipRattleSpeed) rattled += step;
    lies = lies || rattled > tuning::kChipPatience;
    if (!lies) return;
    velocity = spin = vec3(0);
    rattled = 0;
}

}  // namespace dc
