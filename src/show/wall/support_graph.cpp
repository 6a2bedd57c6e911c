#include "show/wall/support_graph.h"

#include <limits>
#include <numeric>

#include "show/tuning.h"

namespace dc {
namespace {

constexpr float kUnreached = std::numeric_limits<float>::infinity();

// Cuboids that hang together on the far side of a cut.
struct Load {
    int parent = 0;  // as in union-find; the rest holds for a root
    bool grounded = false;
    float weight = 0;
    vec2 moment{0};

    // Of its joints in the cut.
    float length = 0;
    vec2 low{kUnreached};
    vec2 high{-kUnreached};
    float height_sum = 0;

    void rest_on(const WallRect& joint) {
        const float size = 2 * (joint.half.x + joint.half.y);
        length += size;
        low = min(low, joint.centre - joint.half);
        high = max(high, joint.centre + joint.half);
        height_sum += size * joint.centre.y;
    }

    float stress(float max_slenderness) const {
        const vec2 centre = moment / weight;
        const float overhang = std::max(low.x - centre.x, centre.x - high.x);
        const float depth = std::min(length, std::max(high.x - low.x, high.y - low.y));  // a toothed cut is no deeper
        const float height = 2 * (centre.y - height_sum / length);
        return std::max({weight * overhang / (tuning::kBendingStrength * depth * depth),
                         weight / (tuning::kCrushingStrength * length), height / (max_slenderness * length)});
    }
};

int root_of(std::vector<Load>& loads, int cuboid) {
    while (loads[cuboid].parent != cuboid) cuboid = loads[cuboid].parent = loads[loads[cuboid].parent].parent;
    return cuboid;
}

void join(std::vector<Load>& loads, int one, int other) {
    Load& kept = loads[root_of(loads, one)];
    Load& added = loads[root_of(loads, other)];
    if (&kept == &added) return;
    added.parent = kept.parent;
    kept.grounded |= added.grounded;
    kept.weight += added.weight;
    kept.moment += added.moment;
}

}  // namespace

SupportGraph::SupportGraph(const WallLayout& layout)
    : layout_(layout),
      links_(layout.count()),
      bearing_(layout.count(), 1),
      max_slenderness_(std::max(tuning::kMaxSlenderness, 1.5F / layout.width)) {  // a whole wall stands, however narrow
    for (const auto& [first, second, stacked] : find_joints(layout)) {
        const WallRect& a = layout.cuboids[first];
        const WallRect& b = layout.cuboids[second];
        const vec2 low = max(a.centre - a.half, b.centre - b.half);
        const vec2 high = min(a.centre + a.half, b.centre + b.half);
        const WallRect joint{(low + high) / 2.0F, abs(high - low) / 2.0F};
        links_[first].push_back({second, joint, stacked});
        links_[second].push_back({first, joint, stacked});
    }
    for (const WallRect& cuboid : layout.cuboids) {
        const auto in_eighths = [&](float length) { return std::round(8 * length / layout.edge); };
        sweeps_[0].place.push_back(in_eighths(cuboid.centre.y - cuboid.half.y));
        sweeps_[1].place.push_back(in_eighths(cuboid.centre.x));
        sweeps_[2].place.push_back(-in_eighths(cuboid.centre.x));
    }
    for (Sweep& sweep : sweeps_) {
        sweep.order.resize(layout.count());
        std::iota(sweep.order.begin(), sweep.order.end(), 0);
        std::ranges::stable_sort(sweep.order, std::greater{}, [&](int cuboid) { return sweep.place[cuboid]; });
    }
}

void SupportGraph::remove(int cuboid) {
    if (bears(cuboid)) holds_ = false;
    bearing_[cuboid] = 0;
}

bool SupportGraph::on_floor(int cuboid) const {
    return layout_.cuboids[cuboid].centre.y - layout_.cuboids[cuboid].half.y < layout_.edge / 8;
}

// The seeds, and all that joints connect to them through accepted cuboids.
template <typename Accept>
std::vector<int> SupportGraph::flood(std::vector<int> seeds, const Accept& accept) const {
    std::vector<char> open = bearing_;
    for (const int seed : seeds) open[seed] = 0;
    for (std::size_t next = 0; next < seeds.size(); ++next) {
        for (const Link& link : links_[seeds[next]]) {
            if (open[link.other] == 0 || !accept(link.other)) continue;
            open[link.other] = 0;
            seeds.push_back(link.other);
        }
    }
    return seeds;
}

std::vector<int> SupportGraph::take_loose() {
    std::vector<int> footing;
    for (int i = 0; i < layout_.count() && on_floor(i); ++i) {
        if (bears(i)) footing.push_back(i);
    }
    std::vector<char> held(bearing_.size());
    for (const int cuboid : flood(std::move(footing), [](int) { return true; })) held[cuboid] = 1;
    std::vector<int> loose;
    for (int i = 0; i < layout_.count(); ++i) {
        if (bears(i) && held[i] == 0) loose.push_back(i);
    }
    bearing_ = std::move(held);
    return loose;
}

// A cuboid reaches the floor on the near side of a cut for as long as the cut's place is above the value given here.
std::vector<float> SupportGraph::grounding_places(const Sweep& sweep) const {
    std::vector<float> places(bearing_.size(), kUnreached);
    std::vector<int> reached;
    for (auto next = sweep.order.rbegin(); next != sweep.order.rend(); ++next) {
        if (!bears(*next) || places[*next] != kUnreached) continue;
        const auto grounded = [&](const Link& link) { return places[link.other] != kUnreached; };
        if (!on_floor(*next) && std::ranges::none_of(links_[*next], grounded)) continue;
        const float place = places[*next] = sweep.place[*next];
        for (reached.push_back(*next); !reached.empty();) {
            const int cuboid = reached.back();
            reached.pop_back();
            for (const Link& link : links_[cuboid]) {
                if (!bears(link.other) || grounded(link) || sweep.place[link.other] > place) continue;
                places[link.other] = place;
                reached.push_back(link.other);
            }
        }
    }
    return places;
}

void SupportGraph::find_weakest(const Sweep& sweep, Section& weakest) const {
    const std::vector<float> grounding = grounding_places(sweep);
    std::vector<Load> loads(bearing_.size());
    std::vector<std::pair<int, const Link*>> cut;  // from the far side to what is grounded on the near side
    for (auto next = sweep.order.begin(); next != sweep.order.end();) {
        const float place = sweep.place[*next];
        for (; next != sweep.order.end() && sweep.place[*next] == place; ++next) {
            if (!bears(*next)) continue;
            const WallRect& rect = layout_.cuboids[*next];
            const float weight = 4 * rect.half.x * rect.half.y;
            loads[*next] = {*next, on_floor(*next), weight, rect.centre * weight};
            for (const Link& link : links_[*next]) {
                if (loads[link.other].weight > 0) join(loads, link.other, *next);
                if (grounding[link.other] < place) cut.emplace_back(*next, &link);
            }
        }
        std::erase_if(cut, [&](const auto& joint) { return grounding[joint.second->other] >= place; });
        for (auto& [cuboid, link] : cut) loads[cuboid = root_of(loads, cuboid)].rest_on(link->joint);
        for (const auto& [root, link] : cut) {
            Load& load = loads[root];
            if (load.length == 0) continue;
            const float stress = load.grounded ? 0 : load.stress(max_slenderness_);
            if (stress > weakest.stress) weakest = {stress, &sweep, place, root};
            load = {load.parent, load.grounded, load.weight, load.moment};
        }
    }
}

// For each cuboid, the height of the tallest unbroken stack that it is part of.
std::vector<float> SupportGraph::beam_depths() const {
    const int count = layout_.count();
    std::vector<float> below(count), above(count);
    const auto pile = [&](std::vector<float>& heights, int cuboid) {
        if (!bears(cuboid)) return;
        for (const Link& link : links_[cuboid]) {
            if (link.stacked) heights[cuboid] = std::max(heights[cuboid], heights[link.other]);
        }
        heights[cuboid] += 2 * layout_.cuboids[cuboid].half.y;
    };
    for (int i = 0; i < count; ++i) {
        pile(below, i);
        pile(above, count - 1 - i);
    }
    for (int i = 0; i < count; ++i) below[i] += above[i] - 2 * layout_.cuboids[i].half.y;
    return below;
}

// Shortest paths from the floor, as by Bellman and Ford: rising has a negative cost.
std::vector<int> SupportGraph::overlong_spans() const {
    const std::vector<float> depths = beam_depths();
    std::vector<float> spent(bearing_.size(), kUnreached);
    std::vector<int> queue;
    for (int i = 0; i < layout_.count() && on_floor(i); ++i) {
        if (!bears(i)) continue;
        spent[i] = 0;
        queue.push_back(i);
    }
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int from = queue[next];
        for (const Link& link : links_[from]) {
            if (!bears(link.other) || spent[link.other] == 0) continue;
            const vec2 step = layout_.cuboids[link.other].centre - layout_.cuboids[from].centre;
            const bool carried = link.stacked && step.y > 0;
            const float sideways = std::max(std::abs(step.x) - (carried ? layout_.cuboids[from].half.x : 0), 0.0F);
            const float cost = sideways / std::sqrt(depths[link.other]) -
                               step.y * (step.y > 0 ? tuning::kArchGain : tuning::kHangingCost);
            const float total = std::max(spent[from] + cost, 0.0F);
            if (total >= spent[link.other]) continue;
            spent[link.other] = total;
            queue.push_back(link.other);
        }
    }
    std::vector<int> beyond;
    for (int i = 0; i < layout_.count(); ++i) {
        if (bears(i) && spent[i] > tuning::kMaxSpan) beyond.push_back(i);
    }
    return flood(std::move(beyond),
                 [&](int cuboid) { return spent[cuboid] > tuning::kFallingShare * tuning::kMaxSpan; });
}

std::vector<int> SupportGraph::take_failure() {
    if (holds_) return {};
    std::vector<int> failing = take_loose();
    if (!failing.empty()) return failing;

    Section weakest;
    for (const Sweep& sweep : sweeps_) find_weakest(sweep, weakest);
    const auto beyond_cut = [&](int cuboid) { return weakest.sweep->place[cuboid] >= weakest.place; };
    failing = weakest.sweep != nullptr ? flood({weakest.cuboid}, beyond_cut) : overlong_spans();
    holds_ = failing.empty();
    if (holds_) return {};
    for (const int cuboid : failing) remove(cuboid);
    std::ranges::copy(take_loose(), std::back_inserter(failing));
    std::ranges::sort(failing);
    return failing;
}

}  // namespace dc
