// A mirror floor in pure black. Its studio lights are seen only as reflections in the cuboids.
#include "scenery/generators/bake.h"
#include "scenery/generators/sky.h"

namespace dc {

Stage make_void(const StageDesc& desc) {
    Random random = stream_for(desc.seed, SceneryPart::light);
    // The key light is a little warm and the fill a little cool, or the other way round.
    const vec3 warmth = vec3(0.1F, 0, -0.14F) * random.between(-0.6F, 1);
    const float elevation = random.between(32, 46);
    Stage stage{.light = {sun_direction(elevation, random), 1.35F * (1.0F + warmth), 0.25F * (1.0F - 2.0F * warmth),
                          vec3(0.06F)},
                .screen = 0.15F,
                .bloom = {0.6F, 0.45F},
                .floor = {.reach = 20 * desc.clearing, .mirror = {.reflectance = 0.3F, .polish = 0.7F}},
                .ground = {.dust = 0}};

    // Softboxes: one round the key light, one overhead, and a tall strip on each side for the edges.
    const vec3 key = stage.light.to_sun;
    stage.environment = make_environment([&](vec3 direction) {
        const auto strip = [&](vec2 towards) {
            const float aligned = dot(normalize(vec2(direction.x, direction.z + 1e-6F)), normalize(towards));
            return ease(0.8F, 0.97F, aligned) * ease(-0.75F, -0.2F, direction.y) * ease(0.8F, 0.5F, direction.y);
        };
        return (1.0F + warmth) * (1.9F * ease(0.62F, 0.93F, dot(direction, key)) + 0.7F * strip({key.x, -0.6F})) +
               (1.0F - 2.0F * warmth) * (1.0F * ease(0.4F, 0.95F, direction.y) + 1.1F * strip({-key.x, 0.35F})) + 0.06F;
    });
    return stage;
}

}  // namespace dc
