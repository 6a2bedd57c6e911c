// Seeded properties of whole collapses.

#include "physics/scenes.h"

#include "support/catch.h"

namespace dc {

TEST_CASE("energy never grows") {
    const int seed = GENERATE(range(0, 9));
    CAPTURE(seed);
    Random random(seed);
    Yard yard;
    const vec3 half = std::array{vec3(0.5F), kBrickHalf, kTileHalf}[seed % 3];
    const std::vector<int> wall = yard.put_wall(6, 10, {.half = half});
    yard.upset(wall, random);
    if (seed >= 3) yard.put(ball_at({0, 6, -5}, 1.5F, {0, 0, 25}, 6));
    if (seed >= 6) yard.bond(std::span(wall).last(12), 8);

    // Contacts are springs: the sum leaves out what they hold, which is up to this much of a lift for everything.
    constexpr double kSpringLift = 0.005;
    double weight = 0;
    for (int body = 0; body < yard.body_count(); ++body) weight += yard.mass(body) * kTestGravity;
    double lowest = yard.energy();
    double growth = 0;
    for (int step = 0; step < 240; ++step) {
        yard.step();
        growth = std::max(growth, yard.energy() - lowest);
        lowest = std::min(lowest, yard.energy());
    }
    CHECK(growth / weight < kSpringLift);
}

TEST_CASE("a wall of any shape ends as a low, solid heap, and sleeps") {
    const vec3 half = GENERATE(vec3(0.5F), kBrickHalf, kTileHalf, vec3(0.5F, 0.1F, 0.5F));
    CAPTURE(half.x, half.y, half.z);
    Random random(1);
    Yard yard;
    yard.upset(yard.put_wall(10, 24, {.half = half}), random);
    CHECK(yard.sleeps_within(420));
    const trial::HeapFigures heap = yard.heap();
    CAPTURE(heap.overlap_p99, heap.overlap_max, heap.sunk_max, heap.hanging);
    CHECK(heap.solid());
    CHECK(heap.mean_height < 1.5);
}

TEST_CASE("a huge ball presses no cuboid through the floor, flings none away, and lets all sleep") {
    Random random(2);
    Yard yard;
    yard.upset(yard.put_wall(10, 10, {}), random);
    yard.run(180);
    const int ball = yard.put(ball_at({0, 28, 3}, 20, vec3(0), 6));
    float fastest = 0;
    for (int step = 0; step < 420 && yard.awake_count() > 0; ++step) {
        yard.step();
        for (int body = 0; body < ball; ++body) fastest = std::max(fastest, length(yard.motion(body).velocity));
    }
    CHECK(yard.awake_count() == 0);
    CHECK(fastest < 60);
    CHECK(yard.heap().sunk_max < 0.03);
}

TEST_CASE("a cuboid that friction would hold jammed between two others works free") {
    const float overlap = GENERATE(0.005F, 0.08F);
    Yard yard;
    for (const float side : {-1.0F, 1.0F}) yard.put({.pose = {{side * (1 - overlap), 3, 0}}, .pinned = true});
    const int wedged = yard.put({.pose = {{0, 3, 0}}});
    CHECK(yard.sleeps_within(240));
    CHECK(yard.pose(wedged).position.y == Approx(overlap < 0.01F ? 3 : 0.5).margin(0.1));
}

TEST_CASE("a cuboid that is clamped between higher ones drops out") {
    Yard yard;
    for (const float side : {-1.0F, 1.0F}) yard.put({.pose = {{side * 0.995F, 3.4F, 0}}, .pinned = true});
    const int clamped = yard.put({.pose = {{0, 3, 0}}});
    CHECK(yard.sleeps_within(240));
    CHECK(yard.pose(clamped).position.y == Approx(0.5).margin(0.01));
}

TEST_CASE("a cuboid that can never come free sleeps all the same") {
    Yard yard;
    yard.put({.pose = {{0, 1.4F, 0}}, .pinned = true});
    yard.put({.pose = {{0, 0.5F, 0}}});
    CHECK(yard.sleeps_within(240));
}

TEST_CASE("the state is the same for any number of threads and either instruction set", "[threads]") {
    struct Result {
        std::vector<Pose> poses;
        std::vector<int> struck;
    };
    const auto collapse = [](int threads, Simd simd) {
        Random random(3);
        Yard yard({.threads = threads, .simd = simd});
        yard.put_wall(20, 2, {.half = kTileHalf, .pose = {{0, 0, 2}}, .pinned = true});
        const std::vector<int> wall = yard.put_wall(100, 10, {.pose = {{0, 0.2F, 0}}});
        // The contacts of every strip with this are cached in one place.
        yard.put({.half = {52, 0.1F, 0.6F}, .pose = {{0, 0.1F, 0}}, .pinned = true});
        yard.upset(wall, random);
        yard.bond(std::span(wall).last(30), 6);
        yard.put(ball_at({0, 5, -6}, 4, {0, 0, 30}, 6));
        Result result;
        for (int step = 0; step < 60; ++step) {
            yard.step();
            for (const Impact& impact : yard.impacts()) result.struck.push_back(impact.body);
        }
        result.poses = yard.poses();
        return result;
    };
    const Result expected = collapse(1, best_simd());
    REQUIRE(expected.struck.size() > 100);
    for (const auto& [threads, simd] : {std::pair{2, Simd::sse2}, {5, best_simd()}}) {
        const Result result = collapse(threads, simd);
        CHECK((result.poses == expected.poses));
        CHECK((result.struck == expected.struck));
    }
}

TEST_CASE("the judge of heaps sees each fault") {
    using trial::measure_heap;
    const auto cubes = [](float lower, float upper) {
        return std::vector<trial::Cuboid>{{{{0, lower, 0}}}, {{{0, upper, 2 * lower - 1}}}};
    };
    CHECK(measure_heap(cubes(0.5F, 1.5F)).solid());
    CHECK_FALSE(measure_heap(cubes(0.5F, 1.5F)).jumbled());
    CHECK(measure_heap(cubes(0.5F, 1.5F)).mean_height == 1);
    CHECK(measure_heap(cubes(0.5F, 1.3F)).overlap_max == Approx(0.2));
    CHECK(measure_heap(cubes(0.4F, 1.4F)).sunk_max == Approx(0.1));
    CHECK(measure_heap(cubes(0.4F, 1.4F)).depth_spread == Approx(0.1));
    CHECK(measure_heap(cubes(0.5F, 1.6F)).hanging == 1);
    CHECK(measure_heap(cubes(0.6F, 1.6F)).hanging == 2);
}

}  // namespace dc
