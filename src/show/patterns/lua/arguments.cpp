#include "show/patterns/lua/arguments.h"

#include <lauxlib.h>
#include <lua.h>

#include <exception>

#include "settings/text.h"
#include "show/patterns/lua/interpreter/metered_lua.h"

namespace dc {
namespace {

constexpr float kMaxMagnitude = 1e6F;
constexpr int kMaxPoints = 100;
constexpr int kReadSteps = 10;

std::string choices(const std::vector<std::string_view>& words) {
    return join_names({words.begin(), words.end()}, ", ");
}

}  // namespace

LuaStackScope::LuaStackScope(lua_State* lua)
    : lua_(lua), top_(lua_gettop(lua)), exceptions_(std::uncaught_exceptions()) {}

// An exception leaves the stack to Lua, or means that the state must not be touched.
LuaStackScope::~LuaStackScope() noexcept(false) {
    if (std::uncaught_exceptions() == exceptions_) lua_settop(lua_, top_);
}

bool LuaValue::given() const {
    return !lua_isnoneornil(lua_, index_);
}

void LuaValue::refuse(std::string_view wanted) const {
    const std::string fault = given() ? " must be " : " is missing; it must be ";
    throw CueError(std::string(name_) + fault + std::string(wanted));
}

const LuaValue& LuaValue::with_fields(std::initializer_list<std::string_view> names) const {
    if (!given()) return *this;
    if (!lua_istable(lua_, index_)) refuse("a table with the fields " + choices(names));
    luaL_checkstack(lua_, 3, nullptr);
    for (lua_pushnil(lua_); lua_next(lua_, index_) != 0; lua_pop(lua_, 1)) {
        if (lua_type(lua_, -2) != LUA_TSTRING) refuse("named, as in {" + std::string(*names.begin()) + " = ...}");
        std::size_t length = 0;
        const char* text = lua_tolstring(lua_, -2, &length);
        const std::string_view key(text, length);
        if (std::ranges::find(names, key) == names.end()) {
            throw CueError("there is no field " + cited(key) + "; use " + choices(names));
        }
    }
    return *this;
}

LuaValue LuaValue::operator[](const char* field) const {
    metered_lua::charge(kReadSteps);
    luaL_checkstack(lua_, 1, nullptr);
    lua_istable(lua_, index_) ? static_cast<void>(lua_getfield(lua_, index_, field)) : lua_pushnil(lua_);
    return {lua_, lua_gettop(lua_), field};
}

float LuaValue::number() const {
    metered_lua::charge(kReadSteps);
    if (lua_type(lua_, index_) != LUA_TNUMBER) refuse("a number");
    const double value = lua_tonumber(lua_, index_);
    require_range(name_, value, -kMaxMagnitude, kMaxMagnitude);
    return static_cast<float>(value);
}

float LuaValue::number(float min, float max) const {
    const float value = number();
    require_range(name_, value, min, max);
    return value;
}

bool LuaValue::boolean_or(bool fallback) const {
    if (!given()) return fallback;
    if (!lua_isboolean(lua_, index_)) refuse("true or false");
    return lua_toboolean(lua_, index_) != 0;
}

int LuaValue::word(const std::vector<std::string_view>& words) const {
    const std::string_view text = lua_type(lua_, index_) == LUA_TSTRING ? lua_tostring(lua_, index_) : "";
    const auto found = std::ranges::find(words, text);
    if (found == words.end()) refuse("one of " + choices(words) + ", in quotation marks");
    return static_cast<int>(found - words.begin());
}

std::vector<std::string> LuaValue::words(const std::vector<std::string_view>& words) const {
    std::vector<std::string> list(list_length(static_cast<int>(words.size())));
    if (list.empty()) refuse("a list of one or more of " + choices(words));
    for (int i = 0; i < std::ssize(list); ++i) {
        const LuaStackScope scope(lua_);
        lua_rawgeti(lua_, index_, i + 1);
        list[i] = words[LuaValue(lua_, lua_gettop(lua_), "each item of the list").word(words)];
    }
    return list;
}

float LuaValue::element(int number) const {
    const LuaStackScope scope(lua_);
    luaL_checkstack(lua_, 1, nullptr);
    lua_rawgeti(lua_, index_, number);
    return LuaValue(lua_, lua_gettop(lua_), name_).number();
}

vec3 LuaValue::vector() const {
    const lua_Unsigned length = lua_istable(lua_, index_) ? lua_rawlen(lua_, index_) : 1;
    if (length == 3) return {element(1), element(2), element(3)};
    if (length != 0) refuse("three numbers, as {x, y, z}");
    const LuaStackScope scope(lua_);
    with_fields({"x", "y", "z"});
    return {(*this)["x"].number_or(0), (*this)["y"].number_or(0), (*this)["z"].number_or(0)};
}

vec2 LuaValue::point() const {
    const lua_Unsigned length = lua_istable(lua_, index_) ? lua_rawlen(lua_, index_) : 1;
    if (length == 2) return {element(1), element(2)};
    if (length != 0) refuse("two numbers, as {x, y}, or a cuboid");
    const LuaStackScope scope(lua_);
    return {(*this)["x"].number(), (*this)["y"].number()};
}

int LuaValue::list_length(int max) const {
    if (!lua_istable(lua_, index_)) refuse("a list");
    const lua_Unsigned length = lua_rawlen(lua_, index_);
    if (length > static_cast<lua_Unsigned>(max)) refuse("a list of at most " + std::to_string(max));
    luaL_checkstack(lua_, 1, nullptr);
    return static_cast<int>(length);
}

std::vector<vec2> LuaValue::points() const {
    std::vector<vec2> list(list_length(kMaxPoints));
    if (list.empty()) refuse("a list of points, as {{x, y}}");
    for (int i = 0; i < std::ssize(list); ++i) {
        const LuaStackScope scope(lua_);
        lua_rawgeti(lua_, index_, i + 1);
        list[i] = LuaValue(lua_, lua_gettop(lua_), "each point").point();
    }
    return list;
}

int LuaValue::cuboid(int count) const {
    const LuaStackScope scope(lua_);
    const lua_Integer number = lua_tointeger(lua_, (*this)["index"].index_);
    if (number < 1 || number > count) refuse("one of wall.cuboids");
    return static_cast<int>(number - 1);
}

std::vector<int> LuaValue::cuboids(int count) const {
    const LuaStackScope outer(lua_);
    if ((*this)["index"].given()) return {cuboid(count)};
    std::vector<int> list(list_length(2 * count));
    for (int i = 0; i < std::ssize(list); ++i) {
        const LuaStackScope scope(lua_);
        lua_rawgeti(lua_, index_, i + 1);
        list[i] = LuaValue(lua_, lua_gettop(lua_), "each item of the list").cuboid(count);
    }
    return list;
}

void LuaValue::push_function() const {
    if (!lua_isfunction(lua_, index_)) refuse("a function");
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    lua_pushvalue(lua_, index_);
}

}  // namespace dc
