// What draws frames. OpenGL (render/gl) and the software rasterizer (render/soft) implement it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/frame.h"
#include "scene/quality.h"

namespace dc {

// A sign that lies over a frame, pixel for pixel.
struct Overlay {
    std::shared_ptr<const Image> image;  // unlike any other, it has an alpha, by which its colours are multiplied
    int left = 0;                        // in the frame's view
    int top = 0;

    bool operator==(const Overlay&) const = default;
};

// One thread uses it. Where a graphics driver does the work, any call may throw a DriverError.
class Renderer {
public:
    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    // "software", or "opengl: " and the driver's name.
    virtual std::string name() const = 0;
    // False where the processor does the work, even behind an OpenGL driver.
    virtual bool has_gpu() const { return false; }

    // Gets ready for the fall that follows the whole frame `held`, at that tier and any resolution. One call does only
    // a short piece of the work, so call it until it returns true. What was drawn stays. Calling it is optional:
    // draw() does whatever is missing, and is then late.
    virtual bool prepare(const Frame& held, const Quality& quality) = 0;

    // Draws frame.view off screen.
    virtual void draw(const Frame& frame, const Quality& quality) = 0;
    // What was drawn, at the size of its view.
    virtual std::shared_ptr<const Image> image() = 0;
    // Shows what was drawn in the renderer's own window, with these over it. Returns false if it has none.
    virtual bool present(std::span<const Overlay> /*overlays*/) { return false; }

    // How long the GPU took for the newest moving frame that it has finished since the last call. It never waits.
    virtual std::optional<double> gpu_seconds() { return std::nullopt; }
};

// The floor alone, as the software rasterizer draws it for OpenGL (Quality::software_floor). Each row that shows any
// floor is filled from end to end, as if nothing hid it.
struct FloorLayer {
    // It is lit, with its reflections and its paint, but has no bloom and no Frame::brightness yet. Rows without floor
    // hold anything.
    Image image;
    // One for each row of the image, from the top: 1 / depth along the camera's axis, or 0 where there is no floor.
    std::vector<float> inverse_depth;
};

using FloorRenderer = std::function<void(const Frame&, const Quality&, FloorLayer&)>;
using FloorRendererMaker = std::function<FloorRenderer()>;

// Starts a renderer that needs a graphics driver. Call it on the thread that will draw. It throws a DriverError if the
// driver is missing or too old.
using RendererOpener = std::function<std::unique_ptr<Renderer>(FloorRendererMaker software_floor)>;

}  // namespace dc
