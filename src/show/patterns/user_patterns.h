// The user's scripts: where they are found, how they join the shipped patterns, and what becomes of their errors.
#pragma once

#include <vector>

#include "platform/desktop.h"
#include "show/patterns/lua/script.h"
#include "show/patterns/pattern_list.h"

namespace dc {

// What a program does with the output and the errors of the user's scripts. Each Show is handed one. The defaults are
// the saver's: it prints nothing, and when a script fails it logs the error and plays another pattern.
struct ScriptPolicy {
    PrintSink print;               // receives what the scripts print
    PrintSink on_error;            // receives errors, in place of the log
    bool errors_end_show = false;  // the show throws the error, where it would otherwise drop the script

    // Tells the user that a script has been dropped. If the script was shown a capture of the desktop, the log gets
    // none of the script's own words, since they could tell what was on the screen.
    void report(const ScriptError& error, bool saw_capture) const;
};

using ScriptFolders = std::vector<std::filesystem::path>;

// The user's own folder, then `patterns` beside the program, where there are such places. They need not exist.
ScriptFolders script_folders(const Places& places = system_places());

// The shipped patterns and the scripts in `folders`. A script replaces a shipped pattern of the same name. Each item of
// `chosen` that names a file is added too, with the item as its name. This opens no script, so they have no summaries.
std::vector<Pattern> available_patterns(std::span<const std::string> chosen = {}, const PrintSink& print = {},
                                        const ScriptFolders& folders = script_folders());

// The user's scripts that the `patterns` setting chooses.
std::vector<Pattern> chosen_scripts(std::span<const std::string> chosen,
                                    const ScriptFolders& folders = script_folders());

struct PatternListing {
    Pattern pattern;    // with its summaries
    std::string error;  // one line; empty if it works
};

// As available_patterns(), but each of the user's scripts is tried on a small wall. A runaway one takes 2 s.
std::vector<PatternListing> list_patterns(const ScriptFolders& folders = script_folders());

// A commented pattern to start from.
std::string_view example_script();

}  // namespace dc
