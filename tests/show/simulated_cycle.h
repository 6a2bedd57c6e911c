// Simulates a whole cycle on the calling thread.
#pragma once

#include "show/cycle.h"

namespace dc {

inline Picture blank_picture(Size canvas) {
    return {std::make_shared<const Image>(canvas)};
}

// The first structure that the pattern suits.
inline const StructureKind* structure_for(const Pattern& pattern) {
    return find_structure(pattern.traits.structures.front());
}

// `watch` sees the cycle after each tick.
template <typename Watch>
void simulate_cycle(Cycle& cycle, Size canvas, Watch watch) {
    while (!cycle.recorded()) {
        cycle.simulate();
        cycle.record();
        cycle.adopt(cycle.plan_batch());
        watch();
    }
    cycle.set_next_texture(cycle.texture_for(blank_picture(canvas)));
}

}  // namespace dc
