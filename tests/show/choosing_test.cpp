// Which stage, material, camera plan and ending are drawn, and how the night hours dim the show.
#include <set>
#include <thread>

#include "show/night.h"
#include "show/show.h"
#include "show/shuffler.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr Tone kDarkTone{0.14F, 0.07F};
using Names = std::set<std::string_view>;

// On the wall. structures_test.cpp has the choice of structures.
std::vector<FallPlan> draw_plans(Settings settings, Tone tone, bool night = false, bool in_turn = false) {
    settings.structures = {"wall"};
    StageShuffler stages(settings, 5, 1, in_turn);
    Shuffler shuffler(settings, 5, {1920, 1080}, kMaxCuboids, in_turn);
    std::vector<FallPlan> plans(120);
    for (FallPlan& plan : plans) {
        plan = shuffler.next({tone, *stages.next({tone.brightness, night})});
        plan.pattern = find_pattern(plan.pattern->name);  // to outlive the shuffler's own
    }
    return plans;
}

Names stages_of(std::span<const FallPlan> plans) {
    Names names;
    for (const FallPlan& plan : plans) names.insert(plan.stage.kind->name);
    return names;
}

// A grey picture on a small wall in the void, which is quick to make.
ShowDesc grey_show(int level = 200) {
    const auto image = std::make_shared<const Image>(Size{64, 36}, rgb(level, level, level));
    return {.settings = {.size = 270, .patterns = {"topple"}, .structures = {"wall"}, .stages = {"void"}, .hold = 1},
            .seed = 2,
            .canvas = image->size(),
            .pictures = [image] { return Picture{image}; }};
}

int held_level(Show& show, double time) {
    const Frame frame = show.frame(time);
    REQUIRE(frame.whole());
    return green(frame.texture->picture->at(5, 5));
}

}  // namespace

TEST_CASE("no fall has the stage, material, camera plan or ending of the one before, nor a poor pair") {
    const std::vector<FallPlan> plans = draw_plans({}, GENERATE(Tone(), kDarkTone), GENERATE(false, true));
    for (std::size_t i = 1; i < plans.size(); ++i) {
        const FallPlan& plan = plans[i];
        const FallPlan& last = plans[i - 1];
        REQUIRE(plan.stage.kind != last.stage.kind);
        REQUIRE(!(plan.camera->ends_low() && last.camera->ends_low()));
        REQUIRE(plan.material != last.material);
        REQUIRE(plan.camera != last.camera);
        REQUIRE(plan.ending != last.ending);
        REQUIRE(plan.spare_ending != last.ending);
        REQUIRE(!(plan.slow_motion && last.slow_motion));
        REQUIRE(std::ranges::count(plan.pattern->traits.cameras, plan.camera->name) == 1);
        REQUIRE(!looks_poor(*plan.material, *plan.stage.kind));
    }
    CHECK(std::ranges::count(plans, true, &FallPlan::slow_motion) > 30);
}

TEST_CASE("a bright picture gets every stage before any repeats, and a fair share of everything else") {
    const std::vector<FallPlan> plans = draw_plans({}, {});
    for (std::size_t first = 0; first + all_stages().size() <= plans.size(); first += all_stages().size())
        CHECK(stages_of(std::span(plans).subspan(first, all_stages().size())).size() == all_stages().size());
    for (const MaterialKind& kind : all_materials()) CHECK(std::ranges::count(plans, &kind, &FallPlan::material) > 12);
    for (const CameraPlan& plan : all_camera_plans().first(6))
        CHECK(std::ranges::count(plans, &plan, &FallPlan::camera) > 12);
    for (const EndingKind& kind : all_endings()) CHECK(std::ranges::count(plans, &kind, &FallPlan::ending) == 40);
}

TEST_CASE("a dark picture gets no bright stage and no grey heap, unless nothing else is allowed") {
    CHECK(measure_tone(Image({7, 5}, rgb(51, 51, 51))).brightness == Approx(0.2));
    CHECK(measure_tone(Image({7, 5}, rgb(255, 0, 0))).chroma == 1);
    for (const FallPlan& plan : draw_plans({}, kDarkTone)) {
        REQUIRE(plan.stage.kind->brightness < 0.5F);
        REQUIRE(plan.material->colourful);
    }
    const FallPlan forced = draw_plans({.stages = {"snow"}, .materials = {"stone"}}, kDarkTone).back();
    CHECK(forced.stage.kind->name == "snow");
    CHECK(forced.material->name == "stone");
}

TEST_CASE("a material that is allowed alone gets the stages that suit it") {
    for (const FallPlan& plan : draw_plans({.materials = {"glow"}}, {}))
        REQUIRE(!looks_poor(*plan.material, *plan.stage.kind));
}

TEST_CASE("at night only dark stages are drawn, if any is allowed") {
    CHECK(stages_of(draw_plans({}, {}, true)) == Names{"night", "void"});
    CHECK(stages_of(draw_plans({.stages = {"snow", "void"}}, {}, true)) == Names{"void"});
    CHECK(stages_of(draw_plans({.stages = {"snow", "lake"}}, {}, true)) == Names{"snow", "lake"});
}

TEST_CASE("in turn, the lists play in the order given, whatever suits") {
    const Settings settings{.patterns = {"vortex", "blast"},
                            .stages = {"snow", "void", "terrace"},
                            .materials = {"glow", "stone"},
                            .endings = {"reveal", "rebuild"}};
    const std::vector<FallPlan> plans = draw_plans(settings, kDarkTone, false, true);
    for (std::size_t i = 0; i < 7; ++i) {
        CHECK(plans[i].pattern->name == settings.patterns[i % 2]);
        CHECK(plans[i].stage.kind->name == settings.stages[i % 3]);
        CHECK(plans[i].material->name == settings.materials[i % 2]);
        CHECK(plans[i].ending->name == settings.endings[i % 2]);
    }
}

TEST_CASE("a reveal is not drawn where it could not be ready or seen, and is tried again where it did not serve") {
    for (const Settings& settings : {Settings{.size = 8}, Settings{.camera = CameraMode::fixed}}) {
        for (const FallPlan& plan : draw_plans(settings, {})) REQUIRE(!plan.ending->needs_whole_fall);
    }
    CHECK(draw_plans({.endings = {"reveal"}, .camera = CameraMode::fixed}, {}).back().ending->name == "rebuild");
    Shuffler shuffler({.structures = {"wall"}}, 1, {1920, 1080}, kMaxCuboids);
    for (int i = 0; i < 5; ++i) CHECK(!shuffler.next({.hurried = true}).ending->needs_whole_fall);
    const FallPlan failed = shuffler.next();
    REQUIRE(failed.ending->needs_whole_fall);
    shuffler.note_spare_ending(*failed.spare_ending);
    CHECK(shuffler.next().ending == failed.ending);
}

TEST_CASE("the night hours run past midnight, and need a clock unless they are always") {
    for (const double hour : {22.0, 23.99, 0.0, 6.99, 24.5}) CHECK(is_night({}, hour));
    for (const double hour : {7.0, 12.0, 21.99}) CHECK(!is_night({}, hour));
    CHECK(is_night({.from = 9, .until = 17}, 12));
    CHECK(!is_night({.from = 9, .until = 17}, 23));
    CHECK(!is_night({}, std::nullopt));
    CHECK(!is_night({NightHours::Mode::off}, 23));
    CHECK(is_night({NightHours::Mode::always}, std::nullopt));
}

TEST_CASE("at night the first hold is exact, the fall eases down, and later holds are the picture at half") {
    ShowDesc desc = grey_show();
    desc.clock = [] { return 23.0; };
    Show show(desc);
    CHECK(held_level(show, 0.5) == 200);
    CHECK(show.frame(1.01).brightness > 0.999F);
    CHECK(show.frame(2.5).brightness == Approx(0.75));
    const double end = show.cycle_end(2.5);
    const Frame last = show.frame(end - 0.01);
    CHECK(last.brightness == 0.5F);
    CHECK(green(last.next_texture->picture->at(5, 5)) == 200);
    CHECK(held_level(show, std::nextafter(end, 0.0)) == 100);
    CHECK(held_level(show, end + 0.5) == 100);
    CHECK(show.frame(end + 1.01).brightness == 0.5F);

    desc.clock = [] { return 12.0; };
    Show day(desc);
    CHECK(held_level(day, day.cycle_end(0) + 0.5) == 200);
}

TEST_CASE("with a fixed seed the clock only dims") {
    ShowDesc desc = grey_show();
    desc.settings.stages = {"void", "desert"};
    desc.settings.seed = desc.seed = 0;
    while (StageShuffler(desc.settings, desc.seed).next({})->kind->nocturnal) ++desc.seed;
    desc.clock = [] { return 23.0; };
    const Frame fixed = Show(desc).frame(5);
    CHECK(fixed.brightness == 0.5F);
    CHECK(!fixed.stage->sky.empty());
    desc.settings.seed.reset();
    CHECK(Show(desc).frame(5).stage->sky.empty());
}

TEST_CASE("shows side by side share each cycle's stage, which suits the darker picture") {
    const Settings settings;
    StageShuffler shared(settings, 1, 2);
    std::vector<StageChoice> dark;
    std::thread other([&] {
        for (int i = 0; i < 12; ++i) dark.push_back(*shared.next({kDarkTone.brightness}));
        shared.leave();
    });
    std::vector<StageChoice> bright;
    bright.reserve(13);
    for (int i = 0; i < 13; ++i) bright.push_back(*shared.next({0.9F}));
    other.join();
    for (int i = 0; i < 12; ++i) {
        CHECK(bright[i].kind == dark[i].kind);
        CHECK(bright[i].seed == dark[i].seed);
        CHECK(bright[i].kind->brightness < 0.5F);
    }

    ShowDesc desc = grey_show();
    desc.stages = std::make_shared<StageShuffler>(desc.settings, 1, 2);
    Show left(desc);
    desc.seed = 3;
    Show right(desc);
    CHECK(left.frame(2).stage == right.frame(2).stage);
}

TEST_CASE("a show that waits for its neighbour shows its picture, and can be ended") {
    ShowDesc desc = grey_show();
    desc.stages = std::make_shared<StageShuffler>(desc.settings, 1, 2);
    Show show(desc);
    CHECK(held_level(show, 0.5) == 200);
    CHECK(show.upcoming(0.5).stage == nullptr);
    CHECK(show.ready_until() == 1);
}

TEST_CASE("a stage is freed when its cycle is over, and the hold tells what the fall will need") {
    Show show(grey_show());
    double end = 0;
    std::weak_ptr<const Stage> last;
    for (int cycle = 0; cycle < 3; ++cycle) {
        const double start = std::exchange(end, show.cycle_end(end));
        CHECK(last.expired());
        CHECK(show.cycles_before(start) == cycle);
        const Frame upcoming = show.upcoming(start);
        const Frame moving = show.frame(start + 2);
        CHECK((upcoming.stage == moving.stage && upcoming.material == moving.material && upcoming.cut == moving.cut));
        last = moving.stage;
    }
}

TEST_CASE("a set rest is in seconds whatever the speed") {
    ShowDesc desc = grey_show();
    desc.settings.endings = {"rebuild"};
    desc.settings.speed = 2;
    desc.settings.rest = 30;
    Show show(desc);
    CHECK(show.cycle_end(0) - show.fall_end(0) == Approx(30 + kRebuildTime / 2).margin(0.01));
}
