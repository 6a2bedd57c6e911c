#include "render/gl/composer.h"

#include "scene/stage.h"

namespace dc {
namespace {

constexpr TexelFormat kTwoHalves{GL_RG16F, GL_RG, GL_FLOAT};
constexpr int kBloomRows = 135;  // over the canvas

struct PuffInstance {
    vec4 ball{0};
    vec2 look{0};
    vec3 shaded{0};
    vec3 sunlit{0};
};

std::vector<PuffInstance> puff_instances(const Frame& frame) {
    std::vector<PuffInstance> instances;
    instances.reserve(frame.dust.size());
    for (const Puff& puff : frame.dust) {
        const vec3 flash = frame.flash.on(puff.centre, vec3(0));
        instances.push_back({{puff.centre, puff.radius},
                             {puff.opacity, puff.variant},
                             puff.shaded(frame.stage->light, flash),
                             puff.sunlit(frame.stage->light, flash)});
    }
    return instances;
}

}  // namespace

GlComposer::GlComposer(Programs& programs, DrawState& state)
    : programs_(programs),
      state_(state),
      puffs_(sizeof(PuffInstance), {{0, 4, offsetof(PuffInstance, ball)},
                                    {1, 2, offsetof(PuffInstance, look)},
                                    {2, 3, offsetof(PuffInstance, shaded)},
                                    {3, 3, offsetof(PuffInstance, sunlit)}}) {}

void GlComposer::prepare(const Frame& frame) {
    if (!stage_.changes_to(frame.stage)) return;
    const Grid<std::uint8_t>& shape = frame.stage->puff_shape;
    puff_shape_ = {};
    if (!shape.values.empty()) {
        puff_shape_ = make_texture({Unit::puff, shape.size(), kOneByte, shape.values.data(), Filter::linear});
    }
}

void GlComposer::draw_pass(const Frame& frame, Target& target, TextureDesc desc, const char* shader,
                           const Variant& variant) {
    // Only bytes are filtered: the depths must not be.
    desc.filter = desc.format.type == GL_UNSIGNED_BYTE ? Filter::linear : Filter::nearest;
    target.fit(desc);
    state_.select(target, frame);
    programs_.draw_screen(shader, variant);
}

void GlComposer::draw_occlusion(const Frame& frame, Tier tier, Size size) {
    const Size half = divided(size, 2);
    draw_pass(frame, half_depths_, {Unit::half_depths, half, kOneFloat}, "half_depth.frag");
    draw_pass(frame, raw_openness_, {Unit::raw_openness, half, kTwoHalves}, "occlusion.frag", {.tier = tier});
    draw_pass(frame, openness_, {Unit::openness, half, kOneByte}, "occlusion_blur.frag");
}

void GlComposer::draw_defocused(const Frame& frame, Tier tier, Size size) {
    const Size half = divided(size, 2);
    draw_pass(frame, focus_source_, {Unit::focus_source, half}, "focus_source.frag");
    draw_pass(frame, defocused_, {Unit::defocused, half}, "focus_blur.frag", {.tier = tier});
}

void GlComposer::draw_veil(const Frame& frame, Tier tier, Size size) {
    const int canvas_rows = size.height * frame.canvas.height / frame.view.height;
    const Size small = divided(size, std::max(canvas_rows / kBloomRows, 1));
    draw_pass(frame, bloom_source_, {Unit::bloom_source, small}, "bloom_source.frag", {.tier = tier});
    draw_pass(frame, bloom_rows_, {Unit::bloom_rows, small}, "bloom_blur.frag");
    const Size veil = divided(size, tier == Tier::high ? 2 : tier == Tier::medium ? 3 : 4);
    draw_pass(frame, veil_, {Unit::veil, veil}, "bloom_blur.frag", {.down = true});

    if (frame.dust.empty() || puff_shape_.name() == 0) return;
    puffs_.records.fill(puff_instances(frame), GL_STREAM_DRAW);
    programs_.use("dust.vert", "dust.frag");
    set_blend(Blend::over);
    puffs_.draw(4);
    set_blend(Blend::none);
}

void GlComposer::draw(const Frame& frame, Tier tier, Size size, const Target& output) {
    const bool focus = tier != Tier::low && frame.focus.blur > 0;
    if (tier != Tier::low) draw_occlusion(frame, tier, size);
    if (focus) draw_defocused(frame, tier, size);
    draw_veil(frame, tier, size);
    state_.select(output, frame);
    programs_.draw_screen("compose.frag", {.tier = tier, .focus = focus});
}

}  // namespace dc
