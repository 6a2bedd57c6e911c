#include "platform/glfw_window.h"

#include <GLFW/glfw3.h>

#include <array>
#include <cctype>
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
    if (!start_glfw()) throw_glfw_error("cannot open a window");
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    using enum GlfwWindowDesc::Kind;
    glfwWindowHint(GLFW_DECORATED, desc.kind == resizable || desc.kind == fixed);
    glfwWindowHint(GLFW_RESIZABLE, desc.kind == resizable);
    glfwWindowHint(GLFW_FLOATING, desc.kind == full_screen);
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

// GLFW's codes are places on a US keyboard. A letter goes by what is printed on its key, if that is a Latin one.
Key key_of(int code) {
    constexpr std::array<std::pair<int, Key>, 8> kKeys{{{GLFW_KEY_ESCAPE, Key::escape},
                                                        {GLFW_KEY_LEFT, Key::left},
                                                        {GLFW_KEY_RIGHT, Key::right},
                                                        {GLFW_KEY_SPACE, Key::space},
                                                        {GLFW_KEY_M, Key::m},
                                                        {GLFW_KEY_N, Key::n},
                                                        {GLFW_KEY_Q, Key::q},
                                                        {GLFW_KEY_R, Key::r}}};
    constexpr std::array kDigits{Key::one, Key::two, Key::three, Key::four, Key::five};
    for (const int first : {GLFW_KEY_1, GLFW_KEY_KP_1}) {
        if (code >= first && code < first + std::ssize(kDigits)) return kDigits[code - first];
    }
    const char* name = code != GLFW_KEY_UNKNOWN ? glfwGetKeyName(code, 0) : nullptr;
    if (name != nullptr && *name > ' ' && *name <= '~') code = std::toupper(*name);
    const auto* const found = std::ranges::find(kKeys, code, &std::pair<int, Key>::first);
    return found != kKeys.end() ? found->second : Key::none;
}

UserInput::Kind kind_of(int action) {
    return action == GLFW_PRESS ? UserInput::Kind::press : UserInput::Kind::release;
}

}  // namespace

GlfwWindow::GlfwWindow(const GlfwWindowDesc& desc)
    : window_(create_glfw_window(desc)), full_screen_(desc.kind == GlfwWindowDesc::Kind::full_screen) {
    if (desc.kind == GlfwWindowDesc::Kind::bare) return;
    if (desc.kind == GlfwWindowDesc::Kind::resizable)
        glfwSetWindowSizeLimits(window_, kSmallestFramedWindow, kSmallestFramedWindow, GLFW_DONT_CARE, GLFW_DONT_CARE);
    if (full_screen_) {
        glfwSetWindowPos(window_, desc.left, desc.top);
        glfwSetWindowSize(window_, desc.size.width,
                          desc.size.height);  // a monitor of another scale may have changed it
    }
    listen();
    adapt_to_system(desc);
}

GlfwWindow& GlfwWindow::owner_of(GLFWwindow* window) {
    return *static_cast<GlfwWindow*>(glfwGetWindowUserPointer(window));
}

void GlfwWindow::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { owner_of(window).events_.exposed = true; });
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int code, int /*scancode*/, int action, int /*modifiers*/) {
        if (action != GLFW_REPEAT) owner_of(window).events_.inputs.push_back({kind_of(action), key_of(code)});
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        owner_of(window).pointer_ = vec2(x, y);
        owner_of(window).note_pointer({UserInput::Kind::move});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        if (button != GLFW_MOUSE_BUTTON_LEFT && button != GLFW_MOUSE_BUTTON_RIGHT) return;
        owner_of(window).note_pointer(
            {kind_of(action), button == GLFW_MOUSE_BUTTON_LEFT ? Key::left_button : Key::right_button});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*across*/, double notches) {
        owner_of(window).note_pointer({.kind = UserInput::Kind::wheel, .notches = static_cast<float>(notches)});
    });
    if (!full_screen_) return;
    glfwSetWindowFocusCallback(window_, [](GLFWwindow* window, int focused) {
        if (!focused) glfwIconifyWindow(window);
    });
}

// By now the pointer may be far from where it was at the event, so the system is asked only if it has not moved yet.
void GlfwWindow::note_pointer(UserInput input) {
    glm::dvec2 now(0);
    if (!pointer_) glfwGetCursorPos(window_, &now.x, &now.y);
    input.place = pointer_.value_or(vec2(now));
    events_.inputs.push_back(input);
}

GlfwWindow::~GlfwWindow() {
    glfwSetWindowFocusCallback(window_, nullptr);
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
    glfwSwapInterval(full_screen_ ? 1 : 0);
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

void GlfwWindow::hide() {
    glfwSetWindowFocusCallback(window_, nullptr);
    glfwHideWindow(window_);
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
