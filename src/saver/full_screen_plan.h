// What a full-screen run plays, and where.
#pragma once

#include <memory>
#include <vector>

#include "platform/monitors.h"
#include "saver/lazy_source.h"
#include "saver/supervisor.h"
#include "saver/window_content.h"

namespace dc {

// Posted to the covers' owner when their contents have their first pictures. w: whether the arrow keys may be used.
inline constexpr UINT kContentReadyMessage = WM_APP + 3;

// A RunPlan for the supervisor.
struct FullScreenPlan {
    Settings settings;
    std::uint64_t seed = 0;
    double began = 0;
    HWND owner = nullptr;
    std::shared_ptr<LazySource> source;
    std::vector<Monitor> monitors;
    std::vector<std::shared_ptr<WindowContent>> contents;  // one for each monitor

    PlayerDesc operator()(const Attempt& attempt) const;
};

}  // namespace dc
