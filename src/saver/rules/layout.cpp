#include "saver/rules/layout.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "show/wall/wall.h"

namespace dc {
namespace {

constexpr double kPreviewHold = 0.5;  // seconds
constexpr int kPreviewFps = 30;

int shorter_side(Rect area) {
    return std::min(area.width, area.height);
}

WallPlan span(const std::vector<Monitor>& monitors, const Settings& settings) {
    WallPlan plan{monitors.front().area, {}, settings};
    for (const auto& [area, primary] : monitors) {
        const int x = std::min(plan.area.x, area.x);
        const int y = std::min(plan.area.y, area.y);
        plan.area = {x, y, std::max(plan.area.right(), area.right()) - x,
                     std::max(plan.area.bottom(), area.bottom()) - y};
        plan.monitors.push_back(plan.monitors.size());
    }
    // A size is a share of the canvas. Cuboids stay as large as they would be on the primary monitor alone.
    if (settings.size) {
        const double scale = static_cast<double>(shorter_side(monitors.front().area)) / shorter_side(plan.area);
        plan.settings.size = std::max(static_cast<int>(std::lround(*settings.size * scale)), kMinSize);
    }
    return plan;
}

// Shares kMaxCuboids between the monitors in proportion to what each would have, so that no size is raised unless the
// total is too large.
void share_cuboids(std::vector<WallPlan>& plans) {
    std::int64_t total = 0;
    for (WallPlan& plan : plans) {
        const Settings& settings = plan.settings;
        plan.max_cuboids =
            count_cuboids(plan.area.size(), settings.size.value_or(kMinSize), settings.shape.value_or(Shape::cube));
        total += plan.max_cuboids;
    }
    for (WallPlan& plan : plans)
        plan.max_cuboids = static_cast<int>(std::int64_t{kMaxCuboids} * plan.max_cuboids / total);
}

}  // namespace

std::vector<WallPlan> plan_walls(const std::vector<Monitor>& monitors, const Settings& settings) {
    std::vector<WallPlan> plans;
    if (monitors.empty()) return plans;
    if (settings.monitors == MonitorMode::span) {
        plans.push_back(span(monitors, settings));
    } else {
        const std::size_t count = settings.monitors == MonitorMode::each ? monitors.size() : 1;
        for (std::size_t i = 0; i < count; ++i) plans.push_back({monitors[i].area, {i}, settings});
    }
    share_cuboids(plans);
    return plans;
}

Rect overlay_area(Rect monitor, const std::vector<Monitor>& monitors) {
    const auto [x, y, width, height] = monitor;
    for (const Rect window : {Rect{x, y, width, height + 1}, Rect{x, y, width + 1, height},
                              Rect{x, y - 1, width, height + 1}, Rect{x - 1, y, width + 1, height}}) {
        const auto spoils = [&](const Monitor& other) {
            return other.area != monitor && !intersection(other.area, window).empty();
        };
        if (std::ranges::none_of(monitors, spoils)) return window;
    }
    return {x, y, width, height - 1};
}

Settings preview_settings(Settings settings) {
    settings.hold = std::min(settings.hold.value_or(kPreviewHold), kPreviewHold);
    if (settings.night_hours.mode == NightHours::Mode::hours) settings.night_hours.mode = NightHours::Mode::off;
    settings.fps = std::min(settings.fps, kPreviewFps);
    settings.quality = settings.quality.value_or(Tier::high);
    settings.black_after = {BlackAfter::Mode::never};
    return settings;
}

}  // namespace dc
