// From a picture's own colours to sRGB, through Little CMS.
#pragma once

#include <string>

#include "base/raster.h"
#include "pictures/colour_encoding.h"

namespace dc {

// The result has no profile and is not CMYK. A profile that is broken, or not for these channels, is ignored.
Raster to_srgb(Raster picture);

// An ICC profile for an encoding that is not HDR. Empty if its primaries make no sense.
std::string make_profile(const ColourEncoding& encoding, bool grey);

}  // namespace dc
