// The monitors that make up the desktop.
#pragma once

#include <string>
#include <vector>

#include "base/image.h"

namespace dc {

struct Monitor {
    Rect area;  // in physical pixels; the origin may be negative
    bool primary = false;

    bool operator==(const Monitor&) const = default;
};

// The primary first, then from left to right. None where there is no display. On Linux, call it on the
// main thread.
std::vector<Monitor> list_monitors();

// The pixel of the desktop that the pointer is on. Call it as list_monitors().
Rect pointer_pixel();

std::vector<Rect> areas_of(const std::vector<Monitor>& monitors);

// "1920x1080 at 0,0 (primary); 1080x1920 at -1080,0", or "none".
std::string describe_monitors(const std::vector<Monitor>& monitors);

// Puts what a system reported into the order of list_monitors(), with one primary and without mirrored or empty ones.
std::vector<Monitor> tidy_monitors(std::vector<Monitor> monitors);

}  // namespace dc
