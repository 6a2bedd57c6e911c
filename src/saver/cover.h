// The plain window that covers a monitor from the start of the saver to its end.
#pragma once

#include <memory>

#include "player/surface.h"
#include "saver/window.h"
#include "saver/window_content.h"

namespace dc {

// Posted to the covers' owner.
inline constexpr UINT kExposedMessage = WM_APP + 1;  // a still picture must be drawn again
inline constexpr UINT kRestackMessage = WM_APP + 2;  // Cover::front() may not be in front

// On the main thread. It is black until a run puts something on its content.
class Cover {
public:
    // It starts hidden. Having an owner keeps it off the task bar.
    Cover(HWND owner, Rect area);

    Rect area() const { return area_; }
    const std::shared_ptr<WindowContent>& content() const { return content_; }

    // The OpenGL window above the cover if there is one, or else the cover itself.
    HWND front() const;
    // Shows it if it was hidden, puts it back in its place, and raises front(). Waits for no other thread.
    void raise();

private:
    Reply handle(const Message& message);

    HWND owner_;
    Rect area_;
    Window window_;
    std::shared_ptr<WindowContent> content_;
};

struct CoverSurfaceDesc {
    std::shared_ptr<WindowContent> content;
    int run = 0;
    HWND owner = nullptr;
    Rect area;          // of the monitor
    Rect overlay_area;  // of the OpenGL window
};

// Software frames go on the cover. OpenGL gets a window of its own above it, which can be thrown away.
std::shared_ptr<Surface> make_cover_surface(CoverSurfaceDesc desc);

}  // namespace dc
