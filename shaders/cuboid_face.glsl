// What cuboid.vert hands on. VARYING is `out` there, and `in` after it.
VARYING vec4 v_point;    // on the face, from -1 to 1; and in the relief map
VARYING vec3 v_to_eye;
VARYING vec4 v_shadow;   // shadow_probe(), and how much sky the point sees
VARYING vec3 v_picture;  // over z
flat VARYING vec4 v_filtering;
flat VARYING mat3 v_axes;     // across, up and out
flat VARYING vec4 v_mapping;  // the relief map's u and v, for a step across and up
flat VARYING vec4 v_half;     // of the face, of the depth behind it; and how much of the sun its angle lets it have
flat VARYING vec4 v_state;    // loose, renewed, painted, and its emission
flat VARYING vec4 v_colour;   // the body's; on a picture face, its cracks
flat VARYING vec3 v_flash;
#if SEE_THROUGH
flat VARYING vec2 v_glass;  // how clear it is, and parted()
#endif
