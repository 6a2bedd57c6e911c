// What a plain window shows. Render threads put images on it, and the window's own thread repaints from it.
#pragma once

#include <windows.h>

#include <functional>
#include <memory>
#include <mutex>

#include "base/image.h"

namespace dc {

// A run of the show that was replaced may still be drawing, or may wake from a hang. So the content belongs to one run
// at a time, known by its serial number, and ignores the others. Usable from any thread; its lock is held only to
// exchange values.
class WindowContent {
public:
    // `on_overlay` is called, on any thread, when overlay() has changed.
    explicit WindowContent(HWND window, std::function<void()> on_overlay = {});

    // Gives the content to that run, in place of any earlier one. The image stays.
    void claim(int run);
    // Goes black, and belongs to no run until a later one claims it.
    void blank();

    // A null image shows black.
    void show(int run, std::shared_ptr<const Image> image);
    // For WM_PAINT.
    void repaint();

    // An OpenGL window that lies over this one. It is hidden when it is replaced, or when its run loses the content.
    struct Overlay {
        HWND window = nullptr;
        Rect area;
    };

    // False if the content does not belong to that run.
    bool set_overlay(int run, const Overlay& overlay);
    Overlay overlay();

private:
    struct State {
        int run = 0;
        bool revoked = false;
        std::shared_ptr<const Image> image;
        Overlay overlay;

        bool belongs_to(int asker) const { return run == asker && !revoked; }
    };

    State state();
    void change(const std::function<void(State&)>& edit);

    HWND window_;
    std::function<void()> on_overlay_;
    std::mutex mutex_;
    State state_;
};

}  // namespace dc
