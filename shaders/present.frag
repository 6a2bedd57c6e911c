// Shows the finished frame.
in vec2 v_at;

uniform sampler2D finished;

layout(location = 0) out vec4 pixel;

void main() {
    pixel = vec4(textureLod(finished, v_at, 0.0).rgb, 1.0);
}
