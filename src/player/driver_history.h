// Remembers a run that ended inside the OpenGL driver, which can end a process with no handler running. Later runs keep
// away from OpenGL until the driver or this program changes, or a week has passed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace dc {

struct DriverRun {
    std::int64_t time = 0;  // seconds since 1970
    std::string logon;
    std::string software;  // our version, and the display drivers'
};

// What a run leaves in its driver mark.
std::string mark_note(const DriverRun& run);

// Given the text of the file, returns what to keep in it if `run` must not use OpenGL, and otherwise nothing. A mark
// from another logon is no death, since signing out and losing power also end a process without warning.
std::string remembered_death(std::string_view text, const DriverRun& run);

// Why the screensaver must not use OpenGL, for the log; empty if it may.
std::string opengl_ban();

// The same, but if there is no ban it starts the driver mark, which records whether this process dies inside OpenGL.
// Call it before loading OpenGL.
std::string opengl_ban_or_watch();

}  // namespace dc
