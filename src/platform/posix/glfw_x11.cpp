// The part of GLFW that differs on Linux.
#include "platform/glfw_window.h"
#include "platform/monitors.h"

#define GLFW_EXPOSE_NATIVE_X11
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <X11/Xatom.h>

#include <span>
#include <stdexcept>

namespace dc {

// From 3.4 on, GLFW would choose Wayland where it can, and this file speaks only X11.
bool start_glfw() {
#ifdef GLFW_PLATFORM
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    return glfwInit();
}

void GlfwWindow::blit(const Image& image) {
    Display* display = glfwGetX11Display();
    const Window target = glfwGetX11Window(window_);
    XWindowAttributes attributes{};
    XGetWindowAttributes(display, target, &attributes);
    XImage pixels{.width = image.width,
                  .height = image.height,
                  .format = ZPixmap,
                  .data = reinterpret_cast<char*>(const_cast<Pixel*>(image.pixels.data())),
                  .byte_order = LSBFirst,
                  .bitmap_unit = 32,
                  .bitmap_pad = 32,
                  .depth = attributes.depth,
                  .bits_per_pixel = 32};
    if (attributes.visual->red_mask != 0xFF0000 || !XInitImage(&pixels)) {
        throw std::runtime_error("the display does not have 24-bit colour");
    }
    const GC context = XCreateGC(display, target, 0, nullptr);
    XPutImage(display, target, context, &pixels, 0, 0, 0, 0, image.width, image.height);
    XFreeGC(display, context);
    XFlush(display);
}

// Some window managers keep their panels over any window that lacks this state.
void GlfwWindow::adapt_to_system(const GlfwWindowDesc& /*desc*/) {
    if (!full_screen_) return;
    Display* display = glfwGetX11Display();
    const Atom state = XInternAtom(display, "_NET_WM_STATE_FULLSCREEN", False);
    XChangeProperty(display, glfwGetX11Window(window_), XInternAtom(display, "_NET_WM_STATE", False), XA_ATOM, 32,
                    PropModeAppend, reinterpret_cast<const unsigned char*>(&state), 1);
}

Rect pointer_pixel() {
    Rect pixel{0, 0, 1, 1};
    if (!start_glfw()) return pixel;
    Display* display = glfwGetX11Display();
    Window unused_window = 0;
    int unused = 0;
    unsigned buttons = 0;
    XQueryPointer(display, DefaultRootWindow(display), &unused_window, &unused_window, &pixel.x, &pixel.y, &unused,
                  &unused, &buttons);
    return pixel;
}

std::vector<Monitor> list_monitors() {
    if (!start_glfw()) return {};
    int count = 0;
    GLFWmonitor** handles = glfwGetMonitors(&count);
    std::vector<Monitor> found;
    for (GLFWmonitor* handle : std::span(handles, count)) {
        const GLFWvidmode* mode = glfwGetVideoMode(handle);
        if (mode == nullptr) continue;
        Rect area{.width = mode->width, .height = mode->height};
        glfwGetMonitorPos(handle, &area.x, &area.y);
        found.push_back({area, handle == glfwGetPrimaryMonitor()});
    }
    return tidy_monitors(std::move(found));
}

}  // namespace dc
