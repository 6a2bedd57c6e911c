#include "show/patterns/lua/sandbox.h"

#include "support/catch.h"

using namespace dc;

namespace {

constexpr std::int64_t kFewSteps = 3'000'000;

// What it prints, or its error.
std::string outcome_of(const std::string& text, std::int64_t steps = kFewSteps, std::int64_t* taken = nullptr) {
    Random random(1);
    std::string printed;
    try {
        const auto print = [&](std::string_view line) { printed.append(printed.empty() ? "" : "\n").append(line); };
        const std::int64_t count = run_sandboxed({"a.lua", text}, {random, print, steps});
        if (taken != nullptr) *taken = count;
    } catch (const ScriptError& error) {
        return error.what();
    }
    return printed;
}

}  // namespace

TEST_CASE("a script's globals are these and no others") {
    CHECK(outcome_of(R"(
        local names = {}
        for name in pairs(_G) do names[#names + 1] = name end
        table.sort(names)
        print(table.concat(names, " "), string.dump, ("").dump, string.pack))") ==
          "_G _VERSION assert coroutine error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen "
          "rawset select setmetatable string table tonumber tostring type utf8 xpcall\tnil\tnil\tnil");
    CHECK_THAT(outcome_of("\x1BLuaT"), StartsWith("a.lua:1: attempt to load a binary chunk"));
}

// Unless the count stopped them, each of these would end too, or take from minutes to for ever.
TEST_CASE("no kind of work escapes the count of steps") {
    const std::string text = GENERATE(
        as<std::string>{}, "while true do end", "::again:: goto again", "local function f() return f() end f()",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "for i = 1, 1e4 do pcall(error) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "setmetatable({}, {__gc = function() while true do end end}) for i = 1, 1e4 do local t = {} end",
        "local x <close> = setmetatable({}, {__close = function() while true do end end})",
        "string.rep('', math.maxinteger)", "pcall(string.find, ('a'):rep(60), ('a*'):rep(30) .. 'b')",
        "(('a'):rep(40)):find(('a?'):rep(40) .. ('a'):rep(40))",
        "local c = coroutine.create(function() local x <close> = setmetatable({}, {__close = function() while true do "
        "end end}) coroutine.yield() end) coroutine.resume(c) coroutine.close(c)",
        "(('('):rep(1e5)):find('%b()')", "(('a'):rep(1e5)):find(('a'):rep(5e4) .. 'b', 1, true)",
        "(('a'):rep(1e4)):gsub('[' .. ('b'):rep(1e4) .. ']', '')", "table.move({}, 1, math.maxinteger - 1, 2)",
        "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
        "table.concat(setmetatable({}, {__index = table.concat}), '', 1, 1 << 60)",
        "table.sort(setmetatable({}, {__len = function() return 1 << 30 end, __index = rawlen, __newindex = type}))",
        "local a, b = ('a'):rep(1e5), ('a'):rep(1e5) for i = 1, 1e3 do local same = a == b end",
        "local a = ('a'):rep(1e5) for i = 1, 1e3 do local less = a < a end",
        "local a = (' '):rep(1e5) for i = 1, 1e3 do tonumber(a) tonumber(a, 10) end",
        "local t = {} for i = 1, 4000 do t[i * 4095 * 2047] = i end",
        "local t = {} for i = 1, 2e4 do t[i] = i end for i = 1, 2e4 do t[i] = nil end for i = 1, 1e3 do next(t) end",
        "local function f(...) for i = 1, 1e3 do select('#', ...) end end f(table.unpack({}, 1, 1e4))",
        "for i = 1, 1e4 do local x = (1e300 + i) % 3 end", "for i = 1, 1e3 do print() end");
    CAPTURE(text);
    CHECK(outcome_of("\n" + text) == "a.lua:2: it works for too long; a script has about 2 s");
}

TEST_CASE("a script has 64 MB") {
    const std::string refusal = "a.lua:2: it needs over 64 MB of memory";
    CHECK(outcome_of("\nlocal s = ('x'):rep(1 << 30)") == refusal);
    const std::string hoard = "local t, s = {}, ('x'):rep(1024):rep(1024)\n";
    CHECK(outcome_of(hoard + "for i = 1, 70 do t[i] = s .. i end", kScriptSteps) == refusal);
    CHECK(outcome_of(hoard + "pcall(function() for i = 1, 70 do t[i] = s .. i end end) print(#t)", kScriptSteps) ==
          "62");
}

TEST_CASE("no finalizer runs after a script has ended") {
    CHECK(outcome_of("kept = setmetatable({}, {__gc = function() print('late') while true do end end})").empty());
}

TEST_CASE("deep nesting is an error, not a crash") {
    for (const std::string& text :
         {std::string("local function f() return 1 + f() end f()"),
          std::string("local function f() (('a'):gsub('a', f)):len() end f()"),
          std::string("local function f() coroutine.wrap(f)() end f()"), "x = " + std::string(5000, '(')}) {
        CAPTURE(text.substr(0, 60));
        CHECK_THAT(outcome_of(text, kScriptSteps / 10), StartsWith("a.lua:1: "));
    }
}

// Each of these overflowed the C stack in Lua 5.4.4.
TEST_CASE("a script that recurses in the C library can catch the error") {
    CHECK(outcome_of(R"(
        local next_match = ("x"):rep(300000):gmatch(("x?"):rep(300000))
        for _ = 1, 3 do print(select(2, pcall(next_match))) end)",
                     kScriptSteps) == "pattern too complex\npattern too complex\npattern too complex");
    CHECK_THAT(outcome_of(R"(
        local inner
        for i = 1, 1000 do
          local previous = inner
          inner = coroutine.create(function()
            local x <close> = setmetatable({}, {__close = function()
              if previous then assert(coroutine.close(previous)) end
            end})
            coroutine.yield()
          end)
          coroutine.resume(inner)
        end
        print(coroutine.close(inner)))",
                          kScriptSteps),
               StartsWith("false\t"));
}

TEST_CASE("a character that cannot be seen is named, but only where Lua stopped at it") {
    for (const char* text : {"\n\u00A0\u00A0x = 1", "\r\nx\u00A0= 1", "\nlocal\u00A0x", "\nx = 1\u202F+ 2"})
        CHECK_THAT(outcome_of(text), StartsWith("a.lua:2: there is a no-break space"));
    CHECK_THAT(outcome_of("x\u200B = 1"), ContainsSubstring("invisible"));
    CHECK_THAT(outcome_of("-- a\u00A0b\nx = \u00B01"), ContainsSubstring("curly") && !ContainsSubstring("no-break"));
    CHECK_THAT(outcome_of("x = \u201Ca\u00A0b\u201D"), ContainsSubstring("curly"));
    CHECK(outcome_of("print('a\u00A0b') -- c\u00A0d") == "a\u00A0b");
}

TEST_CASE("an error is one line with the file, the line and the cause") {
    CHECK(outcome_of("\n\nx = = 1") == "a.lua:3: unexpected symbol near '='");
    CHECK(outcome_of("local t = {}\r\n\r\nx = t.y + 1") ==
          "a.lua:3: attempt to perform arithmetic on a nil value (field 'y')");
    CHECK(outcome_of("\nerror('two\\nlines\\27[2J', 0)") == "a.lua:2: two lines [2J");
    CHECK(outcome_of("\nerror({})") == "a.lua:2: an error that is not text");
    CHECK(outcome_of("coroutine.wrap(function()\nerror('inside')\nend)()") == "a.lua:2: inside");
    CHECK(outcome_of("error(('x'):rep(1e4))").size() < 400);
    CHECK_THAT(outcome_of("x\u3000= 1"), ContainsSubstring("full-width"));
    CHECK(ScriptError("a.lua", 7, "a secret").without_secrets() == "a.lua:7");
}

TEST_CASE("math.random is the show's generator") {
    Random random(1);
    CHECK(outcome_of("print(math.random() * 2 ^ 24)") == std::to_string(random.next() >> 8) + ".0");
    CHECK(outcome_of(R"(
        local seen = {}
        for i = 1, 200 do seen[math.random(-1, 2)] = true end
        math.randomseed(5) local first = math.random(1000000)
        math.randomseed(5) math.randomseed()
        print(seen[-2], seen[-1], seen[2], seen[3], first == math.random(1000000), math.random(1)))") ==
          "nil\ttrue\ttrue\tnil\ttrue\t1");
}

TEST_CASE("no address reaches a script") {
    CHECK(outcome_of("print(('%p %p'):format(1, print), #tostring({}))") == "(null) 0x00000001\t17");
}

TEST_CASE("numbers are read and written as in standard Lua") {
    CHECK(outcome_of("print(1 / 3, 1e100, -0.0, 2 ^ 53, 1 / 0, 0 / 0, -(0 / 0), 10 ^ -2, 1e15)") ==
          "0.33333333333333\t1e+100\t-0.0\t9.007199254741e+15\tinf\tnan\tnan\t0.01\t1e+15");
    CHECK(outcome_of("print(('%5.2f|%-6.1f|%+07.1f|%.0f|%.3E|%g|%a|%q|%5s|%x'):format("
                     "3.14159, 2.25, -2.5, 2.5, 12345.678, 1e-5, 0.5, 0.1, 'a', -1))") ==
          " 3.14|2.2   |-0002.5|2|1.235E+04|1e-05|0x1p-1|0x1.999999999999ap-4|    a|ffffffffffffffff");
    CHECK(outcome_of("print(tonumber(' +1.5 '), tonumber('1e999'), tonumber('1e-999'), 0x.8p1, .5, tonumber('1e'), "
                     "tonumber('inf'), tonumber('+-1'))") == "1.5\tinf\t0.0\t1.0\t0.5\tnil\tnil\tnil");
    CHECK(outcome_of("print(math.log(1000, 10) == 3, math.log(8, 2) == 3, math.asin(1) * 2 == math.pi, math.acos(1), "
                     "math.tan(1), 5.5 % -2, 'a' < 'B')") == "true\ttrue\ttrue\t0.0\t1.5574077246549\t-0.5\tfalse");
}

// The stored values are what makes the two builds agree.
TEST_CASE("iteration order, addresses, the collector, libm and the count of steps are the same everywhere") {
    std::int64_t steps = 0;
    const std::string printed = outcome_of(R"(
        local hash = 0
        local function add(text) for _, byte in ipairs{text:byte(1, -1)} do hash = (hash * 31 + byte) % 1000000007 end end
        local set = {[print] = 1, [type] = 2, [coroutine.running()] = 3, [coroutine.create(add)] = 4, [true] = 5}
        local weak = setmetatable({}, {__mode = "k"})
        for i = 1, 60 do
          set[{}], set[function() return i end], set["key" .. i], set[i / 7], weak[{}] = i, i, i, i, i
          setmetatable({}, {__gc = function() add("gone" .. i) end})
        end
        for key, value in pairs(set) do add(("%s %p %d"):format(key, key, value)) end
        for _, value in pairs(weak) do add(tostring(value)) end
        local sorted = {}
        for i = 1, 500 do sorted[i] = {i, i % 3} end
        table.sort(sorted, function(a, b) return a[2] < b[2] end)
        for i = 1, 500, 7 do add(tostring(sorted[i][1])) end
        for i = 1, 50 do
          local x = math.random()
          add(("%a %a %a %a %a %.17g %.17g"):format(math.sin(x * i), math.cos(1e9 * x), math.exp(x), math.log(x, 2),
                                                    math.atan(x, -i), i ^ x, math.acos(x) + 1e30 % x))
        end
        print(hash))",
                                           kFewSteps, &steps);
    CHECK(printed == "620246849");
    CHECK(steps == 648286);
}
