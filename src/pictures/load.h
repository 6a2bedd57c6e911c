// Reads a picture file, whose format is told by its content.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stdexcept>
#include <string>

#include "base/path.h"
#include "pictures/fit.h"
#include "pictures/probe.h"
#include "platform/system_pictures.h"

namespace dc {

// Any failure to read a picture, lack of memory too. The message names the file and the cause.
struct PictureError : std::runtime_error {
    PictureError(const std::filesystem::path& path, const std::string& cause)
        : std::runtime_error(to_text(path) + ": " + cause), file(path) {}

    std::filesystem::path file;
};

// Tests hand in their own.
struct LoadSystem {
    PictureDecoder decode = system_decoder();  // for the formats that none of our libraries reads
    std::function<std::int64_t()> free_bytes = free_memory;
};

// Upright, in sRGB, and fitted to the canvas. The process decodes one picture at a time, and refuses one that would
// need over half of the free memory.
Image load_picture(const std::filesystem::path& file, Size canvas, Crop crop, const LoadSystem& system = {});

// The same, except that a picture with a transparent background is a logo: see fit_logo().
Picture load_picture_or_logo(const std::filesystem::path& file, Size canvas, Crop crop);

// Whether that would give a logo. It decodes any picture but a JPEG, and is false for one that cannot be read.
bool is_logo(const std::filesystem::path& file);

// Refuses, in the same words, what can be refused without decoding. At ProbeDepth::whole a JPEG that has no end marker
// is decoded all the same, to learn whether it is cut off.
ImageInfo probe_picture(const std::filesystem::path& file, ProbeDepth depth);

// Throws PictureError if this build has no decoder for the format.
void check_decoder_exists(const std::filesystem::path& file, const ImageInfo& info);

}  // namespace dc
