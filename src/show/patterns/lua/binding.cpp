#include "show/patterns/lua/binding.h"

#include <lauxlib.h>
#include <lua.h>

#include "show/patterns/lua/functions.h"
#include "show/wall/wall.h"

namespace dc {
namespace {

constexpr std::size_t kMaxAboutBytes = 200;

float to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : std::min(1.055F * portable::pow(linear, 1 / 2.4F) - 0.055F, 1.0F);
}

void set_integer(lua_State* lua, const char* name, int value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, name);
}

// Leaves the cuboids in the registry, where a script cannot disturb their order.
void push_wall(lua_State* lua, const WallLayout& wall) {
    constexpr int kCuboidFields = 12;
    constexpr vec3 kLuminance{0.2126F, 0.7152F, 0.0722F};
    // The first row and column may be cut short.
    const auto cell_at = [&](float length) { return 1 + static_cast<int>(std::ceil(length / wall.edge - 0.01F)); };
    lua_createtable(lua, wall.count(), 0);
    for (int i = 0; i < wall.count(); ++i) {
        const vec2 corner = wall.cuboids[i].centre - wall.cuboids[i].half;
        const vec3 colour = wall.colours.empty() ? vec3(0) : wall.colours[i];
        push_rect(lua, wall.cuboids[i], kCuboidFields);
        set_integer(lua, "index", i + 1);
        set_integer(lua, "row", cell_at(corner.y));
        set_integer(lua, "column", cell_at(corner.x + wall.width / 2));
        set_number(lua, "red", to_srgb(colour.r));
        set_number(lua, "green", to_srgb(colour.g));
        set_number(lua, "blue", to_srgb(colour.b));
        set_number(lua, "brightness", to_srgb(dot(colour, kLuminance)));
        lua_rawseti(lua, -2, i + 1);
    }
    lua_setfield(lua, LUA_REGISTRYINDEX, kCuboidsKey);
    for (int i = 0; const std::vector<int>& neighbours : find_neighbours(wall)) {
        push_cuboid(lua, i++);
        push_cuboids(lua, neighbours);
        lua_setfield(lua, -2, "neighbours");
        lua_pop(lua, 1);
    }

    lua_newtable(lua);
    set_number(lua, "width", wall.width);
    set_number(lua, "height", 1);
    set_number(lua, "depth", wall.depth);
    set_number(lua, "edge", wall.edge);
    set_number(lua, "fall_side", wall.fall_side);
    set_number(lua, "gravity", kGravity);
    set_integer(lua, "rows", cell_at(1) - 1);
    set_integer(lua, "columns", cell_at(wall.width) - 1);
    push_cuboids(lua, all_cuboids(wall));
    lua_setfield(lua, -2, "cuboids");
    lua_newtable(lua);
    for (int i = 0; const WallRect& window : wall.windows) {
        push_rect(lua, window);
        lua_rawseti(lua, -2, ++i);
    }
    lua_setfield(lua, -2, "windows");
}

std::string global_text(lua_State* lua, const char* name, const std::string& fallback) {
    const int type = lua_getglobal(lua, name);
    if (type == LUA_TNIL) return fallback;
    if (type != LUA_TSTRING) throw std::runtime_error(std::string(name) + " must be text, in quotation marks");
    return printable(lua_tostring(lua, -1), kMaxAboutBytes);
}

ScriptResult run_with_wall(const Script& script, const WallLayout& wall, SandboxDesc desc, bool plan) {
    ScriptResult result;
    Planning planning{wall, desc.random, result.traits, result.cues, CueValidator(wall)};
    int wall_index = 0;
    desc.before = [&](lua_State* lua) {
        push_wall(lua, wall);
        wall_index = lua_gettop(lua);
        add_pattern_functions(lua, planning);
    };
    desc.after = [&](lua_State* lua) {
        result.about = global_text(lua, "about", "");
        result.about_japanese = global_text(lua, "about_japanese", result.about);
        if (lua_getglobal(lua, "plan") != LUA_TFUNCTION) throw std::runtime_error("it has no function plan(wall)");
        lua_pushvalue(lua, wall_index);
        if (plan) lua_call(lua, 1, 0);
    };
    result.steps = run_sandboxed(script, desc);
    return result;
}

}  // namespace

ScriptResult run_script(const Script& script, const WallLayout& wall, Random& random, const PrintSink& print,
                        std::int64_t steps) {
    return run_with_wall(script, wall, {random, print, steps}, true);
}

ScriptResult describe_script(const Script& script) {
    Random random(0);
    const WallLayout wall = describe_wall(cut_wall({4, 4}, kMaxSize, Shape::cube), {}, CameraMode::moving);
    return run_with_wall(script, wall, {.random = random, .steps = kScriptSteps / 50}, false);
}

}  // namespace dc
