// A tree of axis-aligned bounds, eight to a node, over entries sorted along a Hilbert curve. It is cheap enough to
// build in every step, and unlike a grid it does not mind a ball fifty edges wide or a cuboid that crosses several
// cells.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/math.h"
#include "physics/wide_math.h"

namespace dc::physics {

struct Aabb {
    vec3 low{0};
    vec3 high{0};
};

// Which sleepers a body wakes.
enum class WakeRange : std::uint8_t {
    none,
    neighbours,
    stack,       // and all that lies on those, or a column would fall from the bottom up, a cuboid at a time
    two_layers,  // and their neighbours, so that they give way
    three_layers,
};

struct TreeEntry {
    Aabb bounds;
    int body = 0;
    int group = 0;  // entries of one group never pair
    float x = 0;    // of the body's centre
    bool moving = false;
    bool asleep = false;
    bool ball = false;
    WakeRange wakes = WakeRange::none;
};

class AabbTree {
public:
    // A branch is a node whose children are leaves.
    static constexpr int kBranchEntries = kTreeWidth * kTreeWidth;

    // Room for pair_up() to work in.
    struct Search {
        std::vector<NodePair> pairs;
        std::vector<NodePair> halfway;
        std::int64_t leaves_compared = 0;
    };

    void sort(std::vector<TreeEntry>& entries);
    // An entry's slot is its place among them. Any order gives the right pairs, and a sorted one gives them quickly.
    void build(const std::vector<TreeEntry>& entries);
    void erase(int slot);
    int branch_count() const { return static_cast<int>(levels_[1].size()); }

    // Calls found(slot) for each entry that overlaps `bounds` and is not of `group`.
    template <typename Found>
    void query(const Aabb& bounds, int group, const Found& found) const {
        const Probe probe(bounds);
        descend(probe, 0, [&](int leaf) {
            const TreeNode& node = levels_[0][leaf];
            for_each_bit(overlaps(node, probe) & ~matches(node.groups, group),
                         [&](int lane) { found(leaf * kTreeWidth + lane); });
        });
    }

    // Each entry of `branch` and each of `other` that overlap, if either is moving. Within one tree each pair is found
    // from one of its branches only. The result lies in `search`.
    std::span<const NodePair> pair_up(int branch, const AabbTree& other, const Kernels& kernels, Search& search) const;

private:
    // One set of bounds, in every lane.
    struct Probe {
        simd::Floats4 low[3];
        simd::Floats4 high[3];

        explicit Probe(const Aabb& b)
            : low{simd::splat4(b.low.x), simd::splat4(b.low.y), simd::splat4(b.low.z)},
              high{simd::splat4(b.high.x), simd::splat4(b.high.y), simd::splat4(b.high.z)} {}
    };

    DC_INLINE static unsigned overlaps(const TreeNode& node, const Probe& probe) {
        const auto four = [&](int first) __attribute__((always_inline)) {
            const auto on = [&](int axis) __attribute__((always_inline)) {
                return (probe.low[axis] <= simd::load<simd::Floats4>(&node.high[axis][first])) &
                       (simd::load<simd::Floats4>(&node.low[axis][first]) <= probe.high[axis]);
            };
            return bits(on(0) & on(1) & on(2));
        };
        return four(0) | four(4) << 4;
    }

    // Calls visit(node) for each node of level `last` that overlaps the probe.
    template <typename Visit>
    void descend(const Probe& probe, int last, const Visit& visit) const {
        if (!levels_.back().empty()) descend_from(static_cast<int>(levels_.size()) - 1, 0, probe, last, visit);
    }

    template <typename Visit>
    void descend_from(int level, int node, const Probe& probe, int last, const Visit& visit) const {
        for_each_bit(overlaps(levels_[level][node], probe), [&](int lane) {
            if (level == last + 1) {
                visit(node * kTreeWidth + lane);
            } else {
                descend_from(level - 1, node * kTreeWidth + lane, probe, last, visit);
            }
        });
    }

    static constexpr std::size_t kLeastLevels = 3;
    // The leaves, the branches, and so on to one node.
    std::vector<std::vector<TreeNode>> levels_{kLeastLevels};
    std::vector<std::uint64_t> keys_, spare_keys_;
    std::vector<TreeEntry> spare_entries_;
};

}  // namespace dc::physics
