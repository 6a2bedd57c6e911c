#include "show/simulation/slabs.h"

#include "show/tuning.h"

namespace dc {

Slabs::Slabs(const Structure& structure, const Mechanics& mechanics, Random random)
    : structure_(structure),
      bounce_((tuning::kSlabBounce + tuning::kLivelyBounce * mechanics.restitution) * liveliness(mechanics)),
      random_(random),
      lumps_(random_, tuning::kLumpSize + 3 * structure.cut->edge) {}

void Slabs::add(BodyTable& bodies, std::span<const int> cuboids, Origin origin, float expiry) {
    if (cuboids.empty()) return;
    if (cuboids.size() > 1)
        bodies.bond(cuboids, origin == Origin::cue ? tuning::kSlabBreakSpeed : tuning::kFailureBreakSpeed);
    const WallRect all = bounds(structure_, cuboids);
    const int middle = std::ranges::min(
        cuboids, {}, [&](int cuboid) { return distance(vec2(structure_.piece(cuboid).home.position), all.centre); });
    for (const int cuboid : cuboids) members_.push_back({cuboid, middle, origin, expiry});
}

// Neighbours jump alike, or friction between them would keep them all down; and the slab swells, or they would have no
// room to turn.
void Slabs::spring(BodyTable& bodies, const Member& member) {
    if (member.speed < tuning::kIdleSpeed) return;
    const vec2 place = structure_.piece(member.cuboid).home.position;
    const float lump = std::clamp(0.62F + 0.6F * lumps_(place), 0.1F, 1.2F) * random_.between(0.7F, 1.3F);
    const float blow = member.origin == Origin::cue ? std::max(member.speed, tuning::kMinSlabBlow)
                                                    : member.speed * tuning::kFailureBounce;
    const float rebound = std::min(blow, tuning::kMaxSlabBlow) * bounce_ * lump;
    const vec3 way = vec3(0.7F * lumps_(place + 3.0F), 1, 0.7F * lumps_(place + 7.0F)) + random_.in_ball() * 0.45F;
    const vec3 outward = (bodies.pose(member.cuboid).position - bodies.pose(member.middle).position) * vec3(1, 0, 1);
    const vec3 swell = outward * tuning::kSlabScatter / std::max(length(outward), 1.0F);
    const vec3 halt = kUp * std::max(-bodies.velocity(member.cuboid).y, 0.0F);
    bodies.push(member.cuboid, halt + way * rebound + swell,
                random_.in_ball() * std::min(rebound / structure_.cut->edge, tuning::kBounceSpin));
}

void Slabs::follow(BodyTable& bodies, std::vector<int>& loosened) {
    const float now = bodies.time();
    std::erase_if(members_, [&](Member& member) {
        const vec3 motion = bodies.velocity(member.cuboid);
        member.speed = std::max(member.speed, length(motion));
        if (member.broke < 0) {
            if (now > member.expiry) bodies.unbond(member.cuboid);
            if (bodies.bonded(member.cuboid)) return false;
            member.broke = now;
            loosened.push_back(member.cuboid);
            // One that only falls apart where it lies has taken no blow.
            if (now > member.expiry && length(motion) < tuning::kSlabBreakSpeed) return true;
        }
        const bool falling = -motion.y > member.speed / 3;
        if (falling) return now > member.broke + tuning::kBounceWindow;
        spring(bodies, member);
        return true;
    });
}

}  // namespace dc
