#include "show/show.h"

#include "support/catch.h"

using namespace dc;

namespace {

constexpr Size kShowCanvas{96, 54};

// The nth picture is filled with the grey level n.
ShowDesc small_show(bool desktop = false) {
    return {.settings = {.size = 180, .patterns = {"blast", "topple"}, .structures = {"wall"}},
            .seed = 9,
            .canvas = kShowCanvas,
            .pictures = [desktop, level = 0]() mutable {
                ++level;
                return Picture{std::make_shared<const Image>(kShowCanvas, rgb(level, level, level)), desktop};
            }};
}

int level_of(const WallTexture& texture) {
    return red(texture.picture->at(0, 0));
}

bool same_moment(const Frame& a, const Frame& b) {
    return a.camera == b.camera && a.presence == b.presence && a.cuboids == b.cuboids && a.props == b.props &&
           a.dust == b.dust;
}

}  // namespace

TEST_CASE("a cycle runs from one whole picture to the next") {
    Show show(small_show());
    CHECK(show.frame(0).whole());
    CHECK(show.still_until(1) == 6);
    CHECK(show.frame(6).whole());
    CHECK(level_of(*show.frame(6).texture) == 1);
    CHECK(!show.frame(6.5).whole());
    CHECK(show.frame(6.5).stage != nullptr);
    CHECK(show.still_until(6.5) == 6.5);

    const double end = show.cycle_end(7);
    CHECK(level_of(*show.frame(end - 1).next_texture) == 2);
    CHECK(show.frame(end).whole());
    CHECK(level_of(*show.frame(end).texture) == 2);
    CHECK(show.frame(end + 1).whole());
    CHECK(show.still_until(end + 1) == end + 6);
    CHECK(show.cycle_end(end + 1) > end + 15);
}

TEST_CASE("a desktop is held briefly, unless the hold is set") {
    ShowDesc desc = small_show(true);
    desc.settings.hold = GENERATE(std::optional<double>(), std::optional(0.0), std::optional(600.0));
    Show show(desc);
    CHECK(show.frame(0).whole());
    CHECK(show.still_until(0) == desc.settings.hold.value_or(1.5));
}

TEST_CASE("frames do not depend on how far ahead the worker is, nor on its threads", "[threads]") {
    ShowDesc desc = small_show();
    Show eager(desc);
    desc.threads = 3;
    Show ahead(desc);
    ahead.cycle_end(0);
    for (int tenth = 55; tenth < 200; tenth += 3)
        REQUIRE(same_moment(eager.frame(tenth / 10.0), ahead.frame(tenth / 10.0)));

    desc.seed = 10;
    CHECK(!same_moment(Show(desc).frame(9), Show(small_show()).frame(9)));
}

TEST_CASE("speed scales the motion and leaves the hold alone") {
    ShowDesc desc = small_show();
    desc.settings.speed = 4;
    CHECK(same_moment(Show(desc).frame(7), Show(small_show()).frame(10)));
}

TEST_CASE("a fixed camera stays where it started") {
    ShowDesc desc = small_show();
    desc.settings.camera = CameraMode::fixed;
    Show show(desc);
    const Camera home = show.frame(0).camera;
    CHECK(show.frame(10).camera == home);
}

TEST_CASE("a failure on the worker reaches the caller") {
    ShowDesc desc = small_show();
    desc.pictures = []() -> Picture { throw std::runtime_error("no picture"); };
    Show show(desc);
    CHECK_THROWS_WITH(show.frame(0), "no picture");
    CHECK_THROWS_WITH(show.ready_until(), "no picture");
}
