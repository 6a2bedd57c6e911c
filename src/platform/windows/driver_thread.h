// The thread that owns GLFW and its windows.
//
// Starting GLFW and making a context load the driver, which is slow and can hang, so the main thread must not do it.
// Nor can a render thread own windows: they would stop answering the system whenever it was busy.
#pragma once

#include <windows.h>

#include <functional>
#include <future>
#include <memory>

#include "platform/glfw_window.h"

namespace dc {

// Starts the thread if need be, and returns at once. Tasks run in order, and must not throw.
void post_to_driver_thread(std::function<void()> task);

template <typename Work>
std::future<std::invoke_result_t<Work>> call_on_driver_thread(Work work) {
    auto task = std::make_shared<std::packaged_task<std::invoke_result_t<Work>()>>(std::move(work));
    auto result = task->get_future();
    post_to_driver_thread([task] { (*task)(); });
    return result;
}

// Made on the driver's thread, hidden; then used and destroyed on any one other.
class DriverThreadWindow : public GlContext {
public:
    // Throws DriverError.
    explicit DriverThreadWindow(Size size);
    ~DriverThreadWindow() override;

    void make_current() override { window_->make_current(); }
    Function find(const char* name) override { return window_->find(name); }
    void swap_buffers() override { window_->swap_buffers(); }

protected:
    HWND handle() const { return static_cast<HWND>(window_->native_handle()); }

private:
    std::unique_ptr<GlfwWindow> window_;
};

}  // namespace dc
