#include "sources/picture_folder.h"

#include "base/path.h"
#include "platform/program_folder.h"
#include "settings/text.h"

namespace dc {

std::vector<std::filesystem::path> listed_paths(const std::string& list) {
    std::error_code missing;
    // On Linux a name may have a | in it.
    if (list.find('|') != std::string::npos && is_directory(to_path(list), missing)) return {to_path(list)};
    std::vector<std::filesystem::path> paths;
    for (const std::string& text : split_paths(list)) {
        const std::string expanded = expand_variables(text);
        paths.push_back(to_path(expanded == text || is_directory(to_path(text), missing) ? text : expanded));
    }
    return paths;
}

FolderDesc chosen_folders(std::vector<std::filesystem::path> paths, const Settings& settings) {
    return {std::move(paths), listed_paths(settings.exclude), settings.subfolders};
}

std::optional<FolderDesc> picture_folders(const Settings& settings, const Places& places) {
    if (auto paths = listed_paths(settings.folder); !paths.empty()) return chosen_folders(std::move(paths), settings);
    const std::filesystem::path own = program_folder(places);
    if (own.empty()) return std::nullopt;
    return FolderDesc{.paths = {own}, .excluded = listed_paths(settings.exclude), .subfolders = false};
}

}  // namespace dc
