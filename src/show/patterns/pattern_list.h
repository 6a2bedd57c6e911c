// The ways in which a wall can fall.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dc {

class Random;
struct Cues;
struct WallLayout;

// What a pattern says of itself, so that the rest of a fall can be chosen to suit it.
struct Traits {
    // The camera plans that suit it. By default, those that keep everything in view from the front.
    std::vector<std::string> cameras{"wide", "front"};
};

struct Pattern {
    std::string name;
    std::string summary;
    std::string summary_japanese;
    // One in Lua throws ScriptError.
    std::function<Cues(const WallLayout& wall, Random& random)> plan;
    Traits traits;
    std::string_view source;     // of a shipped script
    std::filesystem::path file;  // of a user's script
};

// Those that ship: the built-in ones, then the scripts. For the user's too, see user_patterns.h.
std::span<const Pattern> all_patterns();

// Null if none of that name ships.
const Pattern* find_pattern(std::string_view name);

}  // namespace dc
