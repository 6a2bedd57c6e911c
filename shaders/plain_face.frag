// A face of a cuboid that has no picture. The formulas are those of scene/material.h.
#include "cuboid_surface.glsl"
#include "parallax.glsl"

uniform sampler2D relief_heights;

float relief_height(vec2 at, float level) {
    return textureLod(relief_heights, at, level).r;
}

vec2 map_travel(vec3 direction) {
    vec2 travel = relief_travel(direction) * steepness;
    return vec2(dot(v_mapping.xy, travel), dot(v_mapping.zw, travel));
}

#if SEE_THROUGH
vec3 seen_through(vec3 body, vec3 normal, vec3 to_eye, vec3 lit) {
    vec3 ray = -(to_eye + kGlassBending * normal) * v_axes;
    vec3 start = vec3(v_point.xy, 1.0);
    vec3 lengths = abs((sign(ray) - start) * v_half.xyz / ray);
    float way = min(lengths.x, min(lengths.y, lengths.z));
    vec3 room = (1.0 - abs(start + ray * way / v_half.xyz)) * v_half.xyz;
    float from_edge = max(min(room.x, room.y), min(max(room.x, room.y), room.z));
    float far_edge = saturate(1.0 - from_edge / (kFarEdgeWidth * bevel_width)) * v_glass.y;
    return mix(vec3(1.0), body, saturate(kThinnestTint + way / edge)) *
           mix(kPassedLight * light_beyond(body, normal, lit), kFarEdgeLight * lit, kFarEdgeCover * far_edge);
}
#endif

void main() {
    vec3 to_eye = normalize(v_to_eye);
    float pixel_size = pixel_length(1.0 / gl_FragCoord.w);
    float sunny = face_sunlight();

#if TIER == LOW && SEE_THROUGH
    vec4 relief = vec4(128.0, 128.0, 127.5, 128.0) / 255.0;
#elif SEE_THROUGH
    // The ray is followed into glass instead.
    vec4 relief = texture(relief_map, v_point.zw);
#elif TIER == LOW
    vec4 relief = texture(relief_map, find_relief(v_point.zw, map_travel(to_eye * v_axes), kReliefFace, 0.0, 0.0));
#else
    vec3 view = to_eye * v_axes;
    vec2 travel = map_travel(view);
    float level = log2(pixel_size / relief_length * relief_texels);
    vec2 at = find_relief(v_point.zw, travel, kReliefFace, length(travel) * abs(view.z) * relief_length / pixel_size, level);
    vec4 relief = textureGrad(relief_map, at, dFdx(v_point.zw), dFdy(v_point.zw));
    sunny *= relief_sunlight(at, relief.b, map_travel(to_sun * v_axes), level);
#endif

    vec2 bevel = across_bevel(relief.b, pixel_size);
    vec3 normal = surface_normal(relief, 1.0, bevel);
    // Hollows see less of the sky, which keeps the relief in the shade.
    float open = v_shadow.w * (SEE_THROUGH != 0 ? 1.0 : 1.0 + hollow_shade * (relief.b - kReliefFace));
    float worn = wear * saturate(dot(bevel, bevel));
    vec3 body = mix(v_colour.rgb, sqrt(v_colour.rgb) * kWornLevel, worn) * (relief.a * (255.0 / 128.0));
    vec3 falling = light_on(normal, sunny, open) + v_flash;

    float metal = SEE_THROUGH != 0 ? 0.0 : metallic;
    vec3 colour = body * (falling * (1.0 - metal) + screen_spill * v_shadow.w);
#if EMISSIVE
    vec2 middle = 1.0 - v_point.xy * v_point.xy;
    float glowing = v_state.w * mix(kEmissionRim, 1.0, middle.x * middle.y) * mix(kBuriedEmission, 1.0, v_shadow.w);
    colour += body * glowing;
#endif
#if SEE_THROUGH
    colour = mix(colour, seen_through(v_colour.rgb, normal, to_eye, falling), v_glass.x * (1.0 - worn));
#endif
    colour += shine(normal, to_eye, bevel, pixel_size, body, metal, sunny, open);
    pixel = vec4(to_srgb(colour), own_edge_code());
}
