#include "sources/slideshow.h"

#include <algorithm>
#include <cstdlib>

#include "base/path.h"
#include "pictures/camera_names.h"
#include "pictures/caption.h"
#include "pictures/collage.h"
#include "pictures/load.h"
#include "sources/photo_info.h"

namespace dc {
namespace {

constexpr int kSlidesRemembered = 200;
constexpr Pixel kGapColour = rgb(20, 20, 22);

Crop crop_for(Fit fit, Size photo, Size canvas) {
    if (fit == Fit::automatic) return automatic_crop(photo, canvas);
    return fit == Fit::fill ? Crop::centred : Crop::none;
}

// Empty if the file is gone.
std::string date_caption(const Photo& photo) {
    std::optional<std::chrono::local_seconds> date = photo.taken;
    if (const auto entry = date ? std::nullopt : entry_of(photo.file)) date = to_local_time(entry->modified);
    return date ? format_date(std::chrono::year_month_day(std::chrono::floor<std::chrono::days>(*date))) : "";
}

std::string years_ago_caption(int years) {
    if (uses_japanese()) return std::to_string(years) + " 年前";
    return std::to_string(years) + (years == 1 ? " year ago" : " years ago");
}

}  // namespace

Slide draw_slide(const std::shared_ptr<Album>& album, Fit fit, std::optional<Size> canvas) {
    return {album->draw(fit == Fit::automatic ? canvas : std::nullopt), album};
}

std::vector<std::string> caption_lines(const Photo& photo, Captions captions) {
    std::vector<std::string> lines;
    const auto add = [&](bool wanted, const std::string& line) {
        if (wanted && !line.empty() && std::ranges::count(lines, line) == 0) lines.push_back(line);
    };
    add(captions.title, photo.title);
    if (captions.name) {
        const std::string name = to_text(photo.file.stem());
        add(!is_camera_name(name), name);
    }
    if (captions.folder) {
        const std::string folder = to_text(absolute_path(photo.file).lexically_normal().parent_path().filename());
        add(!is_camera_folder(folder), folder);
    }
    if (captions.date) {
        add(true, date_caption(photo));
        add(photo.years_ago > 0, years_ago_caption(photo.years_ago));
    }
    return lines;
}

Photo named_photo(const std::filesystem::path& file) {
    probe_picture(file, ProbeDepth::whole);
    const PhotoInfo info = read_photo_info(file, files_in(file.parent_path()));
    return {file, info.size, info.metadata.taken, info.metadata.title};
}

Settings for_pictures(Settings settings) {
    if (!lends_colours(settings.source)) return settings;
    settings.fit = Fit::fill;
    settings.captions = {};
    return settings;
}

std::optional<Picture> Slideshow::picture(int number, Captions captions) {
    std::erase_if(slides_, [number](const auto& entry) { return std::abs(entry.first - number) > kSlidesRemembered; });
    for (Slide& slide = slides_[number];;) {
        if (slide.photos.empty()) slide = desc_.draw();
        if (slide.photos.empty()) return std::nullopt;
        try {
            Picture picture = compose(slide.photos, number, captions);
            if (slide.album) picture.on_shown = [slide] { slide.album->mark_shown(slide.photos); };
            return picture;
        } catch (const PictureError& error) {
            if (!slide.album) throw;
            const auto failed = std::ranges::find(slide.photos, error.file, &Photo::file);
            slide.album->skip(*failed, error.what());
            slide.photos.erase(failed);
        }
    }
}

Picture Slideshow::compose(const std::vector<Photo>& photos, int number, Captions captions) const {
    const auto captioned = [&](const Photo& photo, Image image) {
        draw_caption(image, {caption_lines(photo, captions), desc_.canvas, static_cast<int>(desc_.seed % 4) + number},
                     Random(desc_.seed, number));
        return image;
    };
    const auto wall = [](Image image) { return Picture{std::make_shared<const Image>(std::move(image))}; };
    if (photos.size() == 1) {
        const Photo& photo = photos.front();
        const Crop crop = crop_for(desc_.fit, photo.size, desc_.canvas);
        if (desc_.fit != Fit::automatic) return wall(captioned(photo, load_picture(photo.file, desc_.canvas, crop)));
        const Picture picture = load_picture_or_logo(photo.file, desc_.canvas, crop);
        return picture.is_logo ? picture : wall(captioned(photo, *picture.image));
    }

    std::vector<Size> sizes(photos.size());
    std::ranges::transform(photos, sizes.begin(), &Photo::size);
    const Collage collage = lay_out_collage(sizes, desc_.canvas);
    Image image(collage.size, kGapColour);
    for (std::size_t i = 0; i < photos.size(); ++i) {
        const Rect cell = collage.cells[i];
        paste(image, captioned(photos[i], load_picture(photos[i].file, cell.size(), Crop::keep_top)), cell.x, cell.y);
    }
    return wall(collage.size == desc_.canvas ? std::move(image) : fit_picture(image, desc_.canvas, Crop::none));
}

}  // namespace dc
