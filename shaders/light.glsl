// The formulas of scene/light.h and scene/material.h.
uniform sampler2D environment;  // square roots, over kEnvironmentRange

vec3 light_on(vec3 normal, float sunny, float open) {
    return sun * (max(dot(normal, to_sun), 0.0) * sunny * (0.5 + 0.5 * open)) +
           mix(bounce, sky, 0.5 + 0.5 * normal.y) * open;
}

vec3 flash_on(vec3 point, vec3 normal) {
    vec3 offset = (flash_centre - point) / flash_radius;
    float spread = 1.0 + dot(offset, offset);
    return flash_colour * ((0.5 + 0.5 * dot(normal, offset) * inversesqrt(spread)) / spread);
}

float fresnel(float head_on, float cosine) {
    float glancing = 1.0 - saturate(cosine);
    float squared = glancing * glancing;
    return mix(head_on, 1.0, squared * squared * glancing);
}

vec3 environment_at(vec3 direction) {
    vec3 root = textureLod(environment, 0.5 + direction.xz * (kEnvironmentScale * inversesqrt(direction.y + 1.001)), 0.0).rgb;
    return root * root * kEnvironmentRange;
}

// The highlight widens and dims as the normal's change between pixels, `blur`, grows, so that it never sparkles.
float highlight(vec3 normal, vec3 to_eye, float sharpness, float blur) {
    float share = 1.0 / (1.0 + sharpness * blur);
    return pow(max(dot(normal, normalize(to_eye + to_sun)), 1e-4), sharpness * share) * share;
}

// The picture's stored levels under the light `falling`, as squares, to which more light can be added. The picture is
// filtered and lit as it is stored: in linear light, dark text would thin as soon as it moved.
vec3 lit_picture(vec3 levels, vec3 falling, float shading) {
    vec3 excess = min(falling * per_wall_light - 1.0, 5.0);
    vec3 factor = 1.0 + shading * min(excess, kPictureGlare * excess);
    // The squares of levels go by the power 2 / 2.2 of the light.
    return levels * levels * factor * (1.17 - 0.17 * factor);
}

// These two are in scene/glass.h.
float cleared(float loose) {
    return saturate(loose / kClearFrom);
}

float parted(float loose) {
    return saturate((loose - kPartedFrom) / (1.0 - kPartedFrom));
}
