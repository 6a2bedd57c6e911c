#include "saver/dialog/script_list.h"

#include <fstream>
#include <memory>
#include <stdexcept>

#include "base/path.h"
#include "platform/detached.h"

namespace dc {

std::future<std::vector<PatternListing>> start_listing_patterns() {
    return start_detached([] { return list_patterns(); });
}

std::filesystem::path prepare_script_folder() {
    std::filesystem::path folder = script_folders(system_places()).at(0);
    std::filesystem::create_directories(folder);
    if (std::filesystem::is_empty(folder)) {
        const std::filesystem::path example = folder / "example.lua";
        if (!(std::ofstream(example) << example_script() << std::flush)) {
            throw std::runtime_error("cannot write " + to_text(example));
        }
    }
    return folder;
}

}  // namespace dc
