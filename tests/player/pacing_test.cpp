#include "player/pacing.h"

#include <cmath>

#include "base/random.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr double kFrame = 1.0 / 60;
constexpr double kFarAhead = 1000;

double advanced(ShowClock& clock, double elapsed, double ready_until) {
    const double before = clock.time();
    clock.advance(elapsed, ready_until, before);
    return clock.time() - before;
}

}  // namespace

TEST_CASE("the clock keeps real time at any steady frame rate") {
    const double period = 1.0 / GENERATE(5, 15, 60, 240);
    ShowClock clock;
    for (int frame = 0; frame < 3; ++frame) advanced(clock, period, kFarAhead);
    for (int frame = 0; frame < 50; ++frame) REQUIRE(advanced(clock, period, kFarAhead) == Approx(period));
}

TEST_CASE("the clock settles smoothly at the pace of a slow simulation that reports in bursts") {
    ShowClock clock;
    double last_rate = 1;
    for (int frame = 0; frame < 900; ++frame) {
        const double ready = 1 + 0.04 * std::floor(frame / 6.0);  // 0.4 of real time
        const double rate = advanced(clock, kFrame, ready) / kFrame;
        REQUIRE(std::abs(rate - last_rate) < 0.05);
        if (frame > 400) REQUIRE(rate == Approx(0.4).margin(0.05));
        last_rate = rate;
    }
}

TEST_CASE("the clock comes to rest where the record ends, and gathers speed again") {
    ShowClock clock;
    for (int frame = 0; frame < 600; ++frame) advanced(clock, kFrame, 2);
    CHECK(clock.time() == 2);
    CHECK(advanced(clock, kFrame, kFarAhead) < 0.1 * kFrame);
    for (int frame = 0; frame < 60; ++frame) advanced(clock, kFrame, kFarAhead);
    CHECK(advanced(clock, kFrame, kFarAhead) == Approx(kFrame));
}

TEST_CASE("the clock does not jump after the PC has slept") {
    ShowClock clock;
    advanced(clock, kFrame, kFarAhead);
    CHECK(advanced(clock, 8 * 3600, kFarAhead) < 0.1);

    ShowClock holding;
    holding.advance(4, kFarAhead, 6);
    CHECK(holding.time() == 4);
    holding.advance(8 * 3600, kFarAhead, 6);
    CHECK(holding.time() == 6);
}

TEST_CASE("the pacer holds the limit when frames wait for a display of any refresh rate") {
    const int fps = GENERATE(15, 30, 60);
    const double refresh = GENERATE(59.94, 60.05, 75.0, 144.0);
    Random random(1);
    Pacer pacer;
    int frames = 0;
    for (double now = 100; now < 120; ++frames) {
        const double woken = pacer.next_due(now, fps) + random.between(0, 0.001F);
        now = std::ceil(woken * refresh) / refresh;
    }
    CHECK(frames <= 20 * fps + 1);
    CHECK(frames >= 20 * fps * 0.9);
}

TEST_CASE("the pacer does not make up for a late frame with a burst") {
    Pacer pacer;
    pacer.next_due(10, 50);
    const double due = pacer.next_due(11, 50);
    CHECK(due >= 11.01);
    CHECK(pacer.next_due(due, 50) == Approx(due + 0.02));
}
