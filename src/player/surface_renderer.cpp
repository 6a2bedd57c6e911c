#include "player/surface_renderer.h"

#include <chrono>
#include <utility>

#include "base/colour.h"
#include "pictures/caption.h"

namespace dc {

void cross_fade(const Image* from, const Image& to, float share, Image& result) {
    if (result.size() != to.size()) result = Image(to.size());
    const Pixel* old_pixels = from != nullptr ? from->pixels.data() : nullptr;
    for (std::size_t i = 0; i < to.pixels.size(); ++i) {
        result.pixels[i] = mix_pixels(old_pixels != nullptr ? old_pixels[i] : kBlack, to.pixels[i], share);
    }
}

std::shared_ptr<const Image> overlaid(std::shared_ptr<const Image> image, std::span<const Overlay> overlays) {
    if (overlays.empty()) return image;
    const auto result = std::make_shared<Image>(*image);
    for (const auto& [sign, left, top] : overlays) {
        const Rect shown = intersection({left, top, sign->width, sign->height}, {0, 0, image->width, image->height});
        for (int y = shown.y; y < shown.bottom(); ++y) {
            for (int x = shown.x; x < shown.right(); ++x) {
                const Pixel over = sign->at(x - left, y - top);
                const int clear = 255 - static_cast<int>(over >> 24);
                Pixel& pixel = result->at(x, y);
                pixel = rgb(red(over) + red(pixel) * clear / 255, green(over) + green(pixel) * clear / 255,
                            blue(over) + blue(pixel) * clear / 255);
            }
        }
    }
    return result;
}

SurfaceRenderer::SurfaceRenderer(std::shared_ptr<Surface> surface, const Settings& settings, const std::string& ban,
                                 int threads)
    : surface_(std::move(surface)), floor_(settings.floor), renderer_({settings.renderer, threads}) {
    if (settings.renderer == RendererChoice::software) {
        renderer_.choose({});
    } else if (!ban.empty()) {
        renderer_.choose_software(ban);
    } else {
        must_request_ = true;
    }
}

void SurfaceRenderer::request_driver() {
    if (std::exchange(must_request_, false)) pending_ = surface_->load_driver();
}

bool SurfaceRenderer::adopt_driver() {
    if (!pending_.valid() || pending_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    renderer_.choose([this](FloorRendererMaker floor) { return pending_.get()(std::move(floor)); });
    return uses_opengl();
}

bool SurfaceRenderer::prepare(const Frame& held, const Quality& quality) {
    bool ready = true;
    if (!awaits_driver()) renderer_.use([&](Renderer& renderer) { ready = renderer.prepare(held, quality); });
    return ready;
}

std::optional<double> SurfaceRenderer::draw(const Frame& frame, Quality quality, std::span<const Overlay> overlays) {
    quality.software_floor = quality.software_floor || floor_ == FloorChoice::software;
    std::optional<double> gpu_seconds;
    renderer_.use([&](Renderer& renderer) {
        renderer.draw(frame, quality);
        if (!renderer.present(overlays)) surface_->show(overlaid(renderer.image(), overlays));
        gpu_seconds = renderer.gpu_seconds();
    });
    return gpu_seconds;
}

void SurfaceRenderer::draw_image(std::shared_ptr<const Image> image) {
    const Size size = image->size();
    const auto texture = std::make_shared<const WallTexture>(WallTexture{.picture = std::move(image)});
    draw({.canvas = size, .view = {0, 0, size.width, size.height}, .texture = texture}, {});
}

std::shared_ptr<Image> SurfaceRenderer::image_of(const Frame& frame, Quality quality) {
    quality.software_floor = quality.software_floor || floor_ == FloorChoice::software;
    auto still = std::make_shared<Image>();
    renderer_.use([&](Renderer& renderer) {
        renderer.draw(frame, quality);
        *still = *renderer.image();
    });
    return still;
}

void SurfaceRenderer::draw_paused(const Frame& frame, Quality quality) {
    const std::shared_ptr<Image> still = image_of(frame, quality);
    draw_pause_sign(*still);
    draw_image(still);
}

void SurfaceRenderer::draw_cross_fade(const Image* from, const Image& to, float share) {
    const auto image = std::make_shared<Image>();
    cross_fade(from, to, share, *image);
    surface_->show(image);
}

}  // namespace dc
