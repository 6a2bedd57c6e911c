#include "show/simulation/fracture.h"

#include <map>

#include "show/simulation/simulated_wall.h"
#include "support/catch.h"

using namespace dc;

namespace {

Wall small_wall() {
    return cut_wall({120, 120}, 90, Shape::cube);
}

const SimulatedWall::Plan kThrowAll = knock_out([](vec2) { return true; }, 0.45F);

float share_of(const Part& part) {
    const vec3 size = (part.high - part.low) / 2.0F;
    return size.x * size.y * size.z;
}

bool is_chip(const Part& part) {
    return part.high.z < 1;
}

}  // namespace

TEST_CASE("a piece splits into two to four unequal parts that fill it, each with some of the picture") {
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        const Piece piece{.half = {round % 2 == 0 ? 0.05F : 0.1F, 0.05F, 0.05F}};
        const bool grained = round % 5 == 0;
        const int count = 2 + round % 3;
        const std::vector<Part> parts = split_piece(piece, 0.1F, count, grained, random);
        REQUIRE(std::ssize(parts) >= (grained ? 2 : std::min(count, 3)));
        REQUIRE(std::ssize(parts) <= count);
        REQUIRE(share_of(parts.front()) > 1.05F * share_of(parts.back()));
        float total = 0;
        for (const Part& part : parts) {
            total += share_of(part);
            REQUIRE(part.high.z == 1);
            if (grained) REQUIRE(part.high.x - part.low.x == 2);
            for (const Part& other : parts)
                REQUIRE(all(lessThan(max(part.low, other.low), min(part.high, other.high))) == (&part == &other));
        }
        REQUIRE(total == Approx(1));
    }
}

TEST_CASE("a split keeps momentum and angular momentum, and its parts fly apart") {
    const Wall wall = cut_wall({8, 8}, 270, Shape::brick);
    const Mechanics mechanics{.breaking_speed = 0.1F};
    const int piece = 4;
    const Piece& whole = wall.cut->pieces[piece];
    WallPhysics physics(wall, mechanics, 1.0F / 60, 1);
    physics.release(piece);
    physics.push(piece, {0.3F, 0.1F, 0.2F}, {1, -2, 3});
    Tick tick{.poses = wall.homes, .landings = {{wall.homes[piece].position, 1, {piece, -1}}}};
    const auto momenta = [&](int body, const Part& part) {
        const vec3 squares = part.half(whole) * part.half(whole);
        const vec3 own = (squares.x + squares.y + squares.z - squares) / 3.0F * physics.spin(body);
        const vec3 lever = physics.pose(body).position - wall.homes[piece].position;
        return glm::mat2x3(physics.velocity(body), own + cross(lever, physics.velocity(body))) * share_of(part);
    };
    const glm::mat2x3 before = momenta(piece, {});

    Fracture fracture(wall, mechanics, kMaxCuboids, Random(GENERATE(1, 2, 3)));
    fracture.break_struck(physics, 1, tick);
    REQUIRE(tick.split == std::vector{piece});
    glm::mat2x3 after(0);
    for (const Fragment& fragment : tick.fragments) {
        if (is_chip(fragment.part)) continue;
        const auto shard = std::ranges::find(fracture.shards(), fragment.body, &Fracture::Shard::pose);
        const int body = fragment.body == piece ? piece : shard->body;
        after += momenta(body, fragment.part);
        const vec3 carried = before[0] + cross(vec3(1, -2, 3), fragment.centre);
        CHECK(dot(physics.velocity(body) - carried, fragment.centre) > 0);
    }
    CHECK(distance(after[0], before[0]) < 1e-5F);
    CHECK(distance(after[1], before[1]) < 1e-4F * length(before[1]));
}

TEST_CASE("the same hit splits a piece with nothing over it, and not one that others will bury") {
    const Wall wall = small_wall();
    const Mechanics mechanics = mechanics_of("stone");
    const bool on_top = GENERATE(false, true);
    const auto height = [](const Pose& home) { return home.position.y; };
    const auto piece = static_cast<int>(
        (on_top ? std::ranges::max_element(wall.homes, {}, height) : std::ranges::min_element(wall.homes, {}, height)) -
        wall.homes.begin());
    WallPhysics physics(wall, mechanics, 1.0F / 60, 1);
    physics.release(piece);
    Tick tick{.poses = wall.homes, .landings = {{wall.homes[piece].position, 0.7F, {piece, -1}}}};
    Fracture fracture(wall, mechanics, kMaxCuboids, Random(GENERATE(1, 2, 3)));
    fracture.break_struck(physics, 1, tick);
    CHECK(fracture.shards().empty() != on_top);
}

TEST_CASE("glass breaks most, then stone, then wood, and metal and plastic never") {
    std::map<std::string, int> split;
    for (const char* name : {"glass", "stone", "wood", "metal", "plastic"}) {
        SimulatedWall fall(small_wall(), kThrowAll, 1, mechanics_of(name));
        split[name] = 0;
        fall.run(3, [&](const Tick& tick) {
            for (const Fragment& fragment : tick.fragments) split[name] += fragment.body == fragment.piece;
        });
    }
    CHECK(split["glass"] > split["stone"]);
    CHECK(split["stone"] > split["wood"]);
    CHECK(split["stone"] > small_wall().count() / 8);
    CHECK(split["wood"] > 0);
    CHECK(split["metal"] == 0);
    CHECK(split["plastic"] == 0);
}

TEST_CASE("parts and chips stay within the limit on cuboids") {
    const int room = GENERATE(0, 1, 40);
    SimulatedWall fall(small_wall(), kThrowAll, 1, {.breaking_speed = 0.3F}, small_wall().count() + room);
    CHECK(std::ssize(fall.run(3).poses) <= small_wall().count() + room);
    CHECK(std::ssize(fall.run(3).poses) >= small_wall().count() + room * 3 / 4);
}

TEST_CASE("parts and chips are born in their place in the piece, move on from there, and come to lie") {
    SimulatedWall fall(small_wall(), kThrowAll, 2, mechanics_of("glass"));
    Recording recording(fall.wall.homes, 60);
    CHECK(fall.run(12, [&](const Tick& tick) { recording.record(tick.poses, tick.fragments); }).still);

    constexpr float kStep = 1.0F / 240;
    std::vector<Cuboid> before, now;
    std::vector<int> split_from;
    float longest = 0;
    recording.sample(0, before, split_from);
    for (float time = kStep; time < 2.5F; time += kStep) {
        recording.sample(time, now, split_from);
        for (int i = 0; i < std::ssize(now); ++i) {
            const int piece = i < fall.wall.count() ? i : split_from[i - fall.wall.count()];
            const Cuboid& was = before[i < std::ssize(before) ? i : piece];
            const Piece& whole = fall.wall.cut->pieces[piece];
            const vec3 place =
                was.pose.position + was.pose.rotation * (now[i].part.centre(whole) - was.part.centre(whole));
            longest = std::max(longest, distance(now[i].pose.position, place));
        }
        std::swap(before, now);
    }
    CHECK(longest < 2.5F * kStep);

    recording.sample(recording.duration(), now, split_from);
    std::vector<float> filled(fall.wall.count());
    int chips = 0;
    for (int i = 0; i < std::ssize(now); ++i) {
        const int piece = i < fall.wall.count() ? i : split_from[i - fall.wall.count()];
        if (!is_chip(now[i].part)) {
            filled[piece] += share_of(now[i].part);
            continue;
        }
        ++chips;
        const vec3 up = abs(conjugate(now[i].pose.rotation) * kUp);
        REQUIRE(std::max({up.x, up.y, up.z}) > 0.999F);
        REQUIRE(now[i].pose.position.y == Approx(dot(up, now[i].part.half(fall.wall.cut->pieces[piece]))).margin(5e-4));
    }
    CHECK(chips > 30);
    for (const float share : filled) REQUIRE(share == Approx(1));
}
