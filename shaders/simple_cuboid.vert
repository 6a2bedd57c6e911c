// Cuboids for a picture that is seen second hand, in the floor or through glass: lit at their corners, without relief.
#include "cuboid.glsl"

out vec4 v_point;  // on the face, from -1 to 1; and in the picture
out vec4 v_light;  // and the height
flat out vec4 v_colour;  // and 1 for a picture face
flat out vec4 v_state;   // loose, renewed, emission, and the bevel's share of the face

void main() {
    // Through clear glass it is the far faces that show.
    Face face = find_face(SEE_THROUGH != 0 && position_loose.w > 0.5 ? -1.0 : 1.0);
    vec3 world = in_world(face.local);
    vec3 normal = face.axes[2];
    gl_Position = to_clip * vec4(world, 1.0);
    if (!face.pictured) gl_Position.z += 0.04 * kNearDepth * edge / max(gl_Position.w, kNearDepth);

    vec4 filtering;
    float sunny = textureLod(shadow_test, shadow_probe(in_world(face.local * (0.8 + 0.2 * abs(face.own_axes[2]))), normal, filtering), 0.0);
    float open = open_sky(world, normal);
    vec3 falling = light_on(normal, sunny, open) + flash_on(world, normal);
    if (SEE_THROUGH != 0 && position_loose.w > 0.5) falling = light_on(-normal, 0.6, 1.0);
    if (!face.pictured) {
        vec3 mirrored = environment_at(reflect(normalize(world - eye), normal));
        falling = mix(falling, mirrored * polish * open, metallic) + screen_spill * open;
    }
    vec3 place = in_picture(face.local);
    v_point = vec4(face.corner, place.xy / place.z);
    v_light = vec4(falling, world.y);
    v_colour = vec4(body_of(face), face.pictured ? 1.0 : 0.0);
    v_state = vec4(position_loose.w, half_renewed.w, emission * body_heat.w * presence, bevel_width / half_renewed.y);
}
