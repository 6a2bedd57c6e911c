// The chunks of a PNG file. stb_image decodes the pixels, but reads none of the rest.
#pragma once

#include "pictures/byte_reader.h"
#include "pictures/probe.h"

namespace dc {

void probe_png(ByteReader& reader, ImageInfo& info);

}  // namespace dc
