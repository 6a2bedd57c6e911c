// Compiles Lua's unchanged sources as one unit, under macros that give the interpreter two properties.
//
// All its work is counted, in steps. Lua's own instruction hook would miss what happens within one instruction: a
// search pattern that backtracks, table.move over a vast range, colliding keys, the collector, a finalizer. So `for`,
// `while` and `goto` are redefined to charge a step each time round, and the C library's functions are replaced by ones
// that charge for the length that they cover. The count follows the source text, so it is the same with every compiler
// and on every machine.
//
// Nothing that a script can see depends on the system: not addresses, the clock, the locale, libm or printf.
//
// To upgrade Lua, change its line in scripts/sources.txt and run the tests. tests/show/lua/check_metering.py names any
// loop or call of the C library that the macros no longer cover. sandbox_test.cpp stores the output and the steps of
// one script, which change with the version.
#include "show/patterns/lua/interpreter/metered_lua.h"

// Every system header that Lua uses comes before the macros.
#include <assert.h>
#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/portable_math.h"
#include "show/patterns/lua/interpreter/number_text.h"

namespace dc::metered_lua {

std::int64_t steps_left = 0;
void (*out_of_steps)() = nullptr;

namespace {

constexpr int kBytesAStep = 8;
constexpr int kMathSteps = 15;
constexpr int kFormatSteps = 60;
constexpr int kThrowSteps = 600;  // for each level of calls from C

// Each after_...() charges for work that has just been done, and passes on its result.
template <typename Result>
Result after_bytes(std::size_t bytes, Result result) {
    charge(static_cast<std::int64_t>(bytes / kBytesAStep));
    return result;
}

std::size_t text_length(const char* text) {
    const std::size_t length = strlen(text);
    return after_bytes(length, length);
}

int compare_text(const char* a, const char* b) {
    return after_bytes(strlen(a), strcmp(a, b));
}

int compare_bytes(const void* a, const void* b, std::size_t count) {
    return after_bytes(count, memcmp(a, b, count));
}

void* copy_bytes(void* to, const void* from, std::size_t count) {
    return after_bytes(count, memcpy(to, from, count));
}

template <typename Letter>
Letter* find_letter(Letter* text, int letter) {
    Letter* const found = strchr(text, letter);
    return after_bytes(found != nullptr ? found - text : strlen(text), found);
}

std::size_t text_span(const char* text, const char* letters) {
    const std::size_t length = strspn(text, letters);
    return after_bytes(length * kBytesAStep, length);
}

const char* find_any(const char* text, const char* letters) {
    const char* found = strpbrk(text, letters);
    charge(found != nullptr ? found - text : strlen(text));
    return found;
}

const char* find_byte(const char* bytes, int byte, std::size_t count) {
    const auto* found = static_cast<const char*>(memchr(bytes, byte, count));
    return after_bytes(found != nullptr ? found - bytes : count, found);
}

// Finding a remainder, as sin and cos also must, takes a step for each bit of the quotient.
double after_reduction(double x, double divisor, double result) {
    const bool reduced = std::isfinite(x) && std::isfinite(divisor) && x != 0 && divisor != 0;
    charge(kMathSteps + (reduced ? std::max(std::ilogb(x) - std::ilogb(divisor), 0) : 0));
    return result;
}

double after_math(double result) {
    charge(kMathSteps);
    return result;
}

double remainder_of(double x, double divisor) {
    return after_reduction(x, divisor, fmod(x, divisor));
}

// Exact for a power of the base.
double logarithm(double x, double base) {
    const double result = portable::log(x) / portable::log(base);
    return after_math(portable::pow(base, std::round(result)) == x ? std::round(result) : result);
}

int after_format(int length) {
    charge(kFormatSteps + 4 * length);
    return length;
}

template <typename Value>
int format(char* text, std::size_t size, const char* spec, Value value) {
    return after_format(snprintf(text, size, spec, value));
}

int format(char* text, std::size_t size, const char* spec, double value) {
    return after_format(snprintf(text, size, "%s", format_float(spec, value).c_str()));
}

int format(char* text, std::size_t size, const char* spec, const void* number) {
    // For a value that is no object, %p has become %s and the pointer is to "(null)".
    if (std::string_view(spec).ends_with('s')) return format(text, size, spec, static_cast<const char*>(number));
    return format(text, size, "0x%08x", static_cast<unsigned>(reinterpret_cast<std::uintptr_t>(number)));
}

int format(char* text, std::size_t size, const char* spec, void* number) {
    return format(text, size, spec, static_cast<const void*>(number));
}

double read_float(const char* text, char** end) {
    charge(kFormatSteps + strlen(text));
    const ParsedFloat parsed = parse_float(text);
    *end = const_cast<char*>(text) + parsed.length;
    return parsed.value;
}

}  // namespace
}  // namespace dc::metered_lua

namespace meter = dc::metered_lua;

// Lua's own points of configuration.
#define LUA_CORE
#define LUA_LIB
#define ltable_c
#define lvm_c
#define STRCACHE_N 1  // the cache of C strings is indexed by address
#define STRCACHE_M 2
#define luai_makeseed(L) 0U
#define l_randomizePivot() (~0U)
#define luai_jmpbuf int
#define LUAI_THROW(L, c) throw(meter::charge(meter::kThrowSteps * (getCcalls(L) + 1)), c)
#define LUAI_TRY(L, c, a)                       \
    try {                                       \
        a                                       \
    } catch (lua_longjmp*) {                    \
        if ((c)->status == 0) (c)->status = -1; \
    }

#include "luaconf.h"

#undef l_mathop
#undef l_sprintf
#undef lua_getlocaledecpoint
#undef lua_number2strx
#undef lua_str2number
#undef lua_strx2number
#define l_mathop(op) op
#define l_sprintf meter::format
#define lua_getlocaledecpoint() '.'
#define lua_str2number meter::read_float

#include "lstate.h"

namespace {

unsigned object_number(const GCObject* object) {
    const char* block = reinterpret_cast<const char*>(object) - (object->tt == LUA_VTHREAD ? LUA_EXTRASPACE : 0);
    return static_cast<unsigned>(reinterpret_cast<const meter::BlockHeader*>(block)[-1].number);
}

unsigned object_number(GCObject* object) {
    return object_number(static_cast<const GCObject*>(object));
}

// Pointers to C functions all get one number. There are too few of them for the collisions to matter.
template <typename Pointer>
unsigned object_number(Pointer /*other*/) {
    return 0;
}

}  // namespace

#undef point2uint
#define point2uint object_number

// clang-format off
#define for(...) for (__VA_ARGS__) if (meter::charge(1), false) {} else
#define while(...) while (meter::charge(1), (__VA_ARGS__))
#define goto if (meter::charge(1), false) {} else goto
// clang-format on

#undef strchr
#undef strpbrk
#undef memchr
#define memchr meter::find_byte
#define memcmp meter::compare_bytes
#define memcpy meter::copy_bytes
#define strchr meter::find_letter
#define strcmp meter::compare_text
#define strcoll meter::compare_text
#define strlen meter::text_length
#define strpbrk meter::find_any
#define strspn meter::text_span

#define acos(x) meter::after_math((dc::portable::atan2)(sqrt(1 - (x) * (x)), x))
#define asin(x) meter::after_math((dc::portable::atan2)(x, sqrt(1 - (x) * (x))))
#define atan2(y, x) meter::after_math(dc::portable::atan2(y, x))
#define cos(x) meter::after_reduction(x, 1, dc::portable::cos(x))
#define exp(x) meter::after_math(dc::portable::exp(x))
#define fmod(x, y) meter::remainder_of(x, y)
#define log(x) meter::after_math(dc::portable::log(x))
#define log10(x) meter::logarithm(x, 10)
#define log2(x) meter::logarithm(x, 2)
#define pow(x, y) meter::after_math(dc::portable::pow(x, y))
#define sin(x) meter::after_reduction(x, 1, dc::portable::sin(x))
#define tan(x) meter::after_reduction(x, 1, (dc::portable::sin)(x) / (dc::portable::cos)(x))

#include "lapi.c"
#include "lcode.c"
#include "lctype.c"
#include "ldebug.c"
#include "ldo.c"
#include "ldump.c"
#include "lfunc.c"
#include "lgc.c"
#include "llex.c"
#include "lmem.c"
#include "lobject.c"
#include "lopcodes.c"
#include "lparser.c"
#include "lstate.c"
#include "lstring.c"
#include "ltable.c"
#include "ltm.c"
#include "lundump.c"
#include "lvm.c"
#include "lzio.c"

static const void* number_as_pointer(lua_State* L, int index) {
    const TValue* value = index2value(L, index);
    const std::uintptr_t number = iscollectable(value) ? object_number(gcvalue(value)) + 2 : ttislcf(value);
    return reinterpret_cast<const void*>(number);
}

#define lua_topointer number_as_pointer
#undef LUA_USE_C89  // with which the Windows build would not call log2

// The libraries that reach files, processes, modules and the interpreter's insides are left out.
#include "lauxlib.c"
#include "lbaselib.c"
#include "lcorolib.c"
#include "lmathlib.c"
#include "lstrlib.c"
#include "ltablib.c"
#include "lutf8lib.c"

#undef for
#undef while
#undef goto

namespace dc::metered_lua {
namespace {

// The line of the instruction before `next`, if that is in `function` or in one defined within it; otherwise 0.
// `next` may be stale, so it is compared but never followed.
int line_before(const Instruction* next, const Proto* function) {
    if (next >= function->code && next <= function->code + function->sizecode) {
        return next == function->code ? function->linedefined : luaG_getfuncline(function, pcRel(next, function));
    }
    for (int i = 0; i < function->sizep; ++i) {
        if (const int line = line_before(next, function->p[i]); line > 0) return line;
    }
    return 0;
}

}  // namespace

const Chunk* loaded_chunk(lua_State* lua) {
    return reinterpret_cast<const Chunk*>(getproto(s2v(lua->top.p - 1)));
}

int running_line(const lua_State* lua, const Chunk* chunk) {
    for (const CallInfo* call = lua->ci; call != nullptr && chunk != nullptr; call = call->previous) {
        if (isLua(call)) return line_before(call->u.l.savedpc, reinterpret_cast<const Proto*>(chunk));
    }
    return 0;
}

}  // namespace dc::metered_lua
