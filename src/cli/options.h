// The values of flags that several commands share.
#pragma once

#include <optional>
#include <vector>

#include "cli/flags.h"
#include "settings/settings.h"

namespace dc {

inline constexpr int kMaxCanvasSide = 8192;

// A flag for each setting in settings/table.h.
std::vector<Flag> setting_flags();

Flag in_turn_flag();

// Returns `settings` with the changes that the flags ask for. Throws UsageError.
Settings with_flags(Settings settings, const Arguments& args);

// The value of --resolution, if it was given. Throws UsageError.
std::optional<Size> resolution_flag(const Arguments& args);

// "1920x1080"
std::string describe_size(Size size);

}  // namespace dc
