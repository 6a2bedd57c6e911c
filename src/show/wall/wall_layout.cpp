#include "show/wall/wall_layout.h"

#include <limits>
#include <map>

namespace dc {

WallRect bounds(const WallLayout& layout, std::span<const int> cuboids) {
    vec2 low(std::numeric_limits<float>::max());
    vec2 high = -low;
    for (const int i : cuboids) {
        low = min(low, layout.cuboids[i].centre - layout.cuboids[i].half);
        high = max(high, layout.cuboids[i].centre + layout.cuboids[i].half);
    }
    return {(low + high) / 2.0F, (high - low) / 2.0F};
}

std::vector<Joint> find_joints(const WallLayout& layout) {
    const float slack = layout.edge / 8;
    const auto low = [&](int i) { return layout.cuboids[i].centre - layout.cuboids[i].half; };
    const auto high = [&](int i) { return layout.cuboids[i].centre + layout.cuboids[i].half; };

    // The wall is laid again in its order. The skyline has the topmost cuboid from each x on.
    std::map<float, int> skyline;
    std::vector<Joint> joints;
    for (int i = 0; i < layout.count(); ++i) {
        const auto after = skyline.lower_bound(high(i).x - slack);
        auto under = skyline.lower_bound(low(i).x - slack);
        const int left = under == skyline.begin() ? -1 : std::prev(under)->second;
        const int right = after != skyline.end() && after->first < high(i).x + slack ? after->second : -1;
        // Those beside it that were laid first reach higher than its foot.
        if (left >= 0 && high(left).y > low(i).y + slack) joints.push_back({left, i, false});
        if (right >= 0 && high(right).y > low(i).y + slack) joints.push_back({i, right, false});

        int below = -1;
        const bool starts_within = under == skyline.end() || under->first > low(i).x + slack;
        if (starts_within && left >= 0 && high(left).x > low(i).x + slack) joints.push_back({below = left, i, true});
        for (; under != after; under = skyline.erase(under)) joints.push_back({below = under->second, i, true});
        skyline[low(i).x] = i;
        if (right < 0 && below >= 0 && high(below).x > high(i).x + slack) skyline[high(i).x] = below;
    }
    return joints;
}

std::vector<std::vector<int>> find_neighbours(const WallLayout& layout) {
    std::vector<std::vector<int>> neighbours(layout.count());
    for (const Joint& joint : find_joints(layout)) {
        neighbours[joint.first].push_back(joint.second);
        neighbours[joint.second].push_back(joint.first);
    }
    return neighbours;
}

}  // namespace dc
