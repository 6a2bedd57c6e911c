#include "platform/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <clocale>
#include <cwchar>
#include <cwctype>
#include <memory>
#include <stdexcept>
#include <system_error>

namespace dc {
namespace {

std::runtime_error file_failure(int code) {
    return std::runtime_error(std::generic_category().message(code));
}

// `folder` is an open folder, or AT_FDCWD.
std::optional<FolderEntry> entry_in(int folder, const char* name) {
    struct stat status{};
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
    FolderEntry entry{.kind = FolderEntry::Kind::other, .is_link = S_ISLNK(status.st_mode)};
    if (entry.is_link && fstatat(folder, name, &status, 0) != 0) return std::nullopt;
    if (S_ISREG(status.st_mode)) entry.kind = FolderEntry::Kind::file;
    if (S_ISDIR(status.st_mode)) entry.kind = FolderEntry::Kind::folder;
    entry.bytes = status.st_size;
    entry.modified = std::chrono::sys_seconds(std::chrono::seconds(status.st_mtime));
    return entry;
}

void copy_permissions(const char* from, const char* to) {
    struct stat status{};
    if (stat(from, &status) != 0) return;
    // Only root may give a file away, but its group may be kept by any member.
    [[maybe_unused]] const bool owned =
        chown(to, status.st_uid, status.st_gid) == 0 || chown(to, -1, status.st_gid) == 0;
    chmod(to, status.st_mode & 0777);
    constexpr const char* kAccessList = "system.posix_acl_access";
    std::array<char, 4096> list{};
    const ssize_t length = getxattr(from, kAccessList, list.data(), list.size());
    if (length > 0) setxattr(to, kAccessList, list.data(), length, 0);
}

}  // namespace

Listing list_folder(const std::filesystem::path& folder) {
    DIR* opened = opendir(folder.c_str());
    if (opened == nullptr) throw file_failure(errno);
    const auto next = [cursor = std::shared_ptr<DIR>(opened, closedir)]() -> std::optional<FolderEntry> {
        const dirent* found = readdir(cursor.get());
        if (found == nullptr) return std::nullopt;
        FolderEntry entry =
            entry_in(dirfd(cursor.get()), found->d_name).value_or(FolderEntry{.kind = FolderEntry::Kind::other});
        entry.name = found->d_name;
        return entry;
    };
    return {resolved_path(folder), next};
}

std::optional<FolderEntry> entry_of(const std::filesystem::path& path) {
    return entry_in(AT_FDCWD, path.c_str());
}

std::filesystem::path extended_path(const std::filesystem::path& path) {
    return path;
}

std::wstring fold_case(const FileName& name) {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t before = uselocale(utf8);
    std::wstring folded;
    for (std::size_t at = 0; at < name.size();) {
        std::mbstate_t state{};
        wchar_t letter = static_cast<unsigned char>(name[at]);  // stays so for a byte that is not UTF-8
        const std::size_t length = std::mbrtowc(&letter, &name[at], name.size() - at, &state);
        at += length >= 1 && length <= MB_LEN_MAX ? length : 1;
        folded += static_cast<wchar_t>(std::towupper(letter));
    }
    uselocale(before);
    return folded;
}

std::filesystem::path absolute_path(const std::filesystem::path& path) {
    return std::filesystem::absolute(path);
}

std::filesystem::path resolved_path(const std::filesystem::path& path) {
    std::error_code missing;
    const std::filesystem::path resolved = std::filesystem::canonical(path, missing);
    return missing ? absolute_path(path) : resolved;
}

std::string expand_variables(const std::string& text) {
    return text;
}

std::optional<FileId> file_id(const std::filesystem::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) return std::nullopt;
    return FileId{status.st_dev, status.st_ino};
}

void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
    copy_permissions(to.c_str(), from.c_str());
    if (rename(from.c_str(), to.c_str()) != 0) throw file_failure(errno);
}

void append_to_file(const std::filesystem::path& file, std::string_view bytes) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    if (descriptor < 0) throw file_failure(errno);
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    const int code = written < 0 ? errno : ENOSPC;
    close(descriptor);
    if (written != std::ssize(bytes)) throw file_failure(code);
}

}  // namespace dc
