// Which screensaver Windows starts for this user.
#pragma once

#include <filesystem>

namespace dc {

// Under HKEY_CURRENT_USER. A value in the second overrides the same in the first.
inline constexpr const char* kDesktopKey = R"(Control Panel\Desktop)";
inline constexpr const char* kDesktopPolicyKey = R"(Software\Policies\Microsoft\Windows\Control Panel\Desktop)";

// The installer's records, in either hive.
inline constexpr const char* kSetupKey = R"(Software\DesktopCrash.Setup)";

inline constexpr const wchar_t* kSaverFile = L"DesktopCrash.scr";

// The chosen screensaver's path, with long names. It is empty if none is chosen.
std::filesystem::path chosen_saver();

// Whether the chosen screensaver is the running .scr, or its copy in System32.
bool this_saver_is_chosen();

// Whether choose_this_saver() would change nothing.
bool nothing_left_to_choose();

// Makes this the chosen screensaver. Windows has no time-out by default, and then starts none, so this returns true if
// it had to set one. An existing time-out and the password box stay as they are, and a policy may still override the
// choice. Throws on failure.
bool choose_this_saver();

}  // namespace dc
