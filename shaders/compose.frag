// Makes the finished frame. It smooths the edges, blurs what is out of focus and darkens fine gaps, and over that it
// lays the veil, which is a small picture of the bloom and the dust.
#include "edge_code.glsl"
#include "focus.glsl"

uniform sampler2D scene;
uniform sampler2D defocused;
uniform sampler2D openness;
uniform sampler2D veil;

layout(location = 0) out vec4 pixel;

void main() {
    vec2 at = gl_FragCoord.xy / target_size;
    vec3 levels = smoothed(scene, ivec2(gl_FragCoord.xy));
#if FOCUS
    float blur_pixels = defocus(at) * focus_blur * view_share.y * target_size.y;
    levels = mix(levels, textureLod(defocused, at, 0.0).rgb, smoothstep(0.5, 1.8, blur_pixels));
#endif
#if TIER != LOW
    levels *= mix(1.0, textureLod(openness, at, 0.0).r, gap_darkness);
#endif
    vec4 over = textureLod(veil, at, 0.0);
    pixel = vec4(min(levels * (1.0 - over.a) + over.rgb, 1.0) * brightness, 1.0);
}
