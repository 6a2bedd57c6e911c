#include "show/simulation/recording.h"

#include "base/random.h"
#include "support/catch.h"

using namespace dc;

TEST_CASE("a recording replays what was recorded, through any pauses") {
    constexpr int kBodies = 150;  // two groups and a part of one
    Random random(5);
    std::vector<std::vector<Pose>> ticks{std::vector<Pose>(kBodies)};
    for (Pose& pose : ticks[0]) pose.position = random.in_ball() * 50.0F;
    Recording recording(ticks[0], 64);
    for (int tick = 1; tick < 300; ++tick) {
        std::vector<Pose> poses = ticks.back();
        for (int body = 0; body < kBodies; ++body) {
            if (random.below(5) < body % 6)
                poses[body] = {poses[body].position + random.in_ball() * 0.1F, random.rotation()};
        }
        recording.record(poses);
        ticks.push_back(poses);
    }

    float worst_place = 0;
    float worst_turn = 1;
    std::vector<Cuboid> cuboids;
    std::vector<int> split_from;
    for (int tick = 0; tick + 1 < 300; ++tick) {
        recording.sample((static_cast<float>(tick) + 0.25F) / 64, cuboids, split_from);
        for (int body = 0; body < kBodies; ++body) {
            const Pose& from = ticks[tick][body];
            const Pose on = recording.pose(body, static_cast<float>(tick) / 64);
            const Pose between = cuboids[body].pose;
            const vec3 expected = mix(from.position, ticks[tick + 1][body].position, 0.25F);
            worst_place =
                std::max({worst_place, distance(on.position, from.position), distance(between.position, expected)});
            worst_turn = std::min(worst_turn, std::abs(dot(on.rotation, from.rotation)));
        }
    }
    CHECK(worst_place < 5e-5F);
    CHECK(worst_turn > 0.999999F);
    CHECK(recording.pose(0, 3) == ticks[0][0]);
    CHECK(recording.pose(5, 1000) == recording.pose(5, recording.duration()));
}

TEST_CASE("a recording stores nothing for a body at rest") {
    std::vector<Pose> poses(100);
    Recording recording(poses, 60);
    for (int tick = 0; tick < 50; ++tick) {
        if (tick < 10) poses[7].position.y -= 0.01F;
        recording.record(poses);
    }
    CHECK(recording.key_count() == 10);
}

TEST_CASE("fragments exist from their tick on, after the pieces and without the props") {
    const Part left{.high = {0, 1, 1}}, right{.low = {0, -1, -1}};
    Recording recording({{{0, 1, 0}}, {{5, 1, 0}}, {{9, 9, 9}}}, 4, 1);
    const std::vector<Pose> poses{{{0, 1, 0}}, {{4, 2, 0}}, {{9, 9, 9}}, {{6, 2, 0}}};
    recording.record(poses, std::vector<Fragment>{{1, 1, left, {-1, 0, 0}}, {3, 1, right, {1, 0, 0}}});

    std::vector<Cuboid> cuboids;
    std::vector<int> split_from;
    recording.sample(0.25F, cuboids, split_from);
    CHECK((cuboids ==
           std::vector<Cuboid>{{poses[0]}, {.pose = poses[1], .part = left}, {.pose = poses[3], .part = right}}));
    CHECK(split_from == std::vector{1});
    recording.sample(0.125F, cuboids, split_from);
    CHECK((cuboids == std::vector<Cuboid>{{poses[0]}, {{{5, 1.5F, 0}}}}));
    CHECK(split_from.empty());
}
