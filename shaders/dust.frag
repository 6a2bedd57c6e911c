// Dust thins out before what is behind it, so that it never shows an edge, and billows are bright where there is less
// dust between them and the sun. It is drawn small, and premultiplied.
in vec3 v_at;
flat in vec4 v_puff;
flat in vec3 v_shaded;
flat in vec3 v_sunlit;

uniform sampler2D puff;
uniform sampler2D scene_depths;

layout(location = 0) out vec4 pixel;

void main() {
    float density = texture(puff, v_at.xy).r;
    float sunny = smoothstep(kDustShaded, kDustSunlit, density - texture(puff, v_at.xy + 2.0 * kDustSunwards * v_puff.zw).r);
    float depth = 1.0 / gl_FragCoord.w;
    float stored = textureLod(scene_depths, gl_FragCoord.xy / target_size, 0.0).r;
    float behind = 1.0 / max(inverse_depth(stored), 0.01);
    // It is a ball, not a card: what lies less than half a radius before its centre is within it.
    float thickness = saturate((behind - depth) / v_puff.x + 0.5) * smoothstep(0.0, 2.0 * v_puff.x, depth);
    float aloft = smoothstep(kLowDust, kHighDust, v_at.z);
    vec3 colour = min(mix(v_shaded, v_sunlit, sunny * mix(kLowDustSun, 1.0, aloft)), 1.0);
    pixel = vec4(to_srgb(colour), 1.0) * (density * v_puff.y * thickness);
}
