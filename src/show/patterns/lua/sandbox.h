// Runs a stranger's Lua with no way out, within fixed memory and a fixed count of steps.
#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string_view>

#include "base/random.h"
#include "show/patterns/lua/script.h"

struct lua_State;

namespace dc {

inline constexpr std::size_t kScriptMemory = std::size_t{64} << 20;
// About 2 s of plain Lua. Steps are counted, not timed, so whether a script passes is the same on every machine.
inline constexpr std::int64_t kScriptSteps = 450'000'000;

struct SandboxDesc {
    Random& random;   // behind math.random
    PrintSink print;  // may be empty
    std::int64_t steps = kScriptSteps;
    std::function<void(lua_State*)> before;  // the script's text is run
    std::function<void(lua_State*)> after;
};

// Gives the steps that it took. Throws ScriptError. A std::runtime_error from a C function that the script calls ends
// the script at once, whatever pcall it is in, and becomes the cause. Calls from several threads take turns.
std::int64_t run_sandboxed(const Script& script, const SandboxDesc& desc);

}  // namespace dc
