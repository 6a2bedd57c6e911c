// The impulses that each contact ended its last step with. Starting from them is what lets a few sweeps hold up a heap.
// They are kept with the pair's body `b`, and they outlast sleep, so a woken heap does not sag.
#pragma once

#include "physics/collision/narrow_phase.h"

namespace dc::physics {

class ContactCache {
public:
    void resize(int bodies);

    // kNoImpulses if there are none, or they are from before the step `fresh_from`.
    const Impulses& find(Pair pair, std::uint32_t fresh_from) const {
        const Index& index = indices_[pair.b];
        const int slot = index.slot_of(pair.a);
        const bool found = (slot < kSlots) & (index.steps[slot % kSlots] >= fresh_from);
        const std::array choice{&kNoImpulses, &impulses_[pair.b][slot % kSlots]};  // a branch could not be predicted
        return *choice[found];
    }
    // Threads may store at once for different bodies `b`.
    void store(Pair pair, const Impulses& impulses, std::uint32_t step_number, std::span<const Shape> shapes);

    // Readies the cache for a store that will likely replace `found`.
    void prefetch(int body, const Impulses& found) const {
        prefetch(body);
        simd::prefetch(&found.points);
        simd::prefetch(&found.friction);
    }
    void prefetch(int body) const { simd::prefetch(&indices_[body]); }

private:
    // A cuboid seldom bears on more. A contact that finds no room starts from nothing.
    static constexpr int kSlots = 8;

    struct alignas(64) Index {
        int others[kSlots]{};
        std::array<std::uint32_t, kSlots> steps{};  // 0 if the slot is free

        // The first slot that has `other`, or kSlots.
        int slot_of(int other) const { return std::countr_zero(matches(others, other) | 1U << kSlots); }
    };

    std::vector<Index> indices_;
    std::vector<std::array<Impulses, kSlots>> impulses_;
};

}  // namespace dc::physics
