// One instance a cuboid: the attributes of render/gl/cuboid_instances.h, and the face that a vertex belongs to.
#include "light.glsl"
#include "shadow.glsl"

layout(location = 0) in vec4 vertex;  // its corner of the face, the face's axis, and its side: 0 for the viewer's
layout(location = 1) in float ring;   // 1 round the flat of a rounded face, -1 on its rim, 0 on a sharp one
layout(location = 2) in vec4 position_loose;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 half_renewed;
layout(location = 5) in vec4 picture_map;  // flat: the middle of its picture and the way to the top right; else its home rotation
layout(location = 6) in vec4 body_heat;
layout(location = 7) in vec4 centre_painted;  // the centre is that of its part, within the piece
layout(location = 8) in vec2 relief_offset;
layout(location = 9) in vec4 cracks;
layout(location = 10) in vec4 face_sets;  // FaceBits over 255: broken, pictured, drawn and passing
layout(location = 11) in vec3 home_position;
layout(location = 12) in vec3 rest_position;
layout(location = 13) in vec4 rest_rotation;

uniform sampler3D occlusion_grid;

struct Face {
    int axis;
    mat3 own_axes;  // across, up and out, in the cuboid's own axes
    mat3 axes;      // and in the world
    vec2 corner;    // -1 or 1
    vec3 local;     // the vertex, from the cuboid's centre
    float broken;
    bool pictured;
    bool drawn;
    bool passing;
};

// `facing` is 1 for the faces that look at the eye, and -1 for the others.
Face find_face(float facing) {
    ivec4 sets = ivec4(face_sets * 255.0 + 0.5);
#if FACES == PICTURE_FACES
    // The instance says which face this is.
    vec2 which = vec2(sets.z >= 16 ? 2.0 : sets.z >= 4 ? 1.0 : 0.0, (sets.z & 42) != 0 ? 1.0 : -1.0);
#else
    vec2 which = vertex.zw;
#endif
    vec3 axis = vec3(equal(which.xxx, vec3(0.0, 1.0, 2.0)));
    vec3 outwards = rotate(rotation, axis);
    float side = which.y != 0.0 ? which.y : dot(outwards, eye - position_loose.xyz) > 0.0 ? facing : -facing;

    Face face;
    face.axis = int(which.x);
    face.own_axes = mat3(vec3(1.0 - axis.x, 0.0, axis.x), vec3(0.0, 1.0 - axis.y, axis.y), axis * side);
    face.axes = mat3(rotate(rotation, face.own_axes[0]), rotate(rotation, face.own_axes[1]), outwards * side);
    // So that every face winds the same way, seen from outside.
    face.corner = vertex.xy * vec2(side * (2.0 * axis.z - 1.0), 1.0);
    face.local = face.own_axes * vec3(face.corner, 1.0) * half_renewed.xyz;
    sets &= int(dot(axis, vec3(1.0, 4.0, 16.0)) * (side > 0.0 ? 2.0 : 1.0));
    face.broken = sets.x != 0 ? 1.0 : 0.0;
    face.pictured = sets.y != 0;
    face.drawn = sets.z != 0;
    face.passing = sets.w != 0;
    return face;
}

vec3 in_world(vec3 local) {
    return position_loose.xyz + rotate(rotation, local);
}

// The mapping of scene/picture_mapping.h. The result is over z, from 0 to 1 across the canvas.
vec3 in_picture(vec3 local) {
    if (flat_cut > 0.0) return vec3(picture_map.xy + picture_map.zw * local.xy / half_renewed.xy, 1.0);
    return (to_picture * vec4(home_position + rotate(picture_map, local), 1.0)).xyw;
}

// OcclusionGrid::open().
float open_sky(vec3 world, vec3 normal) {
    vec3 probe = world / occlusion_cell + normal * kProbeDistance;
    float fullness = textureLod(occlusion_grid, (probe + 0.5) / vec3(textureSize(occlusion_grid, 0)), 0.0).r;
    float crowded = saturate((fullness * (255.0 / kFullCell) - kSparse) / (kPacked - kSparse));
    return (1.0 - (1.0 - kMinOpen) * crowded * (2.0 - crowded)) * mix(kOpenAtFloor, 1.0, saturate(probe.y));
}

vec3 body_of(Face face) {
    return mix(body_heat.rgb, bare_colour, fresh_share * face.broken);
}
