// What the .scr's command line asks for.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "settings/settings.h"

namespace dc {

enum class Mode {
    run,        // /s
    trial,      // /t KEY=VALUE...: ours, for the dialog
    preview,    // /p HWND, /l HWND
    configure,  // /c:HWND, /c, nothing
    quit,       // /a HWND, and what makes no sense
};

struct SaverArguments {
    Mode mode = Mode::configure;
    std::uint64_t window = 0;           // 0 if none was given; it still has to be checked
    std::vector<std::string> settings;  // a trial's

    bool operator==(const SaverArguments&) const = default;
};

// `words` are those after the program's name. Takes - for /, either case, and a colon, a space or nothing before the
// handle.
SaverArguments parse_arguments(std::span<const std::string> words);

// "/t", then KEY=VALUE for every setting.
std::vector<std::string> trial_words(const Settings& settings);

// Reads SaverArguments::settings. A word that cannot be understood is logged and skipped.
Settings trial_settings(std::span<const std::string> words);

}  // namespace dc
