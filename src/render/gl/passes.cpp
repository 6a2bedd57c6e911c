// The passes: the solids' depth from the sun; what the floor mirrors and what shows through glass, where there is
// any, both simpler and smaller; the scene, from near to far; and the composer's.
#include "render/gl/passes.h"

#include "scene/material.h"
#include "scene/picture_mapping.h"
#include "scene/stage.h"

namespace dc {
namespace {

constexpr TexelFormat kShadowTexels{GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT};

// The shadow map grows with the canvas: a preview does not need a monitor's.
int shadow_side(Size canvas, Tier tier) {
    constexpr int kStep = 128;
    const int full = std::clamp(canvas.height * 2, 1024, 4096);
    return (tier == Tier::high ? full : full * 3 / 4) / kStep * kStep;
}

void set_enabled(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

}  // namespace

GlPasses::GlPasses(const GlLimits& limits)
    : limits_(limits),
      solids_(programs_, limits),
      floor_(programs_, limits),
      backdrop_(programs_, limits),
      composer_(programs_, state_) {
    const GLuint sampler = shadow_test_.name();
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glSamplerParameteri(sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindSampler(static_cast<GLuint>(Unit::shadow_test), sampler);

    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glDepthFunc(GL_LEQUAL);
    // It starts enabled, and allows a driver to move a pixel by a level.
    glDisable(GL_DITHER);
    // Targets hold the top row first, which mirrors every triangle.
    glFrontFace(GL_CW);
}

bool GlPasses::prepare(const Frame& frame, Tier tier) {
    const bool new_stage = stage_.changes_to(frame.stage);
    const bool new_material = material_.changes_to(frame.material);
    const bool new_cut = cut_.changes_to(frame.cut);
    const bool new_tier = std::exchange(tier_, tier) != tier;
    if (new_stage || new_tier) programs_.drop_unused();
    if (tier != Tier::high) samples_ = {};
    solids_.prepare(frame, tier);
    floor_.prepare(frame, tier);
    backdrop_.prepare(frame);
    composer_.prepare(frame);
    return new_stage || new_material || new_cut || new_tier;
}

void GlPasses::update(const Frame& frame) {
    const int side = std::min(shadow_side(frame.canvas, tier_), limits_.texture_size);
    shadows_.fit({.unit = Unit::shadow_depths, .size = {side, side}, .format = kShadowTexels});
    bind_texture(Unit::shadow_test, shadows_.texture);
    state_.uniforms = make_uniforms(frame, extent_.of(frame.cut), side);
    solids_.update(frame, state_.uniforms);
    floor_.update(frame, state_.uniforms);
    std::vector<Particle> particles = frame.particles;
    if (tier_ == Tier::low) std::erase_if(particles, [](const Particle& particle) { return particle.fine; });
    particles_.records.fill(particles, GL_STREAM_DRAW);
}

void GlPasses::draw_shadows(const Frame& frame) {
    state_.select(shadows_, frame);
    glClear(GL_DEPTH_BUFFER_BIT);
    solids_.draw_shadows();
}

void GlPasses::draw_mirror(const Frame& frame, Size size) {
    // A floor without tiles is a perfect mirror, in which half the resolution would show.
    const bool sharp = tier_ == Tier::high && !frame.stage->floor.tiled();
    const Size small = divided(size, sharp ? 1 : 2);
    raw_mirror_.fit({Unit::raw_mirror, small}, Unit::output);
    state_.select(raw_mirror_, frame, ViewKind::mirrored);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    solids_.draw_mirrored();
    backdrop_.draw();

    mirror_.fit({.unit = Unit::mirror_image, .size = small, .filter = Filter::linear});
    state_.select(mirror_, frame);
    programs_.draw_screen("smooth.frag");

    if (frame.rings.empty()) return;
    ring_tilts_.fit({.unit = Unit::ring_tilts, .size = divided(size, 2), .filter = Filter::linear});
    state_.select(ring_tilts_, frame);
    glClear(GL_COLOR_BUFFER_BIT);
    set_blend(Blend::added);
    floor_.draw_rings();
    set_blend(Blend::none);
}

void GlPasses::draw_behind(const Frame& frame, Size size) {
    behind_.fit({.unit = Unit::behind, .size = divided(size, tier_ == Tier::high ? 2 : 3), .filter = Filter::linear});
    state_.select(behind_, frame);
    glClear(GL_COLOR_BUFFER_BIT);
    set_blend(Blend::under);
    solids_.draw_behind();
    floor_.draw_behind();
    backdrop_.draw(true);
    set_blend(Blend::none);
}

void GlPasses::fit_samples(Size size) {
    if (samples_.size == size) return;
    samples_ = {};
    Target samples{size, GlObject(GlObject::Kind::renderbuffer), GlObject(GlObject::Kind::renderbuffer),
                   GlObject(GlObject::Kind::framebuffer)};
    samples.select();
    const auto attach = [&](const GlObject& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, limits_.samples, format, size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    };
    attach(samples.texture, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(samples.depths, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    check_framebuffer(size);
    samples_ = std::move(samples);
}

void GlPasses::draw_scene(const Frame& frame, Size size, const FloorLayer* floor) {
    const bool multisampled = tier_ == Tier::high;
    scene_.fit({.unit = Unit::scene, .size = size, .filter = Filter::linear}, Unit::scene_depths);
    if (multisampled) fit_samples(size);
    state_.select(multisampled ? samples_ : scene_, frame);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);

    set_enabled(GL_CULL_FACE, true);
    solids_.draw();
    floor_.draw_low_walls();
    if (floor != nullptr) {
        floor_.lay(*floor);
    } else {
        floor_.draw();
    }

    glDepthMask(GL_FALSE);
    set_blend(Blend::straight);
    if (shows_passing_picture(frame)) solids_.draw_passing_picture();
    if (frame.projection) {
        solids_.draw_paint();
        if (floor == nullptr && frame.floor_painted > 0) floor_.draw_paint();
    }
    set_blend(Blend::none);
    set_enabled(GL_CULL_FACE, false);
    backdrop_.draw();
    glDepthMask(GL_TRUE);

    if (!multisampled) return;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, scene_.framebuffer.name());
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    scene_.select();
}

void GlPasses::draw_particles(const Frame& frame) {
    glDepthMask(GL_FALSE);
    set_blend(Blend::premultiplied);
    backdrop_.draw_stars();
    if (!frame.particles.empty()) {
        programs_.use("particle.vert", "particle.frag");
        particles_.draw(4);
    }
    set_blend(Blend::none);
    glDepthMask(GL_TRUE);
}

void GlPasses::draw(const Frame& frame, Size size, const FloorLayer* floor, const Target& output) {
    const bool see_through = frame.material->transparency > 0 && tier_ != Tier::low;
    glClearColor(0, 0, 0, 0);
    set_enabled(GL_DEPTH_TEST, true);
    draw_shadows(frame);
    if (frame.stage->floor.mirrors() && (floor == nullptr || see_through)) draw_mirror(frame, size);
    if (see_through) draw_behind(frame, size);
    draw_scene(frame, size, floor);
    draw_particles(frame);
    set_enabled(GL_DEPTH_TEST, false);
    composer_.draw(frame, tier_, size, output);
}

bool GlPasses::compiling_one(const std::function<void()>& draw) {
    const bool finished = programs_.compiling_one(draw);
    // A pass that was stopped has left its state behind.
    set_blend(Blend::none);
    set_enabled(GL_CULL_FACE, false);
    set_enabled(GL_DEPTH_TEST, false);
    glDepthMask(GL_TRUE);
    return finished;
}

}  // namespace dc
