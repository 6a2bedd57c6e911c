// What the standard library's file system lacks, or gets wrong under MinGW. Usable from any thread.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace dc {

// A path's own text. A path object is several times larger, which matters for 100,000 of them.
using FileName = std::filesystem::path::string_type;

struct FolderEntry {
    enum class Kind {
        file,
        folder,
        online_only,  // a cloud placeholder, which opening would download
        other         // a device, a pipe or a broken link
    };

    FileName name;
    Kind kind = Kind::file;
    std::int64_t bytes = 0;
    std::chrono::sys_seconds modified;
    bool hidden = false;
    bool is_link = false;  // the other fields then describe what it leads to
};

// A folder that is being read.
struct Listing {
    std::filesystem::path identity;                    // its resolved_path()
    std::function<std::optional<FolderEntry>()> next;  // nothing at the end
};

// Opens no file. Throws if the folder cannot be read.
Listing list_folder(const std::filesystem::path& folder);

// What a listing would say of one file or folder, without its name. Nothing if there is no such thing.
std::optional<FolderEntry> entry_of(const std::filesystem::path& path);

// The form in which to hand a path to the system. Windows refuses one of 260 characters or more unless it starts with
// \\?\ or an administrator has allowed it. The functions here do this themselves.
std::filesystem::path extended_path(const std::filesystem::path& path);

// The name in capitals, in any script, for comparing names without regard to case.
std::wstring fold_case(const FileName& name);

// In place of std::filesystem::absolute(), which drops a backslash from \\server\share.
std::filesystem::path absolute_path(const std::filesystem::path& path);

// Absolute, and the same through whichever links it was reached. Only absolute if there is no such file.
std::filesystem::path resolved_path(const std::filesystem::path& path);

// On Windows, with %USERPROFILE% and the like spelt out.
std::string expand_variables(const std::string& text);

// Equal for all names and links of one file.
using FileId = std::array<std::uint64_t, 3>;

// Nothing if there is no such file.
std::optional<FileId> file_id(const std::filesystem::path& file);

// Renames in one step. A file that is replaced hands on its permissions. Throws the cause of a failure.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

// In one write, which no other process's can split or overwrite. Throws the cause of a failure.
void append_to_file(const std::filesystem::path& file, std::string_view bytes);

// Windows only: what the attributes in a folder's listing mean.
FolderEntry::Kind kind_of_attributes(std::uint32_t attributes);

}  // namespace dc
