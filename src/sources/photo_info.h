// All that can be learnt of one photo without decoding it: from its header, its sidecars and its name.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "base/image.h"
#include "pictures/metadata.h"
#include "sources/photo_names.h"

namespace dc {

struct PhotoInfo {
    Size size;  // upright; 0 where only the decoder can tell
    Metadata metadata;
    // The moment of the exposure as the file itself states it. Edits and conversions keep this.
    std::optional<std::chrono::local_seconds> exposed;
    std::int64_t pixels_at = 0;  // as in ImageInfo
    bool needs_system_decoder = false;
    bool put_away = false;  // its owner has deleted, archived or locked it in Google Photos
};

// `has_sidecar` is empty if the folder has none. Throws PictureError. A sidecar that cannot be read is ignored.
PhotoInfo read_photo_info(const std::filesystem::path& file, const HasFile& has_sidecar);

// Asks the disk, for a folder that has not been listed.
HasFile files_in(const std::filesystem::path& folder);

}  // namespace dc
