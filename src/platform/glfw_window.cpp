#include "platform/glfw_window.h"

#include <GLFW/glfw3.h>

#include <array>
#include <string>
#include <utility>

namespace dc {
namespace {

constexpr int kSmallestFramedWindow = 64;  // pixels

[[noreturn]] void throw_glfw_error(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw DriverError(what + ": " + (cause != nullptr ? cause : "no cause given"));
}

GLFWwindow* create_glfw_window(const GlfwWindowDesc& desc) {
    if (!glfwInit()) throw_glfw_error("cannot open a window");
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    glfwWindowHint(GLFW_DECORATED, desc.framed);
    glfwWindowHint(GLFW_RESIZABLE, desc.framed);
    glfwWindowHint(GLFW_CLIENT_API, desc.opengl ? GLFW_OPENGL_API : GLFW_NO_API);
    if (desc.opengl) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
        // The renderer draws off screen.
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
    }
    GLFWwindow* window = glfwCreateWindow(desc.size.width, desc.size.height, "Desktop Crash", nullptr, nullptr);
    if (window == nullptr) throw_glfw_error(desc.opengl ? "no OpenGL 3.3" : "cannot open a window");
    return window;
}

WindowEvents& events_of(GLFWwindow* window) {
    return *static_cast<WindowEvents*>(glfwGetWindowUserPointer(window));
}

void note_key(GLFWwindow* window, int code, int /*scancode*/, int action, int /*modifiers*/) {
    constexpr std::array<std::pair<int, Key>, 5> kKeys{{{GLFW_KEY_ESCAPE, Key::escape},
                                                        {GLFW_KEY_Q, Key::q},
                                                        {GLFW_KEY_LEFT, Key::left},
                                                        {GLFW_KEY_RIGHT, Key::right},
                                                        {GLFW_KEY_SPACE, Key::space}}};
    for (const auto& [known, key] : kKeys) {
        if (code == known && action == GLFW_PRESS) events_of(window).keys.push_back(key);
    }
}

}  // namespace

GlfwWindow::GlfwWindow(const GlfwWindowDesc& desc) : window_(create_glfw_window(desc)) {
    if (!desc.framed) return;
    glfwSetWindowSizeLimits(window_, kSmallestFramedWindow, kSmallestFramedWindow, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowUserPointer(window_, &events_);
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { events_of(window).exposed = true; });
    glfwSetKeyCallback(window_, note_key);
}

GlfwWindow::~GlfwWindow() {
    glfwDestroyWindow(window_);
}

void GlfwWindow::make_current() {
    if (glfwGetCurrentContext() == window_) return;
    glfwMakeContextCurrent(window_);
    if (glfwGetCurrentContext() != window_) throw_glfw_error("the OpenGL context was lost");
}

GlContext::Function GlfwWindow::find(const char* name) {
    return glfwGetProcAddress(name);
}

void GlfwWindow::swap_buffers() {
    glfwSwapInterval(0);
    glfwSwapBuffers(window_);
    swapped_ = true;
}

void GlfwWindow::release_context() {
    if (glfwGetCurrentContext() == window_) glfwMakeContextCurrent(nullptr);
}

void GlfwWindow::show() {
    glfwShowWindow(window_);
    events_.exposed = true;
}

Size GlfwWindow::size() const {
    Size pixels;
    glfwGetFramebufferSize(window_, &pixels.width, &pixels.height);
    return pixels;
}

bool GlfwWindow::minimised() const {
    return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) || size().area() == 0;
}

WindowEvents GlfwWindow::wait_for_events(double seconds) {
    if (seconds > 0 && !events_.exposed) {
        glfwWaitEventsTimeout(seconds + 0.001);  // GLFW rounds down to whole milliseconds on Windows
    } else {
        glfwPollEvents();
    }
    events_.closed = glfwWindowShouldClose(window_);
    return std::exchange(events_, {});
}

}  // namespace dc
