// The ways in which a structure can fall.
#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace dc {

class Random;
struct Cues;
struct Site;
struct Structure;

// What a pattern says of itself, so that the rest of a fall can be chosen to suit it.
struct Traits {
    std::vector<std::string> structures{"wall"};  // that it can bring down
    std::string material;                         // that it needs; empty for any
    bool builds = false;  // it builds a structure of its own, in place of the one that was drawn
    // The camera plans that suit it on a wall. By default, those that keep everything in view from the front.
    std::vector<std::string> cameras{"wide", "front"};
    bool figures = false;  // its plan for a wall also suits words and logos
};

struct Pattern {
    std::string name;
    std::string summary;
    std::string summary_japanese;
    // One in Lua throws ScriptError.
    // On a wall that is raised, it plans as if that stood on the floor.
    std::function<Cues(const Structure& structure, Random& random)> plan;
    Traits traits;
    std::string_view source;                                           // of a shipped script
    std::filesystem::path file;                                        // of a user's script
    std::function<Structure(const Site& site, Random& random)> build;  // if its traits say so

    bool suits(std::string_view structure) const { return std::ranges::count(traits.structures, structure) > 0; }
};

// Those that ship: the built-in ones, then the scripts. For the user's too, see user_patterns.h.
std::span<const Pattern> all_patterns();

// Null if none of that name ships.
const Pattern* find_pattern(std::string_view name);

}  // namespace dc
