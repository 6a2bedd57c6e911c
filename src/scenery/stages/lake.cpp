// Ankle-deep water at dusk, with a far shore.
#include "base/noise.h"
#include "scenery/generators/bake.h"
#include "scenery/generators/floors.h"
#include "scenery/generators/hills.h"
#include "scenery/generators/sky.h"

namespace dc {

Stage make_lake(const StageDesc& desc) {
    constexpr SkyDesc kRose{.zenith = {0.05F, 0.12F, 0.38F},
                            .pale = {0.24F, 0.30F, 0.62F},
                            .haze = {0.95F, 0.50F, 0.46F},
                            .cloud = {0.95F, 0.46F, 0.48F},
                            .glow = {0.45F, 0.30F, 0.08F}};
    constexpr SkyDesc kAmber{.zenith = {0.03F, 0.10F, 0.24F},
                             .pale = {0.20F, 0.30F, 0.44F},
                             .haze = {0.88F, 0.42F, 0.20F},
                             .cloud = {0.95F, 0.44F, 0.26F},
                             .glow = {0.55F, 0.36F, 0.08F}};
    Random random = stream_for(desc.seed, SceneryPart::light);
    const float elevation = random.between(19, 24);
    Stage stage{.light = {sun_direction(elevation, random),
                          {1.25F, 0.92F, 0.78F},
                          {0.27F, 0.30F, 0.52F},
                          {0.20F, 0.17F, 0.27F}},
                .screen = 0.15F,
                .bloom = {0.78F, 0.55F},
                .ground = {.dust = 0,
                           .dust_colour = {0.92F, 0.95F, 1},
                           .sink = 0.36F,
                           .spray = 1,
                           .spray_levels = {0.9F, 0.88F, 0.96F},
                           .water = true}};
    SkyDesc sky = sky_between(kRose, kAmber, ease(0, 1, random.unit()));
    sky.overcast = random.between(0.35F, 0.75F);
    sky.cloud_opacity = 0.8F;
    sky.streakiness = 1;
    sky.glow_bearing = random.between(0.4F, 0.6F);
    stage.sky = make_sky(sky, stage.light, random);

    // Wavelets lie across the view, where they break a reflection into bands.
    const Grid<float> swell = smooth_field(random, 256, {22, 6});
    const Grid<float> wavelets = smooth_field(random, 512, {12, 3});
    const auto waves = [&](int x, int y) {
        return vec2(0.5F + 0.1F * swell.blend(vec2(x, y) / 4.0F) + 0.022F * wavelets.blend(vec2(x, y) / 2.0F), 1);
    };
    constexpr vec3 kWater{0.020F, 0.045F, 0.075F};
    const float reach = 14 * desc.clearing;
    stage.floor = make_surface({reach, 0.25F, 0.008F, kWater, 0.3F, waves, 40}, stage.light, random);
    stage.floor.drift = {0.012F, 0.03F};
    stage.floor.mirror = {.reflectance = 0.52F, .polish = 0.95F, .waviness = random.between(0.11F, 0.17F)};

    const Noise noise(random);
    const auto rise = [&](vec2 at, float outward) {
        return (0.45F + 0.45F * noise.fractal(at * 16.0F, 5, 0.47F, 16)) * (0.35F + 0.9F * outward);
    };
    const auto albedo = [](const LandPoint&) { return vec3(0.05F, 0.06F, 0.11F); };
    const vec3 distance = mix(sky.pale, sky.haze, 0.2F) * 0.62F;
    const Atmosphere air{.colour = distance, .density = 3, .mist = mix(distance, sky.haze, 0.4F), .mistiness = 0.4F};
    stage.hills = make_hills({reach, 10, 0.07F, rise, albedo, 1.5F, air}, stage.light);
    stage.environment = outdoor_environment(stage, sky.pale * 0.8F);
    return stage;
}

}  // namespace dc
