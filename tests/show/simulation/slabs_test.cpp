#include "show/patterns/cue_helpers.h"
#include "show/simulation/played_wall.h"
#include "support/catch.h"

using namespace dc;

namespace {

// How far any cuboid gets above its home, after the whole wall has been dropped as one slab from that height.
float rebound_after_drop(float height, std::string_view material) {
    const auto plan = [&](const Structure& wall, Random& /*random*/) {
        Cues cues;
        const auto lift = [&](float time) { return Pose{kUp * (height * ease(0, 0.8F, time))}; };
        cues.moves.push_back({all_cuboids(*wall.wall), vec3(0), sample_path(0, 1, lift)});
        cues.slabs.push_back({.time = 1, .cuboids = all_cuboids(*wall.wall)});
        cues.floats_until = 1;
        return cues;
    };
    PlayedWall dropped(cut_wall(Size{160, 90}, 270, Shape::cube), plan, 1, mechanics_of(material));
    const float landed = 1 + std::sqrt(2 * height / kGravity);
    float highest = 0;
    dropped.run(5, [&](const Tick& tick) {
        for (int i = 0; i < dropped.wall.count() && tick.time > landed; ++i)
            highest = std::max(highest, tick.poses[i].position.y - dropped.wall.piece(i).home.position.y);
    });
    return highest;
}

}  // namespace

TEST_CASE("a slab springs apart when it lands hard, but not when it falls apart at rest") {
    CHECK(rebound_after_drop(0.3F, "plastic") > 0.05F);
    CHECK(rebound_after_drop(0.01F, "plastic") < 0.01F);
}

TEST_CASE("a slab of stone lands dead") {
    CHECK(rebound_after_drop(0.3F, "stone") < rebound_after_drop(0.3F, "plastic") / 3);
}
