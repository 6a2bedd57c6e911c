#include "player/surface_renderer.h"

#include <chrono>
#include <utility>

#include "base/colour.h"
#include "render/gl/gl_renderer.h"
#include "render/soft/soft_renderer.h"

namespace dc {

void cross_fade(const Image* from, const Image& to, float share, Image& result) {
    if (result.size() != to.size()) result = Image(to.size());
    const Pixel* old_pixels = from != nullptr ? from->pixels.data() : nullptr;
    for (std::size_t i = 0; i < to.pixels.size(); ++i) {
        result.pixels[i] = mix_pixels(old_pixels != nullptr ? old_pixels[i] : kBlack, to.pixels[i], share);
    }
}

SurfaceRenderer::SurfaceRenderer(std::shared_ptr<Surface> surface, const Settings& settings, const std::string& gl_ban,
                                 int threads)
    : surface_(std::move(surface)), floor_(settings.floor), renderer_({settings.renderer, threads}) {
    if (settings.renderer == RendererChoice::software) {
        renderer_.choose({});
    } else if (!gl_ban.empty()) {
        renderer_.choose_software(gl_ban);
    } else {
        must_request_ = true;
    }
}

void SurfaceRenderer::request_gl() {
    if (std::exchange(must_request_, false)) pending_ = surface_->open_gl();
}

bool SurfaceRenderer::adopt_gl() {
    if (!pending_.valid() || pending_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    renderer_.choose([this] { return pending_.get(); });
    if (uses_gl()) images_ = {};
    return uses_gl();
}

void SurfaceRenderer::prepare(const Frame& frame, const RenderLevel& level) {
    if (awaits_gl()) return;
    renderer_.run(
        [&](GlRenderer& gl, GlContext& /*context*/) {
            choose_floor(gl, level);
            gl.prepare(frame, level.quality);
        },
        [&] { renderer_.software().prepare(frame); });
}

std::optional<double> SurfaceRenderer::draw(const Frame& frame, const RenderLevel& level) {
    std::optional<double> gpu_seconds;
    renderer_.run(
        [&](GlRenderer& gl, GlContext& context) {
            choose_floor(gl, level);
            gl.draw(frame, level.quality);
            static_cast<GlWindow&>(context).present(gl);
            gpu_seconds = gl.gpu_seconds();
        },
        [&] { draw_in_software(frame, level.quality); });
    return gpu_seconds;
}

void SurfaceRenderer::draw_cross_fade(const Image* from, const Image& to, float share) {
    const std::shared_ptr<Image>& image = spare_image();
    cross_fade(from, to, share, *image);
    surface_->show(image);
}

void SurfaceRenderer::choose_floor(GlRenderer& gl, const RenderLevel& level) const {
    gl.set_software_floor(floor_ == FloorChoice::software || level.software_floor);
}

void SurfaceRenderer::draw_in_software(const Frame& frame, const Quality& quality) {
    if (frame.whole()) {
        const std::shared_ptr<const Image>& picture = frame.texture->picture;
        const bool all = frame.view.size() == picture->size();
        surface_->show(all ? picture : std::make_shared<Image>(crop(*picture, frame.view)));
        return;
    }
    const std::shared_ptr<Image>& image = spare_image();
    renderer_.software().draw(frame, quality, *image);
    surface_->show(image);
}

const std::shared_ptr<Image>& SurfaceRenderer::spare_image() {
    std::swap(images_[0], images_[1]);
    if (images_[0].use_count() != 1) images_[0] = std::make_shared<Image>();
    return images_[0];
}

}  // namespace dc
