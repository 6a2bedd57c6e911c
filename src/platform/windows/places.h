// Where Windows keeps things.
#pragma once

#include <guiddef.h>

#include <filesystem>

namespace dc {

// Takes a FOLDERID. Empty if this PC has no such folder.
std::filesystem::path known_folder(const GUID& id);

// The path with its short (8.3) names spelt out, if the file exists.
std::filesystem::path long_path(const std::filesystem::path& path);

// The running program's file, with long names although the idle timer may start it by its 8.3 path.
std::filesystem::path program_path();

// Where an all-users install is; empty if there is none.
std::filesystem::path all_users_folder();

}  // namespace dc
