#include "pictures/bmp.h"

#include <algorithm>
#include <cstdlib>

namespace dc {
namespace {

constexpr int kBmpFileHeaderBytes = 14;
constexpr int kOs2HeaderBytes = 12;
constexpr int kV4HeaderBytes = 108;
constexpr int kBmpPlain = 0;
constexpr int kBmpBitFields = 3;

struct BmpHeader {
    std::int64_t pixels_at = 0;
    std::int64_t length = 0;
    std::int64_t width = 0;
    std::int64_t height = 0;  // negative if the rows run from the top
    std::int64_t bits = 0;
    std::int64_t compression = kBmpPlain;
    std::int64_t compressed_bytes = 0;
};

BmpHeader read_bmp_header(ByteReader& reader) {
    const auto field = [&](int bytes) { return reader.number(bytes, std::endian::little); };
    reader.seek(10);
    BmpHeader header{.pixels_at = field(4), .length = field(4)};
    const bool os2 = header.length == kOs2HeaderBytes;
    header.width = static_cast<std::int32_t>(field(os2 ? 2 : 4));
    header.height = static_cast<std::int32_t>(field(os2 ? 2 : 4));
    reader.skip(2);
    header.bits = field(2);
    if (!os2) header.compression = field(4);
    if (!os2) header.compressed_bytes = field(4);
    return header;
}

// At four bytes a colour, and black where the file lists none.
std::string read_bmp_palette(ByteReader& reader, const BmpHeader& header) {
    const int entry_bytes = header.length == kOs2HeaderBytes ? 3 : 4;
    reader.seek(kBmpFileHeaderBytes + header.length);
    std::string palette(header.bits <= 8 ? 4 << header.bits : 0, '\0');
    for (std::size_t at = 0; at < palette.size() && reader.position() + entry_bytes <= header.pixels_at; at += 4) {
        std::ranges::copy(reader.text(entry_bytes), palette.data() + at);
    }
    return palette;
}

std::string restated_bmp_header(ByteReader& reader, const BmpHeader& header) {
    const std::string palette = read_bmp_palette(reader, header);
    std::string head = "BM";
    head.resize(kBmpFileHeaderBytes + kV4HeaderBytes);
    const auto put = [&](int at, std::int64_t value) {
        for (int i = 0; i < 4; ++i) head[at + i] = static_cast<char>(value >> 8 * i);
    };
    put(10, std::ssize(head) + std::ssize(palette));
    put(14, kV4HeaderBytes);
    put(18, header.width);
    put(22, header.height);
    put(26, header.bits << 16 | 1);  // one plane
    put(30, header.compression);
    if (header.compression == kBmpBitFields) {
        // The masks are in this place whether they are part of the header or follow it. A longer one adds alpha.
        constexpr int kMasksAt = 54;
        reader.seek(kMasksAt);
        std::ranges::copy(reader.text(header.length >= 56 ? 16 : 12), head.data() + kMasksAt);
    }
    return head + palette;
}

void find_bmp_profile(ByteReader& reader, const BmpHeader& header, ImageInfo& info) {
    constexpr int kV5HeaderBytes = 124;
    constexpr int kColourSpaceAt = 70;
    constexpr int kProfileFieldsAt = 126;
    if (header.length < kV5HeaderBytes) return;
    reader.seek(kColourSpaceAt);
    if (reader.text(4) != "DEBM") return;  // PROFILE_EMBEDDED; a linked one names a file, which is not followed
    reader.seek(kProfileFieldsAt);
    const std::int64_t start = kBmpFileHeaderBytes + reader.number(4, std::endian::little);
    info.add_to_profile(reader, start, start + reader.number(4, std::endian::little));
}

}  // namespace

void probe_bmp(ByteReader& reader, ImageInfo& info) {
    const BmpHeader header = read_bmp_header(reader);
    info.set_size(header.width, std::abs(header.height));
    find_bmp_profile(reader, header, info);
    if (header.compression != kBmpPlain && header.compression != kBmpBitFields) {
        reader.seek(header.pixels_at + header.compressed_bytes);
        return;
    }
    // Some programs leave out the padding of the last row.
    const std::int64_t row_bits = header.width * header.bits;
    reader.seek(header.pixels_at + (row_bits + 31) / 32 * 4 * (info.size.height - 1) + (row_bits + 7) / 8);
    info.head = restated_bmp_header(reader, header);
    info.head_replaces = header.pixels_at;
}

}  // namespace dc
