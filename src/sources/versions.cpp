#include "sources/versions.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>
#include <tuple>

#include "pictures/load.h"

namespace dc {
namespace {

// Bounds on one search, for libraries in which thousands of files have one length or one name.
constexpr int kMaxFilesCompared = 500;
constexpr std::int64_t kMaxBytesCompared = 200'000'000;
constexpr int kMaxPairsDecoded = 8;
constexpr std::size_t kManyCopies = 24;

// Two pictures look alike if, at this size, no channel of any pixel differs by more than this.
constexpr Size kLikenessSize{48, 48};
constexpr int kLikenessLevels = 12;

bool same_bytes(const std::filesystem::path& a, std::int64_t a_start, const std::filesystem::path& b,
                std::int64_t b_start) {
    std::ifstream first(extended_path(a), std::ios::binary);
    std::ifstream second(extended_path(b), std::ios::binary);
    if (!first.seekg(a_start) || !second.seekg(b_start)) return false;
    constexpr std::size_t kLargestBlock = 1 << 18;
    std::string x;
    std::string y;
    // Different photos differ early, so the blocks start small.
    for (std::size_t block = 4096; first; block = std::min(2 * block, kLargestBlock)) {
        x.resize(block);
        y.resize(block);
        x.resize(first.read(x.data(), std::ssize(x)).gcount());
        y.resize(second.read(y.data(), std::ssize(y)).gcount());
        if (x != y) return false;
    }
    return !first.bad() && !second.bad();
}

bool look_alike(const std::filesystem::path& a, const std::filesystem::path& b) {
    try {
        return std::ranges::equal(load_picture(a, kLikenessSize, Crop::centred).pixels,
                                  load_picture(b, kLikenessSize, Crop::centred).pixels, [](Pixel x, Pixel y) {
                                      return std::max({std::abs(red(x) - red(y)), std::abs(green(x) - green(y)),
                                                       std::abs(blue(x) - blue(y))}) <= kLikenessLevels;
                                  });
    } catch (const PictureError&) {
        return false;  // it is logged when its turn comes
    }
}

struct OpenedFile {
    const IndexedFile& file;
    const PhotoInfo& info;
};

class VersionSearch {
public:
    VersionSearch(const FileIndex& index, const OpenPhoto& open) : index_(index), open_(open) {}

    Versions run(int position) {
        found_ = {position};
        // A copy may have an edit beside it, and that may have copies, so each find is searched from in turn.
        // NOLINTNEXTLINE(modernize-loop-convert): it grows meanwhile
        for (std::size_t next = 0; next < found_.size(); ++next) {
            const OpenedFile known = opened(found_[next]);
            const bool is_copy = copies_.contains(found_[next]);
            withheld_ = withheld_ || known.info.put_away || (!is_copy && is_copy_of_excluded(known));
            add_related(known);
            if (!is_copy) add_copies(known);
        }
        std::ranges::sort(found_, {}, [this](int at) {
            const OpenedFile version = opened(at);
            return std::tuple(!parse_photo_name(version.file.name).edited, version.info.needs_system_decoder,
                              -static_cast<std::int64_t>(version.info.size.area()), at);
        });
        return {found_, withheld_, is_spent() && copies_.size() >= kManyCopies};
    }

private:
    OpenedFile opened(int position) const { return {index_.files[position], *open_(position)}; }

    // The files that pass `test` and are not found yet. Those in the same folder come first, then those of that name.
    std::vector<int> candidates(const IndexedFile& file, const auto& test) const {
        std::vector<int> positions;
        int position = 0;
        for (const IndexedFile& other : index_.files) {
            if (test(other)) positions.push_back(position);
            ++position;
        }
        std::erase_if(positions, [this](int at) { return std::ranges::count(found_, at) > 0; });
        std::ranges::sort(positions, {}, [&](int at) {
            return std::tuple(index_.files[at].original != file.original, index_.files[at].folder != file.folder, at);
        });
        return positions;
    }

    bool is_spent() const { return files_left_ <= 0 || bytes_left_ <= 0; }
    bool may_compare() { return files_left_-- > 0 && bytes_left_ > 0; }

    void add_copies(const OpenedFile& known) {
        const IndexedFile& file = known.file;
        for (const int at : candidates(file, [&](const IndexedFile& other) { return other.bytes == file.bytes; })) {
            if (!may_compare()) return;
            if (!same_bytes(index_.path_of(file), 0, index_.path_of(index_.files[at]), 0)) continue;
            bytes_left_ -= file.bytes;
            if (open_(at) == nullptr) continue;
            found_.push_back(at);
            copies_.insert(at);
        }
    }

    void add_related(const OpenedFile& known) {
        const IndexedFile& file = known.file;
        if (is_spent()) return;
        // A camera's counter may have given a name to hundreds of photos. They must not use up the search for copies.
        constexpr std::size_t kMaxNamesakes = 64;
        std::vector<int> related =
            candidates(file, [&](const IndexedFile& other) { return other.original == file.original; });
        related.resize(std::min(related.size(), kMaxNamesakes));
        for (const int at : related) {
            if (may_compare() && open_(at) != nullptr && is_same_photo(known, opened(at))) found_.push_back(at);
        }
    }

    bool same_pixels(const OpenedFile& a, const OpenedFile& b) const {
        return a.info.size == b.info.size && a.file.bytes - a.info.pixels_at == b.file.bytes - b.info.pixels_at &&
               same_bytes(index_.path_of(a.file), a.info.pixels_at, index_.path_of(b.file), b.info.pixels_at);
    }

    bool is_same_photo(const OpenedFile& a, const OpenedFile& b) {
        const PhotoName first = parse_photo_name(a.file.name);
        const PhotoName second = parse_photo_name(b.file.name);
        const auto& exposed = a.info.exposed;
        if (first.original != second.original || (exposed && b.info.exposed && exposed != b.info.exposed)) return false;
        if (same_pixels(a, b)) {
            bytes_left_ -= a.file.bytes;
            return true;
        }
        // A camera whose clock was never set gives every photo the same midnight.
        const bool same_moment = exposed && exposed == b.info.exposed && *exposed != floor<std::chrono::days>(*exposed);
        if (!same_moment && a.file.folder != b.file.folder) return false;
        if (first.edited != second.edited || (same_moment && first.extension != second.extension)) return true;
        return decodes_left_-- > 0 && look_alike(index_.path_of(a.file), index_.path_of(b.file));
    }

    // Only a true copy counts. Whoever excludes the RAW files or the edits still wants to see the others. This search
    // has no bound, since giving up would show the photo.
    bool is_copy_of_excluded(const OpenedFile& known) const {
        const IndexedFile& file = known.file;
        const auto is_copy = [&](const IndexedFile& other) {
            if (other.bytes == file.bytes && same_bytes(index_.path_of(file), 0, index_.path_of(other), 0)) return true;
            if (other.original != file.original || known.info.pixels_at == 0) return false;
            try {
                const ImageInfo info = probe_picture(index_.path_of(other), ProbeDepth::header);
                return same_pixels(known, {other, {.size = info.upright_size(), .pixels_at = info.pixels_at}});
            } catch (const PictureError&) {
                return false;
            }
        };
        const auto seems_copy = [&](const IndexedFile& other) {
            return other.bytes == file.bytes && other.original == file.original;
        };
        return std::ranges::any_of(index_.excluded, is_copy) || std::ranges::any_of(index_.excluded_online, seems_copy);
    }

    const FileIndex& index_;
    const OpenPhoto& open_;
    std::vector<int> found_;
    std::set<int> copies_;  // byte for byte, of one that was found earlier
    bool withheld_ = false;
    int files_left_ = kMaxFilesCompared;
    std::int64_t bytes_left_ = kMaxBytesCompared;
    int decodes_left_ = kMaxPairsDecoded;
};

}  // namespace

Versions find_versions(const FileIndex& index, int position, const OpenPhoto& open) {
    return VersionSearch(index, open).run(position);
}

std::string samples_of(const FileIndex& index, int position) {
    const IndexedFile& file = index.files[position];
    const std::int64_t each = std::min<std::int64_t>(file.bytes, 4096);
    std::string samples(3 * each, '\0');
    std::ifstream stream(extended_path(index.path_of(file)), std::ios::binary);
    for (int part = 0; part < 3; ++part) stream.seekg((file.bytes - each) * part / 2).read(&samples[part * each], each);
    return stream ? samples : "";
}

}  // namespace dc
