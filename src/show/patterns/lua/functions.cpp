// Lua does not count the work done here, so each function is charged for it first. A helper's arguments are bounded
// before it runs; the cues that come out are bounded by the validator.
#include "show/patterns/lua/functions.h"

#include <lauxlib.h>
#include <lua.h>

#include <map>
#include <optional>

#include "scenery/material_list.h"
#include "show/camera/camera_plans.h"
#include "show/patterns/demolition.h"
#include "show/patterns/lua/arguments.h"
#include "show/patterns/lua/interpreter/metered_lua.h"
#include "show/structures/structure_list.h"

namespace dc {
namespace {

constexpr int kCallSteps = 20;
constexpr int kCuboidSteps = 100;  // for each cuboid that a helper goes over
constexpr int kNoiseSteps = 80'000;
constexpr float kMinDuration = 0.05F;

// One call from the script.
class Call {
public:
    Call(lua_State* state, Planning& planning)
        : lua(state),
          structure(planning.structure),
          building(planning.building),
          wall(planning.wall),
          random(planning.random),
          traits(planning.traits),
          cues(planning.cues),
          count_(lua_gettop(state)) {}

    // What was not passed reads as nil, whatever has been pushed since.
    LuaValue argument(int number, std::string_view name) const {
        if (number > count_) lua_pushnil(lua);
        return {lua, number > count_ ? lua_gettop(lua) : number, name};
    }
    LuaValue fields(int number, std::initializer_list<std::string_view> names) const {
        return argument(number, "the fields").with_fields(names);
    }
    int cuboid() const { return argument(1, "the first argument").cuboid(wall.count()); }
    std::vector<int> cuboids() const { return argument(1, "the first argument").cuboids(wall.count()); }

    void require_wall() const {
        if (!structure.wall) throw CueError("it works only on a wall");
    }

    void charge_for_wall(int noises = 0, int steps = kCuboidSteps) const {
        metered_lua::charge(std::int64_t{steps} * wall.count() + std::int64_t{kNoiseSteps} * noises);
    }

    int give(float number) const {
        lua_pushnumber(lua, number);
        return 1;
    }

    int give(const std::vector<std::vector<int>>& groups) const {
        lua_createtable(lua, static_cast<int>(groups.size()), 0);
        for (int i = 0; const std::vector<int>& group : groups) {
            push_cuboids(lua, group);
            lua_rawseti(lua, -2, ++i);
        }
        return 1;
    }

    // Calls a function of the script, and pushes its result.
    LuaValue ask(const LuaValue& function, std::initializer_list<float> numbers) const {
        function.push_function();
        for (const float number : numbers) lua_pushnumber(lua, number);
        return result_of(static_cast<int>(numbers.size()));
    }

    LuaValue ask_about(const LuaValue& function, int cuboid) const {
        function.push_function();
        push_cuboid(lua, cuboid);
        return result_of(1);
    }

    lua_State* const lua;
    const Structure& structure;
    BoxList* const building;
    const WallLayout& wall;
    Random& random;
    Traits& traits;
    Cues& cues;

private:
    LuaValue result_of(int arguments) const {
        metered_lua::charge(kCallSteps);
        lua_call(lua, arguments, 1);
        return {lua, lua_gettop(lua), "the function's result"};
    }

    int count_;
};

float time_of(const LuaValue& fields) {
    const LuaValue time = fields["time"];
    return time.given() ? time.number(0, kMaxCueTime) : 0;
}

float duration_of(const LuaValue& fields) {
    return fields["duration"].number(kMinDuration, kMaxCueTime);
}

quat rotation_of(const LuaValue& fields, vec3 usual_axis) {
    const LuaValue axis = fields["axis"];
    const vec3 direction = axis.vector_or(usual_axis);
    if (length(direction) < 1e-6F) axis.refuse("longer than 0");
    return portable::angle_axis(fields["angle"].number_or(0), normalize(direction));
}

Path path_of(const Call& call, const LuaValue& fields, const char* position) {
    const float time = time_of(fields);
    const LuaValue function = fields["path"];
    quat last(1, 0, 0, 0);
    return sample_path(time, time + duration_of(fields), [&](float since) {
        const LuaStackScope scope(call.lua);
        const LuaValue pose = call.ask(function, {since});
        if (!pose.given()) pose.refuse("a table");
        pose.with_fields({position, "axis", "angle"});
        const quat rotation = rotation_of(pose, kRight);
        last = dot(rotation, last) < 0 ? -rotation : rotation;
        return Pose{pose[position].vector_or(vec3(0)), last};
    });
}

// Cues.

int add_motion(const Call& call, std::vector<Release>& list) {
    const std::vector<int> cuboids = call.cuboids();
    const LuaValue fields = call.fields(2, {"time", "velocity", "spin"});
    Release cue{time_of(fields), 0, fields["velocity"].vector_or(vec3(0)), fields["spin"].vector_or(vec3(0))};
    for (const int cuboid : cuboids) {
        cue.cuboid = cuboid;
        list.push_back(cue);
    }
    return 0;
}

int call_release(const Call& call) {
    return add_motion(call, call.cues.releases);
}

int call_nudge(const Call& call) {
    return add_motion(call, call.cues.nudges);
}

int call_topple_out(const Call& call) {
    const std::vector<int> cuboids = call.cuboids();
    const float time = time_of(call.fields(2, {"time"}));
    for (const int cuboid : cuboids) call.cues.releases.push_back(topple_out(call.wall, cuboid, time, call.random));
    return 0;
}

int call_slab(const Call& call) {
    Slab slab{.time = time_of(call.fields(2, {"time"})), .cuboids = call.cuboids()};
    if (!slab.cuboids.empty()) call.cues.slabs.push_back(std::move(slab));
    return 0;
}

int call_move(const Call& call) {
    const LuaValue fields = call.fields(2, {"time", "duration", "pivot", "path"});
    Move move{call.cuboids(), fields["pivot"].vector_or(vec3(0)), path_of(call, fields, "shift")};
    if (!move.cuboids.empty()) call.cues.moves.push_back(std::move(move));
    return 0;
}

Wind wind_of(const LuaValue& fields, Wind::Kind kind, vec3 centre, float drag) {
    const float time = time_of(fields);
    return {.kind = kind,
            .from = time,
            .until = time + duration_of(fields),
            .centre = fields["centre"].vector_or(centre),
            .drift = fields["drift"].vector_or(vec3(0)),
            .drag = fields["drag"].number_or(drag)};
}

int call_wind(const Call& call) {
    const LuaValue fields = call.fields(1, {"kind", "time", "duration", "centre", "drift", "radius", "speed", "drag"});
    const auto kind = static_cast<Wind::Kind>(fields["kind"].word({"still", "whirl", "drain"}));
    Wind wind = wind_of(fields, kind, vec3(0), kind == Wind::Kind::still ? 1 : 4);
    wind.radius = fields["radius"].number_or(0.3F);
    wind.speed = fields["speed"].number_or(0.8F);
    call.cues.winds.push_back(std::move(wind));
    return 0;
}

int call_field(const Call& call) {
    const LuaValue fields = call.fields(1, {"time", "duration", "centre", "size", "drift", "drag", "lift", "force"});
    Wind wind = wind_of(fields, Wind::Kind::field, kUp, 0);
    const LuaValue size = fields["size"];
    const vec3 sides = size.vector_or({call.wall.width + 1, 2, 2});
    if (any(lessThan(sides, vec3(0.01F)))) size.refuse("0.01 or more each way");
    const LuaValue force = fields["force"];
    wind.lift = fields["lift"].number_or(0);
    wind.field = sample_field(sides, [&](vec3 offset) -> std::optional<vec3> {
        const LuaStackScope scope(call.lua);
        const vec3 point = wind.centre + offset;
        const LuaValue result = call.ask(force, {point.x, point.y, point.z});
        return result.given() ? std::optional(result.vector()) : std::nullopt;
    });
    call.cues.winds.push_back(std::move(wind));
    return 0;
}

int call_gravity(const Call& call) {
    const LuaValue fields = call.fields(1, {"time", "share"});
    call.cues.gravity.push_back({time_of(fields), fields["share"].number()});
    return 0;
}

int call_shot(const Call& call) {
    const LuaValue fields = call.fields(1, {"time", "radius", "position", "velocity"});
    call.cues.cannonballs.push_back({time_of(fields), fields["radius"].number_or(0.05F), fields["position"].vector(),
                                     fields["velocity"].vector_or(vec3(0))});
    return 0;
}

int call_wrecking_ball(const Call& call) {
    const LuaValue fields = call.fields(1, {"time", "duration", "radius", "path"});
    WreckingBall ball{fields["radius"].number_or(0.135F), path_of(call, fields, "position")};
    call.cues.wrecking_balls.push_back(std::move(ball));
    return 0;
}

int call_crack(const Call& call) {
    const LuaValue fields = call.fields(2, {"time", "side"});
    const auto side = static_cast<Side>(fields["side"].word({"left", "right", "bottom", "top"}));
    call.cues.cracks.push_back({time_of(fields), call.cuboid(), side});
    return 0;
}

int call_dust(const Call& call) {
    const LuaValue fields = call.fields(1, {"time", "centre", "velocity", "radius", "opacity"});
    call.cues.clouds.push_back({time_of(fields), fields["centre"].vector(), fields["velocity"].vector_or(vec3(0)),
                                fields["radius"].number_or(0.1F), fields["opacity"].number_or(0.3F)});
    return 0;
}

int call_explosion(const Call& call) {
    const LuaValue fields = call.fields(1, {"time", "centre", "radius"});
    call.cues.explosions.push_back({time_of(fields), fields["centre"].vector(), fields["radius"].number_or(0.2F)});
    return 0;
}

int call_options(const Call& call) {
    const LuaValue fields = call.fields(1, {"floats_until", "height", "reach"});
    Cues& cues = call.cues;
    cues.floats_until = fields["floats_until"].number_or(cues.floats_until);
    cues.height = fields["height"].number_or(cues.height);
    cues.reach = fields["reach"].number_or(cues.reach);
    return 0;
}

template <typename Kind>
std::vector<std::string_view> names_in(std::span<const Kind> kinds) {
    std::vector<std::string_view> names(kinds.size());
    std::ranges::transform(kinds, names.begin(), &Kind::name);
    return names;
}

int call_traits(const Call& call) {
    const LuaValue fields = call.fields(1, {"structures", "cameras", "material", "build"});
    Traits& traits = call.traits;
    if (const LuaValue names = fields["structures"]; names.given())
        traits.structures = names.words(names_in(all_structures()));
    if (const LuaValue names = fields["cameras"]; names.given())
        traits.cameras = names.words(names_in(all_camera_plans()));
    if (const LuaValue name = fields["material"]; name.given())
        traits.material = all_materials()[name.word(names_in(all_materials()))].name;
    if (const LuaValue build = fields["build"]; build.given()) {
        build.push_function();
        lua_setfield(call.lua, LUA_REGISTRYINDEX, kBuildKey);
        traits.builds = true;
    }
    return 0;
}

int call_box(const Call& call) {
    constexpr float kThinnest = 0.2F;  // edges
    constexpr float kLongest = 2;
    constexpr float kHighest = 3;
    constexpr float kFarthest = 12;
    if (call.building == nullptr) throw CueError("call it within the function build of traits{...}");
    auto& [edge, most, boxes] = *call.building;
    if (std::ssize(boxes) == most) throw CueError("too many boxes; site.most is " + std::to_string(most));
    const LuaValue fields = call.fields(1, {"position", "size", "axis", "angle", "group"});
    const vec3 position = fields["position"].vector();
    const vec3 size = fields["size"].vector_or(vec3(edge));
    for (int axis = 0; axis < 3; ++axis) require_range("size", size[axis], kThinnest * edge, kLongest);
    require_range("the position's height", position.y, 0, kHighest);
    require_range("the position's distance", portable::hypot(position.x, position.z), 0, kFarthest);
    const LuaValue group = fields["group"];
    boxes.push_back({size / 2.0F,
                     {position, rotation_of(fields, kUp)},
                     group.given() ? static_cast<int>(group.number(0, 1e6F)) : 0});
    // Finding out whether it is seen takes longer the more of the canvas it covers.
    metered_lua::charge(static_cast<std::int64_t>(kCuboidSteps * dot(size, size) / square(edge)));
    return 0;
}

int call_send(const Call& call) {
    const int cuboid = call.cuboid();
    const LuaValue fields = call.fields(2, {"time", "duration", "position", "axis", "angle"});
    const float time = time_of(fields);
    const Pose& home = call.structure.piece(cuboid).home;
    const vec3 start = home.position - kUp * call.structure.wall_foot;
    const quat turn = rotation_of(fields, kUp);
    const Pose change{fields["position"].vector() - start, turn.w < 0 ? -turn : turn};
    call.cues.moves.push_back({{cuboid}, start, {time, time + duration_of(fields), {Pose(), change}, true}});
    return 0;
}

int call_fell(const Call& call) {
    const Group group(call.structure, call.cuboids());
    const LuaValue fields = call.fields(2, {"time", "towards"});
    const LuaValue towards = fields["towards"];
    const vec3 direction = towards.vector_or({0, 0, 1}) * vec3(1, 0, 1);
    if (length(direction) < 1e-6F) towards.refuse("a direction along the floor");
    metered_lua::charge(kCuboidSteps * std::ssize(group.pieces));
    fell(call.cues, call.structure, group, normalize(direction), time_of(fields), call.random);
    return 0;
}

// The helpers that the built-in patterns share.

int call_crumble(const Call& call) {
    call.require_wall();
    const std::vector<int> cuboids = call.cuboids();
    const LuaValue fields = call.fields(2, {"time", "duration", "origins"});
    const std::vector<vec2> origins = fields["origins"].points();
    const float time = time_of(fields);
    call.charge_for_wall(2, 3 * kCuboidSteps + 4 * static_cast<int>(origins.size()));
    crumble_from(call.cues, call.wall, cuboids, origins, time, time + duration_of(fields), call.random);
    return 0;
}

int call_burst(const Call& call) {
    call.require_wall();
    const LuaValue fields = call.fields(1, {"time", "centre", "radius", "speed"});
    const vec2 centre = fields["centre"].point();
    const float radius = fields["radius"].number(0.01F, 1);
    const float speed = fields["speed"].number_or(0.6F);
    call.charge_for_wall(1, kCuboidSteps / 4);
    burst(call.cues, call.wall, centre, radius, time_of(fields), speed, call.random);
    return 0;
}

int call_tip_out(const Call& call) {
    call.require_wall();
    const std::vector<int> cuboids = call.cuboids();
    const LuaValue fields = call.fields(2, {"time", "duration", "angle"});
    const float time = time_of(fields);
    const float duration = duration_of(fields);
    const float angle = fields["angle"].number_or(0.4F);
    if (!cuboids.empty()) tip_out(call.cues, call.wall, cuboids, time, duration, angle);
    return 0;
}

int call_lean_over(const Call& call) {
    call.require_wall();
    const std::vector<int> cuboids = call.cuboids();
    const LuaValue fields = call.fields(2, {"time", "side"});
    const float time = time_of(fields);
    const float side = fields["side"].number_or(call.wall.fall_side) < 0 ? -1 : 1;
    if (!cuboids.empty()) lean_over(call.cues, call.wall, cuboids, time, side);
    return 0;
}

// From 0 up, or -1 where the function gives nil or false.
std::vector<int> regions_of(const Call& call, const LuaValue& function) {
    std::vector<int> regions(call.wall.count(), -1);
    for (int i = 0; i < call.wall.count(); ++i) {
        const LuaStackScope scope(call.lua);
        const LuaValue region = call.ask_about(function, i);
        if (lua_toboolean(call.lua, -1) != 0) regions[i] = static_cast<int>(region.number(0, 1e6F));
    }
    return regions;
}

int call_crack_borders(const Call& call) {
    call.require_wall();
    const LuaValue fields = call.fields(1, {"region", "time"});
    call.charge_for_wall();
    const std::vector<int> regions = regions_of(call, fields["region"]);
    const LuaValue time = fields["time"];
    std::vector<float> times(regions.size());
    for (int i = 0; i < call.wall.count(); ++i) {
        const LuaStackScope scope(call.lua);
        if (regions[i] >= 0) times[i] = call.ask_about(time, i).number(0, kMaxCueTime);
    }
    crack_borders(call.cues, call.wall, regions, times);
    return 0;
}

int call_groups(const Call& call) {
    call.charge_for_wall();
    std::map<int, std::vector<int>> numbered;
    for (int i = 0; const int region : regions_of(call, call.argument(1, "the argument")))
        numbered[region].push_back(i++);
    numbered.erase(-1);
    std::vector<std::vector<int>> groups;
    groups.reserve(numbered.size());
    for (auto& [number, group] : numbered) groups.push_back(std::move(group));
    return call.give(groups);
}

int call_rows(const Call& call) {
    call.charge_for_wall();
    return call.give(rows(call.wall));
}

int call_strips(const Call& call) {
    call.require_wall();
    call.charge_for_wall();
    return call.give(strips(call.wall, call.argument(1, "the width").number()));
}

int call_above_ruin(const Call& call) {
    call.charge_for_wall(2);
    push_cuboids(call.lua, above_ruin(call.wall, call.argument(1, "the height").number(), call.random));
    return 1;
}

int call_bounds(const Call& call) {
    const std::vector<int> cuboids = call.cuboids();
    if (cuboids.empty()) throw CueError("the list is empty");
    push_rect(call.lua, bounds(call.wall, cuboids));
    return 1;
}

// Gives the sorted list, and a list of times.
int call_in_order(const Call& call) {
    const std::vector<int> cuboids = call.cuboids();
    const LuaValue fields = call.fields(2, {"time", "duration", "by"});
    const float time = time_of(fields);
    const LuaValue by = fields["by"];
    metered_lua::charge(kCuboidSteps * std::ssize(cuboids));
    auto next = cuboids.begin();
    const std::vector<Release> turns = in_order(call.wall, cuboids, time, time + duration_of(fields), [&](vec2) {
        const LuaStackScope scope(call.lua);
        return call.ask_about(by, *next++).number();
    });
    lua_createtable(call.lua, static_cast<int>(turns.size()), 0);
    lua_createtable(call.lua, static_cast<int>(turns.size()), 0);
    for (int i = 0; const Release& turn : turns) {
        push_cuboid(call.lua, turn.cuboid);
        lua_rawseti(call.lua, -3, ++i);
        lua_pushnumber(call.lua, turn.time);
        lua_rawseti(call.lua, -2, i);
    }
    return 2;
}

// Numbers.

// The further upvalues are the scale, and where this function looks in the one noise that all share.
int call_noise_at(const Call& call) {
    static const Noise noise = [] {
        Random random(1);
        return Noise(random);
    }();
    const auto upvalue = [&](int number) {
        return static_cast<float>(lua_tonumber(call.lua, lua_upvalueindex(number)));
    };
    const vec2 point{call.argument(1, "x").number(-1e4F, 1e4F), call.argument(2, "y").number(-1e4F, 1e4F)};
    return call.give(0.8F * noise.fractal(point / upvalue(3) + vec2(upvalue(4), upvalue(5)), 2, 0.5F));
}

template <int (*Function)(const Call&)>
int guarded_call(lua_State* lua);

int call_noise(const Call& call) {
    const float scale = call.argument(1, "the scale").number(0.001F, 1e4F);
    for (const int upvalue : {1, 2}) lua_pushvalue(call.lua, lua_upvalueindex(upvalue));
    call.give(scale);
    for (int axis = 0; axis < 2; ++axis) call.give(call.random.between(0, 64));
    lua_pushcclosure(call.lua, guarded_call<call_noise_at>, 5);
    return 1;
}

int call_between(const Call& call) {
    const vec2 ends{call.argument(1, "low").number(), call.argument(2, "high").number()};
    return call.give(call.random.between(ends.x, ends.y));
}

int call_random_vector(const Call& call) {
    const float radius = call.argument(1, "the length").number_or(1);
    const vec3 vector = call.random.in_ball() * radius;
    lua_createtable(call.lua, 3, 0);
    for (int axis = 0; axis < 3; ++axis) {
        call.give(vector[axis]);
        lua_rawseti(call.lua, -2, axis + 1);
    }
    return 1;
}

template <float (*Curve)(float, float, float)>
int call_curve(const Call& call) {
    const vec3 given{call.argument(1, "from").number(), call.argument(2, "to").number(),
                     call.argument(3, "x").number()};
    if (given.x == given.y) return call.give(given.z < given.x ? 0.0F : 1.0F);
    return call.give(Curve(given.x, given.y, given.z));
}

int call_distance(const Call& call) {
    const vec2 first = call.argument(1, "the first point").point();
    return call.give(distance(first, call.argument(2, "the second point").point()));
}

// The first two upvalues are the Planning and the function's name.
template <int (*Function)(const Call&)>
int guarded_call(lua_State* lua) {
    Planning& planning = *static_cast<Planning*>(lua_touserdata(lua, lua_upvalueindex(1)));
    const char* const name = lua_tostring(lua, lua_upvalueindex(2));
    try {
        const int results = Function(Call(lua, planning));
        metered_lua::charge(kCallSteps * (1 + planning.validator.check(planning.cues)));
        return results;
    } catch (const CueError& error) {
        throw std::runtime_error(std::string(name) + ": " + error.what());
    }
}

}  // namespace

void add_pattern_functions(lua_State* lua, Planning& planning) {
    static constexpr luaL_Reg kFunctions[] = {
        {"release", guarded_call<call_release>},
        {"nudge", guarded_call<call_nudge>},
        {"topple_out", guarded_call<call_topple_out>},
        {"slab", guarded_call<call_slab>},
        {"move", guarded_call<call_move>},
        {"wind", guarded_call<call_wind>},
        {"field", guarded_call<call_field>},
        {"gravity", guarded_call<call_gravity>},
        {"shot", guarded_call<call_shot>},
        {"wrecking_ball", guarded_call<call_wrecking_ball>},
        {"crack", guarded_call<call_crack>},
        {"dust", guarded_call<call_dust>},
        {"explosion", guarded_call<call_explosion>},
        {"options", guarded_call<call_options>},
        {"traits", guarded_call<call_traits>},
        {"box", guarded_call<call_box>},
        {"send", guarded_call<call_send>},
        {"fell", guarded_call<call_fell>},
        {"crumble", guarded_call<call_crumble>},
        {"burst", guarded_call<call_burst>},
        {"tip_out", guarded_call<call_tip_out>},
        {"lean_over", guarded_call<call_lean_over>},
        {"crack_borders", guarded_call<call_crack_borders>},
        {"groups", guarded_call<call_groups>},
        {"rows", guarded_call<call_rows>},
        {"strips", guarded_call<call_strips>},
        {"above_ruin", guarded_call<call_above_ruin>},
        {"bounds", guarded_call<call_bounds>},
        {"in_order", guarded_call<call_in_order>},
        {"noise", guarded_call<call_noise>},
        {"between", guarded_call<call_between>},
        {"random_vector", guarded_call<call_random_vector>},
        {"ramp", guarded_call<call_curve<ramp>>},
        {"ease", guarded_call<call_curve<ease>>},
        {"distance", guarded_call<call_distance>},
    };
    for (const luaL_Reg& function : kFunctions) {
        lua_pushlightuserdata(lua, &planning);
        lua_pushstring(lua, function.name);
        lua_pushcclosure(lua, function.func, 2);
        lua_setglobal(lua, function.name);
    }
}

void set_number(lua_State* lua, const char* name, float value) {
    lua_pushnumber(lua, value);
    lua_setfield(lua, -2, name);
}

void push_rect(lua_State* lua, const WallRect& rect, int fields) {
    luaL_checkstack(lua, 2, nullptr);
    lua_createtable(lua, 0, fields);
    set_number(lua, "x", rect.centre.x);
    set_number(lua, "y", rect.centre.y);
    set_number(lua, "width", 2 * rect.half.x);
    set_number(lua, "height", 2 * rect.half.y);
}

void push_cuboid(lua_State* lua, int cuboid) {
    luaL_checkstack(lua, 2, nullptr);
    lua_getfield(lua, LUA_REGISTRYINDEX, kCuboidsKey);
    lua_rawgeti(lua, -1, cuboid + 1);
    lua_replace(lua, -2);
}

void push_cuboids(lua_State* lua, std::span<const int> cuboids) {
    luaL_checkstack(lua, 1, nullptr);
    lua_createtable(lua, static_cast<int>(cuboids.size()), 0);
    for (int i = 0; const int cuboid : cuboids) {
        push_cuboid(lua, cuboid);
        lua_rawseti(lua, -2, ++i);
    }
}

}  // namespace dc
