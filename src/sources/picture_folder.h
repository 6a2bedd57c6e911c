// Which folders the `folder` and `exclude` settings mean. It may touch a slow disk: keep it off the main thread.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "platform/desktop.h"
#include "settings/settings.h"
#include "sources/folder_scan.h"

namespace dc {

// The paths of a setting, with %USERPROFILE% and the like spelt out. A folder that exists as typed is taken as it is.
std::vector<std::filesystem::path> listed_paths(const std::string& list);

// `paths`, with the settings for subfolders and exclusions.
FolderDesc chosen_folders(std::vector<std::filesystem::path> paths, const Settings& settings);

// The chosen folders, else the program's own without its subfolders; nothing if that is no place for pictures.
std::optional<FolderDesc> picture_folders(const Settings& settings, const Places& places);

}  // namespace dc
