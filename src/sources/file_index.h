// The pictures of some folders as a sorted list, and a summary of each, both made in the background.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "sources/folder_scan.h"
#include "sources/photo_info.h"

namespace dc {

struct IndexedFile {
    FileName name;
    int folder = 0;
    std::uint32_t original = 0;  // a hash of its PhotoName::original, which the versions of one photo share
    std::uint64_t key = 0;       // a hash of its resolved path
    std::int64_t bytes = 0;
    std::chrono::sys_seconds modified;
};

struct IndexedFolder {
    FileName path;
    std::vector<std::uint64_t> sidecars;  // hashes of their names, sorted
};

struct FileIndex {
    std::vector<IndexedFolder> folders;
    std::deque<IndexedFile> files;  // by folder, then by name, with 2 before 10
    std::deque<IndexedFile> excluded;
    std::deque<IndexedFile> excluded_online;  // which must not be opened
    bool complete = false;
    ScanReport report;  // once it is complete

    std::filesystem::path path_of(const IndexedFile& file) const {
        return std::filesystem::path(folders[file.folder].path) / file.name;
    }
    // Opens the file and its sidecars. Throws PictureError.
    PhotoInfo read_info(const IndexedFile& file) const;
};

// The little that is kept of every photo, for choosing among them all.
struct PhotoSummary {
    std::chrono::local_seconds date;  // taken; or modified, if it has none or has not been read yet
    bool has_date_taken = false;
    std::int8_t rating = 0;
};

struct IndexerDesc {
    FolderDesc folders;
    std::uint64_t seed = 0;
    // If it is set, the files are summarised once they are listed, in the order of the positions that it gives.
    std::function<std::vector<int>(const FileIndex& index)> reading_order;
    // Rests between files in a large library, so that the disk and the processor stay mostly idle.
    bool unhurried = false;
};

// One scan, on a thread that nobody joins.
class Indexer {
public:
    struct Progress {
        std::shared_ptr<const FileIndex> index;
        std::vector<PhotoSummary> summaries;  // one for each file; empty if the reading has not begun
        bool finished = false;
    };

    explicit Indexer(IndexerDesc desc);
    Indexer(const Indexer&) = delete;
    Indexer& operator=(const Indexer&) = delete;
    ~Indexer() { stop_.request_stop(); }

    // Until the scan ends. Unless `to_the_end`, a slow one is left after a second or so, once it has found a picture.
    void wait(bool to_the_end) const;
    // Until the scan ends, or for that long.
    void wait_for(std::chrono::milliseconds timeout) const;
    bool finished() const;
    // Whether it ended so long ago, for the time it took, that another would cost next to nothing.
    bool is_stale() const;
    Progress progress() const;

private:
    struct Job;

    std::stop_source stop_;
    std::shared_ptr<Job> job_;
};

}  // namespace dc
