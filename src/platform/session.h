// What the system says about the session that we were started in: which desktop, and whether resuming needs a password.
#pragma once

#include <string>
#include <string_view>

namespace dc {

// What one place that may call for a password says. A later one outweighs an earlier.
enum class LockFlag { absent, no, unreadable, yes };

// Reads a stored flag or time limit: 0 is no and a greater number is yes.
LockFlag lock_flag_from(std::string_view stored);

struct LockFlags {
    LockFlag system = LockFlag::absent;      // SPI_GETSCREENSAVESECURE
    LockFlag policy = LockFlag::absent;      // ScreenSaverIsSecure, set by an administrator
    LockFlag user = LockFlag::absent;        // ScreenSaverIsSecure, the box in the Screen Saver panel
    LockFlag inactivity = LockFlag::absent;  // the machine's inactivity limit, which locks whatever that box says
    LockFlag session_locked = LockFlag::absent;
};

enum class Password { not_needed, needed, unknown };

// Any yes is enough. `not_needed` takes a plain no about the box, and nothing unreadable.
Password password_on_resume(const LockFlags& flags);

enum class DesktopKind {
    none,   // no desktop to capture, as on Linux
    users,  // `Default`, where Test and Preview run
    other,  // the idle timer's `Screen-saver`, or one whose name cannot be read
};

struct Launch {
    DesktopKind desktop = DesktopKind::none;
    std::string desktop_name;
    LockFlags lock;
    bool saver_running = false;  // Windows says that it has started the screensaver
};

// Whether whoever ends this run may be asked for a password. A run that the user started locks nothing.
bool password_applies(const Launch& launch);

// The stricter rule, for what a passer-by could learn from the pictures: it also holds in a run that the user started,
// where resuming is known to need a password.
bool passer_by_rule_applies(const Launch& launch);

// Seconds from a saver's start in which its end leaves the PC unlocked. `stored` is ScreenSaverGracePeriod, or empty.
double grace_period_from(const std::string& stored);

std::string describe(const Launch& launch);

// The rest are on Windows only.
Launch read_launch();
bool is_on_users_desktop();
double read_grace_period();
// It asks a system service, and may have to wait for it. False if there is no answer.
bool session_is_locked();
// Call it first on any other thread that makes windows. Under Wine a new thread starts on the Default desktop, wherever
// the process was started.
void join_main_desktop();

}  // namespace dc
