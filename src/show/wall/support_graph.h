// The statics of what still stands of a wall: which part, if any, cannot bear its load.
//
// Masonry is strong in compression and nearly useless in tension, so three checks serve, each in about linear time:
// - Sections. What a level or an upright cut parts from the floor must not crush, buckle or tip off the joints in that
//   cut. That finds overhangs, thin necks and slender columns.
// - Spans. A load path may run sideways only so far, further in a deep beam, and gains reach as it rises. So an arch
//   holds where a thin flat lintel does not.
// - What no path reaches is loose.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "show/wall/wall_layout.h"

namespace dc {

// `layout` must outlive it.
class SupportGraph {
public:
    // A joint as one of its two cuboids sees it.
    struct Link {
        int other = 0;
        WallRect joint;  // a line, level or upright
        bool stacked = false;
    };

    explicit SupportGraph(const WallLayout& layout);

    std::span<const Link> links(int cuboid) const { return links_[cuboid]; }
    // Whether it is still part of the structure.
    bool bears(int cuboid) const { return bearing_[cuboid] != 0; }
    void remove(int cuboid);
    // False from a removal until take_failure() has found none.
    bool holds() const { return holds_; }

    // Takes out the cuboids that give way next, and returns them in order. None if all holds.
    std::vector<int> take_failure();

private:
    // The cuboids in the order in which a moving cut passes them.
    struct Sweep {
        std::vector<int> order;
        std::vector<float> place;  // by cuboid; it falls along the order
    };
    struct Section {
        float stress = 1;  // over what the joints can bear
        const Sweep* sweep = nullptr;
        float place = 0;
        int cuboid = 0;  // one of those that it parts from the floor
    };

    bool on_floor(int cuboid) const;
    template <typename Accept>
    std::vector<int> flood(std::vector<int> seeds, const Accept& accept) const;
    std::vector<int> take_loose();
    std::vector<float> grounding_places(const Sweep& sweep) const;
    void find_weakest(const Sweep& sweep, Section& weakest) const;
    std::vector<float> beam_depths() const;
    std::vector<int> overlong_spans() const;

    const WallLayout& layout_;
    std::vector<std::vector<Link>> links_;
    std::vector<char> bearing_;
    std::array<Sweep, 3> sweeps_;  // down, leftwards and rightwards
    float max_slenderness_;
    bool holds_ = true;
};

}  // namespace dc
