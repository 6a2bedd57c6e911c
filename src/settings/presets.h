// Ready-made choices of how the show looks. A preset only sets other keys, and is not itself stored.
#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "settings/name_list.h"
#include "settings/settings.h"

namespace dc {

struct Preset {
    std::string_view name;
    std::string_view name_japanese;
    std::string_view summary;
    std::string_view summary_japanese;
    std::vector<std::pair<std::string_view, std::string_view>> values;  // keys, and their text
};

std::span<const Preset> all_presets();

// Sets its values, and returns the rest of the show's keys to their defaults. The user's folders and choice of photos
// stay as they are, and so do the keys for privacy, the night, the screens and the renderer.
Settings with_preset(Settings settings, const Preset& preset, const ListNames& names);

// Whether with_preset() would change nothing but the order of a list.
bool matches_preset(const Settings& settings, const Preset& preset, const ListNames& names);

}  // namespace dc
