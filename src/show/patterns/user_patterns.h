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

// Opens those of the user's scripts that `chosen` chooses, for their traits. A broken one fails later, when it plans.
std::vector<Pattern> with_traits(std::vector<Pattern> patterns, std::span<const std::string> chosen);

// The user's scripts that the `patterns` setting chooses.
std::vector<Pattern> chosen_scripts(std::span<const std::string> chosen,
                                    const ScriptFolders& folders = script_folders());

// Makes the user's folder of scripts if need be, and puts the example in it if it is empty. Throws if it cannot.
std::filesystem::path prepare_script_folder();

// Notices when one of the scripts that are playing is saved.
class ScriptWatch {
public:
    explicit ScriptWatch(const std::vector<Pattern>& scripts);

    // The name of a script that has changed and has then stayed the same from one call to the next. The wait is needed
    // because an editor empties or removes a file before it writes it.
    std::optional<std::string> saved();

private:
    struct Watched {
        std::string name;
        std::filesystem::path file;
        FileStamp playing;  // when it was last reported
        FileStamp seen;     // at the last call
    };

    std::vector<Watched> scripts_;
};

// A commented pattern to start from.
std::string_view example_script();

}  // namespace dc
