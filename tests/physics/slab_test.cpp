#include "physics/scenes.h"

#include "support/catch.h"

namespace dc {

TEST_CASE("a slab has its cuboids' joint momentum, and keeps its shape") {
    Yard yard(kWeightless);
    const std::vector<int> pair = yard.put_wall(2, 1, {.pose = {{0, 50, 0}}});
    yard.push(pair[0], {{0, 0, 4}});
    yard.bond(pair, 5);
    CHECK(distance(yard.momentum(), vec3(0, 0, 4)) < 1e-4F);
    const float arm = 0.51F;
    CHECK(yard.motion(pair[1]).spin.y == Approx(4 * arm / (2 * (1.0F / 6 + arm * arm))));
    yard.run(100);
    CHECK(distance(yard.pose(0).position, yard.pose(1).position) == Approx(2 * arm).epsilon(1e-4));

    const Motion before = yard.motion(pair[0]);
    yard.unbond(pair[1]);
    CHECK_FALSE(yard.bonded(pair[0]));
    CHECK(yard.motion(pair[0]).velocity == before.velocity);
}

TEST_CASE("equal pushes on a slab's cuboids move it as they would one") {
    Yard yard(kWeightless);
    const std::vector<int> wall = yard.put_wall(4, 3, {.pose = {{0, 50, 0}}, .pinned = true});
    yard.bond(wall, 5);
    for (const int id : wall) yard.push(id, {{1, 2, 3}});
    CHECK(distance(yard.motion(wall[0]).velocity, vec3(1, 2, 3)) < 1e-4F);
    CHECK(length(yard.motion(wall[0]).spin) < 1e-4F);
}

TEST_CASE("a slab rests unbroken on the floor, on pinned or loose cuboids, or on another slab") {
    enum Base { floor, pinned, loose, slab };
    const Base base = GENERATE(floor, pinned, loose, slab);
    CAPTURE(base);
    Yard yard;
    if (base != floor) {
        const std::vector<int> under = yard.put_wall(8, 1, {.pinned = base == pinned});
        if (base == slab) yard.bond(under, 2);
    }
    const std::vector<int> wall = yard.put_wall(8, 12, {.pose = {{0, base == floor ? 0 : 1, 0}}, .pinned = true});
    yard.bond(wall, 2);
    const vec3 top = yard.pose(wall.back()).position;
    CHECK(yard.sleeps_within(120));
    CHECK(yard.bonded(wall[0]));
    CHECK(distance(yard.pose(wall.back()).position, top) < 0.05F);
}

TEST_CASE("a toppling slab pivots in one piece and breaks when it lands") {
    Yard yard;
    const std::vector<int> wall = yard.put_wall(10, 14, {.pinned = true});
    yard.bond(wall, 5);
    for (const int id : wall) yard.push(id, {{0, 0, yard.pose(id).position.y * 0.4F}});
    for (int step = 0; step < 300 && yard.bonded(wall[0]); ++step) yard.step();
    REQUIRE_FALSE(yard.bonded(wall[0]));
    CHECK(yard.pose(wall.back()).position.y < 2);
    CHECK(yard.sleeps_within(300));
    CHECK(yard.heap().solid());
}

TEST_CASE("a hit breaks a slab only above its break speed") {
    const float speed = GENERATE(9.0F, 11.0F);
    Yard yard(kWeightless);
    const std::vector<int> wall = yard.put_wall(3, 3, {.pose = {{0, 50, 0}}, .pinned = true});
    yard.bond(wall, 10);
    yard.put(ball_at({0, 51.5F, 3}, 0.4F, {0, 0, -speed}, 5));
    const vec3 before = yard.momentum();
    yard.run(30);
    CHECK(yard.bonded(wall[0]) == (speed < 10));
    CHECK(yard.motion(wall[4]).velocity.z < -1);
    CHECK(distance(yard.momentum(), before) < 1e-3F);
}

TEST_CASE("slabs knock each other over like dominoes") {
    Yard yard;
    std::vector<std::vector<int>> dominoes;
    for (int i = 0; i < 6; ++i) {
        dominoes.push_back(yard.put_wall(1, 10, {.pose = {{4.0F * i, 0, 0}}, .pinned = true}));
        yard.bond(dominoes.back(), 100);
    }
    REQUIRE(yard.sleeps_within(60));
    for (const int id : dominoes[0]) yard.push(id, {{yard.pose(id).position.y * 0.5F, 0, 0}});
    CHECK(yard.sleeps_within(600));
    CHECK(yard.pose(dominoes.back().back()).position.y < 1);
    CHECK(yard.heap().overlap_max < 0.03);
}

TEST_CASE("a slab that lands hard never bounces in one piece, wherever in a step it meets the floor") {
    for (int i = 0; i < 100; ++i) {
        const float height = 2 + 0.002F * i;
        CAPTURE(height);
        Yard yard;
        const std::vector<int> pair = yard.put_wall(2, 1, {.pose = {{0, height, 0}}});
        yard.bond(pair, 5);
        do {
            yard.step();
        } while (yard.motion(pair[0]).velocity.y < 0 && yard.bonded(pair[0]));
        CHECK_FALSE(yard.bonded(pair[0]));
    }
}

}  // namespace dc
