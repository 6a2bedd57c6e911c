// Draws what does not change in a cycle, from pictures that are baked once: the land, the sky and its stars. It also
// holds the environment, which cuboids mirror.
#pragma once

#include "base/change_detector.h"
#include "render/gl/driver.h"
#include "render/gl/program.h"
#include "render/gl/texture.h"
#include "scene/frame.h"

namespace dc {

// With the attributes of shaders/particle.vert.
InstancedStrips make_particle_strips();

class GlBackdrop {
public:
    GlBackdrop(Programs& programs, const GlLimits& limits);

    void prepare(const Frame& frame);

    // Draws behind everything else. `under` is for blending under what is there.
    void draw(bool under = false) const;
    // To be blended, as particles are.
    void draw_stars() const;

private:
    struct Layer {
        Layer();
        void set(const Image& image, const std::vector<vec3>& rings);

        GlObject texture;
        InstancedStrips bands;
    };

    Programs& programs_;
    GlLimits limits_;
    ChangeDetector<Stage> stage_;
    GlObject environment_;
    Layer land_;
    Layer sky_;
    InstancedStrips stars_ = make_particle_strips();
};

}  // namespace dc
