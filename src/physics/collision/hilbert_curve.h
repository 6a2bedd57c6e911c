// A curve through all the cells of a cube that only ever steps to a neighbour, so that any run of it is compact
// (C. Hamilton, "Compact Hilbert indices", 2006).
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace dc::physics {

inline constexpr int kHilbertLevels = 12;  // the cube's side has two to the power of this cells

// How the curve lies in a cube: the corner at which it enters, and how far its axes are cycled.
struct HilbertTurn {
    unsigned entry = 0;
    unsigned cycle = 0;

    // Goes into one of the cube's eighths, and returns that one's place along the curve.
    constexpr unsigned descend(unsigned octant) {
        const auto cycled = [](unsigned corner, unsigned by) { return (corner * 9 >> by % 3) & 7; };
        const unsigned gray = cycled(octant ^ entry, cycle + 1);
        const unsigned place = gray ^ gray >> 1 ^ gray >> 2;
        const unsigned before = place == 0 ? 0 : (place - 1) & 6;
        entry ^= cycled(before ^ before >> 1, 2 - cycle);
        cycle = (cycle + 1 + (place == 0 ? 0 : std::countr_one(before | 1))) % 3;
        return place;
    }
};

// Two levels at once. Both an index and an entry hold a turn above six bits: there the cell, and here its place.
inline constexpr auto kHilbertSteps = [] {
    std::array<std::uint16_t, 24 << 6> steps{};
    for (unsigned index = 0; index < steps.size(); ++index) {
        HilbertTurn turn{index >> 6 & 7, index >> 9};
        unsigned place = 0;
        for (const unsigned cell : {index >> 1, index})
            place = place << 3 | turn.descend((cell >> 2 & 4) | (cell >> 1 & 2) | (cell & 1));
        steps[index] = static_cast<std::uint16_t>(turn.cycle << 9 | turn.entry << 6 | place);
    }
    return steps;
}();

inline std::uint64_t hilbert_index(unsigned x, unsigned y, unsigned z) {
    std::uint64_t index = 0;
    unsigned step = 0;
    for (int level = kHilbertLevels - 2; level >= 0; level -= 2) {
        step = kHilbertSteps[(step & ~63U) | (x >> level & 3) << 4 | (y >> level & 3) << 2 | (z >> level & 3)];
        index = index << 6 | (step & 63);
    }
    return index;
}

}  // namespace dc::physics
