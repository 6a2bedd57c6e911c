#include "physics/scenes.h"

#include "support/catch.h"

namespace dc {

TEST_CASE("a free cuboid falls as Galileo says") {
    Yard yard;
    const int body = yard.put({.pose = {{0, 100, 0}}, .motion = {{3, 0, 0}}});
    yard.run(120);
    CHECK(yard.motion(body).velocity.y == Approx(-60).epsilon(1e-4));
    CHECK(yard.pose(body).position.y == Approx(40).margin(0.15));
    CHECK(yard.pose(body).position.x == Approx(6).epsilon(1e-4));
}

TEST_CASE("a block holds below the friction angle and slides above it") {
    const float friction = GENERATE(0.3F, 0.6F);
    const float heading = GENERATE(0.0F, 0.6F);
    const vec3 downhill(std::cos(heading), 0, std::sin(heading));
    const auto slid = [&](float slope) {
        Yard yard({.gravity = (downhill * std::sin(slope) - vec3(0, std::cos(slope), 0)) * kTestGravity,
                   .friction = friction});
        const int block = yard.put({.half = {1, 0.25F, 1}, .pose = {{0, 0.25F, 0}}});
        yard.run(120);
        return yard.pose(block).position * vec3(1, 0, 1);
    };
    const float angle = std::atan(friction);
    CHECK(length(slid(angle - 0.02F)) < 0.005F);
    const float steep = angle + 0.02F;
    const float expected = 2 * kTestGravity * (std::sin(steep) - friction * std::cos(steep));
    CHECK(distance(slid(steep), downhill * expected) < 0.03F * expected);
}

TEST_CASE("a collision keeps momentum") {
    Random random(1);
    for (int round = 0; round < 20; ++round) {
        Yard yard(kWeightless);
        const BodyDesc brick{
            .half = kBrickHalf, .pose = {{-3, 50, 0}, random.rotation()}, .motion = {{12, 0, 0}}, .density = 2};
        yard.put(round % 2 == 0 ? brick : ball_at({-3, 50, 0}, 0.8F, {12, 0, 0}, 3));
        const int struck =
            yard.put({.half = kTileHalf, .pose = {vec3(0, 50, 0) + random.in_ball() * 0.4F, random.rotation()}});
        const vec3 before = yard.momentum();
        yard.run(30);
        CHECK(yard.motion(struck).velocity.x > 1);
        CHECK(distance(yard.momentum(), before) < 1e-4F * length(before));
    }
}

TEST_CASE("the parts of a split cuboid move on as their places in it did") {
    Yard yard(kWeightless);
    const int body = yard.put({.pose = {{0, 50, 0}}, .motion = {{1, 0, 0}, {0, 0, 2}}});
    const BodyPart parts[] = {{{-0.125F, 0, 0}, {0.375F, 0.5F, 0.5F}, 0.75F},
                              {{0.375F, 0, 0}, {0.125F, 0.5F, 0.5F}, 0.25F}};
    yard.split(body, parts);
    REQUIRE(yard.body_count() == 2);
    CHECK(yard.awake_count() == 2);
    CHECK(yard.pose(1).position == vec3(0.375F, 50, 0));
    CHECK(yard.motion(1).velocity == vec3(1, 0.75F, 0));
    yard.run(30);
    CHECK(distance(yard.motion(0).velocity * 0.75F + yard.motion(1).velocity * 0.25F, vec3(1, 0, 0)) < 1e-4F);
}

TEST_CASE("a head-on hit parts at the restitution's share of its speed") {
    Yard yard({.gravity = vec3(0), .restitution = 0.3F});
    const int first = yard.put({.pose = {{-2.1F, 50, 0}}, .motion = {{10, 0, 0}}});
    const int second = yard.put({.pose = {{0, 50, 0}}});
    yard.run(20);
    CHECK(yard.motion(first).velocity.x == Approx(3.5).margin(0.2));
    CHECK(yard.motion(second).velocity.x == Approx(6.5).margin(0.2));
    CHECK(length(yard.motion(second).spin) < 0.3F);
}

TEST_CASE("a dropped cuboid bounces a little, and its landing is reported") {
    Yard yard;
    const int body = yard.put({.pose = {{2, 15.5F, 0}}});
    for (int step = 0; step < 100 && yard.impacts().empty(); ++step) yard.step();
    REQUIRE(yard.impacts().size() == 1);
    const Impact impact = yard.impacts()[0];
    CHECK(impact.body == body);
    CHECK(impact.other < 0);
    CHECK(impact.speed == Approx(30).margin(0.6));
    CHECK(distance(impact.point, vec3(2, 0, 0)) < 0.75F);
    CHECK(yard.motion(body).velocity.y == Approx(3).margin(0.3));
    CHECK(yard.sleeps_within(90));
}

TEST_CASE("a tumbling brick keeps its angular momentum while its axis of spin wanders") {
    Yard yard(kWeightless);
    const vec3 spin(4, 3, 1);
    const int body = yard.put({.half = {1, 0.5F, 0.15F}, .pose = {{0, 50, 0}}, .motion = {.spin = spin}});
    const vec3 before = yard.spin_momentum(body);
    float wandered = 0;
    for (int step = 0; step < 120; ++step) {
        yard.step();
        wandered = std::max(wandered, distance(yard.motion(body).spin, spin));
    }
    CHECK(wandered > 1);
    CHECK(distance(yard.spin_momentum(body), before) < 0.1F * length(before));
}

TEST_CASE("a sliding ball ends up rolling, and then stops") {
    Yard yard;
    const int ball = yard.put(ball_at({0, 2, 0}, 2, {7, 0, 0}));
    yard.run(15);
    CHECK(yard.motion(ball).velocity.x == Approx(-2 * yard.motion(ball).spin.z).epsilon(0.05));
    CHECK(yard.motion(ball).velocity.x == Approx(4.5).margin(0.5));  // five sevenths, less the rolling resistance
    CHECK(yard.sleeps_within(180));
}

TEST_CASE("a stack of ten stands without jitter or creep, even if it may not sleep") {
    Yard yard;
    Random random(GENERATE(1, 2, 3));
    for (int level = 0; level < 10; ++level) {
        const vec3 offset = random.in_ball() * vec3(0.03F, 0, 0.03F);
        yard.put({.pose = {offset + vec3(0, level + 0.5F, 0), angleAxis(random.between(-0.2F, 0.2F), vec3(0, 1, 0))}});
    }
    const vec3 start = yard.pose(9).position;
    const auto stay_awake = [&](int steps) {
        for (int step = 0; step < steps; ++step) {
            yard.set_gravity({0, -kTestGravity, 0});
            yard.step();
        }
    };
    stay_awake(360);
    const vec3 settled = yard.pose(9).position;
    CHECK(distance(settled, start) < 0.05F);
    stay_awake(240);
    CHECK(distance(yard.pose(9).position, settled) < 0.003F);
    CHECK(length(yard.motion(9).velocity) < 0.01F);
    CHECK(yard.sleeps_within(40));
}

TEST_CASE("nothing tunnels through a thin pinned wall or the floor") {
    Random random(7);
    for (int round = 0; round < 60; ++round) {
        Yard yard(kWeightless);
        yard.put_wall(9, 9, {.half = kTileHalf, .pinned = true});
        const vec3 half = round % 3 == 0 ? vec3(0.5F) : round % 3 == 1 ? kTileHalf : vec3(0.1F);
        const float speed = random.between(1, 2) / kTestStep;
        const vec3 aim = normalize(vec3(0, 0, -1) + random.in_ball() * 0.5F);
        const Motion spin{.spin = random.in_ball() * 15.0F};
        const int thrown = yard.put({.half = half,
                                     .pose = {vec3(0, 4.5F, 0) - aim * random.between(2, 5), random.rotation()},
                                     .motion = {aim * speed, spin.spin}});
        const Pose high{{20, random.between(2, 5), 0}, random.rotation()};
        const int dropped = yard.put({.half = half, .pose = high, .motion = {{aim.x * speed, -speed, 0}, spin.spin}});
        CAPTURE(round);
        for (int step = 0; step < 8; ++step) {
            yard.step();
            const vec3 place = yard.pose(thrown).position;
            if (std::abs(place.x) > 4 || std::abs(place.y - 4.5F) > 4) break;
            REQUIRE(place.z > kTileHalf.z);
            REQUIRE(trial::lowest_point({yard.pose(dropped), half}) > -0.03);
        }
    }
}

TEST_CASE("a fast cuboid that passes close by another is not deflected") {
    Yard yard(kWeightless);
    yard.put({.pose = {{0, 50, 0}}, .pinned = true});
    const vec3 velocity(60, -60, 0);
    const int body = yard.put({.pose = {vec3(1.05F, 51.05F, 0) - velocity * (3.5F * kTestStep)}, .motion = {velocity}});
    yard.run(8);
    CHECK(distance(yard.motion(body).velocity, velocity) < 0.01F);
}

}  // namespace dc
