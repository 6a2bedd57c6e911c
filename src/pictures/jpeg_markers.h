// The marked segments of a JPEG file: its size, its metadata, and whether all its scans are there.
#pragma once

#include "pictures/byte_reader.h"
#include "pictures/probe.h"

namespace dc {

void probe_jpeg(ByteReader& reader, ImageInfo& info);

}  // namespace dc
