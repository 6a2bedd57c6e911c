// Where a pixel lies on the floor, and the light there.
#include "light.glsl"
#include "shadow.glsl"

uniform sampler2D contact_map;
uniform sampler2D floor_light;

// Water shows mostly its mirror image, so parallax and soft shadows would be lost on it.
#if MIRROR && !PAVED
#define WATER 1
#else
#define WATER 0
#endif

layout(location = 0) out vec4 pixel;

// The point is found from the ray, because interpolating across so large a triangle would not be exact.
vec3 floor_point(vec3 ray) {
    vec2 point = eye.xz + ray.xz * (eye.y / max(-ray.y, 1e-4));
    return vec3(point.x, 0.0, point.y);
}

// `unshaded` is the share of the sun that the relief itself lets through.
vec3 floor_lighting(vec3 world, vec3 normal, float unshaded) {
#if TIER == LOW || WATER
    float sunny = textureLod(shadow_test, shadow_place(world + vec3(0.0, 0.005, 0.0)) * 0.5 + 0.5, 0.0);
#else
    vec4 filtering;
    vec3 probe = shadow_probe(world, vec3(0.0, 1.0, 0.0), filtering);
    float sunny = sunlight(probe, filtering);
#endif
    float open = 1.0 - textureLod(contact_map, world.xz * contact_scale + contact_middle, 0.0).r;
    vec3 falling = light_on(normal, sunny * unshaded, open * open);
#if FLOOR_LIGHT
    vec3 thrown = textureLod(floor_light, world.xz * floor_light_scale + 0.5, 0.0).rgb;
    falling += thrown * thrown * (kFloorLightRange * (1.0 - sunny * light_in_shadow_only));
#endif
    return falling;
}
