// Rippled sand among dunes, under a low sun.
#include "base/noise.h"
#include "scenery/generators/bake.h"
#include "scenery/generators/floors.h"
#include "scenery/generators/hills.h"
#include "scenery/generators/sky.h"

namespace dc {
namespace {

// Wind heaps sand up a long slope and drops it down a short one. From 0 to 1, with a period of 1.
float dune_profile(float phase, float crest) {
    const float along = phase - static_cast<float>(round_down(phase));
    const float rise = along < crest ? along / crest : (1 - along) / (1 - crest);
    return rise * (0.45F + rise * (1.05F - 0.5F * rise));
}

}  // namespace

Stage make_desert(const StageDesc& desc) {
    constexpr SkyDesc kDay{{0.07F, 0.21F, 0.46F}, {0.27F, 0.46F, 0.64F}, {0.78F, 0.70F, 0.56F}, {0.92F, 0.86F, 0.78F}};
    constexpr SkyDesc kEvening{
        {0.07F, 0.16F, 0.34F}, {0.32F, 0.40F, 0.52F}, {0.88F, 0.58F, 0.36F}, {0.95F, 0.70F, 0.52F}};
    Random random = stream_for(desc.seed, SceneryPart::light);
    const float late = random.unit();
    const vec3 sand = mix(vec3(0.74F, 0.50F, 0.28F), vec3(0.72F, 0.39F, 0.19F), random.unit());
    Stage stage{.light = {sun_direction(glm::mix(21.0F, 15.0F, late), random),
                          mix(vec3(1.72F, 1.42F, 1.05F), vec3(2.0F, 1.42F, 0.88F), late),
                          {0.21F, 0.26F, 0.40F},
                          {0.33F, 0.21F, 0.12F}},
                .bloom = {0.86F, 0.5F},
                .weather = {.count = 1200 + random.below(1000),
                            .radius = 0.0016F,
                            .opacity = 0.2F,
                            .levels = sqrt(sand) * 0.23F,
                            .velocity = {random.sign() * 0.5F, 0, 0.1F},
                            .sway = 0.012F,
                            .ceiling = 0.06F,
                            .exposure = 0.14F},
                .ground = {.dust = 1.1F,
                           .dust_colour = mix(sand, vec3(0.8F), 0.2F),
                           .sink = 0.14F,
                           .spray = 0.35F,
                           .spray_levels = sqrt(sand) * 0.9F}};
    SkyDesc sky = sky_between(kDay, kEvening, late);
    sky.overcast = random.between(0.1F, 0.5F);
    sky.cloud_opacity = 0.55F;
    sky.streakiness = 1;
    stage.sky = make_sky(sky, stage.light, random);

    // The ripples face the sun, which picks them out. Whole numbers of them span the tile set, so that it tiles.
    const float side = stage.light.to_sun.x < 0 ? -1 : 1;
    const vec2 ripples = vec2(side * 17, 25) / float{kTileSetTexels};
    const Grid<float> bends = smooth_field(random, 256, {18, 18});
    const Grid<float> forks = smooth_field(random, 256, {7, 7});
    const auto surface = [&](int x, int y) {
        const vec2 at(x, y);
        const float phase = dot(at, ripples) + 0.36F * bends.blend(at / 4.0F) + 0.11F * forks.blend(at / 4.0F);
        const float strength = ease(-1.8F, 1.2F, bends.blend(vec2(y, x) / 4.0F + 77.0F));
        const float ripple = (dune_profile(phase, 0.36F) - 0.5F) * glm::mix(0.22F, 0.85F, strength);
        const float grain = random.between(-1, 1);
        return vec2(0.55F + ripple + 0.02F * grain, 1 + 0.12F * ripple + 0.1F * grain);
    };
    const float reach = std::max(7.0F, desc.clearing + 1);
    stage.floor = make_surface({reach, 0.14F, 0.0022F, sand, 0.13F, surface, 130}, stage.light, random);

    const Noise noise(random);
    const auto rise = [&](vec2 at, float outward) {
        const float phase = at.x * side * 14 + at.y * 12 + 0.85F * noise.fractal(at * 16.0F, 2, 0.35F, 16);
        const float size = 0.55F + 0.45F * noise.at(at * 16.0F + 7.7F, 16);
        return (dune_profile(phase, 0.7F) * size + 0.25F * outward) * (0.6F + 0.6F * outward);
    };
    const Atmosphere air{.colour = sky.haze * 0.85F, .density = 1.1F, .mist = sky.haze, .mistiness = 0.1F};
    stage.hills = make_hills({reach, 10, 0.08F, rise, [&](const LandPoint&) { return sand; }, 1.25F, air}, stage.light);
    stage.environment = outdoor_environment(stage, sand);
    return stage;
}

}  // namespace dc
