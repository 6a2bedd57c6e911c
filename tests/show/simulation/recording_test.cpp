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
        recording.record({.poses = poses});
        ticks.push_back(poses);
    }

    float worst_place = 0;
    float worst_turn = 1;
    for (int tick = 0; tick + 1 < 300; ++tick) {
        const std::vector<Cuboid> on_tick = recording.sample(static_cast<float>(tick) / 64).cuboids;
        const std::vector<Cuboid> cuboids = recording.sample((static_cast<float>(tick) + 0.25F) / 64).cuboids;
        for (int body = 0; body < kBodies; ++body) {
            const Pose& from = ticks[tick][body];
            const Pose on = on_tick[body].pose;
            const Pose between = cuboids[body].pose;
            const vec3 expected = mix(from.position, ticks[tick + 1][body].position, 0.25F);
            worst_place =
                std::max({worst_place, distance(on.position, from.position), distance(between.position, expected)});
            worst_turn = std::min(worst_turn, std::abs(dot(on.rotation, from.rotation)));
        }
    }
    CHECK(worst_place < 5e-5F);
    CHECK(worst_turn > 0.999999F);
    CHECK(recording.sample(3).cuboids[0].pose == ticks[0][0]);
    CHECK(recording.sample(1000).cuboids == recording.sample(recording.duration()).cuboids);
}

TEST_CASE("a recording stores nothing for a body at rest") {
    std::vector<Pose> poses(100);
    Recording recording(poses, 60);
    for (int tick = 0; tick < 50; ++tick) {
        if (tick < 10) poses[7].position.y -= 0.01F;
        recording.record({.poses = poses});
    }
    CHECK(recording.key_count() == 10);
}

TEST_CASE("parts and balls exist from their tick on, under their ids, until they are removed") {
    const Part left{.high = {0, 1, 1}}, right{.low = {0, -1, -1}};
    Recording recording({{{0, 1, 0}}, {{5, 1, 0}}}, 4);
    Tick tick{.bodies = {{.piece = 0},
                         {.piece = 1, .part = left, .offset = {-1, 0, 0}},
                         {.kind = Body::Kind::ball, .radius = 1},
                         {.piece = 1, .part = right, .offset = {1, 0, 0}}},
              .poses = {{{0, 1, 0}}, {{4, 2, 0}}, {{9, 9, 9}}, {{6, 2, 0}}},
              .changed = {1, 2, 3}};
    recording.record(tick);
    tick.bodies[2].removed = true;
    tick.changed = {2};
    recording.record(tick);

    const Snapshot before = recording.sample(0.125F);
    CHECK((before.cuboids == std::vector<Cuboid>{{tick.poses[0]}, {.pose = {{5, 1.5F, 0}}, .piece = 1, .body = 1}}));
    CHECK(before.balls.empty());
    const Snapshot after = recording.sample(0.25F);
    CHECK((after.cuboids == std::vector<Cuboid>{{tick.poses[0]},
                                                {.pose = tick.poses[1], .part = left, .piece = 1, .body = 1},
                                                {.pose = tick.poses[3], .part = right, .piece = 1, .body = 3}}));
    CHECK(after.balls.at(0).pose == tick.poses[2]);
    CHECK(recording.sample(0.5F).balls.empty());
}

TEST_CASE("a recording keeps a tick's events, and of many impacts the most energetic") {
    Recording recording({}, 60);
    Tick tick{.events = {{0.01F, event::Release{7}}}};
    for (int i = 0; i < 200; ++i)
        tick.events.push_back({0.016F, event::Impact{.body = i, .speed = static_cast<float>(i), .mass = 1}});
    recording.record(tick);
    CHECK(recording.events(0, 0.01F).size() == 1);
    const std::span<const Event> impacts = recording.events(0.01F, 1);
    CHECK(impacts.size() == 48);
    for (const Event& event : impacts) CHECK(event.as<event::Impact>()->body > 150);
}
