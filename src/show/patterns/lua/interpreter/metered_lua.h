// What our build of the Lua interpreter (metered_lua.cc) adds to Lua's own interface. One script runs at a time.
#pragma once

#include <cstdint>

struct lua_State;

namespace dc::metered_lua {

extern std::int64_t steps_left;
// Called when steps_left falls below 0. It must add steps or throw. Lua's pcall cannot catch what it throws, and after
// that the lua_State may only be used for running_line().
extern void (*out_of_steps)();

// A step is about as much work as one of Lua's instructions.
inline void charge(std::int64_t steps) {
    steps_left -= steps;
    if (steps_left < 0) [[unlikely]]
        out_of_steps();
}

// The allocator must put this before every block. The number stands in for an object's address, in hashes and in text.
struct BlockHeader {
    std::uint64_t number = 0;
};

struct Chunk;

// The compiled script, whose function must be on top of the stack. Keep that function from the garbage collector.
const Chunk* loaded_chunk(lua_State* lua);

// The line of the innermost call within `chunk`, or 0. Safe wherever the interpreter was stopped.
int running_line(const lua_State* lua, const Chunk* chunk);

}  // namespace dc::metered_lua
