// The pictures named on the command line.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pictures/picture.h"
#include "settings/settings.h"
#include "sources/slideshow.h"

namespace dc {

struct PlaylistDesc {
    std::vector<std::filesystem::path> names;
    Settings settings;  // its seed is not read
    std::uint64_t seed = 0;
    bool repeatable = true;         // as in AlbumDesc
    std::filesystem::path history;  // empty for none
};

// All the folders make one album, as in the saver, which stands where the first of them was named. The album and each
// named file give a wall in turn, round and round. With no names the pictures are generated. A named file that cannot
// be read is a failure; a file in a folder is skipped, with a warning.
class Playlist {
public:
    // Throws for what can be refused without decoding.
    explicit Playlist(PlaylistDesc desc);

    // Every file that it could read.
    std::vector<std::filesystem::path> files() const;

    // Plans the first wall as one picture, and gives that picture's own size. Call it before the others.
    Size plan_first_picture();

    // Plans the walls that go once through every picture, and counts them. Nothing if folders make it over `max_walls`.
    std::optional<int> plan_round(Size canvas, int max_walls);

    // Begins with the walls that were planned.
    PictureSequence sequence(Size canvas) const;

private:
    struct Skips;

    Slide draw_from(const Slide& item, std::optional<Size> canvas) const;
    bool draw_round(Size canvas, int max_walls);
    bool can_decode(const Slide& slide);
    Slide next_slide(Size canvas);

    PlaylistDesc desc_;
    std::shared_ptr<Skips> skips_;
    std::vector<Slide> items_;  // each a named file, or the album and no photos
    std::string folder_names_;
    std::set<std::filesystem::path> decoded_;
    std::deque<Slide> planned_;
    std::size_t turn_ = 0;
};

}  // namespace dc
