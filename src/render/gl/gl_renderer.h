// Draws a Frame with OpenGL 3.3.
#pragma once

#include <memory>

#include "platform/gl_context.h"
#include "scene/renderer.h"

namespace dc {

// Every call makes the context current, and throws DriverError if the driver has failed.
class GlRenderer final : public Renderer {
public:
    // It compiles nothing yet. Without `make_floor` there is no software floor. With it, software also draws the floor
    // once the driver has refused the floor's shader.
    explicit GlRenderer(std::shared_ptr<GlContext> context, FloorRendererMaker make_floor = {});
    ~GlRenderer() override;

    std::string name() const override;
    bool has_gpu() const override;
    // A call compiles one program at most.
    bool prepare(const Frame& held, const Quality& quality) override;
    void draw(const Frame& frame, const Quality& quality) override;
    std::shared_ptr<const Image> image() override;
    bool present(std::span<const Overlay> overlays) override;
    std::optional<double> gpu_seconds() override;

    // Returns when the GPU has caught up.
    void finish();
    // The textures, buffers, programs and other objects that it holds.
    int object_count() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dc
