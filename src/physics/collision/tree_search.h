// Takes pairs of overlapping nodes one level down two trees. Which children overlap cannot be predicted, so they are
// written to lists without a branch.
#pragma once

#include "physics/wide_math.h"

namespace dc::physics {
inline namespace DC_ISA {

// For each mask of a node's lanes, the numbers of those that are set, and their count.
struct SetLanes {
    alignas(32) int numbers[1 << kTreeWidth][kTreeWidth]{};
    int counts[1 << kTreeWidth]{};

    consteval SetLanes() {
        for (int mask = 0; mask < 1 << kTreeWidth; ++mask) {
            for (int lane = 0; lane < kTreeWidth; ++lane) {
                if ((mask >> lane & 1) != 0) numbers[mask][counts[mask]++] = lane;
            }
        }
    }
};

inline constexpr SetLanes kSetLanes;

// Appends first + (lane << Shift) for each lane of `mask`.
template <int Shift>
DC_INLINE NodePair* append_lanes(NodePair* list, int first, unsigned mask) {
    DC_UNROLL
    for (int at = 0; at < kTreeWidth; at += kLanes)
        simd::store(list + at, (simd::load<Ints>(&kSetLanes.numbers[mask][at]) << Shift) + first);
    return list + kSetLanes.counts[mask];
}

// The children of `node` that overlap child `lane` of `probe`, and for whose first lane `wanted` gives a mask.
template <typename Wanted>
DC_INLINE unsigned overlapping(const TreeNode& node, const TreeNode& probe, std::size_t lane, const Wanted& wanted) {
    unsigned mask = 0;
    DC_UNROLL
    for (int first = 0; first < kTreeWidth; first += kLanes) {
        Ints hits = wanted(first);
        DC_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            hits &= (splat(probe.low[axis][lane]) <= simd::load<Floats>(&node.high[axis][first])) &
                    (simd::load<Floats>(&node.low[axis][first]) <= splat(probe.high[axis][lane]));
        }
        mask |= bits(hits) << first;
    }
    return mask;
}

inline int descend_own(const TreeLevel& given, const NodePair* pairs, int count, NodePair* found) {
    const TreeLevel level = given;
    NodePair* end = found;
    for (int i = 0; i < count; ++i) {
        const std::size_t own = own_of(pairs[i]), other = other_of(pairs[i]), lane = other % kTreeWidth;
        const TreeNode& parent = level.parents[other / kTreeWidth];
        const unsigned mask = overlapping(level.own[own], parent, lane, [&](int first) {
            return simd::load<Ints>(&level.own[own].moving[first]) | parent.moving[lane];
        });
        end = append_lanes<0>(end, node_pair(own_of(pairs[i]) * kTreeWidth, other_of(pairs[i])), mask);
    }
    return static_cast<int>(end - found);
}

inline int descend_other(const TreeLevel& given, const NodePair* pairs, int count, NodePair* found) {
    const TreeLevel level = given;
    const Ints any_group = Ints{} - static_cast<int>(!level.entries);
    NodePair* end = found;
    for (const NodePair* pair = pairs; pair != pairs + count; ++pair) {
        const std::size_t own = own_of(*pair), other = other_of(*pair), lane = own % kTreeWidth;
        const TreeNode& probe = level.own[own / kTreeWidth];
        const TreeNode& node = level.others[other];
        const unsigned mask = overlapping(node, probe, lane, [&](int first) {
            return (simd::load<Ints>(&node.moving[first]) | probe.moving[lane]) &
                   ((simd::load<Ints>(&node.groups[first]) != probe.groups[lane]) | any_group);
        });
        // A leaf pairs with itself, and an entry does not.
        const unsigned later = &node == &probe ? ~0U << static_cast<int>(level.entries) << lane : ~0U;
        end = append_lanes<kOwnBits>(end, node_pair(own_of(*pair), other_of(*pair) * kTreeWidth), mask & later);
    }
    return static_cast<int>(end - found);
}

}  // namespace DC_ISA
}  // namespace dc::physics
