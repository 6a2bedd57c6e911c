#include "physics/strips.h"

namespace dc::physics {
namespace {

// Fewer leave lanes empty.
constexpr int kMinStripBodies = 200;
// Edges. In a narrower strip, many contacts would reach the strip after next.
constexpr float kMinStripWidth = 3;
// Edges. Strays further out than this from the middle do not coarsen the bins.
constexpr float kWidestHalf = 512;

}  // namespace

void Strips::place_cuts() {
    const int total = static_cast<int>(cuboids_.size());
    float right = -kWidestHalf;
    left_ = kWidestHalf;
    for (const Cuboid& cuboid : cuboids_) {
        left_ = std::min(left_, std::max(cuboid.x, -kWidestHalf));
        right = std::max(right, std::min(cuboid.x, kWidestHalf));
    }
    bins_per_edge_ = kBins / std::max(right - left_, 1.0F);
    std::array<int, kBins> in_bin{};
    for (const Cuboid& cuboid : cuboids_) ++in_bin[bin_at(cuboid.x)];

    // A power of two shares evenly among the usual numbers of threads.
    const int wanted = static_cast<int>(std::bit_floor<unsigned>(std::clamp(total / kMinStripBodies, 1, kMaxStrips)));
    const int min_bins = static_cast<int>(kMinStripWidth * bins_per_edge_);
    count_ = 1;
    int passed = 0, strip_start = 0;
    for (int bin = 0; bin < kBins; ++bin) {
        if (count_ < wanted && passed * wanted >= total * count_ && bin - strip_start > min_bins) {
            first_solver_id_[count_++] = passed;
            strip_start = bin;
        }
        strip_of_bin_[bin] = static_cast<std::uint8_t>(count_ - 1);
        passed += in_bin[bin];
    }
    first_solver_id_[count_] = total;
}

void Strips::cut(const Bodies& bodies, const BroadPhase& broad) {
    cuboids_.clear();
    for (const TreeEntry& entry : broad.dynamic_entries()) {
        if (entry.moving && entry.group >= kPinnedGroup && !entry.ball) cuboids_.push_back({entry.body, entry.x});
    }
    place_cuts();

    places_.assign(bodies.count() + 1, {});
    const auto everywhere = [&](int body, int solver_id) { places_[body + 1] = {solver_id, ~0U}; };
    owners_.resize(cuboids_.size());
    auto next = first_solver_id_;
    for (const Cuboid& cuboid : cuboids_) {
        const int strip = strip_of_bin_[bin_at(cuboid.x)];
        const int index = next[strip]++;
        places_[cuboid.body + 1] = {index, 1U << strip};
        owners_[index] = cuboid.body;
    }
    for (const int ball : bodies.balls()) {
        everywhere(ball, bodies[ball].moving() ? solver_body_count() : kStaticBody);
        if (bodies[ball].moving()) owners_.push_back(ball);
    }
    first_solver_id_[count_ + 1] = solver_body_count();
    for (const Slab& slab : bodies.slabs()) {
        const bool moving = !slab.members.empty() && bodies[slab.members[0].body].moving();
        for (const Slab::Member& member : slab.members)
            everywhere(member.body, moving ? solver_body_count() : kStaticBody);
        if (moving) owners_.push_back(slab.members[0].body);
    }
    first_solver_id_[count_ + 2] = solver_body_count();
}

}  // namespace dc::physics
