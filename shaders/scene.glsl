// What every shader has, after the constants and the uniform block that render/gl/shader_source.cpp puts before it.
// Row 0 of every target is the top of the picture, as in an Image.
const float kPi = 3.14159265;
// Turning by this from tap to tap spreads any number of taps evenly round a centre.
const mat2 kGoldenTurn = mat2(-0.7373688, 0.6754904, -0.6754904, -0.7373688);

vec3 rotate(vec4 rotation, vec3 v) {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

vec3 ray_through(vec2 pixel) {
    return ray_corner + ray_across * pixel.x + ray_down * pixel.y;
}

// The length that a pixel covers at a depth.
float pixel_length(float depth) {
    return -ray_down.y * depth;
}

// 1 / depth, from the value that the depth buffer holds.
float inverse_depth(float stored) {
    return (1.0 - stored) / kNearDepth;
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// The lower tiers use an approximation that is within two levels.
vec3 to_srgb(vec3 linear) {
    vec3 c = clamp(linear, 0.0, 1.0);
#if TIER == HIGH
    return mix(c * 12.92, 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
#else
    return 1.2 * sqrt(c) - 0.18 * c - 0.02;
#endif
}
