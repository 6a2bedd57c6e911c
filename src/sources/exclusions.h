// What the `exclude` setting leaves out.
//
// A full path excludes what lies within it. Any other text, such as `Screenshots`, `2019\Work` or `*.png`, excludes the
// files and folders of that name at any depth. Letter case does not matter, nor does the kind of slash. Each path is
// tried both as it was reached and with its links resolved, because either may fail to name the same place.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "platform/files.h"

namespace dc {

// The names along an absolute path, each through fold_case().
using PathParts = std::vector<std::wstring>;

// The two paths of one file or folder.
struct Location {
    PathParts typed;
    PathParts resolved;
};

// `resolved` is the path's resolved_path().
Location location_of(const std::filesystem::path& path, const std::filesystem::path& resolved);

// Used by one thread at a time.
class Exclusions {
public:
    // It resolves the paths, so it may wait for a slow disk.
    Exclusions(const std::vector<std::filesystem::path>& excluded, const std::vector<std::filesystem::path>& chosen);

    // Whether `place`, which was reached from the chosen folder `root`, lies within an exclusion. Choosing a folder by
    // a path that leads through an excluded one makes an exception of it. Notes which exclusions have matched.
    bool covers(const Location& place, const Location& root);

    // The same for a name in `folder`, without asking again about the folders above it.
    bool covers_entry(Location& folder, const FileName& name);

    bool empty() const { return rules_.empty(); }
    // The paths that the exclusions name outright. They need not exist.
    const std::vector<std::filesystem::path>& named_paths() const { return named_paths_; }
    // As typed.
    std::vector<std::string> unmatched() const;

private:
    struct Rule {
        std::string text;
        std::vector<PathParts> full_paths;
        PathParts at_any_depth;  // empty for a full path
        bool matched = false;

        // Whether it names the file or folder that the first `depth` parts of `path` lead to.
        bool names(const PathParts& path, std::size_t depth) const;
        // Whether it does so for any depth from `first` on.
        bool names_from(const PathParts& path, std::size_t first) const;
    };

    std::vector<Rule> rules_;
    std::vector<std::filesystem::path> named_paths_;
};

}  // namespace dc
