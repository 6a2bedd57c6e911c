// Draws a Frame on the processor alone.
#pragma once

#include <memory>

#include "base/simd.h"
#include "scene/renderer.h"

namespace dc {

struct SoftDesc {
    int threads = 1;  // the pixels are the same for any number, and for either instruction set
    Simd simd = best_simd();
};

class SoftRenderer final : public Renderer {
public:
    explicit SoftRenderer(const SoftDesc& desc);
    ~SoftRenderer() override;

    std::string name() const override { return "software"; }
    bool prepare(const Frame& held, const Quality& quality) override;
    void draw(const Frame& frame, const Quality& quality) override;
    std::shared_ptr<const Image> image() override;

    // Gives `target` the size of frame.view and fills it.
    void draw(const Frame& frame, const Quality& quality, Image& target);

    // Draws the floor of frame.view, which must not be whole, for another renderer to draw the rest over. The layer has
    // the size of the view times quality.resolution, and covers the whole view.
    void draw_floor(const Frame& frame, const Quality& quality, FloorLayer& target);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dc
