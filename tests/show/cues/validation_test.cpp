#include "show/cues/validation.h"

#include <limits>

#include "show/patterns/lua/trial.h"
#include "show/patterns/pattern_list.h"
#include "support/catch.h"

using namespace dc;

TEST_CASE("cues that would harm the simulation are refused") {
    const Structure wall = cut_wall({8, 4}, 270, Shape::cube);
    const Path still{0, 1, {Pose(), Pose()}};
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::vector<std::pair<Cues, std::string>> cases{
        {{.releases = {{.cuboid = 32}}}, "index is 33"},
        {{.releases = {{.time = 68}}}, "time is 68"},
        {{.releases = {{.velocity = {nan, 0, 0}}}}, "not a finite number"},
        {{.releases = std::vector<Release>(6000)}, "too many releases"},
        {{.followers = {{.leader = -1}}}, "index is 0"},
        {{.nudges = {{.cuboid = -1}}}, "index is 0"},
        {{.nudges = {{.spin = {0, 1000, 0}}}}, "spin is 1000"},
        {{.slabs = {{0, {1, 99}}}}, "index is 100"},
        {{.moves = {{{99}, vec3(0), still}}}, "index is 100"},
        {{.moves = {{{1}, vec3(0), {0, 1}}}}, "two poses"},
        {{.moves = {{{1}, vec3(0), {1, 1, still.poses}}}}, "duration"},
        {{.moves = {{{1}, vec3(0), {0, 0.1F, {Pose(), Pose{vec3(3)}}}}}}, "speed"},
        {{.moves = {{{1}, vec3(0), {0, 1, {Pose(), Pose{vec3(0), quat(0, 0, 0, 0)}}}}}}, "rotation"},
        {{.winds = {{.kind = Wind::Kind::whirl, .until = 1}}}, "radius is 0"},
        {{.winds = {{.kind = Wind::Kind::field, .until = 1, .field = {vec3(1), {2, 2, 2}}}}}, "samples"},
        {{.gravity = {{0, 100}}}, "share is 100"},
        {{.cannonballs = {{.radius = 0}}}, "radius is 0"},
        {{.wrecking_balls = {{0.1F, {0, 1}}}}, "two poses"},
        {{.cracks = {{.cuboid = 32}}}, "index is 33"},
        {{.clouds = {{.opacity = nan}}}, "opacity"},
        {{.explosions = {{.radius = 5}}}, "radius is 5"},
        {{.floats_until = 100}, "floats_until"},
        {{.height = 0}, "height"},
    };
    for (const auto& [cues, cause] : cases) CHECK_THROWS_WITH(validate(cues, wall), ContainsSubstring(cause));
    CHECK_NOTHROW(validate({.releases = {{.time = 45, .cuboid = 31}}, .moves = {{{1}, vec3(0), still}}}, wall));
}

namespace {

void check_valid_on(std::initializer_list<Size> canvases, std::initializer_list<int> sizes) {
    Random random(Catch::rngSeed());
    for (const Size canvas : canvases) {
        for (const int size : sizes) {
            const auto shape = static_cast<Shape>(random.below(3));
            const Structure wall = trial_structure({"", canvas, size_within(canvas, size, shape, kMaxCuboids), shape,
                                                    static_cast<CameraMode>(random.below(2))});
            for (const Pattern& pattern : all_patterns()) {
                if (!pattern.suits("wall")) continue;
                CAPTURE(pattern.name, canvas.width, canvas.height, size, shape);
                CHECK_NOTHROW(validate(pattern.plan(wall, random), wall));
            }
        }
    }
}

}  // namespace

TEST_CASE("every pattern's cues are valid on the oddest small walls") {
    check_valid_on({{1, 1}, {2, 1}, {1, 2}, {3, 500}, {60, 2}}, {30, 270});
}

TEST_CASE("every pattern's cues are valid on the oddest large walls", "[.fine]") {
    check_valid_on({{8192, 1}, {1, 8192}, {4000, 125}, {125, 4000}, {7680, 1080}}, {30, 270});
}
