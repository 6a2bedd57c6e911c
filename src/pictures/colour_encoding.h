// Colours that a file describes by a few numbers, where others embed an ICC profile: Adobe RGB in EXIF, PNG's cICP,
// gAMA and cHRM chunks, and HEIF's nclx box.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/math.h"
#include "base/raster.h"

namespace dc {

// The CIE x and y of white, red, green and blue.
using Chromaticities = std::array<vec2, 4>;

// How a stored level relates to light.
enum class Transfer { srgb, gamma, pq, hlg };

// The default is sRGB.
struct ColourEncoding {
    Chromaticities primaries{{{0.3127F, 0.3290F}, {0.64F, 0.33F}, {0.30F, 0.60F}, {0.15F, 0.06F}}};
    Transfer transfer = Transfer::srgb;
    double gamma = 2.2;
    bool narrow_range = false;  // black is at level 16 of 255, and white at 235

    bool is_hdr() const { return transfer == Transfer::pq || transfer == Transfer::hlg; }
    // Within rounding. A gamma of 2.2 counts, since that is how programs have long described sRGB.
    bool is_srgb() const;
    // From 0 to 1, for a stored level from 0 to 1.
    double light(double level) const;
};

ColourEncoding adobe_rgb();

// From the code points of ITU-T H.273. An unknown one is taken as sRGB's.
ColourEncoding encoding_of_codes(int primaries, int transfer);

// Brings an HDR picture down to sRGB. What is darker than paper keeps its brightness, as far as there is room above it
// for the highlights. `deep` has the picture's samples in 16 bits, if the decoder gives those; otherwise the picture's
// own 8 bits are used.
void tone_map(Raster& picture, const ColourEncoding& encoding, std::span<const std::uint16_t> deep = {});

}  // namespace dc
