// Draws a moving frame, pass by pass.
#pragma once

#include "render/gl/backdrop.h"
#include "render/gl/composer.h"
#include "render/gl/floor.h"
#include "render/gl/solids.h"

namespace dc {

class GlPasses {
public:
    explicit GlPasses(const GlLimits& limits);

    // Uploads what lasts for a cycle. The frame has a stage, a material and a cut. True if they or the tier are new.
    bool prepare(const Frame& frame, Tier tier);
    // After prepare(): the processor's part of a moving frame.
    void update(const Frame& frame);
    // After update(): see GlFloor::can_draw().
    bool can_draw_floor() { return floor_.can_draw(); }
    // After update(): fills `output` with frame.view, drawn at the size `size`. A `floor` of that size takes the place
    // of the floor's shader.
    void draw(const Frame& frame, Size size, const FloorLayer* floor, const Target& output);
    // As Programs::compiling_one(), for calls of the above.
    bool compiling_one(const std::function<void()>& draw);

private:
    void draw_shadows(const Frame& frame);
    void draw_mirror(const Frame& frame, Size size);
    void draw_behind(const Frame& frame, Size size);
    void fit_samples(Size size);
    void draw_scene(const Frame& frame, Size size, const FloorLayer* floor);
    void draw_particles(const Frame& frame);

    GlLimits limits_;
    Tier tier_ = Tier::low;
    ChangeDetector<Stage> stage_;
    ChangeDetector<Material> material_;
    ChangeDetector<Cut> cut_;
    CutExtent extent_;

    Programs programs_;
    DrawState state_;
    GlSolids solids_;
    GlFloor floor_;
    GlBackdrop backdrop_;
    GlComposer composer_;
    InstancedStrips particles_ = make_particle_strips();

    GlObject shadow_test_{GlObject::Kind::sampler};
    Target shadows_;
    Target raw_mirror_;
    Target mirror_;
    Target ring_tilts_;
    Target behind_;
    Target samples_;  // of renderbuffers
    Target scene_;
};

}  // namespace dc
