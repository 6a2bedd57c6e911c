// The face of a cuboid that shows the picture. WEAR is 0 for a seamless part of the wall, 1 for a loose face and 2
// for one with cracks.
#include "cuboid_surface.glsl"

uniform sampler2D picture;
uniform sampler2D next_picture;

vec3 picture_sample(vec2 at, float bias) {
    vec3 levels = texture(picture, at, bias).rgb;
#if RENEWING
    levels = mix(levels, texture(next_picture, at, bias).rgb, v_state.y);
#endif
    return levels;
}

// Sharp readings spread over the pixel as the picture shrinks, and are one and the same while it is shown texel for
// pixel.
vec3 picture_levels() {
    vec2 at = PROJECTED != 0 ? v_picture.xy / v_picture.z : v_picture.xy;
#if TIER == LOW
    return picture_sample(at, -0.5);
#else
    const int kTaps = TIER == HIGH ? 4 : 2;
    vec2 dx = dFdx(at);
    vec2 dy = dFdy(at);
    dx *= saturate(2.0 * length(dx * canvas) - 2.0);
    dy *= saturate(2.0 * length(dy * canvas) - 2.0);
    vec2 offset = TIER == HIGH ? vec2(0.125, 0.375) : vec2(0.22, 0.22);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < kTaps; ++i) {
        sum += picture_sample(at + dx * offset.x + dy * offset.y, TIER == HIGH ? -1.0 : -0.75);
        offset = TIER == HIGH ? vec2(-offset.y, offset.x) : -offset;
    }
    return sum / float(kTaps);
#endif
}

// What multiplies the picture round its cracks, as scene/cracks.h defines it. A crack thinner than a pixel is fainter.
float crack_shading(vec4 relief, float pixel_size) {
    float widest = kCrackWidth * edge * chipped(relief.b);
#if TIER == LOW
    vec2 width = vec2(v_point.x > 0.0 ? v_colour.y : v_colour.x, v_point.y > 0.0 ? v_colour.w : v_colour.z) * widest;
    vec2 dark = clamp((width - v_half.xy + abs(v_point.xy * v_half.xy)) / pixel_size + 0.5, vec2(0.0), 2.0 * width / pixel_size);
    return mix(1.0, kCrackShade, saturate(max(dark.x, dark.y)));
#else
    vec2 on_wall = v_picture.xy * vec2(canvas.x / canvas.y, -1.0) / edge;
    vec2 waves = 4.0 * abs(fract(on_wall * kCrackWaves + 0.5) - 0.5) - 1.0;
    vec2 wander = min(1.0 - abs(v_point.yx), kCrackWanderRise) * (kCrackWander * (waves.x + kSecondCrackWave * waves.y));
    // From the left, right, bottom and top crack.
    vec4 apart = ((v_point.xy + wander).xxyy + vec4(1.0, -1.0, 1.0, -1.0)) * v_half.xxyy;
    vec4 width = v_colour * widest;
    vec4 dark = clamp((width - abs(apart)) / pixel_size + 0.5, vec4(0.0), min(2.0 * width / pixel_size, 1.0));
    vec4 lip = v_colour * max(1.0 - abs(apart) / (kCrackLipWidth * edge), 0.0);
    float lit = max(1.0 - dot(lip * sign(apart), to_sun.xxyy), 0.0);
    return lit * mix(1.0, kCrackShade, max(max(dark.x, dark.y), max(dark.z, dark.w)));
#endif
}

void main() {
    float sunny = face_sunlight();
    float open = v_shadow.w;
    vec3 levels = picture_levels();
#if WEAR == 0
    vec3 squares = lit_picture(levels, light_on(v_axes[2], sunny, open) + v_flash, picture_shading);
#else
    float pixel_size = pixel_length(1.0 / gl_FragCoord.w);
    vec4 relief = texture(relief_map, v_point.zw);
    float roughness = kPictureRelief * v_state.x;
    vec2 bevel = across_bevel(relief.b, pixel_size);
    vec3 normal = surface_normal(relief, roughness, bevel);
    vec3 falling = light_on(normal, sunny, open) + v_flash;
    vec3 squares = lit_picture(levels, falling, picture_shading);
    squares *= mix(1.0, relief.a * (255.0 / 128.0), roughness);
#if EMISSIVE
    squares = max(squares, levels * levels * (min(v_state.w, kBrightestBacklight) * v_state.x));
#endif
#if SEE_THROUGH
    vec3 stained = mix(vec3(kFaintestStain), vec3(1.0), levels * levels);
    vec3 through = to_srgb(stained * kPassedLight * light_beyond(vec3(1.0), normal, falling));
    squares = mix(squares, through * through, v_glass.x);
#endif
#if WEAR == 2
    squares *= mix(1.0, crack_shading(relief, pixel_size), saturate(kCrackEasing * presence));
#endif
#if WEAR == 1 || TIER != LOW
    squares += shine(normal, normalize(v_to_eye), bevel, pixel_size, vec3(0.0), 0.0, sunny, open) * (kPictureShine * v_state.x);
#endif
#endif
#if FACES == PASSING_FACES
    pixel = vec4(sqrt(squares), passing_picture);
#else
    pixel = vec4(sqrt(squares), own_edge_code() + (WEAR != 1 && v_state.x <= 0.0 ? kSeamless : 0.0));
#endif
}
