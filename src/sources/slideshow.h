// Turns photos into pictures for one canvas: fitted or paired, captioned, and remembered so that a viewer can go back.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "pictures/picture.h"
#include "settings/settings.h"
#include "sources/album.h"

namespace dc {

// What one wall shows.
struct Slide {
    std::vector<Photo> photos;
    std::shared_ptr<Album> album;  // that they were drawn from; null for a file that was named outright
};

// Photos are paired only under `fit auto`, and only for a canvas that is known.
Slide draw_slide(const std::shared_ptr<Album>& album, Fit fit, std::optional<Size> canvas);

// A line for each kind that is asked for, but none for a name that a camera gave. The date is the one taken, else the
// one modified.
std::vector<std::string> caption_lines(const Photo& photo, Captions captions);

// A file that was named outright. Throws PictureError for what can be refused without decoding.
Photo named_photo(const std::filesystem::path& file);

// Where pictures only lend their colours, each fills the canvas alone and has no caption.
Settings for_pictures(Settings settings);

struct SlideshowDesc {
    std::function<Slide()> draw;  // without photos if there are none
    Size canvas;
    Fit fit = Fit::automatic;
    std::uint64_t seed = 0;
};

// Used by one thread at a time.
class Slideshow {
public:
    explicit Slideshow(SlideshowDesc desc) : desc_(std::move(desc)) {}

    // Draws a slide unless that number has one. An album's photo that cannot be read is skipped, and there is nothing
    // if none can. For a file that was named outright it throws PictureError.
    std::optional<Picture> picture(int number, Captions captions);

private:
    Picture compose(const std::vector<Photo>& photos, int number, Captions captions) const;

    SlideshowDesc desc_;
    std::map<int, Slide> slides_;
};

}  // namespace dc
