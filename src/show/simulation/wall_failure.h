// Brings down what a standing wall cannot bear: it cracks, and a moment later comes away in slabs.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "show/cues/cues.h"
#include "show/simulation/simulation.h"
#include "show/wall/support_graph.h"

namespace dc {

// The simulation's structure must have a wall. Call check() and drop() before every step.
class WallFailure {
public:
    WallFailure(Simulation& simulation, Random random);

    // A few times a second, finds what has lost its support and cracks it.
    void check();
    // Releases what cracked a moment ago, except for the pieces that `spared` accepts.
    void drop(const std::function<bool(const Release&)>& spared = {});
    // Whether a part of the wall is about to fall, or has only just begun to.
    bool giving_way();

private:
    void note_fallen();
    std::vector<std::vector<int>> break_up(const std::vector<int>& failing);
    void crack_around(const std::vector<int>& slab);
    std::vector<Release> set_going(const std::vector<int>& slab, float side, float time);

    Simulation& simulation_;
    const WallLayout& layout_;
    Random random_;
    SupportGraph supports_;
    WallNoise warp_;
    std::vector<int> slab_of_;                  // by piece: one of its slab's, or -1
    std::deque<std::vector<Release>> cracked_;  // slabs, in the order in which they will fall
    std::size_t noted_ = 0;                     // of the simulation's fallen pieces
    float last_drop_ = -1;
};

}  // namespace dc
