// A rough estimate of how light each part of a frame is, which needs no renderer.
#pragma once

#include <vector>

#include "scene/frame.h"

namespace dc {

// For each cell of a grid over the canvas: its mean relative luminance, and its mean of saturated red. A cell is a
// fifth of the canvas's shorter side, which is a little under the area that WCAG counts as a flash. Red is scaled so
// that WCAG's threshold is the same for both. `backdrop` is the luminance of the stage.
std::vector<vec2> estimate_luminance(const Frame& frame, float backdrop);

}  // namespace dc
