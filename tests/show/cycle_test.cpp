#include "show/cycle.h"

#include "show/simulated_cycle.h"
#include "show/timing.h"
#include "support/catch.h"

using namespace dc;

TEST_CASE("a frame is the same as soon as it is ready as it is later, and one seed gives one show") {
    const Size canvas{160, 90};
    for (const Pattern& pattern : all_patterns()) {
        CAPTURE(pattern.name);
        const FallPlan plan{
            .pattern = &pattern, .size = 220, .seed = 4, .slow_motion = true, .structure = structure_for(pattern)};
        Cycle early(plan, blank_picture(canvas), CameraMode::moving);
        Cycle late(plan, blank_picture(canvas), CameraMode::moving);
        simulate_cycle(late, canvas, [] {});
        int ticks = 0;
        int differing = 0;
        simulate_cycle(early, canvas, [&] {
            if (++ticks % 20 != 0) return;
            const Frame a = early.frame(early.ready_until());
            const Frame b = late.frame(early.ready_until());
            differing += a.camera != b.camera || a.cuboids != b.cuboids || a.dust != b.dust || a.props != b.props;
        });
        CHECK(differing == 0);
        CHECK(early.duration() == late.duration());
    }
}

TEST_CASE("joints show round a hole first, and all over the ruin in the end") {
    const CameraMode camera = GENERATE(CameraMode::fixed, CameraMode::moving);
    const Size canvas{320, 180};
    Cycle cycle({find_pattern("crumble"), 60, Shape::cube, StoneKind::soft, 1}, blank_picture(canvas), camera);
    simulate_cycle(cycle, canvas, [] {});
    const Structure wall = cut_wall(canvas, 60, Shape::cube);
    const auto standing = [&](float time, auto holds) {
        const Frame frame = cycle.frame(time);
        int count = 0;
        for (int i = 0; i < wall.count(); ++i)
            count += frame.cuboids[i].pose == wall.piece(i).home && holds(frame.cuboids[i].loose);
        return count;
    };
    const auto jointed = [](float loose) { return loose > 0.1F; };
    const auto seamless = [](float loose) { return loose == 0; };
    CHECK(standing(1.5F, jointed) > 0);
    // A camera that has left home sees the joints everywhere.
    CHECK((standing(1.5F, seamless) > wall.count() / 2) == (camera == CameraMode::fixed));
    const float rested = cycle.rested();
    CHECK(standing(rested, jointed) > 0);
    CHECK(standing(rested, seamless) == 0);
}

TEST_CASE("slow motion eases in and out, and the camera moves on through it") {
    const Size canvas{160, 90};
    Cycle cycle(
        {.pattern = find_pattern(GENERATE("blast", "topple", "zero-gravity")), .size = 120, .slow_motion = true},
        blank_picture(canvas), CameraMode::moving);
    simulate_cycle(cycle, canvas, [] {});
    constexpr float kStep = 0.05F;
    float last = 1;
    std::pair<float, float> slowest{1, 0};  // the rate, and when
    for (float time = kStep; time < cycle.calm(); time += kStep) {
        const float rate = (cycle.frame(time + kStep).time - cycle.frame(time).time) / kStep;
        REQUIRE(std::abs(rate - std::exchange(last, rate)) < 0.15F);
        slowest = std::min(slowest, {rate, time});
    }
    CHECK(slowest.first == Approx(0.22).margin(0.02));
    CHECK(last == Approx(1).margin(0.01));
    CHECK(cycle.frame(slowest.second).camera != cycle.frame(slowest.second + kStep).camera);
}

TEST_CASE("explosions throw sparks, and flash at most twice a second at any speed") {
    const Size canvas{160, 90};
    const float speed = GENERATE(1.0F, 4.0F);
    Cycle cycle({.pattern = find_pattern(GENERATE("blast", "cannonade", "implode", "fireworks")),
                 .size = 270,
                 .ending = find_ending("rewind"),
                 .speed = speed},
                blank_picture(canvas), CameraMode::moving);
    simulate_cycle(cycle, canvas, [] {});
    std::vector<float> rises;  // in real seconds
    std::size_t sparks = 0;
    float last = 0;
    bool rising = false;
    for (float real = 0; real * speed < *cycle.duration(); real += 1 / 60.0F) {
        const Frame frame = cycle.frame(real * speed);
        const float change = frame.flash.colour.r - std::exchange(last, frame.flash.colour.r);
        REQUIRE(std::abs(change) < 0.7F);
        if (!std::exchange(rising, change > 0) && rising) rises.push_back(real);
        sparks = std::max(sparks, frame.particles.size());
    }
    CHECK(sparks > 30);
    REQUIRE(!rises.empty());
    for (std::size_t i = 1; i < rises.size(); ++i) CHECK(rises[i] - rises[i - 1] > 0.45F);
}

TEST_CASE("only close views have depth of field, and a glow cools where it lies") {
    const Size canvas{320, 180};
    Cycle cycle({.pattern = find_pattern("topple"), .size = 54, .material = find_material("glow"), .rest = 12},
                blank_picture(canvas), CameraMode::moving);
    simulate_cycle(cycle, canvas, [] {});
    const Frame falling = cycle.frame(2);
    const Frame lying = cycle.frame(cycle.rested());
    CHECK(falling.focus.blur == 0);
    CHECK(lying.focus.blur > 0);
    CHECK(std::ranges::min(falling.cuboids, {}, &Cuboid::heat).heat == 1);
    CHECK(std::ranges::max(lying.cuboids, {}, &Cuboid::heat).heat < 0.5F);
}

// With the longest default hold, a minute is then enough for every pixel to change.
TEST_CASE("a default cycle is over well within a minute") {
    const Size canvas{160, 90};
    for (const char* name : {"hourglass", "wrecking-ball", "vortex"}) {
        Cycle cycle({.pattern = find_pattern(name), .size = 270, .slow_motion = true}, blank_picture(canvas),
                    CameraMode::moving);
        simulate_cycle(cycle, canvas, [] {});
        CHECK(kPhotoHold + *cycle.duration() < 40);
    }
}
