#include "sources/opened_files.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "base/log.h"

namespace dc {
namespace {

constexpr int kMaxSkipsLogged = 20;
constexpr std::size_t kMaxMissing = 20;
// The longer side of the largest icons and thumbnails. The first digital cameras had 640.
constexpr int kThumbnailSide = 512;
// To learn whether there are larger pictures, this many of the longest files are opened.
constexpr std::size_t kLongestFilesOpened = 32;

}  // namespace

const PhotoInfo* OpenedFiles::open(const FileIndex& index, const IndexedFile& file) {
    if (find(file) == nullptr && !is_missing(file.key) && !too_many_missing()) {
        Entry& entry = entries_[file.key] = {file.bytes, file.modified};
        try {
            entry.info = index.read_info(file);
            largest_side_ = std::max(largest_side_, entry.side());
        } catch (const std::runtime_error& error) {
            refuse(file.key, index.path_of(file), error.what());
        }
    }
    const Entry* entry = find(file);
    return entry == nullptr || is_left_out(file) ? nullptr : &entry->info;
}

bool OpenedFiles::is_left_out(const IndexedFile& file) const {
    const Entry* entry = find(file);
    if (entry == nullptr) return is_missing(file.key);
    const int side = entry->side();
    const bool thumbnail =
        side > 0 && side <= kThumbnailSide && (largest_side_ > kThumbnailSide || 2 * side <= largest_side_);
    return entry->left_out || thumbnail;
}

void OpenedFiles::refuse(std::uint64_t key, const std::filesystem::path& file, const std::string& message) {
    // One that has vanished with its share may come back.
    if (entry_of(file)) {
        entries_[key].left_out = true;
    } else {
        entries_.erase(key);
        missing_.insert(key);
    }
    if (on_skip_) return on_skip_(message);
    if (++skips_ <= kMaxSkipsLogged) log_line("skipped " + message);
    if (skips_ == kMaxSkipsLogged) log_line("further skipped files are not listed");
}

void OpenedFiles::look_for_large_picture(const FileIndex& index) {
    largest_side_ = 0;
    std::vector<const IndexedFile*> files;
    for (const IndexedFile& file : index.files) {
        const Entry* entry = find(file);
        if (entry != nullptr && entry->left_out) continue;
        if (entry != nullptr) largest_side_ = std::max(largest_side_, entry->side());
        if (largest_side_ > kThumbnailSide) return;
        files.push_back(&file);
    }
    const auto end = files.begin() + static_cast<int>(std::min(files.size(), kLongestFilesOpened));
    std::partial_sort(files.begin(), end, files.end(), [](const IndexedFile* a, const IndexedFile* b) {
        return std::tie(a->bytes, a->name) > std::tie(b->bytes, b->name);
    });
    std::for_each(files.begin(), end, [&](const IndexedFile* file) { open(index, *file); });
}

bool OpenedFiles::too_many_missing() const {
    return missing_.size() >= kMaxMissing;
}

const OpenedFiles::Entry* OpenedFiles::find(const IndexedFile& file) const {
    const auto found = entries_.find(file.key);
    const bool unchanged =
        found != entries_.end() && found->second.bytes == file.bytes && found->second.modified == file.modified;
    return unchanged ? &found->second : nullptr;
}

}  // namespace dc
