// What the game writes over its frames: a tool bar at the top edge, and a line of help at the bottom.
#pragma once

#include <optional>
#include <string>

#include "scene/renderer.h"
#include "smash/tools.h"

namespace dc {

// From left to right. The first five are the tools, in their order.
enum class Button { hammer, ball, bomb, wrecking_ball, whirlwind, rebuild, next, sound, leave };

struct BarState {
    Tool tool = Tool::hammer;
    bool muted = false;
    std::optional<Button> hovered;

    bool operator==(const BarState&) const = default;
};

Rect button_area(Size canvas, Button button);
std::optional<Button> button_at(Size canvas, vec2 place);
Overlay draw_tool_bar(Size canvas, const BarState& state);

// The fullest wording that fits, which always names Esc. `first` is put before it, if there is room.
Overlay draw_help(Size canvas, bool japanese, const std::string& first = {});

}  // namespace dc
