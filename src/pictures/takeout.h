// The JSON file that Google Takeout puts beside each photo.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace dc {

// Only this much of a file is read. Real ones have about a kilobyte.
inline constexpr int kMaxTakeoutBytes = 4 << 20;

struct TakeoutRecord {
    std::optional<std::chrono::sys_seconds> taken;
    std::string description;
    bool put_away = false;  // deleted, archived or in the locked folder
};

// Of damaged JSON, the part before the damage counts.
TakeoutRecord parse_takeout(std::string_view json);

}  // namespace dc
