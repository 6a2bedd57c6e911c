// How walls are laid over the monitors.
#pragma once

#include <cstddef>
#include <vector>

#include "platform/monitors.h"
#include "settings/settings.h"

namespace dc {

struct WallPlan {
    Rect area;                          // of the desktop
    std::vector<std::size_t> monitors;  // those that show it
    Settings settings;
    int max_cuboids = 0;
};

// `monitors` are as list_monitors() gives them. One that is in no plan stays black.
std::vector<WallPlan> plan_walls(const std::vector<Monitor>& monitors, const Settings& settings);

// Where a monitor's OpenGL window goes. Drivers take a window of exactly the monitor's size for a game, and put it in
// exclusive full screen, which tears and turns HDR off. So it hangs over by a pixel on a side where there is no other
// monitor. With monitors on all four sides it is a pixel short, and the cover shows in the last row.
Rect overlay_area(Rect monitor, const std::vector<Monitor>& monitors);

// The settings for a preview: a short hold, a modest frame rate, a steady quality, and never black.
Settings preview_settings(Settings settings);

}  // namespace dc
