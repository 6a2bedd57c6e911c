// Lays a sign over the finished frame. Its colours are multiplied by its alpha.
in vec2 v_at;

uniform sampler2D finished;

layout(location = 0) out vec4 pixel;

void main() {
    pixel = textureLod(finished, v_at, 0.0);
}
