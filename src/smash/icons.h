// The tool bar's icons, as signed distances: below 0 is inside.
#pragma once

#include "smash/signs.h"

namespace dc {

// To a box about the origin, whose corners are rounded by `radius`.
float box_distance(vec2 place, vec2 half, float radius = 0);

// An icon runs from about -1 to 1 each way, with y down.
float icon_distance(Button button, bool muted, vec2 place);

}  // namespace dc
