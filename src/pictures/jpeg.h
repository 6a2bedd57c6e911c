// JPEG, through libjpeg-turbo. It can decode at eighths of the full size, so a huge photo needs little memory.
#pragma once

#include <cstdint>
#include <istream>

#include "base/raster.h"

namespace dc {

// The pixels that cover `part` of the stored picture, at `eighths` / 8 of its size. Throws if the file is damaged.
// `unmarked_end` is as in ImageInfo.
Raster decode_jpeg(std::istream& file, Rect part, int eighths, std::int64_t unmarked_end);

}  // namespace dc
