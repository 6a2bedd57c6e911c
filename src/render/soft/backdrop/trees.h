// The trees on the hills. A crown is one ball or a few, each blended over the tile with a soft rim and lit from the
// sun's side.
#pragma once

#include <vector>

#include "render/soft/bins.h"
#include "render/soft/lens.h"
#include "scene/stage.h"

namespace dc::soft {

class Trees {
public:
    // `smallest` is Detail::smallest_tree.
    void plan(const Lens& lens, const Stage& stage, float smallest);
    // Draws over the tile's colours, wherever the tile has nothing nearer.
    void draw(const Kernels& kernels, const Bounds& area, Tile& tile) const;

private:
    struct Visible {
        Bounds bounds;
        Crown crown;  // in the lens's pixels
    };

    std::vector<Visible> visible_;  // the farthest first
    Bins bins_;
};

}  // namespace dc::soft
