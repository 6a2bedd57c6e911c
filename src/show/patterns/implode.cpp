// Charges cut the base, and the wall sinks into its own dust, the middle first.
#include "show/patterns/cue_helpers.h"

namespace dc {

Cues plan_implode(const WallLayout& wall, Random& random) {
    constexpr float kCharges = 0.4F;  // when the first goes off
    constexpr float kSinkStart = 1.1F;
    constexpr float kLag = 1.1F;         // seconds by which the far ends trail
    constexpr float kSinking = 0.1F;     // wall heights a second squared
    constexpr float kCutHeight = 0.05F;  // where cuboids are crushed out; it rises with the heap
    constexpr float kHeapGrowth = 0.1F;
    constexpr std::size_t kStripsACharge = 3;
    constexpr float kChargeRadius = 0.08F;

    Cues cues;
    const float origin = wall.width * random.between(-0.2F, 0.2F);
    const float cut = std::min(kCutHeight + 2.4F * wall.edge, 0.7F);
    for (const std::vector<int>& strip : strips(wall, wall.width / 32)) {
        const float x = bounds(wall, strip).centre.x;
        const float away = std::abs(x - origin) / (wall.width / 2);
        const float start = kSinkStart + kLag * square(away);
        float end = start + 0.1F;
        for (const int i : strip) {
            const float drop = (wall.cuboids[i].centre.y - cut) * (1 - kHeapGrowth);
            const float time = drop > 0 ? start + std::sqrt(2 * drop / kSinking) : kCharges + 0.6F * away;
            const float out = random.chance(0.3F) ? -wall.fall_side : wall.fall_side;
            const float speed = random.between(0.22F, 0.5F) + 0.5F * wall.edge;
            cues.releases.push_back(
                {time, i, {random.between(-0.06F, 0.06F), 0, out * speed}, random.in_ball() * 4.0F});
            end = std::max(end, time);
        }
        const auto sunk = [](float since) { return Pose{kUp * (-kSinking * square(since) / 2)}; };
        cues.moves.push_back({strip, vec3(0), sample_path(start, end + 0.1F, sunk)});

        if (cues.moves.size() % kStripsACharge == 0)
            cues.explosions.push_back({kCharges + 0.6F * away, {x, cut / 2, 0.01F}, kChargeRadius});
        for (float time = kCharges + 0.6F * away; time < end; time += random.between(1.5F, 3)) {
            const float swell = ramp(0, 4, time);
            const float size = square(random.unit());
            cues.clouds.push_back({.time = time,
                                   .centre = {x, 0.03F + 0.14F * swell * size, random.between(0.02F, 0.12F)},
                                   .velocity = {0, random.between(0.02F, 0.25F) * swell, random.between(0.2F, 0.7F)},
                                   .radius = (0.16F + 0.14F * swell) * (0.7F + 0.6F * size),
                                   .opacity = 0.8F - 0.2F * size});
        }
    }
    cues.floats_until = cues.end();
    cues.reach = 0.55F;
    return cues;
}

}  // namespace dc
