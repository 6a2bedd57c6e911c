#include "saver/rules/layout.h"

#include "show/wall/wall.h"
#include "support/catch.h"

using namespace dc;

namespace {

const Rect kMain{0, 0, 1920, 1080};
const Rect kPortrait{-1440, -700, 1440, 2560};
const Rect kBelow{300, 1080, 1366, 768};
const std::vector<Monitor> kDesk{{kMain, true}, {kPortrait}, {kBelow}};

}  // namespace

TEST_CASE("monitors are listed with the primary first, and a mirrored one once") {
    CHECK(tidy_monitors({{kBelow}, {kMain}, {{5, 5, 0, 0}}, {kPortrait}, {kMain, true}}) == kDesk);
    CHECK(tidy_monitors({{kBelow}}).front().primary);
    CHECK(describe_monitors({kDesk[0], kDesk[1]}) == "1920x1080 at 0,0 (primary); 1440x2560 at -1440,-700");
}

TEST_CASE("each gives every monitor a wall, and primary only that one") {
    const std::vector<WallPlan> each = plan_walls(kDesk, {});
    REQUIRE(each.size() == 3);
    for (std::size_t i = 0; i < 3; ++i) CHECK((each[i].area == kDesk[i].area && each[i].monitors == std::vector{i}));

    const std::vector<WallPlan> primary = plan_walls(kDesk, {.monitors = MonitorMode::primary});
    REQUIRE(primary.size() == 1);
    CHECK((primary[0].area == kMain && primary[0].max_cuboids == kMaxCuboids));
    CHECK(plan_walls({}, {.monitors = MonitorMode::span}).empty());
}

TEST_CASE("span makes one wall round all, with cuboids as large as on the primary alone") {
    const std::vector<WallPlan> plans = plan_walls(kDesk, {.size = 60, .monitors = MonitorMode::span});
    REQUIRE(plans.size() == 1);
    CHECK(plans[0].area == Rect{-1440, -700, 3360, 2560});
    CHECK(plans[0].monitors.size() == 3);
    CHECK(*plans[0].settings.size * 2560 / 1080.0 == Approx(60).margin(1.5));
}

TEST_CASE("a size is raised only if all monitors together would have too many cuboids") {
    const std::vector<Monitor> shared{{kMain, true}, {{1920, 0, 5120, 1440}}, {kPortrait}};
    const Shape shape = GENERATE(Shape::cube, Shape::brick);
    for (int size = kMinSize; size < 20; ++size) {
        int wanted = 0;
        int made = 0;
        for (const WallPlan& plan : plan_walls(shared, {.size = size, .shape = shape})) {
            const Size canvas = plan.area.size();
            wanted += count_cuboids(canvas, size, shape);
            made += count_cuboids(canvas, size_within(canvas, size, shape, plan.max_cuboids), shape);
        }
        CHECK(made <= kMaxCuboids);
        if (wanted <= kMaxCuboids) CHECK(made == wanted);
    }
}

TEST_CASE("an OpenGL window never has its monitor's size, and never reaches onto another monitor") {
    CHECK(overlay_area(kPortrait, kDesk) == Rect{-1440, -700, 1440, 2561});
    const std::array neighbours{kBelow, Rect{1920, 0, 800, 600}, Rect{0, -600, 800, 600}, kPortrait};
    for (unsigned chosen = 0; chosen < 16; ++chosen) {
        std::vector<Monitor> desk{{kMain, true}};
        for (std::size_t i = 0; i < neighbours.size(); ++i) {
            if ((chosen >> i & 1) != 0) desk.push_back({neighbours[i]});
        }
        const Rect window = overlay_area(kMain, desk);
        CHECK(window.size() != kMain.size());
        CHECK(intersection(window, kMain) == (chosen == 15 ? Rect{0, 0, 1920, 1079} : kMain));
        for (std::size_t i = 1; i < desk.size(); ++i) CHECK(intersection(window, desk[i].area).empty());
    }
}

TEST_CASE("a preview holds briefly and never goes black") {
    const Settings small = preview_settings({.hold = 600, .black_after = {BlackAfter::Mode::minutes, 0}});
    CHECK(*small.hold <= 1);
    CHECK(small.black_after.mode == BlackAfter::Mode::never);
    CHECK(preview_settings({.hold = 0}).hold == 0);
}
