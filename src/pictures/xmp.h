// XMP: the metadata that photo programs write as XML, into a picture or into a file beside it.
#pragma once

#include <string_view>

#include "pictures/metadata.h"

namespace dc {

// Only this much of a packet is read. Long ones are mostly an editor's history, which follows the fields of interest.
inline constexpr int kMaxXmpBytes = 1 << 20;

// Offers the dates, titles and rating that it finds. Of damaged XML, the part before the damage counts.
void read_xmp(std::string_view xml, Metadata& metadata);

}  // namespace dc
