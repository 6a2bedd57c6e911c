#include "cli/commands.h"

#include <algorithm>
#include <new>
#include <sstream>

#include "base/log.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "settings/text.h"

namespace dc {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

constexpr std::size_t kHelpWidth = 100;
constexpr std::size_t kHelpIndent = 6;

// The text is wrapped and indented below its heading.
std::string help_entry(const std::string& heading, const std::string& text) {
    std::string entry = "\n  " + heading;
    std::size_t column = kHelpWidth;
    std::istringstream words(text);
    for (std::string word; words >> word; column += 1 + word.size()) {
        if (column + 1 + word.size() > kHelpWidth) {
            column = kHelpIndent - 1;
            entry += "\n" + std::string(column, ' ');
        }
        entry += " " + word;
    }
    return entry;
}

std::string flags_help(const std::string& title, const std::vector<Flag>& flags) {
    std::string text = flags.empty() ? "" : "\n\n" + title;
    for (const Flag& flag : flags)
        text += help_entry("--" + flag.name + (flag.value.empty() ? "" : " " + flag.value), flag.help);
    return text;
}

std::string settings_help() {
    return flags_help("Settings, as --KEY VALUE:", setting_flags());
}

std::string usage_line(const Command& command) {
    return "desktop-crash " + command.name + (command.usage.empty() ? "" : " " + command.usage);
}

std::string program_help(const std::vector<Command>& commands) {
    std::string text = "Desktop Crash cuts a picture into stone and brings it down.\n\nCommands:";
    for (const Command& command : commands) text += help_entry(usage_line(command), command.summary);
    text += help_entry("desktop-crash COMMAND --help", "Describe one command.");
    text += help_entry("desktop-crash --version", "Print the version.");
    for (const Command& command : commands) text += flags_help("Flags of " + command.name + ":", command.flags);
    return text + settings_help() + R"(

Examples:
  desktop-crash play Pictures --size 20 --patterns blast,domino
  desktop-crash smash
  desktop-crash render photo.jpg --time 9 --out still.png
  desktop-crash render --text "Happy birthday" --out card.mp4
  desktop-crash render photo.jpg --hold 1 --duration cycle --out loop.mp4)";
}

std::string command_help(const Command& command) {
    return "Usage: " + usage_line(command) + "\n\n" + command.summary + flags_help("Flags:", command.flags) +
           (command.takes_settings ? settings_help() : "");
}

bool asks_for_help(const std::string& word) {
    return word == "--help" || word == "-h" || word == "/?";
}

void run_command(const Command& command, const std::vector<std::string>& arguments) {
    if (std::any_of(arguments.begin(), std::ranges::find(arguments, "--"), asks_for_help)) {
        print_line(command_help(command));
        return;
    }
    std::vector<Flag> flags = command.takes_settings ? setting_flags() : std::vector<Flag>();
    flags.insert(flags.end(), command.flags.begin(), command.flags.end());
    const Arguments args = parse_flags(arguments, flags);
    if (!command.takes_names && !args.names.empty()) {
        throw UsageError(command.name + " has no use for " + cited(args.names.front()));
    }
    if (args.has("verbose")) set_log_sink(warn);
    command.run(args);
}

void dispatch(const std::vector<std::string>& arguments) {
    const std::vector<Command> commands{play_command(), smash_command(), render_command(), patterns_command(),
                                        doctor_command()};
    const std::string first = arguments.empty() ? "help" : folded(arguments.front());
    const auto named = [&](const std::string& word) {
        return std::ranges::find(commands, folded(word), &Command::name);
    };
    if (named(first) != commands.end()) {
        run_command(*named(first), {arguments.begin() + 1, arguments.end()});
    } else if (first == "--version" || first == "-v") {
        print_line("desktop-crash " DC_VERSION);
    } else if (first == "help" || asks_for_help(first)) {
        const auto topic = arguments.size() > 1 ? named(arguments[1]) : commands.end();
        print_line(topic != commands.end() ? command_help(*topic) : program_help(commands));
    } else {
        throw UsageError("unknown command " + cited(arguments.front()) +
                         "; use play, smash, render, patterns or doctor");
    }
}

}  // namespace

int run_command_line(const std::vector<std::string>& arguments) {
    try {
        dispatch(arguments);
        return 0;
    } catch (const UsageError& error) {
        warn(error.what());
        return kExitUsage;
    } catch (const std::bad_alloc&) {
        warn("not enough memory");
    } catch (const std::exception& error) {
        warn(error.what());
    }
    return kExitFailure;
}

}  // namespace dc
