// A cuboid in the shadow map. Only the seven corners that the sun sees are drawn.
#include "cuboid.glsl"

void main() {
    vec3 sunwards = rotate(rotation * vec4(-1.0, -1.0, -1.0, 1.0), to_sun);
    vec3 local = vertex.xyz * (step(0.0, sunwards) * 2.0 - 1.0) * half_renewed.xyz;
    gl_Position = vec4(shadow_place(in_world(local)), 1.0);
}
