#include "pictures/png.h"

#include <stb/stb_image.h>

#include <algorithm>
#include <array>
#include <map>

#include "pictures/xmp.h"

namespace dc {
namespace {

constexpr int kMaxPngText = 1 << 16;

// Empty if the data is damaged, or would grow past `limit`.
std::string inflated(std::string_view data, int limit) {
    if (data.empty()) return {};
    constexpr std::size_t kMaxRatio = 1032;  // of deflate
    std::string result(std::min<std::size_t>(data.size() * kMaxRatio, limit), '\0');
    const std::string padded = std::string(data) + "pad.";  // stb_image's inflater reads ahead
    const int length = stbi_zlib_decode_buffer(result.data(), static_cast<int>(result.size()), padded.data(),
                                               static_cast<int>(padded.size()));
    return result.substr(0, std::max(length, 0));
}

// What follows the first zero byte and `skipped` more bytes.
std::string_view after_zero(std::string_view data, std::size_t skipped = 0) {
    const std::size_t zero = data.find('\0');
    return zero == std::string_view::npos ? "" : data.substr(std::min(zero + 1 + skipped, data.size()));
}

// Of a tEXt, zTXt or iTXt chunk, in UTF-8. Each starts with a keyword and a zero.
std::string png_text(std::string_view type, std::string_view chunk, int limit) {
    if (type == "iTXt") {
        // A flag and a method of compression, then a language and a translated keyword.
        const std::string_view text = after_zero(after_zero(after_zero(chunk, 2)));
        return after_zero(chunk).starts_with('\1') ? inflated(text, limit) : std::string(text);
    }
    const std::string latin1 = type == "zTXt" ? inflated(after_zero(chunk, 1), limit) : std::string(after_zero(chunk));
    std::u16string wide;
    for (const unsigned char letter : latin1) wide += letter;
    return from_utf16(wide);
}

void read_png_text(ByteReader& reader, std::string_view type, std::int64_t length, Metadata& metadata) {
    const std::int64_t start = reader.position();
    const std::string head = reader.text(20);
    const std::string keyword = head.substr(0, head.find('\0'));
    const auto text = [&](int limit) {
        reader.seek(start);
        return png_text(type, reader.text(static_cast<int>(std::min<std::int64_t>(length, limit))), limit);
    };
    if (keyword == "XML:com.adobe.xmp") read_xmp(text(kMaxXmpBytes), metadata);
    if (keyword == "Creation Time") metadata.offer_date(DateSource::png_text, parse_date(text(kMaxPngText)));
    if (keyword == "Title") metadata.offer_title(TitleSource::title, text(kMaxPngText));
    if (keyword == "Description") metadata.offer_title(TitleSource::description, text(kMaxPngText));
}

// `chunks` holds the start of each chunk's data. A cICP chunk outweighs a profile, which outweighs the others.
void read_png_colour(ByteReader& reader, const std::map<std::string, std::int64_t>& chunks, ImageInfo& info) {
    const auto enter = [&](const char* type) {
        if (chunks.contains(type)) reader.seek(chunks.at(type));
        return chunks.contains(type);
    };
    const auto fraction = [&] { return static_cast<float>(reader.number(4, std::endian::big)) / 100'000; };
    if (enter("cICP")) {
        const int primaries = reader.byte();
        info.colour = encoding_of_codes(primaries, reader.byte());
        reader.skip(1);
        info.colour.narrow_range = reader.byte() == 0;
        info.profile.clear();
    } else if (enter("sRGB")) {
        info.colour = {};
    } else {
        if (const float exponent = enter("gAMA") ? fraction() : 0; exponent >= 0.1F && exponent <= 10) {
            info.colour.transfer = Transfer::gamma;
            info.colour.gamma = 1 / exponent;
        }
        if (!enter("cHRM")) return;
        Chromaticities primaries;
        for (vec2& point : primaries) point = {fraction(), fraction()};
        const auto is_colour = [](vec2 point) { return point.y > 0 && point.x + point.y <= 1.001F; };
        if (std::ranges::all_of(primaries, is_colour)) info.colour.primaries = primaries;
    }
}

}  // namespace

void probe_png(ByteReader& reader, ImageInfo& info) {
    constexpr std::array<int, 8> kChannelsOfColourType{1, 0, 3, 1, 2, 0, 4, 0};
    // Metadata may follow the pixels. A header probe looks there unless that takes hundreds of seeks.
    constexpr int kMaxHops = 8;
    // Each may have to be inflated.
    constexpr int kMaxTextChunks = 64;
    int pixel_chunks = 0;
    int text_chunks = 0;
    std::map<std::string, std::int64_t> colour_chunks;
    reader.seek(8);
    for (std::string type; type != "IEND";) {
        const std::int64_t length = reader.number(4, std::endian::big);
        type = reader.text(4);
        const std::int64_t start = reader.position();
        if (type == "IHDR") {
            const std::int64_t width = reader.number(4, std::endian::big);
            info.set_size(width, reader.number(4, std::endian::big));
            const double depth = reader.byte() / 8.0;
            // The inflated rows, and the result.
            info.bytes_a_pixel = kChannelsOfColourType[reader.byte() & 7] * (depth + std::max(depth, 1.0));
        } else if (type == "eXIf") {
            info.read_exif(reader, start, start + length);
        } else if (type == "iCCP" && colour_chunks.emplace(type, start).second) {
            info.add_to_profile(reader, start, start + length);
            info.profile = inflated(after_zero(info.profile, 1), kMaxProfileBytes);
        } else if (type == "sRGB" || (length == 4 && (type == "cICP" || type == "gAMA")) ||
                   (length == 32 && type == "cHRM")) {
            colour_chunks.emplace(type, start);
        } else if ((type == "tEXt" || type == "zTXt" || type == "iTXt") && ++text_chunks <= kMaxTextChunks) {
            read_png_text(reader, type, length, info.metadata);
        } else if (type == "IDAT" && info.depth == ProbeDepth::header && ++pixel_chunks > kMaxHops) {
            return;
        }
        reader.seek(start + length + 4);
    }
    read_png_colour(reader, colour_chunks, info);
}

}  // namespace dc
