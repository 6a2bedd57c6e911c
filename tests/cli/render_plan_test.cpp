#include "cli/render_plan.h"

#include "base/path.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "support/catch.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

Arguments render_arguments(const std::vector<std::string>& arguments) {
    std::vector<Flag> flags = render_command().flags;
    for (const Flag& flag : setting_flags()) flags.push_back(flag);
    return parse_flags(arguments, flags);
}

RenderPlan plan_of(const std::vector<std::string>& arguments) {
    return plan_render(render_arguments(arguments));
}

}  // namespace

TEST_CASE("names stay names, wherever they stand") {
    const Arguments args = render_arguments({"[2024]", "--SIZE=20", "/c", "--out", "-a $(x); 動画.mp4", "--size", "40",
                                             "--verbose", "a,b.png", "--", "--time", "-b.png"});
    CHECK(args.names == std::vector<std::string>{"[2024]", "/c", "a,b.png", "--time", "-b.png"});
    CHECK(args.flags.at("out") == "-a $(x); 動画.mp4");
    CHECK(args.flags.at("size") == "40");
    CHECK(args.has("verbose"));
    CHECK_FALSE(args.has("time"));
}

TEST_CASE("an empty value does not take the next word") {
    const Arguments args = render_arguments({"--folder=", "a.png"});
    CHECK(args.flags.at("folder").empty());
    CHECK(args.names == std::vector<std::string>{"a.png"});
}

TEST_CASE("a clip has duration x fps frames") {
    CHECK(plan_of({"--out", "a.mp4", "--duration", "2,5", "--fps", "30"}).frames == 75);
    CHECK(plan_of({"--out", "a.WebM", "--duration", "0.1s"}).frames == 6);
    CHECK(plan_of({"--out", "a.png", "--duration", "4.1", "--fps", "30"}).frames == 123);
    CHECK(plan_of({"--out", "a.gif", "--duration", "1"}).frames == 20);
    for (const RenderPlan& loop : {plan_of({"--out", "a.mp4"}), plan_of({"--out", "a.png", "--duration", "Cycle"})}) {
        CHECK(loop.clip);
        CHECK_FALSE(loop.frames);
    }
    CHECK_FALSE(plan_of({"--out", "a.png"}).clip);
}

TEST_CASE("a GIF that loops is brisk and has a budget, unless the flags say otherwise") {
    const RenderPlan brisk = plan_of({"--out", "a.gif"});
    CHECK((brisk.settings.hold == 1 && brisk.settings.speed > 1 && brisk.max_bytes_a_wall.value() < 10'000'000));
    const RenderPlan own =
        plan_of({"--out", "a.gif", "--hold", "auto", "--speed", "1", "--fps", "25", "--resolution", "640x360"});
    CHECK((!own.settings.hold && own.settings.speed == 1 && own.settings.fps == 25 && !own.max_bytes_a_wall));
    CHECK(plan_of({"--out", "a.gif", "--duration", "3"}).settings == Settings{.fps = 20});
}

TEST_CASE("a resolution is read as people type it") {
    for (const char* text : {"641x361", " 641 X 361", "641×361", "641*361"}) {
        CHECK(plan_of({"--out", "a.webm", "--resolution", text}).resolution == Size{641, 361});
    }
    for (const char* text : {"641", "x", "0x5", "-5x5", "8193x5", "5x5x5", "4294967301x5"}) {
        CHECK_THROWS_WITH(plan_of({"--out", "a.png", "--resolution", text}),
                          ContainsSubstring("--resolution") && ContainsSubstring(text));
    }
}

TEST_CASE("what makes no sense is refused by name") {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "needs --out"},
        {{"--out"}, "--out needs a value"},
        {{"--out", "a.png", "--colour", "red"}, "unknown flag --colour"},
        {{"--out", "a.png", "-size", "20"}, "unknown flag -size"},
        {{"--out", "a.png", "--verbose=no"}, "--verbose takes no value"},
        {{"--out", "a.gif", "--sound"}, "--sound: only a video"},
        {{"--out", "a.avi"}, "a.avi"},
        {{"--out", "a.png", "--size", "3"}, "--size: cannot use \"3\""},
        {{"--out", "a.png", "--time", "-1"}, "--time: cannot use \"-1\""},
        {{"--out", "a.png", "--time", "1e9"}, "3600"},
        {{"--out", "a.png", "--time", "1", "--duration", "cycle"}, "--duration in seconds"},
        {{"--out", "a.mp4", "--time", "1"}, "--time makes a still"},
        {{"--out", "a.mp4", "--duration", "0"}, "shorter than a frame"},
        {{"--out", "a.mp4", "--resolution", "641x360"}, "odd size 641x360"},
        {{"--out", "a.gif", "--fps", "60"}, "GIF"},
    };
    for (const auto& [arguments, message] : cases) CHECK_THROWS_WITH(plan_of(arguments), ContainsSubstring(message));
}

TEST_CASE("numbered files sort in their order") {
    CHECK(numbered_file("a.b/f.png", 7, 90) == "a.b/f-0007.png");
    CHECK(numbered_file("f.png", 7, 12345) == "f-00007.png");
    CHECK(numbered_file("%d/f%03d.png", 7, 90) == "%d/f007.png");
    CHECK(numbered_file(to_path("絵 100%s.png"), 7, 90) == to_path("絵 100%s-0007.png"));
}

TEST_CASE("no output may replace an input, numbered or not, under any name") {
    const ScratchFolder folder;
    const auto at = [&](const char* name) { return folder.path() / name; };
    for (const char* name : {"IMG-0007.jpg", "IMG-00002.jpg", "a12.png", "only.jpg", "old.jpg"})
        write_bytes(at(name), name);
    std::filesystem::create_hard_link(at("only.jpg"), at("linked-0002.png"));
    const auto is_refused = [&](const char* input, const char* out, const char* duration = nullptr) {
        std::vector<std::string> arguments{"--out", to_text(at(out))};
        if (duration != nullptr) arguments.insert(arguments.end(), {"--duration", duration});
        const RenderPlan plan = plan_of(arguments);
        try {
            refuse_to_replace({at("gone.jpg"), at(input)}, plan);
            return false;
        } catch (const UsageError&) {
            return true;
        }
    };
    CHECK(is_refused("only.jpg", "./only.jpg"));
    CHECK(is_refused("only.jpg", "linked-0002.png"));
    CHECK(is_refused("only.jpg", "linked.png", "0.1"));
    CHECK(is_refused("IMG-0007.jpg", "IMG.jpg", "0.2"));
    CHECK(is_refused("IMG-00002.jpg", "IMG.jpg", "cycle"));
    CHECK(is_refused("a12.png", "a1%d.png", "0.1"));
    CHECK_FALSE(is_refused("only.jpg", "old.jpg"));
    CHECK_FALSE(is_refused("IMG-0007.jpg", "IMG.jpg"));
    CHECK_FALSE(is_refused("IMG-0007.jpg", "IMG.jpg", "0.1"));  // six frames
#ifdef _WIN32
    CHECK(is_refused("IMG-0007.jpg", "img.JPG", "0.2"));
#endif
}

TEST_CASE("the progress bar tells the time left") {
    CHECK(progress_line(75, 300, 69.2) == "[######------------------]  25%  frame 75 of 300, 1:10 left");
}

TEST_CASE("--stone with no --materials means stone alone") {
    using Names = std::vector<std::string>;
    CHECK(plan_of({"--out", "a.png", "--stone", "glossy"}).settings.materials == Names{"stone"});
    CHECK(plan_of({"--out", "a.png", "--stone", "random"}).settings.materials.empty());
    CHECK(plan_of({"--out", "a.png", "--stone", "glossy", "--materials", "all"}).settings.materials.empty());
}

TEST_CASE("--at takes a time of day as people write it") {
    const auto at = [](const std::string& text) { return plan_of({"--at", text, "--out", "a.png"}).at; };
    CHECK(at("09:59:58") == 35998);
    CHECK(at(" 9:59 ") == 35940);
    CHECK(at("12:00:01.5 AM") == 1.5);
    CHECK(at("１：３０pm") == 48600);
    for (const char* bad : {"24:00", "9", "9:60", "9::00", "9:00:60", "13:00 pm", "noon"})
        CHECK_THROWS_AS(at(bad), UsageError);
}

TEST_CASE("--text needs no other flag, and a clip of the clock lasts a minute") {
    CHECK(plan_of({"--text", "Hi", "--out", "a.mp4"}).settings.source == Source::text);
    CHECK_THROWS_AS(plan_of({"--source", "text", "--out", "a.mp4"}), UsageError);
    CHECK(plan_of({"--source", "clock", "--fps", "20", "--out", "a.mp4"}).frames == 1200);
}
