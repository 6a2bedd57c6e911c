#include "pictures/load.h"

#include <stb/stb_image.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <condition_variable>
#include <fstream>
#include <mutex>
#include <new>
#include <system_error>

#include "pictures/colour_profile.h"
#include "pictures/jpeg.h"
#include "pictures/webp.h"
#include "platform/files.h"

namespace dc {
namespace {

std::ifstream open_picture(const std::filesystem::path& file) {
    // Opening a pipe would wait for ever.
    if (const auto entry = entry_of(file);
        entry && (entry->kind == FolderEntry::Kind::folder || entry->kind == FolderEntry::Kind::other)) {
        throw std::runtime_error("not a picture file");
    }
    std::ifstream stream(extended_path(file), std::ios::binary);
    if (!stream) throw std::runtime_error(std::generic_category().message(errno));
    return stream;
}

// The right to decode, which one thread has at a time. A thread that hangs on a dead share must not keep the wallpaper
// from loading, so the wait has an end, and a short one for a picture that needs little memory.
class DecodingTurn {
public:
    explicit DecodingTurn(double bytes) {
        using namespace std::chrono_literals;
        constexpr double kLittleMemory = 32e6;
        std::unique_lock lock(turns_.mutex);
        const bool little = bytes < kLittleMemory;
        if (!turns_.ended.wait_for(lock, little ? 3s : 60s, [&] { return !turns_.taken; }) && little) return;
        turns_.taken = true;
        number_ = ++turns_.latest;
    }
    DecodingTurn(const DecodingTurn&) = delete;
    DecodingTurn& operator=(const DecodingTurn&) = delete;
    ~DecodingTurn() {
        const std::lock_guard lock(turns_.mutex);
        if (number_ == turns_.latest) turns_.taken = false;
        turns_.ended.notify_one();
    }

private:
    struct Turns {
        std::mutex mutex;
        std::condition_variable ended;
        bool taken = false;
        std::uint64_t latest = 0;
    };

    // Never destroyed, since a detached thread may be decoding while the process ends.
    static Turns& turns() {
        static Turns& all = *new Turns;
        return all;
    }

    Turns& turns_ = turns();
    std::uint64_t number_ = 0;
};

struct DecodePlan {
    Rect part;  // of the stored picture
    int eighths = 8;
    double bytes = 0;
};

// Of a JPEG, only what will be seen is kept, at the smallest scale that still has a pixel for each of the canvas's.
DecodePlan plan_decoding(const ImageInfo& info, Size canvas, Crop crop) {
    DecodePlan plan{.part = {0, 0, info.size.width, info.size.height},
                    .bytes = info.bytes_a_pixel * static_cast<double>(info.size.area())};
    if (info.codec != Codec::jpeg) return plan;
    const Size upright = info.upright_size();
    const auto [low, high] = std::minmax({1.0 * canvas.width / upright.width, 1.0 * canvas.height / upright.height});
    plan.eighths = std::clamp(static_cast<int>(std::ceil(8 * (crop == Crop::none ? low : high))), 1, 8);
    if (high < 1) plan.part = visible_part(info.size, info.orientation, canvas, crop);
    plan.bytes += 3.0 * static_cast<double>(plan.part.size().area()) * plan.eighths * plan.eighths / 64;
    return plan;
}

void check_memory(double needed, std::int64_t free) {
    if (needed <= static_cast<double>(free) / 2) return;
    throw std::runtime_error("not enough memory: it needs " + std::to_string(std::lround(needed / 1e6)) +
                             " MB, which is over half of the " + std::to_string(free / 1'000'000) +
                             " MB that are free");
}

// An ImageInfo's head, and then the rest of the file.
struct StbSource {
    std::string_view head;
    std::istream& rest;

    static int read(void* self, char* bytes, int count) {
        StbSource& source = *static_cast<StbSource*>(self);
        const auto from_head = static_cast<int>(source.head.copy(bytes, count));
        source.head.remove_prefix(from_head);
        return from_head + static_cast<int>(source.rest.read(bytes + from_head, count - from_head).gcount());
    }
    // A head has nothing in it to skip.
    static void skip(void* self, int count) { static_cast<StbSource*>(self)->rest.ignore(count); }
    static int at_end(void* self) { return static_cast<StbSource*>(self)->rest.peek() == EOF ? 1 : 0; }
};

Raster decode_with_stb(std::istream& stream, const ImageInfo& info) {
    StbSource source{info.head, stream.seekg(info.head_replaces)};
    const stbi_io_callbacks callbacks{StbSource::read, StbSource::skip, StbSource::at_end};
    Raster raster;
    Size& size = raster.size;
    if (!info.colour.is_hdr()) {
        raster.bytes.reset(
            stbi_load_from_callbacks(&callbacks, &source, &size.width, &size.height, &raster.channels, 0));
        if (raster.bytes) return raster;
    } else if (const std::unique_ptr<std::uint16_t, decltype(&stbi_image_free)> deep(
                   stbi_load_16_from_callbacks(&callbacks, &source, &size.width, &size.height, &raster.channels, 0),
                   stbi_image_free);
               deep) {
        // Eight bits of an HDR curve would show bands.
        Raster mapped = Raster::allocate(size.width, size.height, raster.channels);
        tone_map(mapped, info.colour, {deep.get(), size.area() * raster.channels});
        return mapped;
    }

    const std::string reason = stbi_failure_reason() != nullptr ? stbi_failure_reason() : "";
    if (reason == "outofmem") throw std::bad_alloc();
    throw std::runtime_error("the " + std::string(info.format) +
                             " is damaged, or of a kind that cannot be read here (" + reason + ")");
}

std::string only_on_windows(const ImageInfo& info) {
    return std::string(info.format) + " can only be read on Windows";
}

// HDR comes back as sRGB.
Raster decode_file(const std::filesystem::path& file, std::istream& stream, const ImageInfo& info,
                   const DecodePlan& plan, const PictureDecoder& fallback) {
    if (info.codec == Codec::jpeg) return decode_jpeg(stream.seekg(0), plan.part, plan.eighths, info.unmarked_end);
    if (info.codec == Codec::webp) return decode_webp(*stream.rdbuf());
    try {
        if (info.codec == Codec::stb) return decode_with_stb(stream, info);
    } catch (const std::runtime_error&) {
        if (!fallback) throw;
    }
    if (!fallback) throw std::runtime_error(only_on_windows(info));
    try {
        Raster raster = fallback(file);
        if (info.colour.is_hdr()) tone_map(raster, info.colour);
        return raster;
    } catch (const std::runtime_error& error) {
        throw std::runtime_error(error.what() + (" (" + std::string(info.format) + ")"));
    }
}

// Empty for sRGB.
std::string profile_of(const ImageInfo& info, const Raster& raster) {
    if (info.colour.is_hdr()) return {};
    if (!info.profile.empty() || info.colour.is_srgb()) return info.profile;
    return make_profile(info.colour, raster.channels <= 2);
}

template <typename Work>
auto naming_file(const std::filesystem::path& file, const Work& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw PictureError(file, "not enough memory for this picture");
    } catch (const std::runtime_error& error) {
        throw PictureError(file, error.what());
    }
}

// `fit` is given the decoded picture.
template <typename Fit>
auto load_with(const std::filesystem::path& file, Size canvas, Crop crop, const LoadSystem& system, const Fit& fit) {
    return naming_file(file, [&] {
        std::ifstream stream = open_picture(file);
        const ImageInfo info = probe_image(*stream.rdbuf());
        const DecodePlan plan = plan_decoding(info, canvas, crop);
        const DecodingTurn turn(plan.bytes);
        check_memory(plan.bytes, system.free_bytes());
        Raster raster = decode_file(file, stream, info, plan, system.decode);
        raster.orientation = info.orientation;
        raster.profile = profile_of(info, raster);
        return fit(raster);
    });
}

}  // namespace

Image load_picture(const std::filesystem::path& file, Size canvas, Crop crop, const LoadSystem& system) {
    return load_with(file, canvas, crop, system,
                     [&](const Raster& raster) { return fit_picture(raster, canvas, crop); });
}

Picture load_picture_or_logo(const std::filesystem::path& file, Size canvas, Crop crop) {
    return load_with(file, canvas, crop, {}, [&](const Raster& raster) {
        if (std::optional<Picture> logo = fit_logo(raster, canvas)) return *logo;
        return Picture{std::make_shared<const Image>(fit_picture(raster, canvas, crop))};
    });
}

bool is_logo(const std::filesystem::path& file) {
    constexpr Size kTrialCanvas{256, 256};
    try {
        return probe_picture(file, ProbeDepth::header).codec != Codec::jpeg &&
               load_picture_or_logo(file, kTrialCanvas, Crop::none).is_logo;
    } catch (const PictureError&) {
        return false;
    }
}

ImageInfo probe_picture(const std::filesystem::path& file, ProbeDepth depth) {
    ImageInfo info = naming_file(file, [&] { return probe_image(*open_picture(file).rdbuf(), depth); });
    if (info.unmarked_end > 0) load_picture(file, {1, 1}, Crop::centred);
    return info;
}

void check_decoder_exists(const std::filesystem::path& file, const ImageInfo& info) {
    if (info.codec == Codec::system && !system_decoder()) throw PictureError(file, only_on_windows(info));
}

}  // namespace dc
