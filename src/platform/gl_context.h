// An OpenGL context, as a renderer needs it.
#pragma once

#include <memory>

#include "base/image.h"
#include "platform/graphics_driver.h"

namespace dc {

// An OpenGL 3.3 core context, in a window or with none. Only platform/ and render/gl/ call it.
class GlContext {
public:
    using Function = void (*)();

    GlContext() = default;
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    virtual ~GlContext() = default;

    virtual void make_current() = 0;
    virtual Function find(const char* name) = 0;

    // Where a frame goes in the window.
    struct Placement {
        Size window;  // in pixels; empty if the context has no window that is seen
        int left = 0;
        int top = 0;
    };

    // A frame is presented between these two calls.
    virtual Placement begin_frame() { return {}; }
    virtual void swap_buffers() {}
    // The GPU has finished the first frame, so the window has something to show.
    virtual void first_frame_done() {}
};

// A context with no window on the screen. On Linux it needs no display, and prefers a GPU to a software driver.
// Throws DriverError.
std::unique_ptr<GlContext> open_headless_gl();

}  // namespace dc
