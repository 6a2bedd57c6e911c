// What a pattern can do to bodies, and how sleepers answer.
#include <limits>

#include "physics/scenes.h"
#include "support/catch.h"

namespace dc {

TEST_CASE("a pinned wall has no contacts, and stays put to the bit when hit") {
    Yard yard;
    const std::vector<int> wall = yard.put_wall(6, 6, {.pinned = true});
    const std::vector<Pose> before = yard.poses();
    yard.push(wall[0], {{5, 0, 0}});
    yard.step();
    CHECK(yard.contact_count() == 0);
    CHECK(yard.awake_count() == 0);
    const int ball = yard.put(ball_at({0, 3, 4}, 1, {0, 0, -40}, 8));
    yard.run(30);
    CHECK(yard.pose(ball).position.z > 1.45F);
    for (const int id : wall) CHECK(yard.pose(id) == before[id]);
}

TEST_CASE("a released cuboid rests on a pinned one, and a pinned one stops in the air") {
    Yard yard;
    const std::vector<int> column = yard.put_wall(1, 2, {.pose = {{0, 5, 0}}, .pinned = true});
    yard.release(column[1]);
    CHECK(yard.state(column[1]) == BodyState::awake);
    REQUIRE(yard.sleeps_within(40));
    CHECK(yard.state(column[1]) == BodyState::asleep);
    CHECK(yard.pose(column[1]).position.y == Approx(6.5).margin(0.005));
    yard.step();
    CHECK(yard.contact_count() == 0);

    yard.release(column[0]);
    yard.run(15);
    yard.pin(column[0]);
    const Pose caught = yard.pose(column[0]);
    CHECK(caught.position.y < 4.7F);
    CHECK(yard.sleeps_within(90));
    CHECK(yard.pose(column[0]) == caught);
    CHECK(yard.pose(column[1]).position.y == Approx(caught.position.y + 1).margin(0.01));
}

TEST_CASE("a sleeping column falls all at once when its support goes") {
    Yard yard;
    const int shelf = yard.put({.pose = {{0, 20, 0}}, .pinned = true});
    const std::vector<int> column = yard.put_wall(1, 12, {.pose = {{0, 20.5F, 0}}});
    REQUIRE(yard.sleeps_within(120));
    yard.run(10);
    yard.release(shelf);
    yard.run(30);
    // The column springs apart a little as its weight comes off it.
    CHECK(yard.momentum().y / 13 == Approx(-15).margin(0.01));
    CHECK(yard.motion(column.back()).velocity.y == Approx(-15).margin(1));
}

TEST_CASE("a sleeper falls when its support is drawn away, however slowly") {
    Yard yard({.friction = 0});
    const int shelf = yard.put({.pose = {{0, 3, 0}}, .pinned = true});
    const int sleeper = yard.put({.pose = {{-0.4F, 4, 0}}});
    REQUIRE(yard.sleeps_within(60));
    for (int step = 1; step <= 400; ++step) {
        yard.drive(shelf, {{step * 0.0005F, 3, 0}});
        yard.step();
    }
    CHECK(yard.pose(sleeper).position.y < 1);
}

TEST_CASE("a sleeper that is hit takes its share of the momentum in that step") {
    Yard yard({.friction = 0, .restitution = 0});
    const int sleeper = yard.put({.pose = {{0, 0.5F, 0}}});
    REQUIRE(yard.sleeps_within(60));
    yard.run(5);
    const int striker = yard.put({.pose = {{-3, 0.5F, 0}}, .motion = {{20, 0, 0}}});
    yard.run(12);
    CHECK(yard.motion(sleeper).velocity.x == Approx(10).margin(0.5));
    CHECK(yard.motion(striker).velocity.x == Approx(10).margin(0.5));
}

TEST_CASE("what has fallen asleep in the air drops when gravity returns") {
    Yard yard(kWeightless);
    const int body = yard.put({.pose = {{0, 5, 0}}});
    REQUIRE(yard.sleeps_within(90));
    yard.set_gravity({0, -3, 0});
    CHECK(yard.sleeps_within(300));
    CHECK(yard.pose(body).position.y == Approx(0.5).margin(0.01));
}

TEST_CASE("a push in every step is a force, however weak") {
    Yard yard(kWeightless);
    const int body = yard.put({.pose = {{0, 5, 0}}});
    for (int step = 0; step < 200; ++step) {
        yard.push(body, {{1e-5F, 0, 0}, {0, 2e-5F, 0}});
        yard.step();
    }
    CHECK(yard.motion(body).velocity.x == Approx(2e-3).epsilon(1e-3));
    CHECK(yard.motion(body).spin.y == Approx(4e-3).epsilon(1e-3));
}

TEST_CASE("a driven body reaches its targets, carries and shoves, and keeps its motion if released") {
    Yard yard;
    const int tray = yard.put({.half = {2, 0.5F, 2}, .pose = {{0, 0.5F, 0}}, .pinned = true});
    const int rider = yard.put({.pose = {{0, 1.5F, 0}}});
    const int obstacle = yard.put({.pose = {{3, 0.5F, 0}}});
    REQUIRE(yard.sleeps_within(60));
    for (int step = 1; step <= 60; ++step) {
        const Pose target{{step * 0.05F, 0.5F, 0}};
        yard.drive(tray, target);
        yard.step();
        REQUIRE(yard.pose(tray) == target);
    }
    CHECK(yard.pose(rider).position.x == Approx(2.75).margin(0.05));  // it slips v^2 / (2 friction g)
    CHECK(yard.pose(obstacle).position.x > 5.47F);

    SECTION("released") {
        yard.release(tray);
        CHECK(yard.motion(tray).velocity.x == Approx(3).epsilon(1e-3));
    }
    SECTION("left alone") {
        yard.step();
        CHECK(yard.motion(tray).velocity == vec3(0));
        CHECK(yard.sleeps_within(90));
    }
}

TEST_CASE("a body whose state stops being finite is put to rest, and the others go on") {
    const float bad = GENERATE(std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity());
    const bool in_slab = GENERATE(false, true);
    Yard yard;
    const std::vector<int> wall = yard.put_wall(3, 1, {.pose = {{0, 3, 0}}});
    if (in_slab) yard.bond(wall, 100);
    yard.run(5);
    const Pose last_good = yard.pose(1);
    yard.push(1, {{0, bad, 0}});
    yard.step();
    REQUIRE(yard.failures().size() == 1);
    CHECK(yard.failures()[0] == 1);
    CHECK(yard.sleeps_within(120));
    CHECK(yard.failures().empty());
    CHECK(yard.state(1) == BodyState::pinned);
    CHECK(yard.pose(1) == last_good);
    CHECK(yard.pose(0).position.y == Approx(0.5).margin(0.01));
}

TEST_CASE("a failure inside the solver is caught too") {
    Yard yard;
    const int body = yard.put({.pose = {{0, 3, 0}}});
    yard.set_gravity({0, std::numeric_limits<float>::quiet_NaN(), 0});
    yard.step();
    CHECK(yard.failures().size() == 1);
    CHECK(yard.pose(body) == Pose{{0, 3, 0}});
    CHECK(yard.awake_count() == 0);
}

TEST_CASE("absurd speeds are tamed, and absurd bodies refused") {
    Yard yard;
    const int body = yard.put({.pose = {{0, 3, 0}}, .motion = {{0, -1e30F, 0}, {1e30F, 0, 0}}});
    yard.run(5);
    CHECK(yard.state(body) == BodyState::awake);
    CHECK(yard.pose(body).position.y > 0.45F);
    CHECK_THROWS(yard.add({.half = {1, 0, 1}}));
    CHECK_THROWS(yard.add({.density = -1}));
    CHECK_THROWS(yard.add({.pose = {vec3(std::numeric_limits<float>::infinity())}}));
}

}  // namespace dc
