// The photos of some folders, a wall at a time, for ever. None repeats until all have been shown.
//
// Each draw is made among the photos whose last turn lies the most rounds back: at random, or the first in their order.
// So a run carries on where the last one stopped, and photos that are new, or were fetched but never shown, come first.
// The copies and edits of one photo take their turn together, and only one of them is shown.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/image.h"
#include "settings/settings.h"
#include "sources/folder_scan.h"
#include "sources/history.h"

namespace dc {

struct Photo {
    std::filesystem::path file;
    Size size;  // upright; 0 where only the decoder can tell
    std::optional<std::chrono::local_seconds> taken;
    std::string title;
    int years_ago = 0;        // above 0 for a memory: a photo that was taken on about this day of an earlier year
    std::vector<Turn> turns;  // in an album: its own, then those of its other versions
};

std::chrono::local_days local_today();

struct AlbumDesc {
    FolderDesc folders;
    Order order = Order::shuffle;
    Favour favour = Favour::none;
    int min_rating = 0;
    std::uint64_t seed = 0;
    std::filesystem::path history;  // empty for none
    // Waits for the whole scan however slow it is, and ignores the calendar, so that the seed alone decides.
    bool repeatable = false;
    // Takes every `shares`th photo, from number `share`. Monitors that each have a repeatable album divide it so.
    int share = 0;
    int shares = 1;
    std::function<std::chrono::local_days()> today = local_today;
    // Told of each file that cannot be read, by name and cause. If it is not set, the first few are logged.
    std::function<void(const std::string& message)> on_skip;
};

// With the order, favour and least rating of the settings.
AlbumDesc album_desc(FolderDesc folders, const Settings& settings);

// Usable from any thread but the main one, since a share can be slow.
class Album {
public:
    // Does not touch the disk.
    explicit Album(AlbumDesc desc);
    Album(const Album&) = delete;
    Album& operator=(const Album&) = delete;
    ~Album();

    // Whether there is a file that looks like a picture, and is neither excluded nor online-only.
    bool has_pictures();

    // Whether it has ever found a picture in its folders, even one that it leaves out.
    bool has_met_pictures();

    // All those that it has found.
    std::vector<std::filesystem::path> files();

    // The ScanReport's notes. They are logged too, when a scan first has them.
    std::vector<std::string> notes();

    // The next photo; with a canvas, and any that share it. None if no picture can be shown, or the folders are gone: a
    // later call looks again. Icons and thumbnails are passed over while there are larger pictures.
    std::vector<Photo> draw(std::optional<Size> canvas = std::nullopt);

    // Takes back the latest draw of that photo, so that it is due again.
    void put_back(const Photo& photo);

    // For a photo that was drawn but could not be loaded. It is not drawn again until its file changes, but another
    // version of it may be.
    void skip(const Photo& photo, const std::string& message);

    // Puts them in the history. It never waits for the folders.
    void mark_shown(const std::vector<Photo>& photos);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dc
