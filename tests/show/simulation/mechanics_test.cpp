// A material's weight, friction and bounce show in the motion.

#include "show/simulation/played_wall.h"

#include "support/catch.h"

using namespace dc;

namespace {

// How far one cuboid flies that a cue throws out of the top row.
float thrown(const Mechanics& mechanics) {
    const Structure wall = cut_wall({40, 40}, 108, Shape::cube);
    const int top = wall.count() - 1;
    const auto plan = [&](const Structure&, Random&) { return Cues{.releases = {{0, top, {0, 0, 0.6F}}}}; };
    PlayedWall fall(wall, plan, 1, mechanics);
    return fall.run(1).poses[top].position.z;
}

// The path of a cuboid that is pushed off the floor, from its first landing on if it has one.
std::vector<vec3> path_after(vec3 push, const Mechanics& mechanics) {
    const Structure wall = cut_wall({40, 40}, 108, Shape::cube);
    BodyTable bodies(wall, mechanics, 1.0F / 60, 1);
    const vec3 start(2, wall.cut->edge / 2, 0);
    bodies.drive(0, {start});
    std::vector<event::Impact> impacts;
    for (int step = 0; step < 2; ++step) bodies.step(impacts);
    bodies.release(0);
    bodies.push(0, push);
    std::vector<vec3> path;
    for (int step = 0; step < 240; ++step) {
        const bool flying = impacts.empty();
        bodies.step(impacts);
        if (flying && !impacts.empty()) path.clear();
        path.push_back(bodies.pose(0).position - start);
    }
    return path;
}

float rebound(const Mechanics& mechanics) {
    return std::ranges::max(path_after({0, 0.8F, 0}, mechanics), {}, [](vec3 place) { return place.y; }).y;
}

float slide(const Mechanics& mechanics) {
    return path_after({0, 0, 0.3F}, mechanics).back().z;
}

}  // namespace

TEST_CASE("the same blow throws wood farther than stone, and stone farther than metal") {
    const float stone = thrown(mechanics_of("stone"));
    CHECK(thrown(mechanics_of("wood")) > 1.08F * stone);
    CHECK(thrown(mechanics_of("metal")) < 0.93F * stone);
}

TEST_CASE("plastic bounces far higher than wood, and wood higher than stone") {
    const float wood = rebound(mechanics_of("wood"));
    CHECK(rebound(mechanics_of("plastic")) > 2 * wood);
    CHECK(wood > 1.5F * rebound(mechanics_of("stone")));
}

TEST_CASE("glass and metal slide farther than stone") {
    const float stone = slide(mechanics_of("stone"));
    CHECK(slide(mechanics_of("glass")) > 1.6F * stone);
    CHECK(slide(mechanics_of("metal")) > 1.3F * stone);
}

TEST_CASE("water slows what lands in it") {
    const auto reach = [](float drag) {
        PlayedWall fall(cut_wall({40, 40}, 108, Shape::cube), knock_out([](vec2 at) { return at.y > 0.9F; }, 0.4F), 1,
                        mechanics_of("glass"), kMaxCuboids, drag);
        return fall.run(4).poses[fall.wall.count() - 1].position.z;
    };
    CHECK(reach(5) < reach(0) - 0.05F);
}
