#include "platform/program_folder.h"

#include <algorithm>

namespace dc {
namespace {

// Folders are compared by identity, so that letter case, short names and links do not matter.
bool same_folder(const std::filesystem::path& a, const std::filesystem::path& b) {
    std::error_code missing;
    return std::filesystem::equivalent(a, b, missing);
}

bool lies_within(std::filesystem::path folder, const std::filesystem::path& outer) {
    for (; folder.has_relative_path(); folder = folder.parent_path()) {
        if (same_folder(folder, outer)) return true;
    }
    return false;
}

}  // namespace

std::filesystem::path program_folder(const Places& places) {
    const std::filesystem::path& own = lies_within(places.program, places.system) ? places.installed : places.program;
    const auto is_own = [&](const std::filesystem::path& folder) { return same_folder(own, folder); };
    return std::ranges::any_of(places.busy, is_own) ? std::filesystem::path() : own;
}

}  // namespace dc
