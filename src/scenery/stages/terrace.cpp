// A paved terrace with a parapet, among farmed hills.
#include <array>

#include "scenery/generators/bake.h"
#include "scenery/generators/floors.h"
#include "scenery/generators/hills.h"
#include "scenery/generators/sky.h"

namespace dc {
namespace {

struct Hour {
    float elevation;  // of the sun, in degrees
    Light light;
    SkyDesc sky;
};

// From a rosy dawn to a golden evening. A seed picks a moment between two neighbours.
const std::array<Hour, 4> kHours{{
    {20,
     {.sun = {1.50F, 1.12F, 0.90F}, .sky = {0.28F, 0.31F, 0.48F}, .bounce = {0.17F, 0.13F, 0.13F}},
     {{0.15F, 0.21F, 0.42F}, {0.48F, 0.47F, 0.64F}, {0.88F, 0.66F, 0.58F}, {0.98F, 0.76F, 0.70F}}},
    {34,
     {.sun = {1.42F, 1.27F, 1.02F}, .sky = {0.23F, 0.31F, 0.47F}, .bounce = {0.17F, 0.15F, 0.13F}},
     {{0.11F, 0.25F, 0.56F}, {0.40F, 0.55F, 0.76F}, {0.70F, 0.75F, 0.79F}, {0.94F, 0.92F, 0.88F}}},
    {28,
     {.sun = {1.58F, 1.27F, 0.88F}, .sky = {0.22F, 0.29F, 0.45F}, .bounce = {0.18F, 0.15F, 0.11F}},
     {{0.10F, 0.22F, 0.48F}, {0.42F, 0.55F, 0.70F}, {0.85F, 0.77F, 0.63F}, {0.98F, 0.88F, 0.74F}}},
    {19,
     {.sun = {1.75F, 1.17F, 0.66F}, .sky = {0.25F, 0.29F, 0.46F}, .bounce = {0.19F, 0.14F, 0.10F}},
     {{0.10F, 0.16F, 0.33F}, {0.46F, 0.45F, 0.53F}, {0.95F, 0.64F, 0.38F}, {1.05F, 0.72F, 0.48F}}},
}};

// A quarry's flagstones lie between two colours. They are dull, to set off the picture's.
constexpr std::array<std::array<vec3, 2>, 4> kQuarries{{
    {{{0.43F, 0.35F, 0.25F}, {0.34F, 0.30F, 0.24F}}},  // sandstone
    {{{0.33F, 0.34F, 0.35F}, {0.41F, 0.38F, 0.33F}}},  // slate
    {{{0.46F, 0.35F, 0.28F}, {0.42F, 0.37F, 0.31F}}},  // red sandstone
    {{{0.44F, 0.40F, 0.31F}, {0.35F, 0.33F, 0.28F}}},  // limestone
}};

}  // namespace

Stage make_terrace(const StageDesc& desc) {
    Random random = stream_for(desc.seed, SceneryPart::light);
    const float moment = random.between(0, kHours.size() - 1.001F);
    const Hour& early = kHours[static_cast<std::size_t>(moment)];
    const Hour& late = kHours[static_cast<std::size_t>(moment) + 1];
    const float share = glm::fract(moment);
    Stage stage{.light = {sun_direction(glm::mix(early.elevation, late.elevation, share), random),
                          mix(early.light.sun, late.light.sun, share), mix(early.light.sky, late.light.sky, share),
                          mix(early.light.bounce, late.light.bounce, share)},
                .bloom = {0.85F, 0.5F},
                .ground = {.dust = 0.7F}};
    SkyDesc sky = sky_between(early.sky, late.sky, share);
    sky.overcast = random.between(0.25F, 0.75F);
    sky.cloud_opacity = 0.8F;
    sky.streakiness = 0.6F * random.unit();
    stage.sky = make_sky(sky, stage.light, random);

    const auto& quarry = kQuarries[random.below(int{kQuarries.size()})];
    stage.floor = make_paving({.colours = quarry, .far_shade = 0.85F}, stage.light, random);
    add_parapet(stage.floor, desc.clearing, random);
    const Atmosphere air{
        .colour = mix(sky.haze, sky.zenith, 0.55F), .density = 2.1F, .mist = sky.haze, .mistiness = 0.4F};
    stage.hills = make_farmland(stage.floor.reach, stage.light, air, random);
    stage.environment = outdoor_environment(stage, quarry[0]);
    return stage;
}

}  // namespace dc
