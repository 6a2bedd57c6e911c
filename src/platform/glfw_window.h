// A window from GLFW, which nothing else in the project calls.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/image.h"
#include "platform/gl_context.h"
#include "platform/input.h"

struct GLFWwindow;

namespace dc {

// Returns false if there is no display. A second call does nothing.
bool start_glfw();

struct GlfwWindowDesc {
    enum class Kind {
        bare,  // it reports no events
        resizable,
        fixed,
        full_screen,  // above all others, and minimised while another has the focus
    };

    Size size{1, 1};
    bool opengl = true;  // with a 3.3 core context that reports a reset of the driver
    Kind kind = Kind::bare;
    int left = 0;  // of a full screen, on the desktop
    int top = 0;
    bool ends_on_lock = false;  // it counts as closed once the session is locked
};

struct WindowEvents {
    bool closed = false;
    bool exposed = false;  // it must be drawn again
    std::vector<UserInput> inputs;
};

// All of a process's are made, destroyed and asked for events on one thread. The context may be used on any other.
class GlfwWindow final : public GlContext {
public:
    // Starts GLFW if need be. The window is hidden. It is never given a monitor, which would keep the display awake.
    // Throws DriverError with GLFW's own words.
    explicit GlfwWindow(const GlfwWindowDesc& desc);
    ~GlfwWindow() override;

    void make_current() override;
    Function find(const char* name) override;
    Placement begin_frame() override { return {size()}; }
    // Only a full screen waits for the display, since some drivers spin while they do.
    void swap_buffers() override;
    // Once OpenGL has drawn in a window, the system's own drawing may no longer show there.
    bool has_swapped() const { return swapped_; }
    // Call it on the thread that drew, before another destroys the window.
    void release_context();

    // For a window with no OpenGL: at the top left corner, unscaled.
    void blit(const Image& image);

    void show();
    void hide();
    Size size() const;  // in pixels
    bool minimised() const;
    // What has happened since the last call. Returns early on an event.
    WindowEvents wait_for_events(double seconds);

    // The HWND. On Windows only.
    void* native_handle() const;

private:
    static GlfwWindow& owner_of(GLFWwindow* window);
    void listen();
    void note_pointer(UserInput input);
    // What GLFW leaves to be done for each system.
    void adapt_to_system(const GlfwWindowDesc& desc);

    GLFWwindow* window_;
    bool full_screen_;
    std::optional<vec2> pointer_;  // where it was last reported
    WindowEvents events_;
    bool swapped_ = false;
};

}  // namespace dc
