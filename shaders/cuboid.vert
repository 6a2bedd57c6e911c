// FACES says which faces a draw is for; the others collapse.
#include "cuboid.glsl"
#define VARYING out
#include "cuboid_face.glsl"

// The passing picture and paint are drawn over the same faces again.
invariant gl_Position;

// Neighbours in the wall overlap by this much, so that rounding opens no pinholes between them.
const float kOverlap = 5e-5;
// And their sides are set back in depth by this share of an edge, so that they never tie with the picture.
const float kSideSetback = 0.01;

// A rounded face is a flat with a rim, which bends down to meet the rims of the next faces.
vec3 rounded(Face face, float loose) {
    vec3 corner = sign(face.local);
    vec3 half_size = half_renewed.xyz;
    float cut = min(bevel_width, 0.45 * min(half_size.x, min(half_size.y, half_size.z))) * loose;
    // Each corner is knocked off by its own amount.
    float chance = fract(dot(corner, vec3(0.137, 0.291, 0.419)) * (3.0 + 40.0 * relief_offset.y) + relief_offset.x);
    cut *= 1.0 + chipping * (2.0 * chance * chance * chance - 0.4);
    vec3 drawn_in = ring > 0.0 ? 1.0 - abs(face.own_axes[2]) : vec3(0.3 * abs(ring));
    return face.local - corner * cut * drawn_in;
}

void main() {
    Face face = find_face(1.0);
    float loose = position_loose.w * saturate(4.0 * presence);
    vec3 local = rounded(face, loose);
    vec3 grown = local + sign(local) * kOverlap * vec3(1.0, 1.0, 1.0 - flat_cut);
    vec3 world = in_world(grown);
    gl_Position = to_clip * vec4(world, 1.0);
    if (!face.pictured) gl_Position.z += 2.0 * kNearDepth * kSideSetback * edge / max(gl_Position.w, kNearDepth);
    bool wanted = FACES == PLAIN_FACES ? !face.pictured : FACES == PASSING_FACES ? face.passing : FACES != ALL_FACES || centre_painted.w > 0.0;
    if (!(wanted && face.drawn)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

    vec3 u = relief_u[face.axis].xyz;
    vec3 v = relief_v[face.axis].xyz;
    vec3 in_piece = local + centre_painted.xyz;
    vec3 normal = face.axes[2];
    v_half = vec4(abs(half_renewed.xyz * face.own_axes), smoothstep(0.0, kGrazingSun, dot(normal, to_sun)));
    v_point.xy = (local * face.own_axes).xy / v_half.xy;
    v_point.zw = vec2(dot(u, in_piece), dot(v, in_piece)) / relief_length + relief_offset + dot(face.own_axes[2], face_shift);
    v_to_eye = eye - world;
    // From the face's plane, since the shadow map's boxes are not rounded.
    vec3 on_plane = in_world(face.own_axes * vec3((local * face.own_axes).xy, v_half.z));
    vec4 filtering;
    v_shadow = vec4(shadow_probe(on_plane, normal, filtering), open_sky(on_plane, normal));
    v_filtering = filtering;
#if FACES == ALL_FACES
    v_picture = (to_paint * vec4(rest_position + rotate(rest_rotation, local), 1.0)).xyw;
#else
    v_picture = in_picture(grown);
#endif
    v_axes = face.axes;
    v_mapping = vec4((u * face.own_axes).xy, (v * face.own_axes).xy);
    v_state = vec4(loose, half_renewed.w, centre_painted.w, emission * body_heat.w * presence);
    v_colour = FACES == PLAIN_FACES ? vec4(body_of(face), 0.0) : cracks;
#if SEE_THROUGH
    float opaque = face.pictured ? screen_spill * (kScreenOpacity / kScreenSpill) : 0.0;
    v_glass = vec2(transparency * cleared(loose) * (1.0 - opaque), parted(loose));
#endif
    v_flash = flash_on(position_loose.xyz, normal);
}
