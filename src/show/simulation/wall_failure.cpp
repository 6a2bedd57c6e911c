#include "show/simulation/wall_failure.h"

namespace dc {

WallFailure::WallFailure(Simulation& simulation, Random random)
    : simulation_(simulation),
      layout_(*simulation.structure().wall),
      random_(random),
      supports_(layout_),
      warp_(random_, tuning::kMaxSlabSize / 2),
      slab_of_(layout_.count(), -1) {}

void WallFailure::note_fallen() {
    for (const int piece : simulation_.fallen().subspan(noted_)) supports_.remove(piece);
    noted_ = simulation_.fallen().size();
}

void WallFailure::check() {
    if (simulation_.steps() % std::lround(1 / (tuning::kLoadCheckRate * simulation_.step_length())) != 0) return;
    note_fallen();
    for (int round = 0; round < tuning::kFailuresPerCheck; ++round) {
        const std::vector<int> failing = supports_.take_failure();
        if (failing.empty()) break;
        const float side = random_.chance(tuning::kFarSideChance) ? -layout_.fall_side : layout_.fall_side;
        for (const std::vector<int>& slab : break_up(failing)) {
            crack_around(slab);
            cracked_.push_back(set_going(slab, side, simulation_.time() + tuning::kCrackToFall));
        }
    }
}

void WallFailure::drop(const std::function<bool(const Release&)>& spared) {
    const float now = simulation_.time();
    for (; !cracked_.empty() && cracked_.front()[0].time <= now; cracked_.pop_front()) {
        std::vector<int> pieces;
        std::vector<Motion> motions;
        for (const Release& member : cracked_.front()) {
            if (spared && spared(member)) continue;
            pieces.push_back(member.cuboid);
            motions.push_back({member.velocity, member.spin});
        }
        if (simulation_.release_slab(pieces, motions, Slabs::Origin::failure, now + tuning::kFailedSlabLife))
            last_drop_ = now;
    }
}

bool WallFailure::giving_way() {
    note_fallen();
    return !supports_.holds() || !cracked_.empty() || simulation_.time() < last_drop_ + tuning::kFailureTime;
}

// Into the connected parts of a warped grid's cells.
std::vector<std::vector<int>> WallFailure::break_up(const std::vector<int>& failing) {
    const WallRect all = bounds(layout_, failing);
    const vec2 cells = max(round(2.0F * all.half / tuning::kMaxSlabSize), 1.0F);
    std::vector<vec2> cell_of(layout_.count(), vec2(-1));
    for (const int cuboid : failing) {
        const vec2 place = layout_.cuboids[cuboid].centre;
        const vec2 warped = place + vec2(warp_(place), warp_(place + 5.0F)) * tuning::kCrackWander;
        cell_of[cuboid] = clamp(floor(((warped - all.centre) / all.half + 1.0F) / 2.0F * cells), vec2(0), cells - 1.0F);
    }
    std::vector<std::vector<int>> slabs;
    for (const int first : failing) {
        if (slab_of_[first] >= 0) continue;
        std::vector<int>& slab = slabs.emplace_back(1, first);
        slab_of_[first] = first;
        for (std::size_t next = 0; next < slab.size(); ++next) {
            for (const SupportGraph::Link& link : supports_.links(slab[next])) {
                if (slab_of_[link.other] >= 0 || cell_of[link.other] != cell_of[first]) continue;
                slab_of_[link.other] = first;
                slab.push_back(link.other);
            }
        }
    }
    return slabs;
}

void WallFailure::crack_around(const std::vector<int>& slab) {
    const auto crack = [&](int cuboid, const SupportGraph::Link& link) {
        const vec2 way = link.joint.centre - layout_.cuboids[cuboid].centre;
        const Side side =
            link.stacked ? (way.y > 0 ? Side::top : Side::bottom) : (way.x > 0 ? Side::right : Side::left);
        simulation_.announce({simulation_.time(), event::Crack{cuboid, side}});
    };
    for (const int cuboid : slab) {
        for (const SupportGraph::Link& link : supports_.links(cuboid)) {
            const bool left_before = !supports_.bears(link.other) && slab_of_[link.other] < 0;
            if (left_before || slab_of_[link.other] == slab_of_[cuboid]) continue;
            crack(cuboid, link);
            if (supports_.bears(link.other)) crack(link.other, link);
        }
    }
}

std::vector<Release> WallFailure::set_going(const std::vector<int>& slab, float side, float time) {
    if (slab.size() == 1) return {topple_out(layout_, slab[0], time, random_)};
    const WallRect rect = bounds(layout_, slab);
    const float slide = tuning::kSlideSpeed * std::sqrt(layout_.depth) * random_.between(0.8F, 1.2F);
    const float lean = std::min(tuning::kLeanSpeed * random_.between(0.7F, 1.4F) / (2 * rect.half.y), tuning::kMaxLean);
    std::vector<Release> falling;
    for (const int cuboid : slab) {
        const float height = layout_.cuboids[cuboid].centre.y - (rect.centre.y - rect.half.y);
        falling.push_back({time, cuboid, {0, 0, side * (slide + lean * height)}, kRight * (side * lean)});
    }
    return falling;
}

}  // namespace dc
