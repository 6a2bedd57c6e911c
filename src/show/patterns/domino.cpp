// Columns, or the dominoes of a field, go over one after another.
#include "show/patterns/cue_helpers.h"
#include "show/patterns/demolition.h"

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

// One push on the first domino of a field. One that the wave misses goes soon after the nearest in the row before it.
Cues plan_dominoes_domino(const Structure& field, Random& /*random*/) {
    constexpr float kPush = 0.9F;    // of the speed of a fall from its height
    constexpr float kLag = 1.5F;     // of the time of that fall; the wave takes about a third of it for a row
    constexpr float kWeight = 0.4F;  // of gravity; with all of it the wave is past before the eye has found it
    const float height = 2 * field.piece(0).half.y;
    const float speed = kPush * std::sqrt(kWeight * kGravity * height);
    const float lag = kLag * std::sqrt(2 * height / (kWeight * kGravity));
    const auto push = [&](float time, int id) {
        const quat turn = field.piece(id).home.rotation;
        return Release{time, id, turn * vec3(0, 0, speed / 2), turn * kRight * (speed / height)};
    };

    Cues cues{.releases = {push(0, 0)}, .gravity = {{0, kWeight}}};
    const std::vector<Group> rows = groups_of(field);
    for (std::size_t row = 1; row < rows.size(); ++row) {
        for (const int id : rows[row].pieces) {
            const auto apart = [&](int other) {
                return distance(field.piece(id).home.position, field.piece(other).home.position);
            };
            cues.followers.push_back({std::ranges::min(rows[row - 1].pieces, {}, apart), push(lag, id)});
        }
    }
    return cues;
}

}  // namespace dc
