#include "show/fall.h"

#include "show/patterns/lua/binding.h"
#include "show/simulated_cycle.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr Size kFallCanvas{320, 180};

}  // namespace

TEST_CASE("a fall goes on until a cuboid that is thrown high has landed, however short the rest") {
    const Pattern toss{
        .plan = [](const auto& /*wall*/, Random& /*random*/) { return Cues{.releases = {{0, 143, {0, 2, 0.3F}}}}; }};
    Cycle cycle({.pattern = &toss, .size = 120, .rest = 0}, blank_picture(kFallCanvas), CameraMode::moving);
    simulate_cycle(cycle, kFallCanvas, [] {});
    CHECK(cycle.frame(2).cuboids[143].pose.position.y > 2);
    CHECK(cycle.frame(cycle.rested()).cuboids[143].pose.position.y < 0.1F);
}

TEST_CASE("a fall ends although its pattern leaves no gravity, and what floats has drifted to a stop") {
    const float share = GENERATE(0.0F, -0.1F);
    const Pattern adrift{.plan = [&](const auto& /*wall*/, Random& /*random*/) {
        return Cues{.releases = {{0, 143, {0, 0.1F, 0.3F}, {1, 2, 0}}}, .gravity = {{0, share}}};
    }};
    Cycle cycle({.pattern = &adrift, .size = 120, .rest = 0}, blank_picture(kFallCanvas), CameraMode::moving);
    simulate_cycle(cycle, kFallCanvas, [] {});
    const auto place_at = [&](float time) { return cycle.fall().recording().sample(time).cuboids[143].pose.position; };
    CHECK(cycle.fall().stop() < 4);
    CHECK(place_at(4).y > 1);
    CHECK(distance(place_at(4), place_at(cycle.fall().stop() - 0.05F)) < 0.001F);
}

TEST_CASE("the camera keeps in view what a pattern lifts to the height that it names, as far forwards as it names") {
    const Script tall{"tall.lua", R"(function plan(wall)
        local column = strips(0.1)[9]
        move(column, {duration = 4, path = function(t) return {shift = {0, ease(0, 4, t), 0.8 * ease(0, 4, t)}} end})
        release(column, {time = 8})
        options{floats_until = 8, height = 2, reach = 1}
    end)"};
    const Pattern pattern{
        .plan = [&](const auto& wall, Random& random) { return run_script(tall, wall, random).cues; }};
    for (const std::string& name : Traits().cameras) {
        const CameraPlan* camera = &*std::ranges::find(all_camera_plans(), name, &CameraPlan::name);
        Cycle cycle({.pattern = &pattern, .size = 120, .camera = camera}, blank_picture(kFallCanvas),
                    CameraMode::moving);
        simulate_cycle(cycle, kFallCanvas, [] {});
        const Frame frame = cycle.frame(7);
        const vec3 top =
            std::ranges::max(frame.cuboids, {}, [](const Cuboid& c) { return c.pose.position.y; }).pose.position;
        CHECK(top.y > 1.9F);
        CHECK(frame.camera.project(top + kUp * (frame.cut->edge / 2), kFallCanvas).y > 0);
        CHECK(frame.camera.project({0, 0, 1}, kFallCanvas).y < kFallCanvas.height);
    }
}
