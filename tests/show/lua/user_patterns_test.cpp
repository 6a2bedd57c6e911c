#include "show/patterns/user_patterns.h"

#include <fstream>
#include <future>
#include <thread>

#ifndef _WIN32
#include <sys/stat.h>
#endif

#include "base/log.h"
#include "base/path.h"
#include "settings/table.h"
#include "show/patterns/lua/sandbox.h"
#include "show/patterns/pattern_lister.h"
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

// Waits for the first news of which `enough` holds.
template <typename Test>
std::vector<PatternListing> wait_for_news(PatternLister& lister, Test enough) {
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        if (const auto news = lister.news(); news && enough(*news)) return news->listings;
    }
}

std::vector<PatternListing> list_all(PatternLister& lister) {
    lister.refresh();
    return wait_for_news(lister, [](const PatternLister::News& news) { return news.finished; });
}

const PatternListing& listing_of(const std::vector<PatternListing>& listings, std::string_view name) {
    const auto found = std::ranges::find(listings, name, [](const auto& listing) { return listing.pattern.name; });
    REQUIRE(found != listings.end());
    return *found;
}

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
    CHECK(chosen_files(save("program/patterns/c.lua.txt")) == Files{"program/c.lua.txt"});

    places.busy = {root / "program"};
    CHECK_THROWS_AS(chosen_files("beside"), SettingError);
}

TEST_CASE_METHOD(ScriptedPc, "a script works as Notepad saves it") {
    const std::string file = save("a.lua.txt", "\uFEFF-- 左から🙂\r\nabout = '崩れる'\r\nfunction plan(wall) end");
    const PatternListing listing = try_pattern({.file = to_path(file)});
    CHECK(listing.pattern.summary == "崩れる");
    CHECK(listing.error.empty());
}

TEST_CASE_METHOD(ScriptedPc, "the list and the log name what is wrong with how a script was saved") {
    struct Case {
        std::string file;
        std::string text;
        std::string cause;
    };
    const auto [file, text, cause] = GENERATE(values<Case>({
        {"a.lua", std::string("\xFF\xFEx\0=\0", 6), "a.lua:1: it is saved as UTF-16"},
        {"a.lua", "\r\nabout = 'W\xFCrfel'", "a.lua:2: it is saved as ANSI"},     // Western
        {"a.lua", "about = '\x95\x5C\x8E\xA6'", "a.lua:1: it is saved as ANSI"},  // Japanese, with a backslash in it
        {"a.lua", "-- caf\xE9", "a.lua:1: it is saved as ANSI"},
        {"a.lua", "function plan(wall)\n\u00A0\u00A0end", "a.lua:2: there is a no-break space"},
        {"a.lua.txt", std::string(kFalls), "a.lua: there is no such file, but there is a.lua.txt"},
    }));
    save(file, text);
    CHECK_THAT(try_pattern({.file = root / "a.lua"}).error, ContainsSubstring(cause));
    // These causes tell nothing of the picture, so they are logged even for a capture.
    Show(scripted_show({to_text(root / "a.lua")}, true)).frame(1.1);
    REQUIRE(log.size() == 1);
    CHECK_THAT(log.front(), ContainsSubstring(cause));
}

TEST_CASE_METHOD(ScriptedPc, "whatever is in the folder gets a line in the list, or is passed over") {
    save("data/patterns/tells.lua", kTells);
    save("data/patterns/empty.lua", "");
    resize_file(to_path(save("data/patterns/huge.lua")), kMaxScriptBytes + 1);
    create_directories(root / "data/patterns/folder.lua/inner.lua");
#ifndef _WIN32
    REQUIRE(mkfifo((root / "data/patterns/pipe.lua").c_str(), 0600) == 0);
    create_symlink("loop.lua", root / "data/patterns/loop.lua");
#endif
    PatternLister lister({to_text(root / "data") + "/patterns/folder.lua"}, script_folders(places));
    const std::vector<PatternListing> listings = list_all(lister);
    CHECK_THAT(listing_of(listings, "tells").error, StartsWith("tells.lua:2: saw "));
    CHECK_THAT(listing_of(listings, "empty").error, EndsWith("it is empty"));
    CHECK_THAT(listing_of(listings, "huge").error, ContainsSubstring("1 MB"));
    CHECK_THAT(listings.back().error, EndsWith("it is a folder"));
    CHECK(std::ranges::count(names(), "folder") == 0);
#ifndef _WIN32
    CHECK_THAT(listing_of(listings, "pipe").error, EndsWith("it is not a file"));
    CHECK_THAT(listing_of(listings, "loop").error, EndsWith("there is no such file"));
#endif
}

TEST_CASE_METHOD(ScriptedPc, "the list comes before any script is tried, and the latest one is tried first") {
    using namespace std::chrono_literals;
    for (int i = 0; i < 300; ++i) {
        const fs::path file = to_path(save("data/patterns/old " + std::to_string(i) + ".lua", "while true do end"));
        last_write_time(file, last_write_time(file) - 1h);
    }
    save("data/patterns/zz.lua");
    // While another script runs the lister can try none, which stands in for the 2 s that each of these would take.
    std::promise<void> list_seen;
    std::promise<void> running;
    Random random(1);
    const auto hold = [&](std::string_view) {
        running.set_value();
        list_seen.get_future().wait();
    };
    all_patterns();
    std::jthread other([&] { run_sandboxed({"other.lua", "print()"}, {random, hold}); });
    running.get_future().wait();

    PatternLister lister({}, script_folders(places));
    lister.refresh();
    const auto names_only = wait_for_news(lister, [](const PatternLister::News& news) { return news.first; });
    CHECK(names_only.size() == all_patterns().size() + 301);
    // Gone by the time that their turn comes, so that the test is quick.
    for (int i = 0; i < 300; ++i) remove(root / "data/patterns" / ("old " + std::to_string(i) + ".lua"));
    list_seen.set_value();
    const auto tried = wait_for_news(lister, [](const PatternLister::News&) { return true; });
    CHECK(tried.back().pattern.summary == "Down");
    CHECK(list_all(lister).size() == all_patterns().size() + 1);
}

TEST_CASE_METHOD(ScriptedPc, "a refresh tries only the scripts that have been saved since") {
    const fs::path file = to_path(save("data/patterns/a.lua", "error('one')"));
    PatternLister lister({}, script_folders(places));
    CHECK(list_all(lister).back().error == "a.lua:1: one");
    const fs::file_time_type time = last_write_time(file);
    save("data/patterns/a.lua", "error('two')");
    last_write_time(file, time);
    CHECK(list_all(lister).back().error == "a.lua:1: one");
    last_write_time(file, time + std::chrono::seconds(2));
    CHECK(list_all(lister).back().error == "a.lua:1: two");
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
