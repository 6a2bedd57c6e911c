#include "show/patterns/user_patterns.h"

#include <fstream>

#include "base/log.h"
#include "base/path.h"
#include "settings/table.h"
#include "show/show.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

using namespace dc;
namespace fs = std::filesystem;

namespace {

constexpr std::string_view kFalls = "about = 'Down'\nfunction plan(wall) topple_out(wall.cuboids, {time = 0.5}) end\n";
constexpr std::string_view kTells = "function plan(wall)\nerror('saw ' .. wall.cuboids[1].red)\nend\n";

// A PC whose user's data and program are in a scratch folder.
struct ScriptedPc {
    ScriptedPc() {
        for (const char* folder : {"data/patterns", "program/patterns"}) create_directories(root / folder);
        set_log_sink([this](std::string_view line) {
            if (line.starts_with("pattern dropped")) log.emplace_back(line);
        });
    }
    ~ScriptedPc() { set_log_sink({}); }

    std::string save(std::string_view name, std::string_view text = kFalls) const {
        std::ofstream(root / to_path(name), std::ios::binary) << text;
        return to_text(root / to_path(name));
    }

    std::vector<std::string> names() const {
        std::vector<std::string> list;
        for (const Pattern& pattern : available_patterns({}, {}, script_folders(places))) list.push_back(pattern.name);
        return list;
    }

    std::vector<std::string> chosen_files(std::string_view typed) const {
        Settings settings;
        set_setting(settings, "patterns", typed, [this](std::string_view) { return names(); });
        std::vector<std::string> files;
        for (const Pattern& script : chosen_scripts(settings.patterns, script_folders(places))) {
            files.push_back(to_text(script.file.parent_path().parent_path().filename()) + "/" +
                            to_text(script.file.filename()));
        }
        return files;
    }

    ScratchFolder scratch;
    fs::path root = scratch.path();
    Places places{.program = root / "program", .app_data = root / "data"};
    std::vector<std::string> log;
};

ShowDesc scripted_show(std::vector<std::string> patterns, bool desktop) {
    constexpr Size kCanvas{32, 18};
    return {.settings = {.size = 270, .patterns = std::move(patterns), .stages = {"void"}, .hold = 1},
            .canvas = kCanvas,
            .pictures = [=] { return Picture{std::make_shared<const Image>(kCanvas), desktop}; },
            .in_turn = true};
}

}  // namespace

TEST_CASE_METHOD(ScriptedPc, "a user's scripts join the list under their files' names") {
    using Files = std::vector<std::string>;
    for (const char* name :
         {"data/patterns/My_Fall 2.lua", "data/patterns/崩壊.LUA", "data/patterns/Blast.lua", "data/patterns/notes.txt",
          "program/patterns/my_fall 2.lua", "program/patterns/beside.lua.txt"}) {
        save(name);
    }
    CHECK(chosen_files("all") ==
          Files{"data/Blast.lua", "data/My_Fall 2.lua", "data/崩壊.LUA", "program/beside.lua.txt"});
    CHECK(names().size() == all_patterns().size() + 3);
    CHECK(chosen_files("My_Fall 2") == Files{"data/My_Fall 2.lua"});
    CHECK(chosen_files("My_Fall 2.lua") == Files{"data/My_Fall 2.lua"});
    CHECK(chosen_files("topple, blast, 崩壊") == Files{"data/Blast.lua", "data/崩壊.LUA"});
    CHECK(chosen_files("domino," + save("program/patterns/a, b.lua")) == Files{"program/a, b.lua"});

    places.busy = {root / "program"};
    CHECK_THROWS_AS(chosen_files("beside"), SettingError);
}

TEST_CASE_METHOD(ScriptedPc, "a script works as Notepad saves it, or the error says why not") {
    save("data/patterns/a.lua", "\uFEFF-- 左から崩れる\r\nabout = '崩れる'\r\nfunction plan(wall) end");
    save("data/patterns/b.lua", std::string_view("\xFF\xFEx\0=\0", 6));
    save("data/patterns/c.lua", kTells);
    save("data/patterns/d.lua", std::string(kMaxScriptBytes + 1, ' '));
    const std::vector<PatternListing> listings = list_patterns(script_folders(places));
    const auto mine = std::span(listings).last(4);
    CHECK(mine[0].pattern.summary == "崩れる");
    CHECK(mine[0].error.empty());
    CHECK_THAT(mine[1].error, ContainsSubstring("b.lua:1: ") && ContainsSubstring("UTF-8"));
    CHECK_THAT(mine[2].error, StartsWith("c.lua:2: saw "));
    CHECK_THAT(mine[3].error, ContainsSubstring("1 MB"));
    CHECK_THROWS_WITH(read_script(root), EndsWith("there is no such file"));
}

TEST_CASE_METHOD(ScriptedPc, "the show drops a broken script, logs it once and goes on") {
    const std::string broken = save("broken.lua", kTells);
    const bool capture = GENERATE(false, true);
    std::vector<std::string> patterns{broken};
    if (capture) patterns.push_back(save("good.lua"));
    {
        Show show(scripted_show(patterns, capture));
        CHECK(show.frame(0).whole());
        CHECK(show.still_until(0) == 1);
        CHECK(!show.frame(3).whole());
        if (capture) CHECK(!show.frame(show.cycle_end(show.cycle_end(3)) + 3).whole());
    }
    CHECK(log == std::vector{"pattern dropped: " + broken + (capture ? ":2" : ":2: saw 0.0")});
}

TEST_CASE_METHOD(ScriptedPc, "where errors end the show, they do so when the script's turn has come") {
    const std::string broken = save("broken.lua", kTells);
    ShowDesc desc = scripted_show({save("good.lua"), broken}, false);
    desc.scripts.errors_end_show = true;
    Show show(desc);
    const double end = show.cycle_end(0);
    CHECK_NOTHROW(show.frame(end - 0.1));
    CHECK_THROWS_WITH(show.frame(end + 2), broken + ":2: saw 0.0");
}

TEST_CASE_METHOD(ScriptedPc, "two shows side by side each follow their own policy") {
    const std::string broken = save("broken.lua", "print('hello')\nerror('oh')");
    std::vector<std::string> heard;
    const auto hear = [&](std::string_view line) { heard.emplace_back(line); };
    {
        ShowDesc desc = scripted_show({broken}, false);
        Show quiet(desc);
        desc.scripts = {.print = hear, .on_error = hear};
        Show talkative(desc);
        quiet.frame(1.1);
        talkative.frame(1.1);
    }
    CHECK(heard == std::vector<std::string>{"hello", broken + ":2: oh"});
    CHECK(log == std::vector{"pattern dropped: " + broken + ":2: oh"});
}
