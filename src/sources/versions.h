// Finds the files that hold one and the same photo: copies, edits, and conversions to another format.
//
// A name alone never decides, because cameras reuse their names. Files are the same photo if their bytes are equal, or
// if their names are related and their pixels, their time of exposure or their place in one folder bear that out.
#pragma once

#include <functional>
#include <vector>

#include "sources/file_index.h"

namespace dc {

struct Versions {
    // Positions in the index. The one to show comes first: an edit if there is one, then the one that is surest to
    // decode, then the largest.
    std::vector<int> files;
    // Its owner has put one of them away, or one is a copy of an excluded file.
    bool withheld = false;
};

// Gives null for a file that cannot be shown. What it gives must stay valid for the whole search.
using OpenPhoto = std::function<const PhotoInfo*(int position)>;

// `open` must not give null for `position`. Only files of the same length or a related name are opened.
Versions find_versions(const FileIndex& index, int position, const OpenPhoto& open);

}  // namespace dc
