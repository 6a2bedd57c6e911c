// Text for the user's eyes: drawn by the system in its own fonts, with dates as the user writes them. Any thread.
#pragma once

#include <chrono>
#include <string>

#include "base/image.h"

namespace dc {

enum class FontWeight { usual, bold };

// One line, white on black, in letters of `height` pixels to the em. It ends in an ellipsis rather than grow past
// `max_width`. No character has a special meaning. Text that starts in Arabic or Hebrew is read from right to left.
// Empty on failure.
Image render_text(const std::string& text, int height, int max_width, FontWeight weight = FontWeight::usual);

// Whether the user's language is Japanese. Otherwise we write English.
bool uses_japanese();

// The user's long form of a date.
std::string format_date(std::chrono::year_month_day date);

// Whether the user writes the time of day with hours from 1 to 12. Never on Linux.
bool uses_twelve_hours();

// What the user's clock read at that moment.
std::chrono::local_seconds to_local_time(std::chrono::sys_seconds time);

}  // namespace dc
