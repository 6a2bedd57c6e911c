// The patterns as the user sees them listed: each with its summary, or with the error that keeps it from working.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "show/patterns/user_patterns.h"

namespace dc {

struct PatternListing {
    Pattern pattern;
    std::string error;  // one line; empty if it works, or has not been tried yet
};

// Runs a user's script on a small wall, to learn its summaries or its error. A script that never ends takes 2 s.
PatternListing try_pattern(Pattern pattern);

// Tries the user's scripts on a thread of its own, so that nothing in their folders can hold up the dialog. No call
// waits for a script or a disk, and neither does the destructor.
class PatternLister {
public:
    struct News {
        std::vector<PatternListing> listings;
        bool first = false;     // since refresh()
        bool finished = false;  // every script has been tried
    };

    // The arguments are those of available_patterns().
    explicit PatternLister(std::vector<std::string> chosen, ScriptFolders folders = script_folders());
    PatternLister(const PatternLister&) = delete;
    PatternLister& operator=(const PatternLister&) = delete;
    ~PatternLister();

    // Reads the folders again, and tries the scripts that are new or have been saved since, the latest first.
    void refresh();

    // The whole list, if it has changed since the last call.
    std::optional<News> news();

private:
    struct State;
    std::shared_ptr<State> state_;
};

}  // namespace dc
