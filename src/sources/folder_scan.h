// Finds the pictures in folders, and leaves out the places that hold no real photos.
#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "base/random.h"
#include "platform/files.h"

namespace dc {

struct FolderDesc {
    std::vector<std::filesystem::path> paths;
    std::vector<std::filesystem::path> excluded;  // as typed; see exclusions.h
    bool subfolders = true;
    std::function<Listing(const std::filesystem::path& folder)> list = list_folder;
    std::stop_token stop;  // once it is set, a scan ends as soon as the file in hand is done with
};

// A part of one folder.
struct FoundPictures {
    const std::filesystem::path& folder;
    const std::filesystem::path& identity;  // as in its Listing
    std::vector<FolderEntry> files;
    std::vector<FolderEntry> excluded;  // pictures too, which are reported so that their copies can be recognised
    std::vector<FileName> sidecars;
};

struct ScanReport {
    int pictures = 0;
    int excluded = 0;                    // pictures that an exclusion left out of a folder that is not itself excluded
    int online_only = 0;                 // pictures that were left out because opening them would download them
    std::vector<std::string> unmatched;  // the exclusions that match nothing

    // Lines for the user about the last two.
    std::vector<std::string> notes() const;
};

// Each folder is read once, in an order drawn from `random`, so that a slow scan does not always start in one corner.
// Excluded folders are read as soon as they are known. A file counts if it is named like a picture or starts like one.
// A folder that cannot be read is logged.
ScanReport scan_folders(const FolderDesc& desc, Random random, const std::function<void(FoundPictures part)>& found);

// Opens the first files to see that they are pictures. `progress` is told the count so far, now and then.
ScanReport count_pictures(const FolderDesc& desc, const std::function<void(int count)>& progress = {});

}  // namespace dc
