// A snowfield among peaks, with flakes falling.
#include "base/noise.h"
#include "scenery/generators/bake.h"
#include "scenery/generators/floors.h"
#include "scenery/generators/hills.h"
#include "scenery/generators/sky.h"

namespace dc {

Stage make_snow(const StageDesc& desc) {
    constexpr SkyDesc kClear{
        {0.07F, 0.20F, 0.55F}, {0.30F, 0.48F, 0.78F}, {0.62F, 0.72F, 0.86F}, {0.88F, 0.90F, 0.95F}};
    constexpr SkyDesc kLate{{0.10F, 0.17F, 0.42F}, {0.36F, 0.42F, 0.66F}, {0.78F, 0.66F, 0.70F}, {0.92F, 0.78F, 0.78F}};
    Random random = stream_for(desc.seed, SceneryPart::light);
    const float late = random.unit();
    Stage stage{.light = {sun_direction(glm::mix(28.0F, 20.0F, late), random),
                          mix(vec3(1.10F, 0.94F, 0.56F), vec3(1.42F, 1.06F, 0.56F), late),
                          {0.20F, 0.33F, 0.58F},
                          {0.30F, 0.37F, 0.52F}},
                .bloom = {0.92F, 0.5F},
                .weather = {.count = 1500 + random.below(1300),
                            .radius = 0.0026F,
                            .opacity = 0.85F,
                            .levels = vec3(0.85F),
                            .velocity = {random.between(-0.07F, 0.07F), -0.11F, 0.01F},
                            .sway = 0.025F,
                            .ceiling = 1.7F,
                            .exposure = 0.015F},
                .ground = {.dust = 0.6F,
                           .dust_colour = {0.8F, 0.87F, 0.98F},
                           .sink = 0.2F,
                           .spray = 0.55F,
                           .spray_levels = {0.92F, 0.95F, 1}}};
    SkyDesc sky = sky_between(kClear, kLate, late);
    sky.overcast = random.between(0.5F, 0.9F);
    sky.streakiness = 0.55F;
    stage.sky = make_sky(sky, stage.light, random);

    const Grid<float> drifts = smooth_field(random, 256, {26, 22});
    const Grid<float> crust = smooth_field(random, 512, {4, 4});
    const auto surface = [&](int x, int y) {
        const float grain = random.between(-1, 1);
        const float height = 0.13F * drifts.blend(vec2(x, y) / 4.0F) + 0.011F * crust.blend(vec2(x, y) / 2.0F);
        return vec2(0.6F + height + 0.003F * grain, 1 + 0.035F * grain);
    };
    constexpr vec3 kSnow{0.80F, 0.85F, 0.90F};
    const float reach = std::max(16.0F, desc.clearing + 1);
    stage.floor = make_surface({reach, 0.15F, 0.027F, kSnow, 0.09F, surface, 30}, stage.light, random);

    // A ridge runs where the noise changes its sign. Finer ridges are strongest on top of coarser ones.
    const Noise noise(random);
    const auto rise = [&](vec2 at, float outward) {
        float sum = 0;
        float weight = 0.62F;
        for (int period = 8; period <= 128; period *= 2) {
            const auto scale = static_cast<float>(period);
            const float ridge = square(1 - std::abs(noise.at(at * scale + scale * 0.37F, period)));
            sum += weight * ridge;
            weight *= 0.36F + 0.24F * ridge;
        }
        return sum * (0.12F + 0.88F * ease(0.1F, 0.8F, outward)) * (1 + 0.4F * noise.at(at * 8.0F + 5.5F, 8));
    };
    const auto albedo = [&](const LandPoint& point) {
        const float bare = ease(0.70F, 0.56F, point.normal.y + 0.1F * noise.at(point.at * vec2(1024, 200), 1024));
        return mix(kSnow, vec3(0.17F, 0.20F, 0.28F), bare);
    };
    const Atmosphere air{
        .colour = mix(sky.haze, sky.pale, 0.6F), .density = 0.5F, .mist = sky.haze, .mistiness = 0.25F};
    stage.hills = make_hills({reach, 6, 0.135F, rise, albedo, 1.5F, air}, stage.light);
    stage.environment = outdoor_environment(stage, kSnow);
    return stage;
}

}  // namespace dc
