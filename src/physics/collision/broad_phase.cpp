#include "physics/collision/broad_phase.h"

#include <utility>

#include "physics/tuning.h"

namespace dc::physics {
namespace {

constexpr int kInDynamicTree = -1;
constexpr int kInNoTree = -2;
constexpr int kBodiesPerUpdate = 256;
// Neighbours stay neighbours for a few steps, so the dynamic tree can keep its order, unless many bodies join it.
constexpr int kStepsPerSort = 4;
constexpr int kBranchesPerSearch = 3;
constexpr std::size_t kPairsPerCount = 4096;  // that a search finds before it adds them to the shared total

// `reach` is how far any part of it moves in this step.
WakeRange wake_range(const Body& body, float reach) {
    if (reach > tuning::kFastTravel) return body.many_contacts() ? WakeRange::three_layers : WakeRange::two_layers;
    if (reach > tuning::kGentleTravel || body.driven || body.stuck != Stuck::no || body.released)
        return WakeRange::stack;
    return body.disturbed || reach > tuning::kStillDistance ? WakeRange::neighbours : WakeRange::none;
}

DC_INLINE TreeEntry describe(const Body& body, int id, float step, Shape& shape) {
    const Floats4 centre = wide(body.pose.position), rotation = wide(body.pose.rotation), half = wide(body.half);
    const Floats4 travel = wide(body.motion.velocity) * step, turn = wide(body.motion.spin) * step;
    const float radius = body.radius();
    const float swing = body.ball ? 0 : std::sqrt(sum_of(turn * turn)[0]) * radius;
    simd::store(&shape.box.position, centre);
    simd::store(&shape.box.rotation, rotation);
    simd::store(&shape.box.half, half);
    simd::store(&shape.box.travel, travel);
    shape.box.travel.w = swing;
    simd::store(&shape.box.turn, turn);
    shape.solved = body.solved;
    shape.moving = body.moving();
    shape.stuck = body.stuck;
    shape.ball = body.ball;
    shape.many_contacts = body.many_contacts();

    const Floats4 reach = min(extent_of(half, rotation) + swing, simd::splat4(radius)) + tuning::kMargin / 2;
    const int group = body.state == BodyState::pinned ? kPinnedGroup
                      : body.slab == kNoSlab          ? id
                                                      : kPinnedGroup - 1 - body.slab;
    return {
        .bounds = {to_vec3(centre + min(travel, Floats4{}) - reach), to_vec3(centre + max(travel, Floats4{}) + reach)},
        .body = id,
        .group = group,
        .x = centre[0],
        .moving = body.moving(),
        .asleep = body.state == BodyState::asleep,
        .ball = body.ball,
        .wakes = wake_range(body, std::sqrt(sum_of(travel * travel)[0]) + swing)};
}

DC_INLINE Pair ordered(const TreeEntry& one, const TreeEntry& other) {
    if (one.ball != other.ball) return one.ball ? Pair{one.body, other.body} : Pair{other.body, one.body};
    const int lower = std::min(one.body, other.body);
    return {lower, one.body + other.body - lower};
}

bool near_floor(const TreeEntry& entry) {
    return entry.bounds.low.y < tuning::kMargin / 2 && entry.group != kPinnedGroup;
}

// Whether `upper`, which is near `lower`, may be resting on it.
bool lies_above(const Box& upper, const Box& lower) {
    return upper.position.y > lower.position.y + std::min({lower.half.x, lower.half.y, lower.half.z});
}

}  // namespace

void BroadPhase::find_pairs(Bodies& bodies, const Kernels& kernels, float step, int max_pairs, ThreadPool& pool) {
    max_pairs_ = max_pairs;
    shapes_.resize(bodies.count());
    slots_.resize(bodies.count(), kInNoTree);
    std::vector<int> removed;
    for (const int body : bodies.activated()) {
        if (bodies[body].state != BodyState::removed) {
            make_dynamic(body);
        } else if (erase(body)) {
            removed.push_back(body);
        }
    }
    bodies.activated().clear();
    update_bounds(bodies, step, pool);
    move_to_static_tree();
    if (++steps_unsorted_ >= kStepsPerSort || dynamic_.size() > sorted_size_ + sorted_size_ / 32) {
        dynamic_tree_.sort(dynamic_);
        steps_unsorted_ = 0;
        sorted_size_ = dynamic_.size();
    }
    dynamic_tree_.build(dynamic_);

    const JobRanges split(dynamic_tree_.branch_count(), kBranchesPerSearch);
    list_count_ = split.jobs;
    std::atomic<std::size_t> total = 0;
    run_jobs(pool, split.jobs, [&](int job) { search(split.begin(job), split.end(job), kernels, total, lists_[job]); });
    for (const int body : removed) wake_around(describe(bodies[body], body, step, shapes_[body]), lists_[0]);
    wake_sleepers(bodies, step, lists_[0]);
}

bool BroadPhase::erase(int body) {
    const int slot = std::exchange(slots_[body], kInNoTree);
    if (slot == kInDynamicTree) std::erase_if(dynamic_, [&](const TreeEntry& entry) { return entry.body == body; });
    if (slot >= 0) static_tree_.erase(slot);
    return slot != kInNoTree;
}

void BroadPhase::wake_around(const TreeEntry& entry, List& list) const {
    const auto found = [&](const TreeEntry& other) { list.wake_ups.push_back({other.body, WakeRange::stack}); };
    dynamic_tree_.query(entry.bounds, entry.group, [&](int slot) { found(dynamic_[slot]); });
    static_tree_.query(entry.bounds, entry.group, [&](int slot) { found(static_[slot]); });
}

void BroadPhase::find_near(const Aabb& bounds, std::vector<int>& found) const {
    constexpr int kNoGroup = std::numeric_limits<int>::max();
    dynamic_tree_.query(bounds, kNoGroup, [&](int slot) { found.push_back(dynamic_[slot].body); });
    static_tree_.query(bounds, kNoGroup, [&](int slot) { found.push_back(static_[slot].body); });
}

std::int64_t BroadPhase::pair_count() const {
    std::int64_t count = 0;
    for (const List& list : std::span(lists_).first(list_count_)) count += std::ssize(list.pairs);
    return count;
}

std::int64_t BroadPhase::leaves_compared() const {
    std::int64_t count = 0;
    for (const List& list : std::span(lists_).first(list_count_)) count += list.leaves_compared;
    return count;
}

void BroadPhase::make_dynamic(int body) {
    if (slots_[body] == kInDynamicTree) return;
    if (slots_[body] != kInNoTree) static_tree_.erase(slots_[body]);
    slots_[body] = kInDynamicTree;
    dynamic_.push_back({.body = body});  // update_bounds() fills in the rest
}

void BroadPhase::update_bounds(Bodies& bodies, float step, ThreadPool& pool) {
    for (Slab& slab : bodies.slabs()) limit(slab.motion, step);
    const JobRanges split(dynamic_.size(), kBodiesPerUpdate);
    run_jobs(pool, split.jobs, [&](int job) {
        for (int i = split.begin(job); i < split.end(job); ++i) {
            const int ahead = dynamic_[std::min(i + kLookAhead, split.end(job) - 1)].body;
            prefetch(bodies[ahead]);
            prefetch(shapes_[ahead]);
            const int id = dynamic_[i].body;
            Body& body = bodies[id];
            if (body.slab != kNoSlab) body.motion = bodies.motion(id);
            limit(body.motion, step);
            dynamic_[i] = describe(body, id, step, shapes_[id]);
        }
    });
}

// Moves the still bodies to the static tree, once leaving them has cost as much as rebuilding it does.
void BroadPhase::move_to_static_tree() {
    const auto idle = [](const TreeEntry& entry) { return !entry.moving; };
    const std::size_t idle_now = std::ranges::count_if(dynamic_, idle);
    idle_visits_ += idle_now;
    if (idle_now == 0 || idle_visits_ < static_.size() / 2) return;
    idle_visits_ = 0;
    std::erase_if(static_, [this](const TreeEntry& entry) { return slots_[entry.body] < 0; });
    std::ranges::copy_if(dynamic_, std::back_inserter(static_), idle);
    std::erase_if(dynamic_, idle);
    static_tree_.sort(static_);
    static_tree_.build(static_);
    for (std::size_t slot = 0; slot < static_.size(); ++slot) slots_[static_[slot].body] = static_cast<int>(slot);
}

void BroadPhase::search(int first_branch, int end_branch, const Kernels& kernels, std::atomic<std::size_t>& total,
                        List& list) const {
    list.pairs.clear();
    list.wake_ups.clear();
    AabbTree::Search search;
    const auto add = [&](int branch, const AabbTree& tree, const TreeEntry* others) {
        const std::span<const NodePair> found = dynamic_tree_.pair_up(branch, tree, kernels, search);
        const TreeEntry* own = &dynamic_[branch * AabbTree::kBranchEntries];
        list.pairs.resize(list.pairs.size() + found.size());
        for (Pair* pair = std::span(list.pairs).last(found.size()).data(); const NodePair slots : found) {
            const TreeEntry& one = own[own_of(slots)];
            const TreeEntry& other = others[other_of(slots)];
            *pair++ = ordered(one, other);
            if (one.asleep == other.asleep) continue;
            const WakeUp wake_up = one.asleep ? WakeUp{one.body, other.wakes} : WakeUp{other.body, one.wakes};
            if (wake_up.range != WakeRange::none) list.wake_ups.push_back(wake_up);
        }
    };
    // Where the threads stop depends on their timing, but whether they have found too many does not.
    std::size_t counted = 0;
    for (int branch = first_branch; branch < end_branch; ++branch) {
        add(branch, dynamic_tree_, dynamic_.data());
        add(branch, static_tree_, static_.data());
        if (list.pairs.size() < counted + kPairsPerCount) continue;
        const std::size_t so_far = total += list.pairs.size() - counted;
        if (so_far > max_pairs_) break;
        counted = list.pairs.size();
    }
    list.leaves_compared = search.leaves_compared;
    const int end = std::min(end_branch * AabbTree::kBranchEntries, static_cast<int>(dynamic_.size()));
    for (int i = first_branch * AabbTree::kBranchEntries; i < end; ++i) {
        if (dynamic_[i].moving && near_floor(dynamic_[i])) list.pairs.push_back({kFloor, dynamic_[i].body});
    }
}

void BroadPhase::wake(Bodies& bodies, WakeUp wake_up, std::vector<WakeUp>& woken) {
    bodies.wake(wake_up.sleeper);
    for (const int body : bodies.activated())
        woken.push_back({body, body == wake_up.sleeper ? wake_up.range : WakeRange::stack});
    bodies.activated().clear();
}

void BroadPhase::wake_sleepers(Bodies& bodies, float step, List& list) {
    std::vector<WakeUp> woken;
    for (int job = 0; job < list_count_; ++job) {
        for (const WakeUp& wake_up : lists_[job].wake_ups) wake(bodies, wake_up, woken);
    }
    for (std::size_t next = 0; next < woken.size() && list.pairs.size() <= max_pairs_; ++next) {
        const WakeUp wake_up = woken[next];
        const int id = wake_up.sleeper;
        const TreeEntry entry = describe(bodies[id], id, step, shapes_[id]);
        const auto found = [&](const TreeEntry& other) {
            if (other.moving || shapes_[other.body].moving) return;  // it has found this pair already
            list.pairs.push_back(ordered(entry, other));
            if (wake_up.range > WakeRange::stack) {
                const bool two_more = wake_up.range == WakeRange::three_layers;
                wake(bodies, {other.body, two_more ? WakeRange::two_layers : WakeRange::stack}, woken);
            } else if (wake_up.range == WakeRange::stack && lies_above(shapes_[other.body].box, shapes_[id].box)) {
                wake(bodies, {other.body, WakeRange::stack}, woken);
            }
        };
        dynamic_tree_.query(entry.bounds, entry.group, [&](int slot) { found(dynamic_[slot]); });
        static_tree_.query(entry.bounds, entry.group, [&](int slot) { found(static_[slot]); });
        if (near_floor(entry)) list.pairs.push_back({kFloor, id});
    }
    for (const WakeUp& wake_up : woken) make_dynamic(wake_up.sleeper);
    if (woken.empty()) return;
    for (TreeEntry& entry : dynamic_) {
        if (!entry.moving && shapes_[entry.body].moving)
            entry = describe(bodies[entry.body], entry.body, step, shapes_[entry.body]);
    }
}

}  // namespace dc::physics
