// Runs untrusted Lua with no access to the system, within a fixed amount of memory and a fixed number of steps.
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
    Random& random;   // the generator behind math.random
    PrintSink print;  // may be empty
    std::int64_t steps = kScriptSteps;
    std::function<void(lua_State*)> before;  // called before the script's text is run
    std::function<void(lua_State*)> after;   // and after it
};

// Returns the number of steps that the script took, or throws ScriptError. If a C function that the script calls throws
// std::runtime_error, the script ends at once, even within pcall, and the exception's text becomes the error's cause.
// Only one script runs at a time, so calls from several threads take turns.
std::int64_t run_sandboxed(const Script& script, const SandboxDesc& desc);

}  // namespace dc
