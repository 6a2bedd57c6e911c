#include "render/gl/gl_renderer.h"

#include "render/gl/gpu_timer.h"
#include "render/gl/opengl.h"
#include "render/gl/passes.h"

namespace dc {
namespace {

// Small moving frames that between them use every shader which the fall after the whole frame `held` can need.
std::vector<Frame> warm_up_frames(const Frame& held) {
    Frame frame{.canvas = held.canvas, .stage = held.stage, .material = held.material};
    frame.presence = 0.3F;  // at which the passing picture shows
    frame.camera = {.position = {0, 0.5F, 3}};
    frame.view = {0, 0, frame.canvas.width, frame.canvas.height};
    // Three cuboids: a seamless one, a loose one, and one with cracks if the cut can have them.
    const Pose pose{{0, 0.5F, 0}};
    const Piece piece{.pixels = {0, 0, 1, 1}, .half = vec3(held.cut->edge / 2), .home = pose};
    frame.cut = std::make_shared<const Cut>(
        Cut{.pieces = {piece, piece, piece}, .edge = held.cut->edge, .flat = held.cut->flat});
    frame.texture = frame.next_texture =
        std::make_shared<const WallTexture>(WallTexture{held.texture->picture, std::vector(3, vec3(1))});
    frame.cuboids = {{.pose = pose}, {.pose = pose, .loose = 1, .piece = 1}, {.pose = pose, .piece = 2}};
    frame.cuboids.back().cracks[0] = held.cut->flat ? 1 : 0;
    frame.props = {{.pose = pose, .half = vec3(0.1F)}};
    frame.dust = {{.centre = pose.position, .radius = 0.1F}};
    frame.particles = {{.centre = pose.position}};

    // A flash and rings each need another variant of the floor.
    std::vector<Frame> frames(4, frame);
    frames[1].flash.colour = frames[3].flash.colour = vec3(1);
    frames[2].rings = frames[3].rings = {{.radius = 1, .width = 1}};

    Frame& ending = frames.back();
    ending.focus.blur = kMaxBlur;
    ending.floor_painted = 1;
    ending.projection = std::make_shared<const Projection>(Projection{frame.camera, {pose, pose, pose}});
    for (Cuboid& cuboid : ending.cuboids) cuboid.renewed = cuboid.painted = 1;
    return frames;
}

Size drawn_size(const Frame& frame, const Quality& quality) {
    const glm::ivec2 size(vec2(frame.view.width, frame.view.height) * quality.resolution + 0.5F);
    return {std::max(size.x, 1), std::max(size.y, 1)};
}

}  // namespace

struct GlRenderer::State {
    State(std::shared_ptr<GlContext> owner, FloorRendererMaker maker)
        : context(std::move(owner)),
          driver(describe_driver(*context)),
          passes(query_limits(driver.software)),
          make_floor(std::move(maker)) {}

    std::shared_ptr<GlContext> context;
    GlDriver driver;
    GlPasses passes;
    Programs presenter;  // apart from the passes' programs, which come and go with the stage
    GpuTimer timer;
    FloorRendererMaker make_floor;
    FloorRenderer floor_renderer;
    FloorLayer floor;
    std::vector<Frame> to_warm_up;
    Size view;
    Target output;  // smaller than the view at a lowered resolution
    bool presented = false;

    void fit_output(Size size) { output.fit({.unit = Unit::output, .size = size}); }

    // Drivers finish compiling a shader only when they first draw with it. So this draws a frame with every target at
    // its real size, but only one pixel of each. Both floors are drawn, since the governor may change between them.
    void warm_up(const Frame& frame, Size size) {
        Target unseen;
        unseen.fit({.unit = Unit::output, .size = {1, 1}});
        const FloorLayer blank{Image({1, 1}), {0}};
        glScissor(0, 0, 1, 1);
        glEnable(GL_SCISSOR_TEST);
        passes.update(frame);
        if (passes.can_draw_floor()) passes.draw(frame, size, nullptr, unseen);
        if (make_floor) passes.draw(frame, size, &blank, unseen);
    }

    // Draws the output into the bound framebuffer, at the size of the view. A blit will not do for a window: a driver
    // that is set to force anti-aliasing makes it multisampled, and OpenGL then refuses to flip or scale.
    void draw_output(int left, int bottom, bool flipped) {
        bind_texture(Unit::output, output.texture);
        const GLint filter = output.size == view ? GL_NEAREST : GL_LINEAR;
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
        glViewport(left, bottom, view.width, view.height);
        presenter.use("present.vert", "present.frag", {.down = flipped});
        presenter.draw_strip(3);
    }

    void draw_overlay(const Overlay& overlay, const GlContext::Placement& place) {
        const Image& image = *overlay.image;
        const GlObject texture =
            make_texture({.unit = Unit::output, .size = image.size(), .texels = image.pixels.data()});
        glViewport(place.left + overlay.left, place.window.height - place.top - overlay.top - image.height, image.width,
                   image.height);
        presenter.use("present.vert", "overlay.frag", {.down = true});
        set_blend(Blend::premultiplied);
        presenter.draw_strip(3);
        set_blend(Blend::none);
    }

    // No shader and no filter touches these pixels, and only the view's share of a wide canvas has to fit a texture.
    void copy_picture(const Image& picture, Rect part) {
        fit_output(part.size());
        bind_texture(Unit::output, output.texture);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, picture.width);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, part.width, part.height, kRawPixels.channels, kRawPixels.type,
                        &picture.pixels[static_cast<std::size_t>(part.y) * picture.width + part.x]);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }

    void draw_moving(const Frame& frame, const Quality& quality) {
        passes.prepare(frame, quality.tier);
        // Before the timer starts, or the GPU's wait for the processor would count.
        passes.update(frame);
        const bool with_software_floor = (!passes.can_draw_floor() || quality.software_floor) && make_floor;
        if (with_software_floor) {
            if (!floor_renderer) floor_renderer = make_floor();
            floor_renderer(frame, quality, floor);
        } else {
            floor_renderer = nullptr;
            floor = {};
        }
        fit_output(with_software_floor ? floor.image.size() : drawn_size(frame, quality));
        timer.time([&] { passes.draw(frame, output.size, with_software_floor ? &floor : nullptr, output); });
    }
};

GlRenderer::GlRenderer(std::shared_ptr<GlContext> context, FloorRendererMaker make_floor)
    : state_(std::make_unique<State>(std::move(context), std::move(make_floor))) {
    check_driver();
}

GlRenderer::~GlRenderer() {
    try {
        state_->context->make_current();
    } catch (const std::exception&) {
        GlObject::set_abandoned(true);
    }
    state_.reset();
    GlObject::set_abandoned(false);
}

std::string GlRenderer::name() const {
    return "opengl: " + state_->driver.name;
}

bool GlRenderer::has_gpu() const {
    return !state_->driver.software;
}

bool GlRenderer::prepare(const Frame& held, const Quality& quality) {
    if (!held.stage || !held.material || !held.cut) return true;
    State& state = *state_;
    state.context->make_current();
    if (state.passes.prepare(held, quality.tier)) state.to_warm_up = warm_up_frames(held);
    if (!state.to_warm_up.empty()) {
        const auto warm_up = [&] { state.warm_up(state.to_warm_up.back(), drawn_size(held, quality)); };
        if (state.passes.compiling_one(warm_up)) state.to_warm_up.pop_back();
        glDisable(GL_SCISSOR_TEST);
        glFinish();  // a driver that compiles on a thread of its own would leave the wait to the fall
    }
    check_driver();
    return state.to_warm_up.empty();
}

void GlRenderer::draw(const Frame& frame, const Quality& quality) {
    state_->context->make_current();
    state_->view = frame.view.size();
    if (frame.whole()) {
        state_->copy_picture(*frame.texture->picture, frame.view);
    } else {
        state_->draw_moving(frame, quality);
    }
    check_driver();
}

bool GlRenderer::present(std::span<const Overlay> overlays) {
    State& state = *state_;
    const GlContext::Placement place = state.context->begin_frame();
    if (place.window.area() == 0) return false;
    state.context->make_current();
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    // A window's rows run from the bottom.
    state.draw_output(place.left, place.window.height - place.top - state.view.height, true);
    for (const Overlay& overlay : overlays) state.draw_overlay(overlay, place);
    check_driver();
    state.context->swap_buffers();
    if (!std::exchange(state.presented, true)) {
        finish();
        state.context->first_frame_done();
    }
    return true;
}

std::shared_ptr<const Image> GlRenderer::image() {
    State& state = *state_;
    state.context->make_current();
    Target enlarged;
    if (state.output.size == state.view) {
        state.output.select();
    } else {
        enlarged.fit({.unit = Unit::output, .size = state.view});
        state.draw_output(0, 0, false);
    }
    auto image = std::make_shared<Image>(state.view);
    glReadPixels(0, 0, image->width, image->height, kRawPixels.channels, kRawPixels.type, image->pixels.data());
    check_driver();
    return image;
}

std::optional<double> GlRenderer::gpu_seconds() {
    state_->context->make_current();
    return state_->timer.take_seconds();
}

void GlRenderer::finish() {
    state_->context->make_current();
    glFinish();
    check_driver();
}

int GlRenderer::object_count() const {
    state_->context->make_current();
    return GlObject::count_alive();
}

RendererOpener opengl_in(std::shared_ptr<GlContext> window) {
    return [window = std::move(window)](FloorRendererMaker software_floor) {
        return std::make_unique<GlRenderer>(window, std::move(software_floor));
    };
}

std::unique_ptr<Renderer> open_headless_opengl(FloorRendererMaker software_floor) {
    return std::make_unique<GlRenderer>(open_headless_gl(), std::move(software_floor));
}

}  // namespace dc
