// lua_close() is never called, because the interpreter may have been stopped in the middle of anything. Its memory is
// freed from our own list of blocks instead. That also means that no finalizer runs after the script has ended.
#include "show/patterns/lua/sandbox.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#include <charconv>
#include <cstdlib>
#include <limits>
#include <mutex>
#include <utility>
#include <vector>

#include "show/patterns/lua/interpreter/metered_lua.h"

namespace dc {
namespace {

using metered_lua::BlockHeader;
using metered_lua::charge;

constexpr std::int64_t kStepsAtATime = 1 << 16;
constexpr std::size_t kBlockOverhead = 32;  // our header and list entry, and the C library's own
constexpr std::int64_t kBlockSteps = 15;
constexpr std::size_t kBlockBytesAStep = 16;
// A large heap misses the processor's caches, so a step costs one step more for each kSlowingBytes in use.
constexpr std::size_t kSlowingBytes = std::size_t{32} << 20;
constexpr std::int64_t kPrintSteps = 50'000;
constexpr std::size_t kMaxPrintBytes = 1000;
constexpr std::string_view kChunkPrefix = "script:";

// The memory of one script. Each block has a number, which stands in for its address wherever a script could notice
// one. The numbers depend only on the order of the calls, so they are the same on every machine.
class ScriptHeap {
public:
    ScriptHeap() = default;
    ScriptHeap(const ScriptHeap&) = delete;
    ScriptHeap& operator=(const ScriptHeap&) = delete;
    ~ScriptHeap() {
        for (BlockHeader* header : blocks_) std::free(header);
    }

    std::size_t used() const { return used_; }

    // Allocates, resizes or frees, as a lua_Alloc does. Returns null after freeing, or if the limit would be passed.
    void* resize(void* block, std::size_t old_size, std::size_t size) {
        BlockHeader* header = block != nullptr ? static_cast<BlockHeader*>(block) - 1 : nullptr;
        const std::size_t others = used_ - (block != nullptr ? old_size + kBlockOverhead : 0);
        if (size == 0) {
            if (header != nullptr) {
                vacant_.push_back(static_cast<std::uint32_t>(header->number));
                std::free(std::exchange(blocks_[header->number], nullptr));
            }
            used_ = others;
            return nullptr;
        }
        if (size > kScriptMemory || others + size + kBlockOverhead > kScriptMemory) return nullptr;
        charge(kBlockSteps + static_cast<std::int64_t>(size / kBlockBytesAStep));
        const std::uint64_t number = header != nullptr ? header->number : vacant_number();
        header = static_cast<BlockHeader*>(std::realloc(blocks_[number], sizeof(BlockHeader) + size));
        if (header == nullptr) return nullptr;
        header->number = number;
        blocks_[number] = header;
        used_ = others + size + kBlockOverhead;
        return header + 1;
    }

private:
    std::uint64_t vacant_number() {
        if (vacant_.empty()) {
            blocks_.push_back(nullptr);
            return blocks_.size() - 1;
        }
        const std::uint64_t number = vacant_.back();
        vacant_.pop_back();
        return number;
    }

    std::vector<BlockHeader*> blocks_;
    std::vector<std::uint32_t> vacant_;
    std::size_t used_ = 0;
};

struct ScriptRun {
    const Script& script;
    const SandboxDesc& desc;
    ScriptHeap heap;
    lua_State* lua = nullptr;
    const metered_lua::Chunk* chunk = nullptr;  // null until the script has been compiled
    std::int64_t steps = 0;
    bool stopping = false;
    int refused_line = 0;  // where memory was last refused
};

std::mutex script_mutex;
ScriptRun* current_run = nullptr;

[[noreturn]] void stop_for_steps(lua_State* /*lua*/ = nullptr, lua_Debug* /*place*/ = nullptr) {
    throw std::runtime_error("it works for too long; a script has about 2 s");
}

void refill_steps() {
    ScriptRun& run = *current_run;
    if (run.stopping) stop_for_steps();
    const std::int64_t spent = kStepsAtATime - std::exchange(metered_lua::steps_left, kStepsAtATime);
    run.steps += spent + spent * static_cast<std::int64_t>(run.heap.used()) / std::int64_t{kSlowingBytes};
    if (run.steps <= run.desc.steps) return;
    // Lua knows the current line only between two instructions, so let the script reach the next one if it can.
    run.stopping = true;
    if (run.lua == nullptr || spent > 2 * kStepsAtATime) stop_for_steps();
    lua_sethook(run.lua, stop_for_steps, LUA_MASKCOUNT, 1);
}

int current_line(const ScriptRun& run) {
    const std::int64_t left = std::exchange(metered_lua::steps_left, std::numeric_limits<std::int64_t>::max());
    const int line = run.lua != nullptr ? metered_lua::running_line(run.lua, run.chunk) : 0;
    metered_lua::steps_left = left;
    return line;
}

void* allocate_for_script(void* /*context*/, void* block, std::size_t old_size, std::size_t size) {
    void* const resized = current_run->heap.resize(block, old_size, size);
    if (resized == nullptr && size > 0) {
        charge(std::ssize(current_run->script.text) / 8);  // finding the line
        current_run->refused_line = current_line(*current_run);
    }
    return resized;
}

// Ends the script with the error on top of the stack.
int fail_with_error(lua_State* lua) {
    const ScriptRun& run = *current_run;
    std::size_t length = 0;
    const char* text = lua_tolstring(lua, -1, &length);
    std::string_view cause = text != nullptr ? std::string_view(text, length) : "an error that is not text";
    int line = current_line(run);
    // Each coroutine that the error passed through has put "script:LINE: " before it. The last one is the cause's.
    while (cause.starts_with(kChunkPrefix)) {
        int stated = 0;
        const char* end = std::from_chars(cause.data() + kChunkPrefix.size(), cause.data() + cause.size(), stated).ptr;
        cause.remove_prefix(std::min<std::size_t>(end - cause.data() + 2, cause.size()));
        if (stated > 0 && stated <= std::ssize(run.script.text) + 1) line = stated;
    }
    if (run.chunk == nullptr) throw syntax_error(run.script, std::max(line, 1), printable(cause, kMaxPrintBytes));
    throw ScriptError(run.script.file, std::max(line, 1), printable(cause, kMaxPrintBytes));
}

int script_print(lua_State* lua) {
    charge(kPrintSteps);
    std::string line;
    for (int i = 1, count = lua_gettop(lua); i <= count && line.size() < kMaxPrintBytes; ++i) {
        std::size_t length = 0;
        const char* text = luaL_tolstring(lua, i, &length);
        line += (i > 1 ? "\t" : "") + printable({text, length}, kMaxPrintBytes);
        lua_pop(lua, 1);
    }
    if (current_run->desc.print) current_run->desc.print(line);
    return 0;
}

int script_random(lua_State* lua) {
    Random& random = current_run->desc.random;
    const int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, random.unit());
        return 1;
    }
    const lua_Integer low = count > 1 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count > 1 ? 2 : 1);
    luaL_argcheck(lua, low <= high, count > 1 ? 2 : 1, "interval is empty");
    const lua_Unsigned span = static_cast<lua_Unsigned>(high) - static_cast<lua_Unsigned>(low) + 1;
    const lua_Unsigned upper = random.next();
    const lua_Unsigned bits = upper << 32 | random.next();
    lua_pushinteger(lua, static_cast<lua_Integer>(static_cast<lua_Unsigned>(low) + (span == 0 ? bits : bits % span)));
    return 1;
}

// With no seed it does nothing: the show's seed already varies.
int script_randomseed(lua_State* lua) {
    if (lua_isnone(lua, 1)) return 0;
    const double seed = std::clamp(std::floor(luaL_checknumber(lua, 1)), -0x1p62, 0x1p62);
    current_run->desc.random = Random(std::isnan(seed) ? 0 : static_cast<std::int64_t>(seed));
    return 0;
}

void open_library(lua_State* lua, const char* name, lua_CFunction open, std::initializer_list<luaL_Reg> changes) {
    luaL_requiref(lua, name, open, 1);
    for (const luaL_Reg& change : changes) {
        change.func != nullptr ? lua_pushcfunction(lua, change.func) : lua_pushnil(lua);
        lua_setfield(lua, -2, change.name);
    }
    lua_pop(lua, 1);
}

int run_protected(lua_State* lua) {
    ScriptRun& run = *current_run;
    open_library(lua, LUA_GNAME, luaopen_base,
                 {{"print", script_print}, {"dofile"}, {"loadfile"}, {"load"}, {"collectgarbage"}, {"warn"}});
    // string.pack would show the size of a C long, which differs between Windows and Linux.
    open_library(lua, LUA_STRLIBNAME, luaopen_string, {{"dump"}, {"pack"}, {"packsize"}, {"unpack"}});
    open_library(lua, LUA_COLIBNAME, luaopen_coroutine, {});
    open_library(lua, LUA_MATHLIBNAME, luaopen_math, {{"random", script_random}, {"randomseed", script_randomseed}});
    open_library(lua, LUA_TABLIBNAME, luaopen_table, {});
    open_library(lua, LUA_UTF8LIBNAME, luaopen_utf8, {});

    const std::string& text = run.script.text;
    if (luaL_loadbufferx(lua, text.data(), text.size(), "=script", "t") != LUA_OK) fail_with_error(lua);
    run.chunk = metered_lua::loaded_chunk(lua);
    if (run.desc.before) run.desc.before(lua);
    lua_pushvalue(lua, 1);
    lua_call(lua, 0, 0);
    if (run.desc.after) run.desc.after(lua);
    if (run.stopping) stop_for_steps();
    return 0;
}

}  // namespace

std::int64_t run_sandboxed(const Script& script, const SandboxDesc& desc) {
    const std::lock_guard lock(script_mutex);
    ScriptRun run{script, desc};
    current_run = &run;
    metered_lua::steps_left = kStepsAtATime;
    metered_lua::out_of_steps = refill_steps;
    int status = LUA_OK;
    try {
        run.lua = lua_newstate(allocate_for_script, nullptr);
        if (run.lua == nullptr) throw std::bad_alloc();
        lua_pushcfunction(run.lua, fail_with_error);
        lua_pushcfunction(run.lua, run_protected);
        status = lua_pcall(run.lua, 0, 0, 1);
    } catch (const ScriptError&) {
        throw;
    } catch (const std::runtime_error& fault) {
        throw ScriptError(script.file, std::max(current_line(run), 1), fault.what());
    }
    if (status != LUA_OK) {
        throw ScriptError(script.file, std::max(run.refused_line, 1),
                          status == LUA_ERRMEM ? "it needs over 64 MB of memory" : "its calls are nested too deeply");
    }
    return run.steps + kStepsAtATime - metered_lua::steps_left;
}

}  // namespace dc
