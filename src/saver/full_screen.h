// The screensaver proper.
#pragma once

#include <functional>
#include <string_view>

#include "platform/session.h"
#include "saver/supervisor.h"

namespace dc {

struct FullScreenDesc {
    std::string_view role;               // for the log
    std::function<Settings()> settings;  // called once nothing can end the process any more
    double pointer_grace = 0;            // see WakeRule::start()
    double hang_seconds = kHangSeconds;
    std::function<void(PlayerDesc& player)> adapt;                    // may change each run before it starts
    std::function<bool()> session_is_locked = dc::session_is_locked;  // asked about once a second
};

// Covers the screens and plays until someone is back, then ends the process. No failure ends it sooner.
[[noreturn]] void run_full_screen(const FullScreenDesc& desc);

}  // namespace dc
