// Shots punch holes in the wall until it fails.
#include "show/patterns/cue_helpers.h"

namespace dc {

Cues plan_cannonade(const WallLayout& wall, Random& random) {
    constexpr float kFlight = 1.05F;  // seconds
    constexpr float kBarrage = 5.6F;  // seconds from the first shot to the last
    constexpr float kRuinHeight = 0.35F;

    // Targets are spread by the golden ratio, so that holes stay apart.
    const int count = std::clamp(static_cast<int>(wall.width * 6), 7, 20);
    const float radius = std::max(0.042F, 0.45F * wall.edge);
    const float hole = 0.125F * std::min(std::sqrt(wall.width), 1.0F);
    const float side = random.sign();
    vec2 spot{random.between(0.35F, 0.65F), random.between(0.3F, 0.7F)};
    Cues cues;
    std::vector<vec2> holes;
    for (int i = 0; i < count; ++i) {
        const vec2 target((spot.x - 0.5F) * wall.width * 0.86F, 0.24F + 0.62F * spot.y);
        spot = fract(spot + vec2(0.618F, 0.382F * 0.72F));
        const float time = 0.1F + kBarrage * portable::pow(static_cast<float>(i) / static_cast<float>(count), 0.85F);
        const vec3 muzzle{target.x + side * random.between(0.9F, 1.2F), random.between(0.1F, 0.3F), 1.55F};
        const vec3 velocity = (vec3(target, 0) - muzzle) / kFlight + kUp * (kGravity * kFlight / 2);
        cues.cannonballs.push_back({time, radius, muzzle, velocity});
        burst(cues, wall, target, hole * random.between(0.8F, 1.2F), time + kFlight - 0.03F, -0.4F, random);
        cues.explosions.push_back({time + kFlight - 0.03F, vec3(target, 0), hole});
        holes.push_back(target);
    }
    const float fails = kBarrage + kFlight + 0.3F;
    crumble_from(cues, wall, above_ruin(wall, kRuinHeight, random), holes, fails - 0.4F, fails + 2, random);
    cues.reach = 0.5F;
    return cues;
}

}  // namespace dc
