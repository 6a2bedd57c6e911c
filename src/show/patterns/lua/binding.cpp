#include "show/patterns/lua/binding.h"

#include <lauxlib.h>
#include <lua.h>

#include "show/patterns/lua/functions.h"
#include "show/wall/wall.h"

namespace dc {
namespace {

constexpr std::size_t kMaxAboutBytes = 200;
constexpr int kBuiltSteps = 4;        // so that slender stacks stand
constexpr int kLeastBoxLimit = 3000;  // however coarse the wall would be

float to_srgb(float linear) {
    return linear <= 0.0031308F ? 12.92F * linear : std::min(1.055F * portable::pow(linear, 1 / 2.4F) - 0.055F, 1.0F);
}

void set_integer(lua_State* lua, const char* name, int value) {
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, name);
}

// Leaves the cuboids in the registry, where a script cannot disturb their order.
void push_wall(lua_State* lua, const Structure& structure, const WallLayout& wall) {
    constexpr int kCuboidFields = 15;
    constexpr vec3 kLuminance{0.2126F, 0.7152F, 0.0722F};
    // The first row and column may be cut short.
    const auto cell_at = [&](float length) { return 1 + static_cast<int>(std::ceil(length / wall.edge - 0.01F)); };
    lua_createtable(lua, wall.count(), 0);
    for (int i = 0; i < wall.count(); ++i) {
        const vec2 corner = wall.cuboids[i].centre - wall.cuboids[i].half;
        const vec3 colour = structure.colours.empty() ? vec3(0) : structure.colours[i];
        push_rect(lua, wall.cuboids[i], kCuboidFields);
        set_number(lua, "z", structure.piece(i).home.position.z);
        set_number(lua, "depth", 2 * structure.piece(i).half.z);
        set_integer(lua, "group", structure.groups.empty() ? 0 : structure.groups[i]);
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
    const auto all_neighbours = structure.wall ? find_neighbours(wall) : std::vector<std::vector<int>>(wall.count());
    for (int i = 0; const std::vector<int>& neighbours : all_neighbours) {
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

// A structure that is no wall, seen from the front: enough for the helpers that only sort and group cuboids.
WallLayout front_of(const Structure& structure) {
    WallLayout front{.width = structure.width(), .edge = structure.cut->edge, .depth = structure.cut->edge};
    for (const Piece& piece : structure.cut->pieces) front.cuboids.push_back({piece.home.position, piece.half});
    return front;
}

// Runs the file, and then `use`, with the table that describes the structure on top of the stack.
ScriptResult run_with(const Script& script, const Structure& structure, SandboxDesc desc,
                      const std::function<void(lua_State*, Planning&)>& use) {
    ScriptResult result;
    const WallLayout wall = structure.wall ? *structure.wall : front_of(structure);
    Planning planning{structure, wall, desc.random, result.traits, result.cues, CueValidator(structure)};
    int wall_index = 0;
    desc.before = [&](lua_State* lua) {
        push_wall(lua, structure, wall);
        wall_index = lua_gettop(lua);
        add_pattern_functions(lua, planning);
    };
    desc.after = [&](lua_State* lua) {
        result.about = global_text(lua, "about", "");
        result.about_japanese = global_text(lua, "about_japanese", result.about);
        lua_pushvalue(lua, wall_index);
        use(lua, planning);
    };
    result.steps = run_sandboxed(script, desc);
    return result;
}

void push_plan(lua_State* lua) {
    if (lua_getglobal(lua, "plan") != LUA_TFUNCTION) throw std::runtime_error("it has no function plan(wall)");
}

// For a run in which no cue is wanted.
const Structure& placeholder_wall() {
    static const Structure wall = cut_wall({4, 4}, kMaxSize, Shape::cube);
    return wall;
}

}  // namespace

ScriptResult run_script(const Script& script, const Structure& structure, Random& random, const PrintSink& print,
                        std::int64_t steps) {
    return run_with(script, structure, {random, print, steps}, [](lua_State* lua, Planning& /*planning*/) {
        push_plan(lua);
        lua_insert(lua, -2);
        lua_call(lua, 1, 0);
    });
}

Structure build_from_script(const Script& script, const Site& site, Random& random, const PrintSink& print) {
    const float focal = wall_view(site.width()).focal;
    const View home = view_from_floor(focal, focal);
    const float edge = edge_for(site);
    BoxList building{.edge = edge, .most = std::clamp(most_boxes(site), kLeastBoxLimit, kMaxCuboids)};
    run_with(script, placeholder_wall(), {random, print}, [&](lua_State* lua, Planning& planning) {
        planning.building = &building;
        if (lua_getfield(lua, LUA_REGISTRYINDEX, kBuildKey) != LUA_TFUNCTION)
            throw std::runtime_error("its traits have no build");
        lua_newtable(lua);
        set_number(lua, "width", site.width());
        set_number(lua, "edge", edge);
        set_number(lua, "distance", home.distance);
        set_number(lua, "eye", home.eye);
        set_integer(lua, "most", building.most);
        lua_call(lua, 1, 0);
        if (building.boxes.empty()) throw std::runtime_error("build made no box");
    });
    Structure structure = assemble(site, building.boxes, edge, home);
    structure.least_steps = kBuiltSteps;
    return structure;
}

ScriptResult describe_script(const Script& script) {
    Random random(0);
    return run_with(script, placeholder_wall(), {.random = random, .steps = kScriptSteps / 50},
                    [](lua_State* lua, Planning& /*planning*/) { push_plan(lua); });
}

Traits script_traits(const Script& script) {
    try {
        return describe_script(script).traits;
    } catch (const ScriptError&) {
        return {};
    }
}

}  // namespace dc
