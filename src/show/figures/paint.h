// A figure's colours, made to stand out on its stage.
#pragma once

#include "base/image.h"
#include "scenery/stage_list.h"

namespace dc {

// For digits and letters: the picture's hues without its detail, all light or all dark.
Image legible_paint(const Image& picture, const StageKind& stage);

// That paint as the clock's rubble has it: near to the stage's own luminance, so that the digits are read against it.
Image rubble_paint(Image paint, const StageKind& stage);

// A logo keeps its own colours, except that black is lifted on a dark stage.
Image logo_paint(Image logo, const StageKind& stage);

}  // namespace dc
