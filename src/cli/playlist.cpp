#include "cli/playlist.h"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <string>
#include <utility>

#include "base/path.h"
#include "cli/terminal.h"
#include "pictures/generated.h"
#include "pictures/load.h"
#include "sources/picture_folder.h"

namespace dc {
namespace {

// Also for a file whose size only its decoder can tell.
constexpr Size kGeneratedSize{1920, 1080};

constexpr Size kTrialSize{1, 1};

void put_back(const Slide& slide) {
    if (!slide.album) return;
    for (const Photo& photo : slide.photos) slide.album->put_back(photo);
}

}  // namespace

// The files that were skipped are held back, to be one warning or part of a failure's one line.
struct Playlist::Skips {
    std::mutex mutex;
    std::string first;
    int count = 0;

    void add(const std::string& message) {
        const std::lock_guard lock(mutex);
        if (count++ == 0) first = message;
    }

    // Empty if there are none.
    std::string take() {
        const std::lock_guard lock(mutex);
        const int more = std::exchange(count, 0) - 1;
        return std::exchange(first, "") + (more > 0 ? " (and " + std::to_string(more) + " more)" : "");
    }
};

Playlist::Playlist(PlaylistDesc desc) : desc_(std::move(desc)), skips_(std::make_shared<Skips>()) {
    desc_.settings = for_pictures(desc_.settings);
    std::vector<std::filesystem::path> folders;
    std::size_t album_at = 0;
    for (const std::filesystem::path& name : desc_.names) {
        if (const auto entry = entry_of(name); !entry || entry->kind != FolderEntry::Kind::folder) {
            items_.push_back({{named_photo(name)}});
            continue;
        }
        if (folders.empty()) album_at = items_.size();
        folder_names_ += (folders.empty() ? "" : " | ") + to_text(name);
        folders.push_back(name);
    }
    if (folders.empty()) return;

    AlbumDesc wanted = album_desc(chosen_folders(folders, desc_.settings), desc_.settings);
    wanted.seed = desc_.seed + album_at + 1;
    wanted.history = desc_.history;
    wanted.repeatable = desc_.repeatable;
    wanted.on_skip = [skips = skips_](const std::string& message) { skips->add(message); };
    const auto album = std::make_shared<Album>(std::move(wanted));
    if (!album->has_pictures()) {
        std::string message = folder_names_ + ": there are no pictures in this folder";
        if (album->has_met_pictures()) message += " but those that are left out";
        for (const std::string& note : album->notes()) message += "; " + note;
        throw std::runtime_error(message);
    }
    for (const std::string& note : album->notes()) warn(note);
    items_.insert(items_.begin() + static_cast<std::ptrdiff_t>(album_at), {.album = album});
}

std::vector<std::filesystem::path> Playlist::files() const {
    std::vector<std::filesystem::path> all;
    for (const Slide& item : items_) {
        const std::vector<std::filesystem::path> own =
            item.album ? item.album->files() : std::vector{item.photos.front().file};
        all.insert(all.end(), own.begin(), own.end());
    }
    return all;
}

Size Playlist::plan_first_picture() {
    if (items_.empty()) return kGeneratedSize;
    Slide slide = draw_from(items_.front(), std::nullopt);
    while (!can_decode(slide)) slide = draw_from(items_.front(), std::nullopt);
    planned_.push_back(slide);
    turn_ = 1;
    return slide.photos.front().size.area() > 0 ? slide.photos.front().size : kGeneratedSize;
}

// The walls are counted before any is decoded, so that too many are refused quickly. If a file then fails, the round is
// drawn again without it, since another version or another partner may take its place.
std::optional<int> Playlist::plan_round(Size canvas, int max_walls) {
    if (items_.empty()) return 1;
    const std::size_t settled = planned_.size();
    for (;;) {
        turn_ = settled;
        if (!draw_round(canvas, max_walls)) return std::nullopt;
        bool all_decode = true;
        for (const Slide& slide : planned_) all_decode = can_decode(slide) && all_decode;
        if (all_decode) return static_cast<int>(planned_.size());
        for (; planned_.size() > settled; planned_.pop_back()) put_back(planned_.back());
    }
}

// False if the album makes it longer than `max_walls`.
bool Playlist::draw_round(Size canvas, int max_walls) {
    std::vector<bool> finished(items_.size());
    for (; std::ranges::count(finished, false) > 0; ++turn_) {
        const std::size_t index = turn_ % items_.size();
        if (finished[index]) continue;
        const Slide slide = draw_from(items_[index], canvas);
        finished[index] = slide.album ? slide.photos.front().turns.front().round > 1 : turn_ >= items_.size();
        if (finished[index]) {
            put_back(slide);
        } else {
            planned_.push_back(slide);
        }
        if (slide.album && std::ssize(planned_) > max_walls) return false;
    }
    return true;
}

// Drawing reads only a file's header. The album is told of each photo that fails.
bool Playlist::can_decode(const Slide& slide) {
    bool all = true;
    for (const Photo& photo : slide.photos) {
        if (!slide.album || decoded_.contains(photo.file)) continue;
        try {
            load_picture(photo.file, kTrialSize, Crop::none);
            decoded_.insert(photo.file);
        } catch (const PictureError& error) {
            slide.album->skip(photo, error.what());
            all = false;
        }
    }
    return all;
}

PictureSequence Playlist::sequence(Size canvas) const {
    if (items_.empty()) {
        return [canvas, seed = desc_.seed](int number) {
            return Picture{std::make_shared<const Image>(generate_picture(canvas, seed + number))};
        };
    }
    const auto draw = [rest = *this, canvas]() mutable { return rest.next_slide(canvas); };
    return [slideshow = std::make_shared<Slideshow>(SlideshowDesc{draw, canvas, desc_.settings.fit, desc_.seed}),
            mutex = std::make_shared<std::mutex>(), skips = skips_, captions = desc_.settings.captions](int number) {
        const std::lock_guard lock(*mutex);
        Picture picture = slideshow->picture(number, captions).value();
        if (const std::string skipped = skips->take(); !skipped.empty()) warn("skipped " + skipped);
        return picture;
    };
}

Slide Playlist::draw_from(const Slide& item, std::optional<Size> canvas) const {
    if (!item.album) return item;
    Slide slide = draw_slide(item.album, desc_.settings.fit, canvas);
    if (!slide.photos.empty()) return slide;
    const std::string skipped = skips_->take();
    if (!skipped.empty())
        throw std::runtime_error(folder_names_ + ": no picture in this folder can be read. " + skipped);
    const int stars = desc_.settings.min_rating;
    throw std::runtime_error(folder_names_ + ": every picture in this folder is left out" +
                             (stars > 0 ? ", with --min-rating " + std::to_string(stars) : ""));
}

Slide Playlist::next_slide(Size canvas) {
    if (planned_.empty()) return draw_from(items_[turn_++ % items_.size()], canvas);
    Slide slide = std::move(planned_.front());
    planned_.pop_front();
    return slide;
}

}  // namespace dc
