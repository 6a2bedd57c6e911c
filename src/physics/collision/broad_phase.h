// Finds the pairs of bodies that may touch within a step, and wakes the sleepers that a disturbed body comes near.
//
// Bodies that have been still for a while lie in a tree that is rebuilt only now and then, and cost nothing until
// something comes near. The others lie in the dynamic tree, which is built in every step.
#pragma once

#include "physics/bodies.h"
#include "physics/collision/aabb_tree.h"
#include "physics/jobs.h"

namespace dc::physics {

// Of tree entries. The slabs' groups lie below it; a lone free body's is its own number.
inline constexpr int kPinnedGroup = -1;

// What the narrow phase needs to know of a body.
struct alignas(64) Shape {
    Box box;
    std::uint32_t solved = 0;
    bool moving = false;
    Stuck stuck = Stuck::no;
    bool ball = false;
    bool many_contacts = false;
};

// For the pairs or the contacts of a step.
inline void require_within(std::int64_t count, int max) {
    if (count > max) throw Overload("too many cuboids are pressed into one place");
}

class BroadPhase {
public:
    // It gives up soon after it has found more than `max_pairs`.
    void find_pairs(Bodies& bodies, const Kernels& kernels, float step, int max_pairs, ThreadPool& pool);
    std::int64_t pair_count() const;
    std::int64_t leaves_compared() const;

    // Appends the bodies whose bounds met these in the last step.
    void find_near(const Aabb& bounds, std::vector<int>& found) const;

    // By body.
    std::span<const Shape> shapes() const { return shapes_; }
    // Neighbours in space are mostly neighbours here.
    std::span<const TreeEntry> dynamic_entries() const { return dynamic_; }
    int list_count() const { return list_count_; }
    std::span<const Pair> pairs(int list) const { return lists_[list].pairs; }

private:
    struct WakeUp {
        int sleeper = 0;
        WakeRange range = WakeRange::none;
    };

    struct alignas(64) List {
        std::vector<Pair> pairs;
        std::vector<WakeUp> wake_ups;
        std::int64_t leaves_compared = 0;
    };

    void make_dynamic(int body);
    // False if it was in neither tree.
    bool erase(int body);
    void wake_around(const TreeEntry& entry, List& list) const;
    void update_bounds(Bodies& bodies, float step, ThreadPool& pool);
    void move_to_static_tree();
    void search(int first_branch, int end_branch, const Kernels& kernels, std::atomic<std::size_t>& total,
                List& list) const;
    void wake(Bodies& bodies, WakeUp wake_up, std::vector<WakeUp>& woken);
    void wake_sleepers(Bodies& bodies, float step, List& list);

    std::vector<Shape> shapes_;
    std::vector<int> slots_;  // by body: its place in the static tree
    std::vector<TreeEntry> dynamic_;
    std::vector<TreeEntry> static_;
    AabbTree dynamic_tree_;
    AabbTree static_tree_;
    // The steps that still bodies have spent in the dynamic tree since the static tree was built.
    std::size_t idle_visits_ = 0;
    int steps_unsorted_ = 0;
    std::size_t sorted_size_ = 0;
    std::array<List, kMaxJobs> lists_;
    int list_count_ = 0;
    std::size_t max_pairs_ = 0;
};

}  // namespace dc::physics
