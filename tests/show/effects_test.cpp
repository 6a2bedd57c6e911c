#include "show/effects/effects.h"

#include "support/catch.h"

using namespace dc;

namespace {

// The area that the dust hides, a second after this many cuboids have landed at once.
float dust_after(int cuboids) {
    Dust dust(Random(1));
    Tick tick{.time = 5};
    tick.events.assign(cuboids, {5, event::Impact{.speed = 1, .mass = 2e-5F}});
    dust.record(tick);
    CHECK(dust.at(9, {0, 0, 9}, {}).empty());
    float area = 0;
    for (const Puff& puff : dust.at(6, {0, 0, 9}, {})) area += puff.opacity * square(puff.radius);
    return area;
}

}  // namespace

TEST_CASE("dust grows with the energy that raises it, and clears") {
    CHECK(dust_after(1) > 0);
    CHECK(dust_after(40) > 10 * dust_after(1));
    CHECK(dust_after(2000) > 10 * dust_after(40));
}

TEST_CASE("an explosion is fire that cools to smoke, and its embers outlast the flash") {
    Explosions explosions(1, Random(1));
    explosions.add(1, {.centre = {0, 1, 0}, .radius = 0.3F});
    const auto at = [&](float time) {
        Frame frame;
        explosions.apply(time, frame);
        return frame;
    };
    const Frame fire = at(1.15F);
    const Frame smoke = at(2.2F);
    CHECK(fire.dust.back().glow.r > 1);
    REQUIRE(smoke.dust.size() == fire.dust.size());
    CHECK(smoke.dust.back().glow == vec3(0));
    CHECK(smoke.dust.back().opacity > 0.2F);
    CHECK(smoke.dust.back().radius > fire.dust.back().radius);
    CHECK(smoke.flash.colour == vec3(0));
    CHECK(smoke.particles.size() > 20);
    CHECK(at(4).dust.size() + at(4).particles.size() == 0);
}
