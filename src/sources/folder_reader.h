// The picture folders behind a deadline: a share that does not answer costs a wait, never the show.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string>

#include "platform/desktop.h"
#include "sources/picture_source.h"
#include "sources/slideshow.h"

namespace dc {

struct NamedAlbum {
    std::shared_ptr<Album> album;  // null if no folder is chosen
    std::string name;
};

// Used by one thread at a time.
class FolderReader {
public:
    struct Result {
        Picture picture;                  // without an image if there is none
        std::string note;                 // the folders' names, or why there is no image
        bool never_had_pictures = false;  // it is certain that there is no folder, or that it has held none so far
    };

    // Does not touch the disk. `open` is called later, on a thread that may hang.
    FolderReader(std::function<NamedAlbum()> open, const FeedDesc& desc, Timeouts timeouts);

    // A picture that comes too late is given by a later call.
    Result picture(int number, Captions captions);

private:
    struct Job;

    Timeouts timeouts_;
    std::shared_ptr<Job> job_;
    std::future<Result> reading_;
    Captions captions_;  // of the reading
};

}  // namespace dc
