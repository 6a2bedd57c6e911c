#include "pictures/webp.h"

#include <webp/decode.h>
#include <webp/demux.h>

#include <algorithm>
#include <limits>
#include <memory>

namespace dc {
namespace {

// The extended, the lossless and the lossy header each state it in a way of their own.
void probe_webp_size(ByteReader& reader, std::string_view type, ImageInfo& info) {
    if (type == "VP8X") {
        reader.skip(4);
        const std::int64_t width = reader.number(3, std::endian::little) + 1;
        info.set_size(width, reader.number(3, std::endian::little) + 1);
    } else if (type == "VP8L") {
        reader.skip(1);
        const std::int64_t sides = reader.number(4, std::endian::little);
        info.set_size((sides & 0x3FFF) + 1, (sides >> 14 & 0x3FFF) + 1);
    } else if (type == "VP8 ") {
        reader.skip(6);
        const std::int64_t sides = reader.number(4, std::endian::little);
        info.set_size(sides & 0x3FFF, sides >> 16 & 0x3FFF);
    }
}

std::int64_t riff_end(ByteReader& reader) {
    reader.seek(4);
    return 8 + reader.number(4, std::endian::little);
}

void check_webp(bool decoded) {
    if (!decoded) throw std::runtime_error("the WebP is damaged");
}

Raster first_webp_frame(const WebPData& data) {
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    WebPAnimInfo animation{};
    std::uint8_t* pixels = nullptr;
    int time = 0;
    check_webp(decoder && WebPAnimDecoderGetInfo(decoder.get(), &animation) != 0 &&
               WebPAnimDecoderGetNext(decoder.get(), &pixels, &time) != 0);
    Raster raster = Raster::allocate(animation.canvas_width, animation.canvas_height, 4);
    std::copy_n(pixels, raster.size.area() * 4, raster.row(0));
    return raster;
}

}  // namespace

void probe_webp(ByteReader& reader, ImageInfo& info) {
    const std::int64_t end = riff_end(reader);
    reader.seek(end);
    bool animated = false;
    bool xmp_seen = false;
    for (std::int64_t chunk = 12; chunk + 8 <= end;) {
        reader.seek(chunk);
        const std::string type = reader.text(4);
        const std::int64_t length = reader.number(4, std::endian::little);
        const std::int64_t start = chunk + 8;
        if (chunk == 12 && length >= 10) probe_webp_size(reader, type, info);
        if (type == "EXIF") info.read_exif(reader, start, start + length);
        if (type == "XMP " && !std::exchange(xmp_seen, true)) info.read_xmp(reader, start, start + length);
        if (type == "ICCP") info.add_to_profile(reader, start, start + length);
        animated = animated || type == "ANIM";
        chunk = start + length + length % 2;
    }
    // The file itself, the result and the decoder's own copy; an animation has two canvases more.
    const auto pixels = static_cast<double>(std::max<std::size_t>(info.size.area(), 1));
    info.bytes_a_pixel = static_cast<double>(end) / pixels + (animated ? 16 : 8);
}

Raster decode_webp(std::streambuf& file) {
    ByteReader reader(file);
    const std::int64_t length = std::min<std::int64_t>(riff_end(reader), std::numeric_limits<int>::max());
    reader.seek(0);
    const std::string bytes = reader.text(static_cast<int>(length));
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    WebPBitstreamFeatures features{};
    check_webp(WebPGetFeatures(data.bytes, data.size, &features) == VP8_STATUS_OK);
    if (features.has_animation != 0) return first_webp_frame(data);

    Raster raster = Raster::allocate(features.width, features.height, features.has_alpha != 0 ? 4 : 3);
    const auto decode = raster.has_alpha() ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
    check_webp(decode(data.bytes, data.size, raster.row(0), raster.size.area() * raster.channels,
                      static_cast<int>(raster.stride())) != nullptr);
    return raster;
}

}  // namespace dc
