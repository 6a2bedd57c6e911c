#include "platform/text_renderer.h"

#include <array>
#include <cstdio>
#include <ctime>

namespace dc {

bool can_render_text() {
    return false;
}

Image render_text(const std::string& /*text*/, int /*height*/, int /*max_width*/) {
    return {};
}

bool uses_japanese() {
    return false;
}

std::string format_date(std::chrono::year_month_day date) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%04d-%02u-%02u", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    return text.data();
}

std::chrono::local_seconds to_local_time(std::chrono::sys_seconds time) {
    const std::time_t moment = time.time_since_epoch().count();
    std::tm parts{};
    localtime_r(&moment, &parts);
    return std::chrono::local_seconds(std::chrono::seconds(moment + parts.tm_gmtoff));
}

}  // namespace dc
