// WebP: its chunks, and its pixels through libwebp.
#pragma once

#include <streambuf>

#include "base/raster.h"
#include "pictures/byte_reader.h"
#include "pictures/probe.h"

namespace dc {

void probe_webp(ByteReader& reader, ImageInfo& info);

// Of an animation, the first frame. Throws if the file is damaged.
Raster decode_webp(std::streambuf& file);

}  // namespace dc
