#include "physics/collision/aabb_tree.h"

#include <array>
#include <limits>
#include <numeric>
#include <utility>

#include "physics/collision/hilbert_curve.h"

namespace dc::physics {
namespace {

constexpr float kFar = std::numeric_limits<float>::infinity();
const Aabb kNowhere{vec3(kFar), vec3(-kFar)};

// The cells are an edge wide. The origin lies a third of the way along, where no coarse cell ends and cuts a wall in
// two.
std::uint64_t curve_place(vec3 point) {
    constexpr float kSide = 1 << kHilbertLevels;
    const glm::ivec3 cell(glm::clamp(point + vec3(kSide / 3, 0, kSide / 3), 0.0F, kSide - 1));
    return hilbert_index(cell.x, cell.y, cell.z);
}

void set_bounds(TreeNode& node, int lane, const Aabb& bounds) {
    DC_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        node.low[axis][lane] = bounds.low[axis];
        node.high[axis][lane] = bounds.high[axis];
    }
}

Aabb bounds_of(const TreeNode& node) {
    Aabb bounds;
    DC_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        const auto half = [](const float* row) { return simd::load<simd::Floats4>(row); };
        const simd::Floats4 low = min(half(node.low[axis]), half(node.low[axis] + 4));
        const simd::Floats4 high = max(half(node.high[axis]), half(node.high[axis] + 4));
        bounds.low[axis] = std::min(std::min(low[0], low[1]), std::min(low[2], low[3]));
        bounds.high[axis] = std::max(std::max(high[0], high[1]), std::max(high[2], high[3]));
    }
    return bounds;
}

}  // namespace

// By radix, which is several times quicker here than comparing.
void AabbTree::sort(std::vector<TreeEntry>& entries) {
    constexpr int kDigitBits = 9;
    constexpr int kSlotBits = 64 - 3 * kHilbertLevels;
    constexpr unsigned kDigitMask = (1U << kDigitBits) - 1;
    keys_.resize(entries.size());
    spare_keys_.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        keys_[i] = curve_place((entries[i].bounds.low + entries[i].bounds.high) * 0.5F) << kSlotBits | i;
    }
    for (int shift = kSlotBits; shift < 64; shift += kDigitBits) {
        std::array<unsigned, kDigitMask + 1> starts{};
        for (const std::uint64_t key : keys_) ++starts[key >> shift & kDigitMask];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t key : keys_) spare_keys_[starts[key >> shift & kDigitMask]++] = key;
        keys_.swap(spare_keys_);
    }
    spare_entries_.resize(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) spare_entries_[i] = entries[keys_[i] % (1U << kSlotBits)];
    entries.swap(spare_entries_);
}

void AabbTree::build(const std::vector<TreeEntry>& entries) {
    std::size_t level = 0;
    // Lays out `count` children as the next level, and returns its number of nodes.
    const auto add_level = [&](int count, const auto& child) {
        if (levels_.size() == level) levels_.emplace_back();
        std::vector<TreeNode>& nodes = levels_[level];
        nodes.resize((count + kTreeWidth - 1) / kTreeWidth);
        for (unsigned i = 0; i < nodes.size() * kTreeWidth; ++i) {
            const TreeEntry entry = std::cmp_less(i, count) ? child(i) : TreeEntry{kNowhere};
            TreeNode& node = nodes[i / kTreeWidth];
            set_bounds(node, static_cast<int>(i % kTreeWidth), entry.bounds);
            node.groups[i % kTreeWidth] = entry.group;
            node.moving[i % kTreeWidth] = -static_cast<int>(entry.moving);
        }
        ++level;
        return static_cast<int>(nodes.size());
    };
    int count = add_level(static_cast<int>(entries.size()), [&](unsigned i) { return entries[i]; });
    while (count > 1 || level < kLeastLevels) {
        count = add_level(count, [&](unsigned i) {
            const TreeNode& node = levels_[level - 1][i];
            return TreeEntry{.bounds = bounds_of(node), .moving = matches(node.moving, -1) != 0};
        });
    }
    levels_.resize(level);
}

void AabbTree::erase(int slot) {
    set_bounds(levels_[0][slot / kTreeWidth], slot % kTreeWidth, kNowhere);
}

std::span<const NodePair> AabbTree::pair_up(int branch, const AabbTree& other, const Kernels& kernels,
                                            Search& search) const {
    const auto with_room = [](std::vector<NodePair>& list, int size) {
        if (std::ssize(list) < size) list.resize(size);
        return list.data();
    };
    const bool self = &other == this;
    int count = 0;
    with_room(search.pairs, other.branch_count());
    other.descend(Probe(bounds_of(levels_[1][branch])), 1, [&](int near) {
        search.pairs[count] = node_pair(0, near);
        count += static_cast<int>(!self || near >= branch);
    });
    for (const int height : {1, 0}) {
        const int first = height == 1 ? branch : branch * kTreeWidth;
        const TreeLevel level{&levels_[height][first], other.levels_[height].data(), other.levels_[height + 1].data(),
                              height == 0};
        count = kernels.descend_own(level, search.pairs.data(), count, with_room(search.halfway, count * kTreeWidth));
        count = kernels.descend_other(level, search.halfway.data(), count, with_room(search.pairs, count * kTreeWidth));
        search.leaves_compared += height * count;
    }
    return std::span(search.pairs).first(count);
}

}  // namespace dc::physics
