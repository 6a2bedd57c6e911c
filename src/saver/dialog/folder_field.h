// The folder's picker, and the count of its pictures.
#pragma once

#include <windows.h>

#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "settings/settings.h"

namespace dc {

// Nothing if the user cancels.
std::optional<std::string> pick_folder(HWND owner);

// Counts in the background, since a share can be slow; destroying it stops that without waiting.
class FolderCount {
public:
    explicit FolderCount(const Settings& settings);
    FolderCount(const FolderCount&) = delete;
    FolderCount& operator=(const FolderCount&) = delete;
    ~FolderCount() { stop_.request_stop(); }

    bool finished() const;
    // How it stands, for the user.
    std::string text() const;
    // Which exclusions match nothing, once that is known; otherwise how to write one.
    std::string exclusion_text() const;
    // So far, counting those that are left out.
    bool has_met_pictures() const;

private:
    struct Progress;

    std::stop_source stop_;
    std::shared_ptr<Progress> progress_;
    bool chosen_;  // or it is the program's own folder
};

}  // namespace dc
