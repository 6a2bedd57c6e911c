// Draws the cuboids and the props: a few calls in each pass, whatever their number.
#pragma once

#include "base/change_detector.h"
#include "render/gl/cuboid_instances.h"
#include "render/gl/driver.h"
#include "render/gl/program.h"
#include "render/gl/texture.h"
#include "render/gl/uniforms.h"
#include "scenery/occlusion.h"

namespace dc {

class GlSolids {
public:
    GlSolids(Programs& programs, const GlLimits& limits);

    // Uploads what lasts for a cycle, as far as the frame has it.
    void prepare(const Frame& frame, Tier tier);
    // After prepare(), for a moving frame.
    void update(const Frame& frame, Uniforms& uniforms);

    void draw_shadows() const;
    void draw() const;
    void draw_mirrored() const;
    // What shows through glass, from near to far, to be blended under what is there.
    void draw_behind() const;
    // These two are to be blended over draw().
    void draw_passing_picture() const;
    void draw_paint() const;

private:
    struct Picture {
        ChangeDetector<Image> image;
        GlObject texture;
    };

    void update_picture(Picture& picture, const std::shared_ptr<const Image>& image) const;
    void update_occlusion(const Frame& frame);
    void draw_cuboids(const char* vertex, const char* fragment, const Variant& variant, InstanceRange instances,
                      IndexRange shape) const;
    void draw_props(const char* fragment, const Variant& variant) const;

    Programs& programs_;
    GlLimits limits_;
    Variant variant_;  // of the material
    bool rounded_ = false;
    bool projected_ = false;

    ChangeDetector<Material> material_;
    ReliefTextures relief_;
    Picture picture_;
    Picture next_picture_;
    OcclusionGrid occlusion_;
    glm::ivec3 occlusion_extent_{0};
    GlObject occlusion_texture_{GlObject::Kind::texture};
    CuboidInstances instances_;

    // Each buffer feeds the mesh that is declared before it.
    Mesh faces_;
    VertexBuffer cuboids_;
    Mesh ball_ = Mesh::box(16, false);
    VertexBuffer props_;
};

}  // namespace dc
