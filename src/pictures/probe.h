// Learns what a picture file holds without decoding it, so that a bad one is refused before any memory is spent.
#pragma once

#include <cstdint>
#include <streambuf>
#include <string>
#include <string_view>

#include "base/image.h"
#include "pictures/byte_reader.h"
#include "pictures/colour_encoding.h"
#include "pictures/metadata.h"

namespace dc {

// Those of printing presses, the largest, have a few megabytes.
inline constexpr int kMaxProfileBytes = 16 << 20;

enum class Codec { jpeg, stb, webp, system };

enum class ProbeDepth {
    header,  // enough to choose a picture by: a few reads, and no profile
    whole    // to the end of the first picture, which finds a file that is cut off
};

struct ImageInfo {
    std::string_view format;  // "JPEG"
    Codec codec = Codec::system;
    ProbeDepth depth = ProbeDepth::whole;
    Size size;            // as the decoder gives it; 0 where only the decoder can tell
    int orientation = 1;  // from EXIF
    Metadata metadata;
    std::string profile;    // ICC; empty if there is none
    ColourEncoding colour;  // applies where there is no profile, or where it is HDR
    // What decoding needs at its peak, for each pixel. For a JPEG that is without the result, whose scale is not known.
    double bytes_a_pixel = 4;

    // Where a JPEG's first scan starts. From there on, copies that differ only in their metadata are the same.
    std::int64_t pixels_at = 0;
    // Set for a JPEG that has no end marker: where its data must stop. Only decoding tells whether that is all of it.
    std::int64_t unmarked_end = 0;

    // stb_image is to be given `head` in place of the file's first `head_replaces` bytes.
    std::string head;
    std::int64_t head_replaces = 0;

    Size upright_size() const { return orientation >= 5 ? Size{size.height, size.width} : size; }
    // Throws if it is empty or past the limit.
    void set_size(std::int64_t columns, std::int64_t rows);
    // From the file's bytes `start` to `end`. Damaged data is passed over, as it should not cost the picture.
    void add_to_profile(ByteReader& reader, std::int64_t start, std::int64_t end);
    void read_exif(ByteReader& reader, std::int64_t start, std::int64_t end);
    void read_xmp(ByteReader& reader, std::int64_t start, std::int64_t end);
};

// By its first bytes.
bool starts_like_picture(std::streambuf& file);

// Throws if the file is empty, no picture, cut off or past the limit.
ImageInfo probe_image(std::streambuf& file, ProbeDepth depth = ProbeDepth::whole);

}  // namespace dc
