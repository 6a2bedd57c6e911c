// Decoders tend to paint what they have of a cut-off file and report success, so each format is walked here first.
#include "pictures/probe.h"

#include <algorithm>
#include <array>

#include "base/raster.h"
#include "pictures/bmp.h"
#include "pictures/byte_reader.h"
#include "pictures/exif.h"
#include "pictures/heif.h"
#include "pictures/jpeg_markers.h"
#include "pictures/png.h"
#include "pictures/webp.h"
#include "pictures/xmp.h"

namespace dc {
namespace {

using namespace std::string_view_literals;

constexpr std::endian kLittle = std::endian::little;

void probe_gif(ByteReader& reader, ImageInfo& info) {
    const auto skip_palette = [&](int flags) { reader.skip((flags & 0x80) != 0 ? 6 << (flags & 7) : 0); };
    reader.seek(6);
    const std::int64_t width = reader.number(2, kLittle);
    info.set_size(width, reader.number(2, kLittle));
    info.bytes_a_pixel = 9;
    skip_palette(reader.byte());
    reader.skip(2);
    for (int block = '!'; block == '!';) {
        block = reader.byte();
        if (block == ',') {
            reader.skip(8);
            skip_palette(reader.byte());
        } else if (block != '!') {
            throw std::runtime_error("the GIF is damaged: it has no first frame");
        }
        reader.skip(1);
        if (block == ',' && info.depth == ProbeDepth::header) return;
        const std::int64_t start = reader.position();
        const bool is_profile = block == '!' && reader.text(12) == "\x0BICCRGBG1012";
        if (!is_profile) reader.seek(start);
        while (const int length = reader.byte()) {
            const std::int64_t end = reader.position() + length;
            if (is_profile) info.add_to_profile(reader, reader.position(), end);
            reader.seek(end);
        }
    }
    // A download that stopped leaves zeros to the end of the file, and the first of them passes for the frame's end.
    if (reader.text(8) == std::string(8, '\0')) throw CutOff();
}

[[noreturn]] void refuse_raw(ByteReader& /*reader*/, ImageInfo& /*info*/) {
    throw std::runtime_error("a camera's RAW file cannot be read; export it as a JPEG");
}

void probe_tiff(ByteReader& reader, ImageInfo& info) {
    const TiffDirectory directory(reader, 0, reader.size());
    const auto field = [&](TiffTag tag) { return directory.number(tag).value_or(0); };
    // NEF, ARW and DNG files are TIFFs that start with a thumbnail, which a TIFF decoder would take for the picture.
    constexpr int kReducedCopy = 1;
    if ((field(TiffTag::subfile_type) & kReducedCopy) != 0) refuse_raw(reader, info);
    info.set_size(field(TiffTag::width), field(TiffTag::height));
    reader.seek(field(TiffTag::strip_offsets) + field(TiffTag::strip_lengths));
    reader.seek(field(TiffTag::tile_offsets) + field(TiffTag::tile_lengths));
    info.read_exif(reader, 0, reader.size());
    if (const auto xmp = directory.field(TiffTag::xmp)) info.read_xmp(reader, xmp->start, xmp->end);
    if (const auto profile = directory.field(TiffTag::icc_profile))
        info.add_to_profile(reader, profile->start, profile->end);
}

// Only Windows' decoder can tell anything about it.
void probe_nothing(ByteReader& /*reader*/, ImageInfo& /*info*/) {}

struct PictureFormat {
    std::string_view name;
    std::string_view signature;  // ? stands for any byte
    Codec codec;
    void (*probe)(ByteReader& reader, ImageInfo& info);
};

constexpr std::array kPictureFormats{
    PictureFormat{"JPEG", "\xFF\xD8\xFF", Codec::jpeg, probe_jpeg},
    PictureFormat{"PNG", "\x89PNG", Codec::stb, probe_png},
    PictureFormat{"GIF", "GIF8?a", Codec::stb, probe_gif},
    PictureFormat{"BMP", "BM?????????????\0\0\0"sv, Codec::stb, probe_bmp},
    PictureFormat{"Canon RAW", "II*\0????CR"sv, Codec::system, probe_tiff},
    PictureFormat{"TIFF", "II*\0"sv, Codec::system, probe_tiff},
    PictureFormat{"TIFF", "MM\0*"sv, Codec::system, probe_tiff},
    PictureFormat{"WebP", "RIFF????WEBP", Codec::webp, probe_webp},
    PictureFormat{"HEIC", "????ftyphei", Codec::system, probe_heif},
    PictureFormat{"HEIC", "????ftypmif1", Codec::system, probe_heif},
    PictureFormat{"AVIF", "????ftypavif", Codec::system, probe_heif},
    PictureFormat{"JPEG XL", "\xFF\x0A", Codec::system, probe_nothing},
    PictureFormat{"JPEG XL", "????JXL \r\n", Codec::system, probe_nothing},
    PictureFormat{"RAW", "????ftypcrx ", Codec::system, refuse_raw},  // Canon
    PictureFormat{"RAW", "FUJIFILMCCD-RAW", Codec::system, refuse_raw},
    PictureFormat{"RAW", "IIR?\x08\0"sv, Codec::system, refuse_raw},  // Olympus
    PictureFormat{"RAW", "MMOR\0"sv, Codec::system, refuse_raw},
    PictureFormat{"RAW", "IIU\0"sv, Codec::system, refuse_raw},  // Panasonic
};

const PictureFormat* format_of(ByteReader& reader) {
    const std::string start = reader.text(20);
    const auto found = std::ranges::find_if(kPictureFormats, [&](const PictureFormat& format) {
        return std::ranges::equal(format.signature, start.substr(0, format.signature.size()),
                                  [](char wanted, char actual) { return wanted == '?' || wanted == actual; });
    });
    reader.seek(0);
    return found == kPictureFormats.end() ? nullptr : &*found;
}

}  // namespace

void ImageInfo::set_size(std::int64_t columns, std::int64_t rows) {
    check_picture_size(columns, rows);
    size = {static_cast<int>(columns), static_cast<int>(rows)};
}

void ImageInfo::add_to_profile(ByteReader& reader, std::int64_t start, std::int64_t end) {
    if (depth == ProbeDepth::header || start >= end || end > reader.size()) return;
    if (std::ssize(profile) + end - start > kMaxProfileBytes) return;
    reader.seek(start);
    profile += reader.text(static_cast<int>(end - start));
}

void ImageInfo::read_exif(ByteReader& reader, std::int64_t start, std::int64_t end) {
    const Exif exif = parse_exif(reader, start, end, metadata);
    orientation = exif.orientation;
    if (exif.adobe_rgb && colour.is_srgb()) colour = adobe_rgb();
}

void ImageInfo::read_xmp(ByteReader& reader, std::int64_t start, std::int64_t end) {
    if (start >= end || end > reader.size()) return;
    reader.seek(start);
    dc::read_xmp(reader.text(static_cast<int>(std::min<std::int64_t>(end - start, kMaxXmpBytes))), metadata);
}

bool starts_like_picture(std::streambuf& file) {
    ByteReader reader(file);
    return reader.size() > 0 && format_of(reader) != nullptr;
}

ImageInfo probe_image(std::streambuf& file, ProbeDepth depth) {
    ByteReader reader(file);
    if (reader.size() <= 0) throw std::runtime_error("the file is empty");
    const PictureFormat* format = format_of(reader);
    if (format == nullptr) throw std::runtime_error("not a picture in a known format, such as JPEG, PNG, GIF or BMP");
    ImageInfo info{.format = format->name, .codec = format->codec, .depth = depth};
    format->probe(reader, info);
    return info;
}

}  // namespace dc
