// Draws frames on one surface with whichever renderer works.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "player/fallback_renderer.h"
#include "player/surface.h"

namespace dc {

// A step of the fade between two pictures. `from` is null for black, or has the size of `to`. Exact at 0 and at 1.
void cross_fade(const Image* from, const Image& to, float share, Image& result);

// The image itself if there are no overlays, and otherwise a copy.
std::shared_ptr<const Image> overlaid(std::shared_ptr<const Image> image, std::span<const Overlay> overlays);

// It draws in software until OpenGL is ready, and again from the frame on which OpenGL fails, whatever the setting
// says: a show in software is better than none.
class SurfaceRenderer {
public:
    // `ban` is why OpenGL must not be tried, or empty. `threads` is for the software renderer.
    SurfaceRenderer(std::shared_ptr<Surface> surface, const Settings& settings, const std::string& ban, int threads);

    // Asks the surface to load the driver, the first time and unless OpenGL is ruled out.
    void request_driver();
    // Chooses the renderer if the driver has answered. True if OpenGL has just taken over, and needs a frame.
    bool adopt_driver();

    bool awaits_driver() const { return must_request_ || pending_.valid(); }
    bool uses_opengl() const { return renderer_.uses_opengl(); }
    std::string name() const { return renderer_.name(); }

    // As Renderer::prepare().
    bool prepare(const Frame& held, const Quality& quality);
    // Returns the GPU's time for a recent frame, in seconds, if its timer has one.
    std::optional<double> draw(const Frame& frame, Quality quality, std::span<const Overlay> overlays = {});
    // Shows a still image of the surface's size.
    void draw_image(std::shared_ptr<const Image> image);
    // Draws the frame with a sign that says that the show is paused.
    void draw_paused(const Frame& frame, Quality quality);
    // Only before OpenGL takes over.
    void draw_cross_fade(const Image* from, const Image& to, float share);
    // Draws a frame without showing it.
    std::shared_ptr<Image> image_of(const Frame& frame, Quality quality);

private:
    std::shared_ptr<Surface> surface_;
    FloorChoice floor_;
    bool must_request_ = false;
    std::future<RendererOpener> pending_;
    FallbackRenderer renderer_;
};

}  // namespace dc
