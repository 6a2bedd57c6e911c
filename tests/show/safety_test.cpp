// What no pattern may do, whoever wrote it: cost without bound, or flash.
#include <fstream>
#include <future>

#include "base/colour.h"
#include "base/log.h"
#include "base/path.h"
#include "render/soft/soft_renderer.h"
#include "show/show.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

constexpr Size kSafetyCanvas{160, 90};

struct ScriptedShow {
    explicit ScriptedShow(std::string_view plan, int size = 60) {
        const std::filesystem::path file = folder.path() / "mine.lua";
        std::ofstream(file) << "function plan(wall)\n" << plan << "\nend";
        const auto white = std::make_shared<const Image>(kSafetyCanvas, rgb(255, 255, 255));
        desc = {.settings =
                    {.size = size, .patterns = {to_text(file)}, .stages = {"void"}, .materials = {"metal"}, .hold = 0},
                .seed = 1,
                .canvas = kSafetyCanvas,
                .pictures = [white] { return Picture{white}; },
                .slow_motion = false};
        desc.settings.structures = {"wall"};
        desc.settings.endings = {"rebuild"};
    }

    ScratchFolder folder;
    ShowDesc desc;
};

constexpr std::string_view kGather = R"(
    for _, c in ipairs(wall.cuboids) do
        move(c, {duration = 1, path = function(t) return {shift = {-c.x * ease(0, 1, t), (0.5 - c.y) * ease(0, 1, t), 0}} end})
        release(c, {time = %})
    end
    options{floats_until = %})";

std::string gather_at(std::string_view time) {
    std::string plan(kGather);
    for (std::size_t at = 0; (at = plan.find('%')) != std::string::npos;) plan.replace(at, 1, time);
    return plan;
}

// The most times in any second that the drawn frame's mean luminance turns back by a tenth. Two make a flash.
int most_transitions(Show& show, double from, double until) {
    constexpr int kRate = 40;
    SoftRenderer renderer({});
    Image image;
    std::vector<int> transitions;
    float extreme = -1;
    float direction = 1;
    int most = 0;
    for (int number = 0; from + 1.0 * number / kRate < until; ++number) {
        renderer.draw(show.frame(from + 1.0 * number / kRate), {.tier = Tier::low}, image);
        float mean = 0;
        for (int x = 0; x < image.width; ++x)
            mean += to_linear(image.at(x, image.height / 3)).g / static_cast<float>(image.width);
        if ((mean - extreme) * direction > 0) extreme = mean;
        if ((extreme - mean) * direction < 0.1F) continue;
        extreme = mean;
        direction = -direction;
        transitions.push_back(number);
        most =
            std::max(most, static_cast<int>(transitions.end() - std::ranges::upper_bound(transitions, number - kRate)));
    }
    return most;
}

}  // namespace

TEST_CASE("a script that presses cuboids into one place is refused by name") {
    ScriptedShow script(gather_at("1.1"));
    script.desc.scripts.errors_end_show = true;
    Show show(script.desc);
    CHECK_THROWS_WITH(show.frame(0.1), EndsWith("mine.lua: too many cuboids are pressed into one place"));
}

TEST_CASE("in the saver such a script is named and dropped, and another pattern plays") {
    const bool on_screen = GENERATE(false, true);
    ScriptedShow script(gather_at(on_screen ? "4" : "1.1"));
    std::vector<std::string> errors;
    script.desc.scripts.on_error = [&](std::string_view line) { errors.emplace_back(line); };
    script.desc.settings.hold = 1;
    std::vector<std::string> lines;
    set_log_sink([&](std::string_view line) { lines.emplace_back(line); });
    Show show(script.desc);
    if (on_screen) show.frame(1.1);
    const double end = show.cycle_end(0);
    show.frame(end - 1);
    CHECK(!show.frame(end + 2).whole());
    set_log_sink({});

    REQUIRE(errors.size() == 1);
    CHECK_THAT(errors[0], ContainsSubstring("mine.lua: too many cuboids"));
    REQUIRE(lines.size() == 2);
    CHECK((lines[0].find("mine.lua") != std::string::npos) == on_screen);
    CHECK_THAT(lines[1], StartsWith("fall 2: ") && !ContainsSubstring("mine.lua") && EndsWith("metal, void, rebuild"));
}

TEST_CASE("a wall of spinning columns flashes at most three times a second, at any speed") {
    const auto [spin, speed] = GENERATE(std::pair("15", 1.0), std::pair("5", 4.0));
    ScriptedShow script(std::string("local spin = ") + spin + R"(
        for _, column in ipairs(groups(function(c) return c.column end)) do
            move(column, {duration = 6, pivot = {column[1].x, 0.5, -wall.depth / 2},
                          path = function(t) return {axis = {0, 1, 0}, angle = spin * t} end})
        end
        options{floats_until = 6})",
                        180);
    script.desc.settings.shape = Shape::tile;
    script.desc.settings.camera = CameraMode::fixed;
    script.desc.settings.speed = speed;
    CAPTURE(spin, speed);
    Show show(script.desc);
    const int most = most_transitions(show, 0.5, 3.5);
    CHECK(most <= 6);
    CHECK(most >= 2);
}

TEST_CASE("a show that is hurried gives up a reveal, even while the next picture is slow to come", "[threads]") {
    ScriptedShow script("topple_out(wall.cuboids, {})", 54);
    script.desc.settings.endings = {"reveal"};
    std::promise<void> asked;
    std::promise<void> allowed;
    script.desc.pictures = [&, count = 0, first = script.desc.pictures]() mutable {
        if (++count == 2) {
            asked.set_value();
            allowed.get_future().wait();
        }
        return first();
    };
    Show show(script.desc);
    asked.get_future().wait();
    CHECK(show.ready_until() == 0);
    show.hurry();
    CHECK(show.frame(2).projection == nullptr);
    allowed.set_value();
}
