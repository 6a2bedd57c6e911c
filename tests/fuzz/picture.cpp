// EXIF, and the walk through a picture file that finds it. Any bytes give a sane answer or a refusal.
#include <cstdlib>
#include <sstream>

#include "base/raster.h"
#include "pictures/exif.h"
#include "pictures/probe.h"

// In place of stb_image's inflater, which is not ours to fuzz. It touches both ends of what it is given.
extern "C" int stbi_zlib_decode_buffer(char* out, int room, const char* in, int length) {
    out[room - 1] = in[length - 1];
    return in[0];
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t count) {
    std::stringbuf source(std::string(bytes, count));
    dc::ByteReader reader(source);
    dc::Metadata metadata;
    const int orientation = dc::parse_exif(reader, 0, reader.size(), metadata).orientation;
    if (orientation < 1 || orientation > 8) std::abort();
    try {
        const dc::ImageInfo info =
            dc::probe_image(source, count % 2 == 0 ? dc::ProbeDepth::whole : dc::ProbeDepth::header);
        if (info.orientation < 1 || info.orientation > 8) std::abort();
        if (info.size.width < 0 || static_cast<std::int64_t>(info.size.area()) > dc::kMaxPicturePixels) std::abort();
    } catch (const std::runtime_error& refusal) {
        if (*refusal.what() == '\0') std::abort();
    }
    return 0;
}
