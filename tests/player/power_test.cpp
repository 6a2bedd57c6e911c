#include "player/power.h"

#include <cmath>

#include "support/catch.h"

using namespace dc;

TEST_CASE("battery and power saving lower the frame rate, and never raise it") {
    CHECK(limits_for({.fps = 144}, {}).fps == 144);
    CHECK_FALSE(limits_for({}, {}).frugal);
    CHECK(limits_for({}, {.on_battery = true}).fps == 30);
    CHECK(limits_for({}, {.on_battery = true}).frugal);
    CHECK(limits_for({}, {.saving = true}).fps == 20);
    CHECK(limits_for({}, {.saving = true}).frugal);
    CHECK(limits_for({.fps = 15}, {.on_battery = true, .saving = true}).fps == 15);
}

TEST_CASE("black-after is never on mains and ten minutes on battery, unless it is set") {
    const Power battery{.on_battery = true};
    CHECK(std::isinf(limits_for({}, {}).black_after));
    CHECK(limits_for({}, battery).black_after == 600);
    CHECK(std::isinf(limits_for({.black_after = {BlackAfter::Mode::never}}, battery).black_after));
    CHECK(limits_for({.black_after = {BlackAfter::Mode::minutes, 1.5}}, {}).black_after == 90);
    CHECK(limits_for({.black_after = {BlackAfter::Mode::minutes, 30}}, battery).black_after == 1800);
}
