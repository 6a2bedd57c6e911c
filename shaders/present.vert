// One triangle over the whole viewport. DOWN flips the picture, for a window, whose rows run from the bottom.
out vec2 v_at;

void main() {
    vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0;
    v_at = DOWN != 0 ? vec2(corner.x, 1.0 - corner.y) : corner;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
