// Scales a picture to a canvas. The memory that takes depends on the canvas, hardly on the picture.
#pragma once

#include <optional>

#include "base/image.h"
#include "base/raster.h"
#include "pictures/picture.h"

namespace dc {

// What is cut from a picture whose proportions are not the canvas's.
enum class Crop {
    centred,
    keep_top,  // more from the bottom than from the top, where heads are
    none       // it is shown whole, over a blurred copy
};

// Exact if it has the canvas's size already.
Image fit_picture(const Image& picture, Size canvas, Crop crop = Crop::centred);

// The same, upright and in sRGB, with a plain ground behind what is transparent.
Image fit_picture(const Raster& picture, Size canvas, Crop crop = Crop::centred);

// A picture whose background is transparent, as its own shape and as large as the canvas holds. Nothing unless that
// background reaches the border and is a tenth of the picture or more.
std::optional<Picture> fit_logo(const Raster& picture, Size canvas);

// The stored pixels that fit_picture() shows, where it scales down.
Rect visible_part(Size stored, int orientation, Size canvas, Crop crop);

// The largest size within `bounds` that has the proportions of `size`.
Size scaled_within(Size size, Size bounds);

}  // namespace dc
