// Brings a figure down by a pattern for walls.
#pragma once

#include "show/cues/cues.h"
#include "show/figures/figure.h"
#include "show/patterns/pattern_list.h"

namespace dc {

// The pattern plans for the wall that would fill the figure's grid. What then overhangs or floats is held until the
// fall reaches its own letter.
Cues plan_figure_fall(const Pattern& pattern, const FigureGrid& grid, Random& random);

}  // namespace dc
