// Linux has no screensaver of ours: no desktop to capture, no wallpaper, no stored settings, no log and no idle timer.
#include "platform/desktop.h"

#include <stdexcept>

#include "platform/graphics_driver.h"
#include "platform/idle_test.h"
#include "platform/log_file.h"
#include "platform/settings_key.h"

namespace dc {

Desktop system_desktop() {
    return {.wallpapers = [](Rect) { return std::vector<std::filesystem::path>(); }, .places = system_places};
}

Places system_places() {
    return {};
}

std::filesystem::path saver_log_path() {
    return {};
}

std::optional<std::string> read_settings_value(std::string_view /*name*/) {
    return std::nullopt;
}

void write_settings_value(const std::string& /*name*/, const std::string& /*text*/) {
    throw std::runtime_error("settings are only stored on Windows");
}

std::string describe_display_drivers() {
    return {};
}

std::string describe_logon() {
    return {};
}

char* map_new_file(const std::filesystem::path& /*file*/, std::string_view /*text*/) {
    return nullptr;
}

void run_idle_test(const std::function<void(std::string_view line)>& /*say*/) {
    throw std::runtime_error("the idle test needs Windows");
}

}  // namespace dc
