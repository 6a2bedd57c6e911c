// Finds the files that hold one and the same photo: copies, edits, and conversions to another format.
//
// A name alone never decides, because cameras reuse their names. Files are the same photo if their bytes are equal, or
// if their names are related and their pixels, their time of exposure or their place in one folder bear that out.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sources/file_index.h"

namespace dc {

struct Versions {
    // Positions in the index. The one to show comes first: an edit if there is one, then the one that is surest to
    // decode, then the largest.
    std::vector<int> files;
    // Its owner has put one of them away, or one is a copy of an excluded file.
    bool withheld = false;
    // It has dozens of copies, and the search stopped before it had found them all.
    bool has_more_copies = false;
};

// Gives null for a file that cannot be shown. What it gives must stay valid for the whole search.
using OpenPhoto = std::function<const PhotoInfo*(int position)>;

// `open` must not give null for `position`. Only files of the same length or a related name are opened.
Versions find_versions(const FileIndex& index, int position, const OpenPhoto& open);

// 4 KB each from the file's start, middle and end, which tell the further copies of a photo that has more than a search
// finds. Empty if it cannot be read.
std::string samples_of(const FileIndex& index, int position);

}  // namespace dc
