#include "physics/collision/aabb_tree.h"

#include <span>

#include "base/random.h"
#include "support/catch.h"

namespace dc {

TEST_CASE("the tree finds each overlapping pair once, as trying them all does") {
    const int count = GENERATE(0, 1, 8, 9, 65, 600);
    Random random(count);
    std::vector<physics::TreeEntry> entries;
    for (int body = 0; body < count; ++body) {
        const vec3 centre = random.in_ball() * (random.chance(0.02F) ? 5000.0F : 8.0F);
        const float size = random.chance(0.02F) ? 6 : 0.7F;
        entries.push_back({{centre - size, centre + size}, body, random.below(20), centre.x, random.chance(0.7F)});
    }
    std::vector<std::pair<int, int>> expected, found;
    for (const physics::TreeEntry& a : entries) {
        for (const physics::TreeEntry& b : std::span(entries).subspan(a.body + 1)) {
            if (a.group == b.group || !(a.moving || b.moving)) continue;
            if (all(lessThanEqual(max(a.bounds.low, b.bounds.low), min(a.bounds.high, b.bounds.high))))
                expected.emplace_back(a.body, b.body);
        }
    }

    physics::AabbTree tree;
    if (GENERATE(true, false)) tree.sort(entries);
    tree.build(entries);
    for (int leaf = 0; leaf < tree.leaf_count(); ++leaf) {
        tree.pair_up(leaf, tree,
                     [&](int a, int b) { found.emplace_back(std::minmax(entries[a].body, entries[b].body)); });
    }
    std::ranges::sort(found);
    CHECK((found == expected));
}

}  // namespace dc
