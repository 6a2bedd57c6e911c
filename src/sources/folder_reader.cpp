#include "sources/folder_reader.h"

#include <atomic>
#include <optional>

#include "platform/detached.h"

namespace dc {

// What the reading thread owns.
struct FolderReader::Job {
    std::function<NamedAlbum()> open;
    FeedDesc desc;
    NamedAlbum folders;
    std::optional<Slideshow> slideshow;
    std::atomic<bool> listed = false;

    Result read(int number, Captions captions) {
        if (!slideshow) {
            folders = open();
            if (!folders.album) return {.note = "no folder is chosen", .never_had_pictures = true};
            const auto draw = [this] { return draw_slide(folders.album, desc.settings.fit, desc.canvas); };
            slideshow.emplace(SlideshowDesc{draw, desc.canvas, desc.settings.fit, desc.seed});
        }
        if (!folders.album->has_pictures()) {
            return {.note = "found no pictures in " + folders.name,
                    .never_had_pictures = !folders.album->has_met_pictures()};
        }
        listed = true;
        std::optional<Picture> picture = slideshow->picture(number, captions);
        if (!picture) return {.note = "could show no picture in " + folders.name};
        return {std::move(*picture), folders.name};
    }
};

FolderReader::FolderReader(std::function<NamedAlbum()> open, const FeedDesc& desc, Timeouts timeouts)
    : timeouts_(timeouts), job_(new Job{.open = std::move(open), .desc = desc}) {}

FolderReader::Result FolderReader::picture(int number, Captions captions) {
    // A late picture may bear a name that is no longer to be shown.
    if (reading_.valid() && ready_within(reading_, {}) && captions != captions_) reading_ = {};
    if (!reading_.valid()) {
        job_->listed = false;
        captions_ = captions;
        reading_ = start_detached([job = job_, number, captions] { return job->read(number, captions); });
        if (!ready_within(reading_, timeouts_.folder) && job_->listed) reading_.wait_for(timeouts_.picture);
    }
    if (!ready_within(reading_, {}) || captions != captions_) return {.note = "the folder has not answered"};
    return reading_.get();
}

}  // namespace dc
