// A GLFW window as a surface. It is made without OpenGL if there is none, and made again without it if OpenGL fails.
#pragma once

#include <exception>
#include <memory>

#include "platform/glfw_window.h"
#include "player/surface.h"

namespace dc {

// For the main thread.
class WindowSurface final : public Surface {
public:
    // It is hidden at first. Throws if there is no display.
    explicit WindowSurface(const GlfwWindowDesc& desc);

    void show(std::shared_ptr<const Image> image) override;
    std::future<RendererOpener> load_driver() override;

    void set_visible(bool visible) { visible ? window_->show() : window_->hide(); }
    WindowEvents wait_for_events(double seconds);
    bool minimised() const { return window_->minimised(); }
    Size size() const { return window_->size(); }

private:
    void open_without_opengl(std::exception_ptr cause);

    GlfwWindowDesc desc_;
    std::shared_ptr<GlfwWindow> window_;
    std::exception_ptr no_gl_;
    bool lost_gl_ = false;  // software frames need a new window
};

}  // namespace dc
