// A place on screen that frames go to.
#pragma once

#include <future>
#include <memory>

#include "base/image.h"
#include "scene/renderer.h"

namespace dc {

// Called on the player's thread.
class Surface {
public:
    Surface() = default;
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    virtual ~Surface() = default;

    // The surface may keep the image to repaint from.
    virtual void show(std::shared_ptr<const Image> image) = 0;

    // Asks for the OpenGL renderer. A driver can take seconds to load, or never finish, so the player does not wait for
    // the result, which may be a DriverError. If the renderer has a window of its own, nothing of that is seen before
    // its first frame or after it is destroyed.
    virtual std::future<RendererOpener> load_driver() = 0;
};

}  // namespace dc
