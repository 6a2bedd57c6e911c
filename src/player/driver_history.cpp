#include "player/driver_history.h"

#include <ctime>
#include <fstream>
#include <sstream>

#include "base/version.h"
#include "platform/graphics_driver.h"
#include "platform/log_file.h"

namespace dc {
namespace {

constexpr std::string_view kDriverFile = "opengl.txt";
constexpr std::string_view kDied = "died ";  // takes the place of a mark's head, and holds for any logon
constexpr std::int64_t kBanSeconds = std::int64_t{7} * 24 * 3600;
constexpr const char* kBanReason =
    "an earlier run died inside OpenGL; it is tried again with a new driver, or after a week";

DriverRun this_run() {
    return {std::time(nullptr), describe_logon(), std::string(version()) + " on " + describe_display_drivers()};
}

}  // namespace

std::string mark_note(const DriverRun& run) {
    return std::to_string(run.time) + " " + run.logon + " " + run.software;
}

std::string remembered_death(std::string_view text, const DriverRun& run) {
    const bool confirmed = text.starts_with(kDied);
    const std::string note(confirmed ? text.substr(kDied.size()) : note_of_driver_death(text));
    std::istringstream fields(note);
    DriverRun dead;
    if (!std::getline(fields >> dead.time >> dead.logon >> std::ws, dead.software)) return {};
    const bool recent =
        dead.time > run.time - kBanSeconds && dead.time < run.time + kBanSeconds;  // clocks get set back
    const bool holds = recent && dead.software == run.software && (confirmed || dead.logon == run.logon);
    return holds ? std::string(kDied) + note : std::string();
}

std::string opengl_ban() {
    return remembered_death(whole_file(state_file(kDriverFile)), this_run()).empty() ? "" : kBanReason;
}

std::string opengl_ban_or_watch() {
    static const bool banned = [] {
        const std::filesystem::path file = state_file(kDriverFile);
        const DriverRun run = this_run();
        const std::string death = remembered_death(whole_file(file), run);
        if (death.empty()) {
            start_driver_mark(file, mark_note(run));
        } else {
            std::ofstream(file, std::ios::binary) << death;
        }
        return !death.empty();
    }();
    return banned ? kBanReason : "";
}

}  // namespace dc
