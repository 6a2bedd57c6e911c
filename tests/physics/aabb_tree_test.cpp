#include "physics/collision/aabb_tree.h"

#include <map>
#include <span>

#include "base/random.h"
#include "base/simd.h"
#include "physics/collision/hilbert_curve.h"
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
    const bool wide = GENERATE(false, true) && best_simd() == Simd::avx2;
    physics::AabbTree::Search search;
    for (int branch = 0; branch < tree.branch_count(); ++branch) {
        for (const int pair :
             tree.pair_up(branch, tree, wide ? physics::kAvx2Kernels : physics::kSse2Kernels, search)) {
            found.emplace_back(
                std::minmax(entries[branch * physics::AabbTree::kBranchEntries + physics::own_of(pair)].body,
                            entries[physics::other_of(pair)].body));
        }
    }
    std::ranges::sort(found);
    CHECK((found == expected));
}

TEST_CASE("the Hilbert curve visits every cell of a cube once, and only steps to a neighbour") {
    std::map<std::uint64_t, vec3> cells;
    for (unsigned i = 0; i < 4096; ++i) {
        const glm::uvec3 cell(i % 16 + 1360, i / 16 % 16, i / 256 + 48);
        cells[physics::hilbert_index(cell.x, cell.y, cell.z)] = cell;
    }
    REQUIRE(cells.size() == 4096);
    const auto jumps = [](const auto& a, const auto& b) { return distance(a.second, b.second) != 1; };
    CHECK((std::ranges::adjacent_find(cells, jumps) == cells.end()));
}

}  // namespace dc
