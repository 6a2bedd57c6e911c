// What an album has learnt by opening its files: which can be shown, and which are unreadable, gone or thumbnails.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <unordered_map>
#include <unordered_set>

#include "sources/file_index.h"

namespace dc {

// What it knows of a file holds until that file changes. Used by one thread at a time.
class OpenedFiles {
public:
    // Told of each file that cannot be read, by name and cause. If it is not set, the first few are logged.
    using OnSkip = std::function<void(const std::string& message)>;

    explicit OpenedFiles(OnSkip on_skip) : on_skip_(std::move(on_skip)) {}

    // Null if the file is left out. It is opened only the first time.
    const PhotoInfo* open(const FileIndex& index, const IndexedFile& file);
    // As far as is known without opening it.
    bool is_left_out(const IndexedFile& file) const;
    void leave_out(const IndexedFile& file) { entries_.at(file.key).left_out = true; }
    // Leaves out a file that cannot be read, and says so.
    void refuse(std::uint64_t key, const std::filesystem::path& file, const std::string& message);

    // Icons and thumbnails are left out only while there are larger pictures. This looks for one, if none is known.
    void look_for_large_picture(const FileIndex& index);

    bool is_missing(std::uint64_t key) const { return missing_.contains(key); }
    // So many have vanished that the folders should be scanned again before any more are tried.
    bool too_many_missing() const;
    void forget_missing() { missing_.clear(); }
    void forget_all() { entries_.clear(); }

private:
    struct Entry {
        std::int64_t bytes = 0;  // with `modified`: of the version that was opened
        std::chrono::sys_seconds modified;
        bool left_out = false;
        PhotoInfo info;

        int side() const { return std::max(info.size.width, info.size.height); }
    };

    const Entry* find(const IndexedFile& file) const;

    OnSkip on_skip_;
    std::unordered_map<std::uint64_t, Entry> entries_;
    std::unordered_set<std::uint64_t> missing_;
    int largest_side_ = 0;
    int skips_ = 0;
};

}  // namespace dc
