// The sun's view of the solids: a texel is a ray of the sun. The texels keep their place from frame to frame, so the
// shadow of what stands still does not crawl, and a tile in which nothing has moved is not drawn again.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/soft/bins.h"
#include "render/soft/lighting/coverage.h"
#include "render/soft/solids/solid.h"
#include "scene/stage.h"

namespace dc::soft {

class ShadowMap {
public:
    // `density` is in texels for a length of 1. Every tile must be drawn before the next plan.
    void plan(const Stage& stage, std::span<const Solid> solids, float density);
    int tile_count() const { return bins_.columns() * bins_.rows(); }
    // From any thread.
    void draw_tile(int tile, const Kernels& kernels);

    const Shadows& shadows() const { return shadows_; }
    float density() const { return density_; }
    // The texel of the ray through a point. The first texel's centre is (0.5, 0.5).
    vec2 texel_of(vec3 point) const { return texel_offset(point) + static_cast<float>(shadows_.edge) / 2; }
    vec2 texel_offset(vec3 along) const { return vec2(along * axes_) * density_; }
    // How far up its ray a point lies, as it is stored.
    float height(vec3 point) const { return height_offset(point) + kMiddleHeight; }
    float height_offset(vec3 along) const { return dot(along, axes_[2]) * height_scale_; }
    const Coverage& coverage() const { return coverage_; }

private:
    static constexpr float kMiddleHeight = 1 << 14;

    void lay_out(const Stage& stage, float density);
    void place(int index, const Solid& solid);
    void mark_stale(const Bounds& bounds);
    Bounds bounds_under(const Solid& solid) const;
    Slabs slabs_of(const Solid& box, const Bounds& bounds) const;
    void draw_ball(const Solid& ball, const Bounds& bounds);

    mat3 axes_{1};  // along a row, along a column, and to the sun
    float height_scale_ = 1;
    float density_ = 1;
    std::vector<Solid> casters_;  // the stage's low walls, then the frame's solids
    std::vector<Bounds> bounds_;  // of each
    Bins bins_;
    Coverage coverage_;
    std::vector<std::int16_t> heights_;
    std::vector<Bounds> marked_;  // for each tile, the part that holds anything
    std::vector<bool> stale_;     // and whether a caster has entered it, left it or moved in it
    Shadows shadows_{};
};

}  // namespace dc::soft
