// The global functions that a pattern in Lua can call.
#pragma once

#include <span>

#include "show/cues/validation.h"
#include "show/patterns/cue_helpers.h"
#include "show/patterns/pattern_list.h"
#include "show/structures/boxes.h"

struct lua_State;

namespace dc {

// The registry's list of the cuboids' tables.
inline constexpr const char* kCuboidsKey = "cuboids";

// And the function that builds the script's own structure.
inline constexpr const char* kBuildKey = "build";

struct BoxList {
    float edge = 0;
    int most = 0;
    std::vector<Box> boxes;
};

struct Planning {
    const Structure& structure;
    const WallLayout& wall;
    Random& random;
    Traits& traits;
    Cues& cues;
    CueValidator validator;       // runs after each call, so that a fault has a line
    BoxList* building = nullptr;  // while `build` runs
};

// `planning` must outlive the script.
void add_pattern_functions(lua_State* lua, Planning& planning);

// On the table at the top of the stack.
void set_number(lua_State* lua, const char* name, float value);
void push_rect(lua_State* lua, const WallRect& rect, int fields = 4);
void push_cuboid(lua_State* lua, int cuboid);
void push_cuboids(lua_State* lua, std::span<const int> cuboids);

}  // namespace dc
