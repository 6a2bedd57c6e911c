// The OpenGL renderer, as the layers above see it. They include no other header of this folder.
#pragma once

#include <memory>

#include "platform/gl_context.h"
#include "scene/renderer.h"

namespace dc {

// The renderer draws in that window, and keeps it alive.
RendererOpener opengl_in(std::shared_ptr<GlContext> window);

// A RendererOpener for drawing with no window.
std::unique_ptr<Renderer> open_headless_opengl(FloorRendererMaker software_floor);

}  // namespace dc
