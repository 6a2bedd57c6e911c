// The game on screen, with its sound.
#pragma once

#include <optional>

#include "smash/game.h"

namespace dc {

// Covers `monitor`, or else opens a window of the picture's size. Returns when the player leaves, the window is closed
// or the session locks. Call it on the main thread. Throws if there is no display.
void smash_in_window(GameDesc desc, std::optional<Rect> monitor);

}  // namespace dc
