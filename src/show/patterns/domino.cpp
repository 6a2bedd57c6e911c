// Columns, or the dominoes of a field, go over one after another.
#include "show/patterns/cue_helpers.h"
#include "show/structures/structure.h"

namespace dc {

Cues plan_domino(const WallLayout& wall, Random& random) {
    constexpr float kRunTime = 6.5F;  // from the first column to the last

    std::vector<std::vector<int>> columns = strips(wall, std::max(wall.width / 24, 0.05F));
    if (random.chance(0.5F)) std::ranges::reverse(columns);
    const float side = random.chance(0.35F) ? -1 : wall.fall_side;
    const float gap = std::min(kRunTime * random.between(0.85F, 1) / static_cast<float>(columns.size()), 0.6F);

    Cues cues;
    float time = 0;
    for (const std::vector<int>& column : columns) {
        lean_over(cues, wall, column, time, side);
        time += gap;
    }
    cues.floats_until = time + 3;
    cues.reach = side > 0 ? 1.05F : 0.3F;
    return cues;
}

// One push on the first domino of a field. Should the wave leave any standing, they go when it is well past.
Cues plan_dominoes_domino(const Structure& field, Random& /*random*/) {
    constexpr float kPush = 0.9F;        // of the speed of a fall from its height
    constexpr float kSlowestRow = 0.9F;  // of the time of that fall
    constexpr float kWeight = 0.4F;      // of gravity; with all of it the wave is past before the eye has found it
    const float height = 2 * field.piece(0).half.y;
    const float speed = kPush * std::sqrt(kWeight * kGravity * height);
    const float row_time = kSlowestRow * std::sqrt(2 * height / (kWeight * kGravity));
    Cues cues{.gravity = {{0, kWeight}}};
    for (int id = 0; id < field.count(); ++id) {
        const quat turn = field.piece(id).home.rotation;
        const float time = id == 0 ? 0 : 1 + row_time * static_cast<float>(field.groups[id]);
        cues.releases.push_back({time, id, turn * vec3(0, 0, speed / 2), turn * kRight * (speed / height)});
    }
    return cues;
}

}  // namespace dc
