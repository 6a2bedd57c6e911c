// The ways in which a round keep comes down.
#include "show/patterns/demolition.h"

namespace dc {
namespace {

vec3 outward_of(const Piece& brick) {
    return brick.home.rotation * vec3(0, 0, 1);
}

// How far round the keep a brick is from `start`, in the direction `way`: from 0 to 1.
float turn_from(const Piece& brick, float start, float way) {
    return glm::fract(way * (portable::atan2(brick.home.position.x, brick.home.position.z) - start) / (2 * kPi));
}

// Pushes out the foot of the outer ring from the front round to the back, and then fells the inner one. What stands
// over that foot is tipped outwards, or it might only drop and stand again.
void bring_down(Cues& cues, const Structure& tower, float time, float duration, Random& random) {
    constexpr float kFoot = 0.22F;  // of the height
    constexpr float kLean = 0.25F;  // radians a second
    constexpr float kLag = 0.35F;   // seconds after the foot
    const std::vector<Group> rings = groups_of(tower);
    for (const int id : rings[0].pieces) {
        const Piece& brick = tower.piece(id);
        const float start = time + duration * (1 - std::abs(2 * turn_from(brick, 0, 1) - 1));
        const float height = brick.home.position.y;
        const vec3 outward = outward_of(brick);
        if (height > kFoot * rings[0].high.y) {
            cues.releases.push_back({start + kLag, id, outward * (kLean * height), cross(kUp, outward) * kLean, true});
        } else {
            cues.releases.push_back({start + random.between(0, 0.2F), id, outward * random.between(0.15F, 0.35F),
                                     random.in_ball() * 3.0F, true});
        }
    }
    if (rings.size() > 1) fell(cues, tower, rings[1], normalize(vec3(random.sign(), 0, 1)), time + duration, random);
}

}  // namespace

// From one breach the wall peels away round and round, as an apple's skin does.
Cues plan_tower_unzip(const Structure& tower, Random& random) {
    constexpr float kLaps = 1.6F;
    constexpr float kLapTime = 3.6F;
    constexpr float kStump = 0.1F;  // of the height, which stays
    const float way = random.sign();
    const float start = -way * random.between(0.3F, 0.7F);
    Cues cues;
    const std::vector<Group> rings = groups_of(tower);
    for (const int id : rings[0].pieces) {
        const Piece& brick = tower.piece(id);
        const float down = 1 - brick.home.position.y / rings[0].high.y;
        const float turn = turn_from(brick, start, way);
        if (down > 1 - kStump) continue;
        // The lower edge of the peel goes first, so that what is above it folds outwards.
        const float lap = std::max(std::ceil(down * kLaps - turn - 0.45F), 0.0F);
        const float above = turn + lap + 0.45F - down * kLaps;
        cues.releases.push_back({kLapTime * (turn + lap) + 0.3F * above, id,
                                 outward_of(brick) * (0.14F + 0.16F * above) + random.in_ball() * 0.03F,
                                 random.in_ball() * 2.0F});
    }
    const vec3 breach = rings[0].high * vec3(portable::sin(start), 0.8F, portable::cos(start));
    cues.explosions.push_back({0, breach, 0.12F});
    if (rings.size() > 1) fell(cues, tower, rings[1], normalize(vec3(way, 0, 1)), kLapTime * kLaps + 0.5F, random);
    return cues;
}

Cues plan_tower_cannonade(const Structure& tower, Random& random) {
    constexpr int kShots = 8;
    constexpr float kBarrage = 4.6F;  // seconds from the first shot to the last
    constexpr float kFlight = 0.9F;
    constexpr float kHole = 0.15F;
    const float side = random.sign();
    const Group ring = groups_of(tower)[0];
    Cues cues;
    for (int shot = 0; shot < kShots; ++shot) {
        const float share = static_cast<float>(shot) / kShots;
        const float angle = 1.9F * (glm::fract(0.618F * static_cast<float>(shot) + 0.4F) - 0.5F) + 0.2F * side;
        const vec3 target = ring.high * vec3(portable::sin(angle), glm::mix(0.7F, 0.2F, share), portable::cos(angle));
        const vec3 muzzle = target + vec3(side * random.between(0.9F, 1.2F), 0.1F, 1);
        const vec3 flight = (target - muzzle) / kFlight;
        cues.cannonballs.push_back(
            {kBarrage * share, std::max(0.05F, tower.cut->edge), muzzle, flight + kUp * (kGravity * kFlight / 2)});
        blow_out(cues, tower, target, kHole, flight * 0.3F, kBarrage * share + kFlight - 0.04F, random);
        cues.explosions.push_back({kBarrage * share + kFlight - 0.04F, target, kHole});
    }
    bring_down(cues, tower, kBarrage + kFlight, 2.4F, random);
    return cues;
}

// A blast within throws the inner keep up, and swells the outer one until it bursts.
Cues plan_tower_blast(const Structure& tower, Random& random) {
    constexpr float kShockSpeed = 1.3F;
    constexpr float kFuse = 1.2F;  // seconds more in which to admire it, since this is over so soon
    const Group ring = groups_of(tower)[0];
    const vec3 centre = ring.high * vec3(random.between(-0.2F, 0.2F), 0.4F, 0.25F);
    const WallNoise ragged(random, 0.35F);
    Cues cues{.explosions = {{0, centre + kUp * (ring.high.y / 2), 0.6F}}};
    for (int id = 0; id < tower.count(); ++id) {
        const Piece& brick = tower.piece(id);
        const vec3 offset = brick.home.position - centre;
        const float force = (0.75F + 0.55F * ragged({offset.x + offset.z, offset.y})) *
                            ease(0.05F, 0.45F, brick.home.position.y / ring.high.y);
        if (force < 0.15F) continue;
        const vec3 velocity = (outward_of(brick) * 0.42F + kUp * (0.45F - 0.2F * length(offset / ring.high))) * force;
        // The shock reaches many after their neighbours have set them moving.
        cues.releases.push_back({length(offset / ring.high) / kShockSpeed / 2, id, velocity + random.in_ball() * 0.05F,
                                 random.in_ball() * (4 * force), true});
    }
    for (int i = 0; i < 24; ++i) {
        const vec3 way = random.in_ball();
        cues.clouds.push_back(
            {random.between(0, 0.5F), centre + way * ring.high * 0.5F, way * 0.5F + kUp * 0.5F, 0.3F, 0.3F});
    }
    cues.shift(kFuse, 0);
    cues.height = tower.height() + 0.15F;
    return cues;
}

}  // namespace dc
