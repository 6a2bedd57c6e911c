#include "player/window_surface.h"

#include <utility>

#include "render/gl/opengl.h"

namespace dc {

WindowSurface::WindowSurface(const GlfwWindowDesc& desc) : desc_(desc) {
    try {
        window_ = std::make_shared<GlfwWindow>(desc_);
    } catch (const DriverError&) {
        open_without_opengl(std::current_exception());
    }
}

void WindowSurface::open_without_opengl(std::exception_ptr cause) {
    no_gl_ = std::move(cause);
    desc_.opengl = false;
    window_ = std::make_shared<GlfwWindow>(desc_);
}

void WindowSurface::show(std::shared_ptr<const Image> image) {
    lost_gl_ = window_->has_swapped();
    window_->blit(*image);
}

std::future<RendererOpener> WindowSurface::load_driver() {
    std::promise<RendererOpener> opened;
    if (no_gl_) {
        opened.set_exception(no_gl_);
    } else {
        opened.set_value(opengl_in(window_));
    }
    return opened.get_future();
}

WindowEvents WindowSurface::wait_for_events(double seconds) {
    if (std::exchange(lost_gl_, false)) {
        desc_.size = size();
        open_without_opengl(std::make_exception_ptr(DriverError("OpenGL failed earlier")));
        window_->show();
    }
    return window_->wait_for_events(seconds);
}

}  // namespace dc
