#include "edge_code.glsl"
#include "light.glsl"

in vec4 v_point;
in vec4 v_light;
flat in vec4 v_colour;
flat in vec4 v_state;

uniform sampler2D picture;
uniform sampler2D next_picture;

layout(location = 0) out vec4 pixel;

void main() {
    vec3 levels = texture(picture, v_point.zw).rgb;
#if RENEWING
    levels = mix(levels, texture(next_picture, v_point.zw).rgb, v_state.y);
#endif
    vec2 middle = 1.0 - v_point.xy * v_point.xy;
    float rim = saturate(1.0 - 0.4 * min(middle.x, middle.y) / v_state.w) * v_state.x;
    vec3 body = mix(v_colour.rgb, sqrt(v_colour.rgb) * kWornLevel, wear * rim);
    vec3 plain = body * (v_light.rgb + v_state.z * mix(kEmissionRim, 1.0, middle.x * middle.y));
    vec3 colour = sqrt(v_colour.a > 0.5 ? lit_picture(levels, v_light.rgb, picture_shading) : min(plain, 1.0));
    float code = face_edge_code(v_point.xy, dFdx(v_point.xy), dFdy(v_point.xy));
#if SEE_THROUGH
    // Premultiplied, to go under what is nearer.
    float clear = transparency * cleared(v_state.x) * (1.0 - (0.5 * rim + 0.2 * v_colour.a) * parted(v_state.x));
    pixel = vec4(colour, 1.0) * (v_light.w < 0.0 ? 0.0 : 1.0 - clear);
#else
    // What is only just under the floor stays, or a wave would find a gap between a thing and its image.
    if (v_light.w < -0.02) discard;
    pixel = vec4(colour, code + (v_state.x <= 0.0 && v_colour.a > 0.5 ? kSeamless : 0.0));
#endif
}
