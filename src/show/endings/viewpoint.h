// Finds the view from above in which a heap fills the canvas.
#pragma once

#include <optional>

#include "scene/view.h"

namespace dc {

// Of the cuboids of a frame, which needs no more than those and its cut. It takes as much of the heap as will still
// cover the canvas, and is empty if no view has enough cuboids in it for a picture to be made of them.
std::optional<View> find_viewpoint(const Frame& heap, float wall_width);

}  // namespace dc
