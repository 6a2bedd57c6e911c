// Turns the image that a window drew of itself into what the screen shows of it.
#pragma once

#include <optional>

#include "base/image.h"

namespace dc {

// Marks a pixel of a window's image through which the desktop behind it shows.
inline constexpr Pixel kTransparent = 0;

// The size at which a window draws. The system stretches one that was not made for its monitor's DPI.
Size drawn_size(Size on_screen, unsigned window_dpi, unsigned monitor_dpi);

// Stretches `drawn` to `on_screen` and returns `part` of that. Pixels of the colour `key` become kTransparent.
Image as_on_screen(const Image& drawn, Size on_screen, Rect part, std::optional<Pixel> key);

}  // namespace dc
