// What the fragment shaders of a cuboid's faces share.
#include "edge_code.glsl"
#include "light.glsl"
#include "shadow.glsl"
#define VARYING in
#include "cuboid_face.glsl"

uniform sampler2D relief_map;

layout(location = 0) out vec4 pixel;

float own_edge_code() {
    return face_edge_code(v_point.xy, dFdx(v_point.xy), dFdy(v_point.xy));
}

float face_sunlight() {
    return sunlight(v_shadow.xyz, v_filtering) * v_half.w;
}

float chipped(float height) {
    return 1.0 + chipping * (1.0 - 2.0 * height);
}

// How far across the bevel the point is on each of its face's axes, from -1 to 1, where the relief has that height. A
// bevel thinner than a pixel is widened and weakened to match, so that it does not shimmer.
vec2 across_bevel(float height, float pixel_size) {
    float width = bevel_width * chipped(height);
    float per_drawn = 1.0 / max(width, kNarrowestBevel * pixel_size);
    vec2 across = clamp((abs(v_point.xy) - 1.0) * max(v_half.xy * per_drawn, 1.0) + 1.0, 0.0, 1.0);
    return sign(v_point.xy) * across * (width * per_drawn * v_state.x);
}

vec3 surface_normal(vec4 relief, float roughness, vec2 bevel) {
    vec2 tilt = (relief.xy - 128.0 / 255.0) * (relief_tilt * roughness);
    return v_axes * normalize(vec3(v_mapping.xy * tilt.x + v_mapping.zw * tilt.y + bevel_tilt * bevel, 1.0));
}

// The highlight, and on a polished material what it mirrors.
vec3 shine(vec3 normal, vec3 to_eye, vec2 bevel, float pixel_size, vec3 body, float metal, float sunny, float open) {
    float turn = pixel_size / bevel_width;
    float blur = 0.25 * turn * turn * saturate(8.0 * (abs(bevel.x) + abs(bevel.y)));
    vec3 tint = mix(vec3(1.0), body, kMetalHighlightTint * metal);
    vec3 colour = sun * tint * (gloss * highlight(normal, to_eye, sharpness, blur) * sunny);
#if POLISHED
    float cosine = dot(normal, to_eye);
    vec3 mirrored = mix(vec3(fresnel(reflectance, cosine)), body, metal);
    colour += environment_at(2.0 * cosine * normal - to_eye) * mirrored * (polish * open);
#endif
    return colour * presence;
}

#if SEE_THROUGH
uniform sampler2D behind;

// The model of scene/glass.h.
vec3 light_beyond(vec3 body, vec3 normal, vec3 lit) {
#if TIER == LOW
    return (surroundings * v_shadow.w + kScatteredLight * lit) * mix(vec3(1.0), body, kNeighboursTint);
#else
    vec2 bent = vec2(dot(normal, normalize(ray_across)) / target_size.x * target_size.y, -normal.y);
    vec3 beyond = textureLod(behind, gl_FragCoord.xy / target_size - bent * (0.35 * edge * gl_FragCoord.w), 0.0).rgb;
    return beyond * beyond;
#endif
}
#endif
