// EXIF data has the structure of a TIFF file (TIFF 6.0, section 2), so this reads both.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>

#include "pictures/byte_reader.h"
#include "pictures/metadata.h"

namespace dc {

enum class TiffTag {
    interoperability_index = 1,
    subfile_type = 254,
    width = 256,
    height = 257,
    description = 270,
    strip_offsets = 273,
    orientation = 274,
    strip_lengths = 279,
    time_changed = 306,
    tile_offsets = 324,
    tile_lengths = 325,
    xmp = 700,
    windows_rating = 18246,
    exif_directory = 34665,
    icc_profile = 34675,
    time_taken = 36867,
    time_digitized = 36868,
    windows_title = 40091,
    windows_comment = 40092,
    windows_subject = 40095,
    colour_space = 40961,
    interoperability_directory = 40965
};

// The first directory of a TIFF structure that runs from `start` to `end`. Whatever points past that throws CutOff.
class TiffDirectory {
public:
    // Where a field's values lie in the file.
    struct Field {
        std::int64_t start = 0;
        std::int64_t end = 0;
        int value_bytes = 1;
    };

    TiffDirectory(ByteReader& reader, std::int64_t start, std::int64_t end);

    std::optional<Field> field(TiffTag tag) const;
    // The field's last value, if it holds whole numbers.
    std::optional<std::int64_t> number(TiffTag tag) const;
    // The start of the field's bytes. Empty if there is no such field, or it points past the end.
    std::string text(TiffTag tag) const;
    // The directory that the field points to.
    std::optional<TiffDirectory> child(TiffTag tag) const;

private:
    void enter(std::int64_t offset);
    std::int64_t number_at(std::int64_t position, int bytes) const;

    ByteReader* reader_;
    std::int64_t start_;
    std::int64_t end_;
    std::endian order_ = std::endian::big;
    std::int64_t directory_ = 0;
    std::string entries_;  // read once, since each search would otherwise seek back to them
    bool cut_off_ = false;
};

struct Exif {
    int orientation = 1;  // 1 to 8
    bool adobe_rgb = false;
};

// Offers its dates, titles and rating to `metadata`. What is damaged or missing keeps its default.
Exif parse_exif(ByteReader& reader, std::int64_t start, std::int64_t end, Metadata& metadata);

}  // namespace dc
