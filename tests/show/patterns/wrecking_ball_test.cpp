#include "show/patterns/pattern_list.h"
#include "show/simulation/played_wall.h"
#include "support/catch.h"

using namespace dc;

TEST_CASE("the wrecking ball finds wall to hit on its way back, on any shape of screen") {
    const Size canvas = GENERATE(Size{160, 90}, Size{120, 90}, Size{120, 120}, Size{90, 160});
    const std::uint64_t seed = Catch::rngSeed() + GENERATE(0, 1);
    CAPTURE(canvas.width, canvas.height, seed);
    PlayedWall wrecked(cut_wall(canvas, 90, Shape::cube), find_pattern("wrecking-ball")->plan, seed);
    float freed = 0;
    wrecked.run(3.7F, [&](const Tick& tick) { freed += static_cast<float>(count_events<event::Release>(tick)); });
    CHECK(freed < 0.55F * static_cast<float>(wrecked.wall.count()));
    freed = 0;
    wrecked.run(5, [&](const Tick& tick) { freed += static_cast<float>(count_events<event::Release>(tick)); });
    CHECK(freed > 0.08F * static_cast<float>(wrecked.wall.count()));
}
