// What a file's name says: whether it is an edit of another photo, and which files beside it describe it.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "platform/files.h"

namespace dc {

// `lower` is ASCII in lower case. The name may be in either.
bool ends_in(const FileName& name, std::string_view lower);

struct PhotoName {
    FileName original;   // the stem that the unedited photo would have, with A to Z in lower case
    FileName extension;  // likewise in lower case
    bool edited = false;
};

// Knows Takeout's IMG_0001-edited in several languages, and an iPhone's IMG_E0001.
PhotoName parse_photo_name(const FileName& name);

// Takeout's folders for deleted, archived and locked photos, as far as their translated names are known.
bool is_put_away_folder(const std::filesystem::path& folder);

// Whether the folder has a file of that name that may be opened.
using HasFile = std::function<bool(const FileName& name)>;

// A sidecar is a file that holds the metadata of the photo beside it.
bool is_sidecar_name(const FileName& name);
std::optional<FileName> find_xmp_sidecar(const FileName& photo, const HasFile& has_file);
std::optional<FileName> find_takeout_sidecar(const FileName& photo, const HasFile& has_file);

}  // namespace dc
