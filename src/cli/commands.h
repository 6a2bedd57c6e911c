// The commands of desktop-crash. A failure throws.
#pragma once

#include <string>
#include <vector>

#include "cli/flags.h"

namespace dc {

struct Command {
    std::string name;
    std::string usage;  // what follows the name
    std::string summary;
    std::vector<Flag> flags;
    bool takes_settings = false;
    bool takes_names = false;
    void (*run)(const Arguments& args);
};

Command play_command();
Command smash_command();
Command render_command();
Command patterns_command();
Command doctor_command();

// Runs the command that the words ask for, prints a failure as one line, and gives the exit code.
int run_command_line(const std::vector<std::string>& arguments);

}  // namespace dc
