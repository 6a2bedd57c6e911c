// A desktop whose screen, windows and wallpaper a test makes up.
#pragma once

#include <future>

#include "platform/desktop.h"

namespace dc {

// What waits at a gate hangs until the gate is destroyed.
class Gate {
public:
    std::function<void()> waiter() const {
        return [opened = opened_] { opened.wait(); };
    }

private:
    std::promise<void> opening_;
    std::shared_future<void> opened_ = opening_.get_future();
};

// Every pixel tells where on the desktop it is.
inline Image screen_pixels(Rect area) {
    Image image(area.size());
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) image.at(x, y) = rgb((area.x + x) & 255, (area.y + y) & 255, 77);
    }
    return image;
}

inline DesktopWindow plain_window(Rect bounds, Pixel colour, bool is_shell = false) {
    return {bounds, is_shell, [=] { return Image(bounds.size(), colour); }};
}

// Its timeouts are endless, so that a loaded machine changes nothing. A test of a deadline shortens that one.
inline Desktop fake_desktop(DesktopKind kind, const std::vector<DesktopWindow>& windows = {}) {
    constexpr std::chrono::minutes kLong{2};
    return {.launch = {.desktop = kind, .lock = {.system = LockFlag::no}},
            .grab = screen_pixels,
            .windows = [windows] { return windows; },
            .wallpapers = [](Rect) { return std::vector<std::filesystem::path>(); },
            .places = [] { return Places{}; },
            .timeouts = {kLong, kLong, kLong, kLong, kLong, kLong, kLong}};
}

}  // namespace dc
