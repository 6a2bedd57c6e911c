// A picture that is ready for the wall.
#pragma once

#include <functional>
#include <memory>
#include <utility>
#include <vector>

#include "base/image.h"

namespace dc {

struct Picture {
    std::shared_ptr<const Image> image;  // the size of the canvas
    bool is_desktop = false;             // a desktop is held only briefly, or it looks like a frozen PC
    std::vector<Rect> windows;           // a desktop's open windows, front to back, in the image's pixels
    // If set, the show calls it when the picture comes on screen. Pictures are fetched ahead, so some never do.
    std::function<void()> on_shown;
    // If set, only this part of it stands, in place of a wall (pictures/shape.h). It has the image's size, and is never
    // empty.
    std::shared_ptr<const Image> shape;
    bool is_logo = false;  // the shape is the image's own, which keeps its colours
};

// Gives the next picture each time it is called, for ever. Called on a worker, so it may take its time.
using PictureFeed = std::function<Picture()>;

// A run's pictures by number. One that was given lately is given again, so a viewer can go back. Any thread may call
// it.
using PictureSequence = std::function<Picture(int number)>;

inline PictureFeed feed_from(PictureSequence sequence, int first) {
    return [sequence = std::move(sequence), number = first]() mutable { return sequence(number++); };
}

}  // namespace dc
