#include "physics/solver/contact_cache.h"

namespace dc::physics {

void ContactCache::resize(int bodies) {
    indices_.resize(bodies);
    impulses_.resize(bodies);
}

void ContactCache::store(Pair pair, const Impulses& impulses, std::uint32_t step_number,
                         std::span<const Shape> shapes) {
    Index& index = indices_[pair.b];
    int slot = index.slot_of(pair.a);
    if (slot == kSlots) {
        const std::uint32_t own = shapes[pair.b].solved;
        const auto stale = [&](int at) {
            const int other = index.others[at];
            return index.steps[at] < std::max({own, other == kFloor ? 0 : shapes[other].solved, 1U});
        };
        slot = 0;
        while (slot < kSlots && !stale(slot)) ++slot;
        if (slot == kSlots) return;
    }
    index.others[slot] = pair.a;
    index.steps[slot] = step_number;
    impulses_[pair.b][slot] = impulses;
}

}  // namespace dc::physics
