// A tree of axis-aligned bounds, eight to a node, over entries sorted along a Z-order curve. It is cheap enough to
// build in every step, and unlike a grid it does not mind a ball fifty edges wide or a cuboid that crosses several
// cells.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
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
    static constexpr int kWidth = 8;

    void sort(std::vector<TreeEntry>& entries);
    // An entry's slot is its place among them. Any order gives the right pairs, and a sorted one gives them quickly.
    void build(const std::vector<TreeEntry>& entries);
    void erase(int slot);
    int leaf_count() const { return static_cast<int>(leaves_.size()); }

    // Calls found(slot) for each entry that overlaps `bounds` and is not of `group`.
    template <typename Found>
    void query(const Aabb& bounds, int group, const Found& found) const {
        const Probe probe(bounds);
        descend(probe, 0, [&](int leaf) {
            const unsigned hits = overlaps(levels_[0][leaf], probe) & other_groups(leaves_[leaf], group);
            for_each_bit(hits, [&](int lane) { found(leaf * kWidth + lane); });
        });
    }

    // Calls found(slot, other slot) for each entry of `leaf` and each of `other` that overlap, if either is moving.
    // Within one tree each pair is found from one of its leaves only. Returns the number of leaves that it compared.
    template <typename Found>
    int pair_up(int leaf, const AabbTree& other, const Found& found) const {
        const Node& node = levels_[0][leaf];
        const Leaf& own = leaves_[leaf];
        const bool self = &other == this;
        int compared = 0;
        other.descend(Probe(levels_[1][leaf / kWidth], leaf % kWidth), self ? leaf : 0, [&](int other_leaf) {
            ++compared;
            const Leaf& theirs = other.leaves_[other_leaf];
            const unsigned near = overlaps(node, Probe(other.levels_[1][other_leaf / kWidth], other_leaf % kWidth));
            std::uint64_t hits = 0;
            for_each_bit(theirs.moving != 0 ? near : near & own.moving, [&](int lane) {
                const unsigned wanted = (own.moving >> lane & 1) != 0 ? ~0U : theirs.moving;
                const unsigned row =
                    overlaps(other.levels_[0][other_leaf], Probe(node, lane)) & other_groups(theirs, own.groups[lane]);
                hits |= std::uint64_t{row & wanted} << lane * kWidth;
            });
            if (self && other_leaf == leaf) hits &= kAboveDiagonal;
            for (; hits != 0; hits &= hits - 1) {
                const int bit = std::countr_zero(hits);
                found(leaf * kWidth + bit / kWidth, other_leaf * kWidth + bit % kWidth);
            }
        });
        return compared;
    }

private:
    static constexpr std::uint64_t kAboveDiagonal = 0x0080C0E0F0F8FCFE;
    using Row = std::array<float, kWidth>;

    struct alignas(64) Node {
        std::array<Row, 3> low;
        std::array<Row, 3> high;

        void set(int lane, const Aabb& bounds);
        Aabb all() const;
    };

    struct Leaf {
        std::array<int, kWidth> groups{};
        unsigned moving = 0;  // a bit a lane
    };

    // One set of bounds, in every lane.
    struct Probe {
        simd::Floats4 low[3];
        simd::Floats4 high[3];

        explicit Probe(const Aabb& b)
            : low{simd::splat4(b.low.x), simd::splat4(b.low.y), simd::splat4(b.low.z)},
              high{simd::splat4(b.high.x), simd::splat4(b.high.y), simd::splat4(b.high.z)} {}
        Probe(const Node& node, int lane)
            : Probe(Aabb{{node.low[0][lane], node.low[1][lane], node.low[2][lane]},
                         {node.high[0][lane], node.high[1][lane], node.high[2][lane]}}) {}
    };

    DC_INLINE static unsigned overlaps(const Node& node, const Probe& probe) {
        const auto four = [&](int first) __attribute__((always_inline)) {
            const auto on = [&](int axis) __attribute__((always_inline)) {
                return (probe.low[axis] <= simd::load<simd::Floats4>(&node.high[axis][first])) &
                       (simd::load<simd::Floats4>(&node.low[axis][first]) <= probe.high[axis]);
            };
            return bits(on(0) & on(1) & on(2));
        };
        return four(0) | four(4) << 4;
    }

    static unsigned other_groups(const Leaf& leaf, int group) { return ~matches(leaf.groups, group); }

    // Calls visit(leaf) for each leaf from `first_leaf` on that overlaps the probe.
    template <typename Visit>
    void descend(const Probe& probe, int first_leaf, const Visit& visit) const {
        if (!leaves_.empty()) descend_from(static_cast<int>(levels_.size()) - 1, 0, probe, first_leaf, visit);
    }

    template <typename Visit>
    void descend_from(int level, int node, const Probe& probe, int first_leaf, const Visit& visit) const {
        const int skipped = std::max((first_leaf >> 3 * (level - 1)) - node * kWidth, 0);
        for_each_bit(overlaps(levels_[level][node], probe) >> skipped << skipped, [&](int lane) {
            if (level == 1) {
                visit(node * kWidth + lane);
            } else {
                descend_from(level - 1, node * kWidth + lane, probe, first_leaf, visit);
            }
        });
    }

    std::vector<std::vector<Node>> levels_;  // [0] has the entries' bounds, [1] the leaves', and so on to one node
    std::vector<Leaf> leaves_;
    std::vector<std::uint64_t> keys_, spare_keys_;
    std::vector<TreeEntry> spare_entries_;
};

}  // namespace dc::physics
