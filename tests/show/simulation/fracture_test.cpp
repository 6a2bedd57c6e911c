#include "show/simulation/fracture.h"

#include <map>

#include "show/simulation/played_wall.h"
#include "show/simulation/recording.h"
#include "support/catch.h"

using namespace dc;

namespace {

Structure small_wall() {
    return cut_wall({120, 120}, 90, Shape::cube);
}

const PlayedWall::Plan kThrowAll = knock_out([](vec2) { return true; }, 0.45F);

float share_of(const Part& part) {
    const vec3 size = (part.high - part.low) / 2.0F;
    return size.x * size.y * size.z;
}

bool is_chip(const Part& part) {
    return part.high.z < 1;
}

// Breaks a free piece as if it had hit the floor at this speed. Returns the events.
std::vector<Event> strike(const Structure& wall, BodyTable& bodies, Fracture fracture, int piece, float speed) {
    Tick tick{.poses = wall.homes()};
    const event::Impact impact{.body = piece, .point = wall.piece(piece).home.position, .speed = speed};
    std::vector<Event> events;
    fracture.break_struck(bodies, {&impact, 1}, 1, tick, events);
    return events;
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
    const Structure wall = cut_wall({8, 8}, 270, Shape::brick);
    const Mechanics mechanics{.breaking_speed = 0.1F};
    const int piece = 4;
    const Piece& whole = wall.cut->pieces[piece];
    BodyTable bodies(wall, mechanics, 1.0F / 60, 1);
    bodies.release(piece);
    bodies.push(piece, {0.3F, 0.1F, 0.2F}, {1, -2, 3});
    const auto momenta = [&](int body, const Part& part) {
        const vec3 squares = part.half(whole) * part.half(whole);
        const vec3 own = (squares.x + squares.y + squares.z - squares) / 3.0F * bodies.spin(body);
        const vec3 lever = bodies.pose(body).position - wall.piece(piece).home.position;
        return glm::mat2x3(bodies.velocity(body), own + cross(lever, bodies.velocity(body))) * share_of(part);
    };
    const glm::mat2x3 before = momenta(piece, {});

    const std::vector<Event> events =
        strike(wall, bodies, {wall, mechanics, kMaxCuboids, Random(GENERATE(1, 2, 3))}, piece, 1);
    REQUIRE(events.size() == 1);
    REQUIRE(std::get<event::Split>(events[0].what).body == piece);
    glm::mat2x3 after(0);
    for (int id = 0; id < bodies.count(); ++id) {
        const Body& body = bodies[id];
        if (body.piece != piece || body.kind == Body::Kind::chip) continue;
        after += momenta(id, body.part);
        const vec3 carried = before[0] + cross(vec3(1, -2, 3), body.offset);
        CHECK(dot(bodies.velocity(id) - carried, body.offset) > 0);
    }
    CHECK(distance(after[0], before[0]) < 1e-5F);
    CHECK(distance(after[1], before[1]) < 1e-4F * length(before[1]));
}

TEST_CASE("the same hit splits a piece with nothing over it, and not one that others will bury") {
    const Structure wall = small_wall();
    const Mechanics mechanics = mechanics_of("stone");
    const bool on_top = GENERATE(false, true);
    const int piece = on_top ? wall.count() - 12 : 0;
    BodyTable bodies(wall, mechanics, 1.0F / 60, 1);
    bodies.release(piece);
    strike(wall, bodies, {wall, mechanics, kMaxCuboids, Random(GENERATE(1, 2, 3))}, piece, 0.7F);
    CHECK((bodies[piece].part != Part()) == on_top);
}

TEST_CASE("glass breaks most, then stone, then wood, and metal and plastic never") {
    std::map<std::string, int> split;
    for (const char* name : {"glass", "stone", "wood", "metal", "plastic"}) {
        PlayedWall fall(small_wall(), kThrowAll, 1, mechanics_of(name));
        const std::span pieces = std::span(fall.run(3).bodies).first(fall.wall.count());
        split[name] = fall.wall.count() - static_cast<int>(std::ranges::count(pieces, Part(), &Body::part));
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
    PlayedWall fall(small_wall(), kThrowAll, 1, {.breaking_speed = 0.3F}, small_wall().count() + room);
    CHECK(std::ssize(fall.run(3).poses) <= small_wall().count() + room);
    CHECK(std::ssize(fall.run(3).poses) >= small_wall().count() + room * 3 / 4);
}

TEST_CASE("parts and chips are born in their place in the piece, move on from there, and come to lie") {
    PlayedWall fall(small_wall(), kThrowAll, 2, mechanics_of("glass"));
    Recording recording(fall.wall.homes(), 60);
    CHECK(fall.run(12, [&](const Tick& tick) { recording.record(tick); }).still);

    constexpr float kStep = 1.0F / 240;
    std::vector<Cuboid> before = recording.sample(0).cuboids;
    std::vector<Cuboid> now;
    float longest = 0;
    for (float time = kStep; time < 2.5F; time += kStep) {
        now = recording.sample(time).cuboids;
        for (int i = 0; i < std::ssize(now); ++i) {
            const int piece = now[i].piece;
            const Cuboid& was = before[i < std::ssize(before) ? i : piece];
            const Piece& whole = fall.wall.cut->pieces[piece];
            const vec3 place =
                was.pose.position + was.pose.rotation * (now[i].part.centre(whole) - was.part.centre(whole));
            longest = std::max(longest, distance(now[i].pose.position, place));
        }
        std::swap(before, now);
    }
    CHECK(longest < 2.5F * kStep);

    now = recording.sample(recording.duration()).cuboids;
    std::vector<float> filled(fall.wall.count());
    int chips = 0;
    int on_heap = 0;
    for (int i = 0; i < std::ssize(now); ++i) {
        const int piece = now[i].piece;
        if (!is_chip(now[i].part)) {
            filled[piece] += share_of(now[i].part);
            continue;
        }
        ++chips;
        const vec3 half = now[i].part.half(fall.wall.cut->pieces[piece]);
        const vec3 up = abs(conjugate(now[i].pose.rotation) * kUp);
        if (std::max({up.x, up.y, up.z}) > 0.999F && std::abs(now[i].pose.position.y - dot(up, half)) < 5e-4F) continue;
        // It is not flat on the floor, so it must touch a cuboid.
        ++on_heap;
        float nearest = INFINITY;
        for (const Cuboid& other : now) {
            if (is_chip(other.part)) continue;
            const vec3 place = conjugate(other.pose.rotation) * (now[i].pose.position - other.pose.position);
            const vec3 outside = abs(place) - other.part.half(fall.wall.cut->pieces[other.piece]);
            nearest = std::min(nearest, length(max(outside, 0.0F)));
        }
        REQUIRE(nearest < length(half) + 0.1F * fall.wall.cut->edge);
    }
    CHECK(chips > 30);
    CHECK(on_heap > 5);
    for (const float share : filled) REQUIRE(share == Approx(1));
}
