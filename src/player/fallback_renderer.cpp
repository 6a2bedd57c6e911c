#include "player/fallback_renderer.h"

#include <utility>

#include "base/log.h"
#include "base/thread_pool.h"
#include "platform/graphics_driver.h"
#include "render/soft/soft_renderer.h"

namespace dc {
namespace {

FloorRenderer make_software_floor(int threads) {
    return std::bind_front(&SoftRenderer::draw_floor, std::make_shared<SoftRenderer>(SoftDesc{.threads = threads}));
}

}  // namespace

FallbackRenderer::~FallbackRenderer() {
    close_opengl();
}

void FallbackRenderer::choose(const RendererOpener& open_opengl) {
    const std::string asked = "the renderer setting asks for it";
    if (desc_.choice == RendererChoice::software) return choose_software(asked);
    try {
        const DriverCall call;
        opengl_ = open_opengl(std::bind_front(make_software_floor, desc_.threads));
    } catch (const DriverError& error) {
        if (must_throw()) throw;
        return choose_software(error.what());
    }
    const bool automatic = desc_.choice == RendererChoice::automatic;
    if (automatic && !opengl_->has_gpu()) {
        const std::string name = opengl_->name();
        return choose_software("OpenGL is itself a software driver" + name.substr(name.find(':')));
    }
    software_.reset();
    announce(automatic ? "there is a GPU" : asked);
}

void FallbackRenderer::choose_software(std::string reason) {
    close_opengl();
    announce(std::move(reason));
}

void FallbackRenderer::use(const std::function<void(Renderer&)>& work) {
    if (!opengl_) return work(software());
    try {
        const DriverCall call;
        work(*opengl_);
    } catch (const DriverError& error) {
        if (must_throw()) throw;
        work(software());
        choose_software(error.what());
    }
}

Renderer& FallbackRenderer::software() {
    if (!software_) software_ = std::make_unique<SoftRenderer>(SoftDesc{.threads = desc_.threads});
    return *software_;
}

void FallbackRenderer::close_opengl() {
    if (!opengl_) return;
    const DriverCall call;
    opengl_.reset();
}

void FallbackRenderer::announce(std::string reason) {
    reason_ = std::move(reason);
    log_line("renderer: " + name() + " (" + reason_ + ")");
}

Offscreen::Offscreen(RendererChoice renderer, FloorChoice floor, const RendererOpener& open_opengl, Tier tier)
    : renderer_({.choice = renderer, .threads = core_count(), .strict = true}),
      quality_{.tier = tier, .software_floor = floor == FloorChoice::software} {
    renderer_.choose(open_opengl);
}

Image Offscreen::render(const Frame& frame) {
    Image image;
    renderer_.use([&](Renderer& renderer) {
        renderer.draw(frame, quality_);
        image = *renderer.image();
    });
    return image;
}

}  // namespace dc
