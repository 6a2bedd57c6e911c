#include "show/fall.h"

#include "show/simulated_cycle.h"
#include "support/catch.h"

using namespace dc;

namespace {

// Whether a wall of 14,400 cuboids is calm a second after its cues, with so many of them fast, up to that height.
bool is_calm(int fast, float top) {
    const Wall wall = cut_wall(Size{1920, 1080}, 12, Shape::cube);
    const WallLayout layout = describe_wall(wall, {}, CameraMode::moving);
    Fall fall(wall, layout, {}, std::make_shared<const Material>(), 2);
    fall.record({.time = 1, .poses = wall.homes, .fast = fast, .action_top = top});
    return fall.calm().has_value();
}

}  // namespace

TEST_CASE("a fine heap is calm only when few cuboids still move, and none is high in the air") {
    CHECK(is_calm(40, 0.2F));
    CHECK_FALSE(is_calm(200, 0.2F));
    CHECK_FALSE(is_calm(1, 1.4F));
}
