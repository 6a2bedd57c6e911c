#include "platform/files.h"

#include <memory>
#include <stdexcept>
#include <vector>

#include "platform/windows/handle.h"
#include "platform/windows/text.h"

namespace dc {
namespace {

// Older headers lack these two.
constexpr DWORD kRecallOnDataAccess = 0x400000;
constexpr DWORD kRecallOnOpen = 0x40000;  // only in a listing; elsewhere this bit means extended attributes
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::runtime_error file_failure(DWORD code) {
    return std::runtime_error(system_message(code));
}

std::uint64_t join_halves(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

std::chrono::sys_seconds time_of(FILETIME time) {
    using namespace std::chrono;
    constexpr std::uint64_t kTicksASecond = 10'000'000;
    return sys_days(1601y / 1 / 1) + seconds(join_halves(time.dwHighDateTime, time.dwLowDateTime) / kTicksASecond);
}

// A file or a folder, through its links, and without access to its content.
OwnedHandle open_for_facts(const std::filesystem::path& path) {
    return own_file(CreateFileW(extended_path(path).c_str(), 0, kShareAll, nullptr, OPEN_EXISTING,
                                FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::optional<BY_HANDLE_FILE_INFORMATION> file_facts(const std::filesystem::path& file) {
    const OwnedHandle handle = open_for_facts(file);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!handle || GetFileInformationByHandle(handle.get(), &facts) == FALSE) return std::nullopt;
    return facts;
}

// Of any of the three structures in which Windows describes a file.
FolderEntry entry_from(const auto& facts, DWORD attributes) {
    return {.kind = kind_of_attributes(attributes),
            .bytes = static_cast<std::int64_t>(join_halves(facts.nFileSizeHigh, facts.nFileSizeLow)),
            .modified = time_of(facts.ftLastWriteTime),
            .hidden = (attributes & FILE_ATTRIBUTE_HIDDEN) != 0};
}

// Cloud files are reparse points too, but not links. A link's own length is 0, so the file behind it is asked.
FolderEntry listed_entry(const std::filesystem::path& folder, const WIN32_FIND_DATAW& found) {
    FolderEntry entry = entry_from(found, found.dwFileAttributes);
    if ((found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(found.dwReserved0)) {
        if (entry.kind == FolderEntry::Kind::file) {
            const bool hidden = entry.hidden;
            entry = entry_of(folder / found.cFileName).value_or(FolderEntry{.kind = FolderEntry::Kind::other});
            entry.hidden = hidden;
        }
        entry.is_link = true;
    }
    entry.name = found.cFileName;
    return entry;
}

// For the calls that give the length they need when they have no room. Empty if the call fails.
template <typename Call>
std::wstring text_from_call(const Call& call) {
    std::wstring text(call(nullptr, 0), L'\0');
    if (call(text.data(), static_cast<DWORD>(text.size())) > text.size()) return {};
    return text.substr(0, text.find(L'\0'));
}

// FAT and some shares have no access lists, so a failure is no fault.
void copy_permissions(const std::filesystem::path& from, const std::filesystem::path& to) {
    DWORD bytes = 0;
    GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &bytes);
    std::vector<BYTE> descriptor(bytes);
    if (bytes > 0 && GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), bytes, &bytes)) {
        SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, descriptor.data());
    }
}

}  // namespace

// On a folder the cloud attributes mean only that some of its contents are not local. Listing it downloads no file.
FolderEntry::Kind kind_of_attributes(std::uint32_t attributes) {
    if ((attributes & FILE_ATTRIBUTE_DEVICE) != 0) return FolderEntry::Kind::other;
    if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return FolderEntry::Kind::folder;
    const bool placeholder = (attributes & (kRecallOnDataAccess | kRecallOnOpen | FILE_ATTRIBUTE_OFFLINE)) != 0;
    return placeholder ? FolderEntry::Kind::online_only : FolderEntry::Kind::file;
}

Listing list_folder(const std::filesystem::path& folder) {
    struct Search {
        Owned<HANDLE, FindClose> handle;
        WIN32_FIND_DATAW found{};
    };
    const auto search = std::make_shared<Search>();
    HANDLE handle = FindFirstFileExW(extended_path(folder / L"*").c_str(), FindExInfoBasic, &search->found,
                                     FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
    if (handle != INVALID_HANDLE_VALUE) {
        search->handle.reset(handle);
    } else if (const DWORD error = GetLastError(); error != ERROR_FILE_NOT_FOUND) {
        throw file_failure(error);
    }
    const auto next = [search, folder]() -> std::optional<FolderEntry> {
        if (!search->handle) return std::nullopt;
        FolderEntry entry = listed_entry(folder, search->found);
        if (FindNextFileW(search->handle.get(), &search->found) == FALSE) search->handle.reset();
        return entry;
    };
    return {resolved_path(folder), next};
}

std::optional<FolderEntry> entry_of(const std::filesystem::path& path) {
    // This call opens no file, so it cannot start a download. But it does not follow a link.
    WIN32_FILE_ATTRIBUTE_DATA own{};
    if (GetFileAttributesExW(extended_path(path).c_str(), GetFileExInfoStandard, &own) == FALSE) return std::nullopt;
    FolderEntry entry = entry_from(own, own.dwFileAttributes & ~kRecallOnOpen);
    if (entry.kind != FolderEntry::Kind::file || (own.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0)
        return entry;
    const auto target = file_facts(path);
    return target ? std::optional(entry_from(*target, target->dwFileAttributes & ~kRecallOnOpen)) : std::nullopt;
}

// The prefix turns off Windows' tidying of a path, so the path is made absolute and tidy first.
std::filesystem::path extended_path(const std::filesystem::path& path) {
    const std::wstring full = absolute_path(path).native();
    if (full.size() < MAX_PATH || full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) return path;
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::wstring fold_case(const FileName& name) {
    std::wstring folded = name;
    CharUpperBuffW(folded.data(), static_cast<DWORD>(folded.size()));
    return folded;
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    const std::wstring full =
        text_from_call([&](wchar_t* text, DWORD room) { return GetFullPathNameW(path.c_str(), room, text, nullptr); });
    return full.empty() ? path : std::filesystem::path(full);
}

std::filesystem::path resolved_path(const std::filesystem::path& path) {
    const OwnedHandle handle = open_for_facts(path);
    if (!handle) return absolute_path(path);
    const std::wstring full = text_from_call([&](wchar_t* text, DWORD room) {
        return GetFinalPathNameByHandleW(handle.get(), text, room, VOLUME_NAME_DOS);
    });
    if (full.starts_with(LR"(\\?\UNC\)")) return L"\\" + full.substr(7);
    if (full.starts_with(LR"(\\?\)")) return full.substr(4);
    return absolute_path(path);  // some network and virtual drives cannot tell
}

std::string expand_variables(const std::string& text) {
    const std::wstring wide = to_wide(text);
    const std::wstring expanded = text_from_call(
        [&](wchar_t* result, DWORD room) { return ExpandEnvironmentStringsW(wide.c_str(), result, room); });
    return expanded.empty() ? text : to_utf8(expanded);
}

// With the size, since some shares give every file the index 0.
std::optional<FileId> file_id(const std::filesystem::path& file) {
    const auto facts = file_facts(file);
    if (!facts) return std::nullopt;
    return FileId{facts->dwVolumeSerialNumber, join_halves(facts->nFileIndexHigh, facts->nFileIndexLow),
                  join_halves(facts->nFileSizeHigh, facts->nFileSizeLow)};
}

// Not ReplaceFile(), which can fail with the old file already gone.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    copy_permissions(to, from);
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) == FALSE) throw file_failure(GetLastError());
}

void append_to_file(const std::filesystem::path& file, std::string_view bytes) {
    const OwnedHandle handle = own_file(
        CreateFileW(file.c_str(), FILE_APPEND_DATA, kShareAll, nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr));
    DWORD written = 0;
    if (!handle ||
        WriteFile(handle.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) == FALSE) {
        throw file_failure(GetLastError());
    }
}

}  // namespace dc
