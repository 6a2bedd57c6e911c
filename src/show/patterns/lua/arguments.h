// Reads what a script passes to our functions. Whatever is missing, misspelt or of the wrong kind throws CueError.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "show/cues/validation.h"

struct lua_State;

namespace dc {

// The value at an absolute index of Lua's stack, where it must stay. `name` is what messages call it.
class LuaValue {
public:
    LuaValue(lua_State* lua, int index, std::string_view name) : lua_(lua), index_(index), name_(name) {}

    bool given() const;
    [[noreturn]] void refuse(std::string_view wanted) const;

    // Refuses anything but a table with no other keys. Nothing at all counts as an empty table.
    const LuaValue& with_fields(std::initializer_list<std::string_view> names) const;
    // Pushes the field.
    LuaValue operator[](const char* field) const;

    float number() const;
    float number(float min, float max) const;
    float number_or(float fallback) const { return given() ? number() : fallback; }
    bool boolean_or(bool fallback) const;
    // The index of its text among `words`.
    int word(const std::vector<std::string_view>& words) const;
    // A list of one or more of `words`.
    std::vector<std::string> words(const std::vector<std::string_view>& words) const;

    // {1, 2, 3}, or {x = 1, z = 3}.
    vec3 vector() const;
    vec3 vector_or(vec3 fallback) const { return given() ? vector() : fallback; }
    // {1, 2}, or anything with an x and a y, such as a cuboid.
    vec2 point() const;
    std::vector<vec2> points() const;

    // Of a wall of `count` cuboids, from 0. A list may also be a single cuboid.
    int cuboid(int count) const;
    std::vector<int> cuboids(int count) const;

    // Pushes it, for a call.
    void push_function() const;

private:
    int list_length(int max) const;
    float element(int number) const;

    lua_State* lua_;
    int index_;
    std::string_view name_;
};

// Pops what was pushed during its life.
class LuaStackScope {
public:
    explicit LuaStackScope(lua_State* lua);
    LuaStackScope(const LuaStackScope&) = delete;
    LuaStackScope& operator=(const LuaStackScope&) = delete;
    ~LuaStackScope() noexcept(false);

private:
    lua_State* lua_;
    int top_;
    int exceptions_;
};

}  // namespace dc
