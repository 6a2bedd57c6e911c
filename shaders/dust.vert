// One instance a puff: a square that faces the camera.
layout(location = 0) in vec4 ball;  // centre and radius
layout(location = 1) in vec2 look;  // opacity and variant
layout(location = 2) in vec3 shaded;
layout(location = 3) in vec3 sunlit;

out vec3 v_at;         // in the shape; and the height
flat out vec4 v_puff;  // radius and opacity; and the way to the sun in the shape
flat out vec3 v_shaded;
flat out vec3 v_sunlit;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    float turn = 2.0 * kPi * look.y;
    mat2 to_shape = 0.5 * mat2(cos(turn), -sin(turn), sin(turn), cos(turn));
    vec3 right = normalize(ray_across);
    vec3 world = ball.xyz + (right * corner.x + vec3(0.0, corner.y, 0.0)) * ball.w;
    v_at = vec3(0.5 + to_shape * corner, world.y);
    v_puff = vec4(ball.w, look.x, to_shape * normalize(vec2(dot(to_sun, right), to_sun.y)));
    v_shaded = shaded;
    v_sunlit = sunlit;
    gl_Position = to_clip * vec4(world, 1.0);
}
