// Output is made in a hidden folder beside its place and moved there when it is whole. So a failure or Ctrl+C leaves no
// partial file, and leaves an existing one as it was.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "cli/interrupt.h"

namespace dc {

// Every failure names the output and the cause.
class TempOutput {
public:
    // Fails at once if `output` could not be written.
    explicit TempOutput(const std::filesystem::path& output);
    TempOutput(const TempOutput&) = delete;
    TempOutput& operator=(const TempOutput&) = delete;
    ~TempOutput();

    // For working files. Its path is absolute.
    const std::filesystem::path& folder() const { return folder_; }

    // Writes a file in the folder.
    void write(const std::filesystem::path& name, std::string_view bytes) const;

    // Moves files of the folder to their places: all of them, unless the disk fails in between. A new file gets the
    // permissions of the one that it replaces.
    void publish(const std::vector<std::pair<std::filesystem::path, std::filesystem::path>>& names_and_places);

private:
    void discard() const;

    std::filesystem::path output_;
    std::filesystem::path folder_;
    std::optional<UndoOnInterrupt> undo_;
};

}  // namespace dc
