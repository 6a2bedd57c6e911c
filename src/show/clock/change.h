// The fall of the digits that one minute replaces. Each is simulated on an empty floor, since the rubble of the minute
// before is used up as it begins. So the rubble is bounded, and any moment can be shown without those before it.
#pragma once

#include <cstdint>
#include <vector>

#include "show/clock/face.h"
#include "show/effects/effects.h"
#include "show/figures/figure.h"
#include "show/simulation/recording.h"

namespace dc {

// The clock's cubes: kFigureLayers for each cell of the face.
struct Dial {
    Dial(Size canvas, bool twelve);

    const ClockFace::Cell& cell_of(int piece) const { return face.cells()[piece / kFigureLayers]; }
    ClockReading reading(int minute) const { return read_clock(minute, twelve_hours); }
    // Whether a piece's digit is replaced as that minute begins. The hour replaces all.
    bool changes(int piece, int minute) const;

    ClockFace face;
    bool twelve_hours;
    FigureGrid grid;
    Structure structure;
};

struct Change {
    static constexpr float kPace = 1.5F;  // seconds of the fall in each of the clock

    // Slow.
    Change(const Dial& dial, int minute, std::uint64_t seed);

    // Where the cubes that fell are, as cuboids of the dial.
    std::vector<Cuboid> rubble(const Snapshot& poses) const;

    std::vector<int> pieces;  // of the dial, for each of `structure`
    int fallen = 0;           // those that fall come first
    Structure structure;      // what stood before
    Recording recording;
    Effects effects;
};

}  // namespace dc
