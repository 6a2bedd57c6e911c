// Wet paving under the stars. The picture is a screen, and lights the floor.
#include "base/noise.h"
#include "scenery/generators/bake.h"
#include "scenery/generators/floors.h"
#include "scenery/generators/hills.h"
#include "scenery/generators/sky.h"

namespace dc {

Stage make_night(const StageDesc& desc) {
    Random random = stream_for(desc.seed, SceneryPart::light);
    const vec3 moonlight = mix(vec3(0.20F, 0.27F, 0.42F), vec3(0.26F, 0.29F, 0.36F), random.unit());
    const float elevation = random.between(28, 40);
    Stage stage{
        .light = {sun_direction(elevation, random), moonlight, {0.04F, 0.055F, 0.10F}, {0.02F, 0.022F, 0.035F}},
        .screen = 0.85F,
        .bloom = {0.45F, 0.36F},
        .ground = {
            .dust = 0.5F, .dust_colour = {0.5F, 0.55F, 0.65F}, .spray = 0.15F, .spray_levels = {0.3F, 0.36F, 0.48F}}};

    const SkyDesc sky{.zenith = {0.0015F, 0.003F, 0.011F},
                      .pale = {0.006F, 0.012F, 0.032F},
                      .haze = mix(vec3(0.018F, 0.036F, 0.070F), vec3(0.034F, 0.030F, 0.070F), random.unit()),
                      .cloud = {0.035F, 0.048F, 0.075F},
                      .overcast = random.between(0.1F, 0.5F),
                      .cloud_opacity = 0.55F,
                      .streakiness = 0.8F,
                      .glow = {0.022F, 0.024F, 0.028F},
                      .glow_bearing = random.between(0.38F, 0.62F)};
    stage.sky = make_sky(sky, stage.light, random);
    stage.stars = make_stars(5200, 0.085F, random);

    constexpr vec3 kSlate{0.17F, 0.175F, 0.19F};
    constexpr float kFarShade = 0.4F;
    const float reach = std::max(10.0F, desc.clearing + 1);
    stage.floor = make_paving({reach, {kSlate * 0.85F, kSlate * 1.2F}, kFarShade}, stage.light, random);
    // Puddles lie round the wall, and dry up before the floor ends.
    const Noise noise(random);
    const auto wetness = [&](int x, int y) {
        const vec2 point = (fract(vec2(x, y) / float{kMapCells} + 0.5F) - 0.5F) * (kMapCells * kCellLength);
        const float puddle = ease(-0.2F, 0.25F, noise.fractal(point * 1.7F, 3, 0.5F));
        return to_byte(255 * glm::mix(0.16F, 1.0F, puddle) * ease(9.5F, 3, length(point)));
    };
    stage.floor.mirror = {0.38F, 0.9F, 0.05F, tabulate({kMapCells, kMapCells}, wetness)};

    const auto rise = [&](vec2 at, float outward) {
        return (0.5F + 0.4F * noise.fractal(at * 16.0F, 4, 0.45F, 16)) * (0.6F + 0.6F * outward);
    };
    const auto albedo = [&](const LandPoint& point) {
        return mix(kSlate * kFarShade * 0.8F, vec3(0.016F, 0.024F, 0.024F), ease(0, 0.12F, point.outward));
    };
    const Atmosphere air{.colour = sky.haze * 0.42F, .density = 1.6F, .mist = sky.haze * 0.7F, .mistiness = 0.5F};
    stage.hills = make_hills({reach, 12, 0.075F, rise, albedo, 2, air}, stage.light);
    stage.environment = outdoor_environment(stage, kSlate);
    return stage;
}

}  // namespace dc
