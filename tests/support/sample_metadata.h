// The metadata of picture files, and the containers that hold it, made byte by byte.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "support/sample_pictures.h"

namespace dc {

// A SHORT, or bytes to which a zero is added.
struct ExifField {
    int tag = 0;
    std::variant<int, std::string> value;
};
using ExifFields = std::vector<ExifField>;

// The first directory, the EXIF directory and the interoperability directory, each at a fixed place.
inline std::string exif_data(ExifFields first, ExifFields details = {}, const ExifFields& rules = {}) {
    constexpr int kDirectoryBytes = 100;
    if (!rules.empty()) details.push_back({40965, 8 + 2 * kDirectoryBytes});
    if (!details.empty()) first.push_back({34665, 8 + kDirectoryBytes});
    std::string data = "II" + packed(42, 2) + packed(8, 4);
    std::string values;
    for (const ExifFields& fields : {first, details, rules}) {
        std::string directory = packed(std::ssize(fields), 2);
        for (const auto& [tag, value] : fields) {
            if (const int* number = std::get_if<int>(&value)) {
                directory += packed(tag, 2) + packed(3, 2) + packed(1, 4) + packed(*number, 4);
                continue;
            }
            const std::string text = std::get<std::string>(value) + '\0';
            directory += packed(tag, 2) + packed(2, 2) + packed(std::ssize(text), 4);
            directory += text.size() <= 4 ? (text + "...").substr(0, 4)
                                          : packed(8 + 3 * kDirectoryBytes + std::ssize(values), 4);
            values += text;
        }
        directory.resize(kDirectoryBytes);
        data += directory;
    }
    return data + values;
}

inline std::string with_exif(const std::string& jpeg, const std::string& exif) {
    return with_jpeg_segment(jpeg, '\xE1', std::string("Exif\0\0", 6) + exif);
}

inline std::string xmp_packet(const std::string& attributes, const std::string& elements = "") {
    return "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
           "<rdf:Description xmlns:xmp='http://ns.adobe.com/xap/1.0/' xmlns:dc='http://purl.org/dc/elements/1.1/' "
           "xmlns:exif='http://ns.adobe.com/exif/1.0/' xmlns:photoshop='http://ns.adobe.com/photoshop/1.0/' " +
           attributes + ">" + elements + "</rdf:Description></rdf:RDF></x:xmpmeta>";
}

inline std::string with_xmp(const std::string& jpeg, const std::string& attributes, const std::string& elements = "") {
    return with_jpeg_segment(jpeg, '\xE1',
                             std::string("http://ns.adobe.com/xap/1.0/\0", 29) + xmp_packet(attributes, elements));
}

// Nothing that reads these files checks their checksums.
inline std::string png_chunk(const std::string& type, const std::string& data) {
    return packed(std::ssize(data), 4, std::endian::big) + type + data + "crc.";
}

inline std::string stored_zlib(const std::string& data) {
    return "\x78\1\1" + packed(std::ssize(data), 2) + packed(~std::ssize(data), 2) + data + "sum.";
}

inline std::string with_png_chunks(std::string png, const std::string& chunks) {
    constexpr int kAfterHeader = 33;
    return png.insert(kAfterHeader, chunks);
}

inline std::string riff_chunk(const std::string& type, const std::string& data) {
    return type + packed(std::ssize(data), 4) + data + std::string(data.size() % 2, '\0');
}

inline std::string webp_file(const std::string& chunks) {
    return riff_chunk("RIFF", "WEBP" + chunks);
}

inline std::string webp_header(Size size, int flags) {
    return riff_chunk("VP8X", packed(flags, 4) + packed(size.width - 1, 3) + packed(size.height - 1, 3));
}

// A lossless picture whose five prefix codes each have one symbol, so that its pixels take no bits at all.
inline std::string flat_webp_pixels(Size size, Pixel colour) {
    std::string data(20, '\0');
    int at = 0;
    const auto put = [&](int value, int bits) {
        for (int bit = 0; bit < bits; ++bit, ++at)
            data[at / 8] = static_cast<char>(data[at / 8] | (value >> bit & 1) << at % 8);
    };
    put(0x2F, 8);
    put(size.width - 1, 14);
    put(size.height - 1, 14);
    put(0, 7);
    for (const int symbol : {green(colour), red(colour), blue(colour), 255, 0}) put(5 | symbol << 3, 11);
    return riff_chunk("VP8L", data);
}

inline std::string heif_box(const std::string& type, const std::string& data) {
    return packed(std::ssize(data) + 8, 4, std::endian::big) + type + data;
}

// Its picture has that one property, and that XMP.
inline std::string heif_file(const std::string& property, const std::string& xmp = "") {
    const auto big = [](std::int64_t value, int bytes) { return packed(value, bytes, std::endian::big); };
    const auto head = [&](std::size_t at) {
        const std::string item =
            heif_box("infe", big(2 << 24, 4) + big(2, 2) + big(0, 2) + std::string("mime\0application/rdf+xml\0", 25));
        const std::string place =
            big(2, 2) + big(1, 4) + big(static_cast<std::int64_t>(at), 4) + big(std::ssize(xmp), 4);
        return heif_box("ftyp", "heic12345678") +
               heif_box("meta", big(0, 4) + heif_box("pitm", big(1, 6)) + heif_box("iinf", big(1, 6) + item) +
                                    heif_box("iprp", heif_box("ipco", property) +
                                                         heif_box("ipma", big(1, 8) + big(1, 2) + "\1\1")) +
                                    heif_box("iloc", big(0x4400, 6) + big(1, 2) + place));
    };
    return head(head(0).size() + 8) + heif_box("mdat", xmp);
}

}  // namespace dc
