// Draws the floor and its low walls.
#pragma once

#include "base/change_detector.h"
#include "render/gl/driver.h"
#include "render/gl/program.h"
#include "render/gl/texture.h"
#include "render/gl/uniforms.h"
#include "scene/renderer.h"
#include "scenery/floor_light.h"
#include "scenery/occlusion.h"

namespace dc {

class GlFloor {
public:
    GlFloor(Programs& programs, const GlLimits& limits);

    // Uploads what lasts for a cycle.
    void prepare(const Frame& frame, Tier tier);
    // After prepare(), for a moving frame.
    void update(const Frame& frame, Uniforms& uniforms);
    // After update(): compiles the floor's shader. False from the time that the driver has refused it, which is logged.
    bool can_draw();

    // The tilts of the frame's rings, to be added up.
    void draw_rings() const;
    void draw() const;
    // At the lowest tier, to be blended under what is there.
    void draw_behind() const;
    // To be blended over draw().
    void draw_paint() const;
    // Lays down the software floor, in place of draw() and draw_paint().
    void lay(const FloorLayer& layer);
    void draw_low_walls() const;

private:
    void upload(const Floor& floor, Tier tier);
    void draw_square(const char* fragment, const Variant& variant) const;

    Programs& programs_;
    GlLimits limits_;
    Variant variant_;
    bool present_ = false;
    bool refused_ = false;

    ChangeDetector<Stage> stage_;
    GlObject cells_;
    GlObject tints_;
    ReliefTextures tiles_;
    ContactMap contact_;
    StreamedTexture contact_texture_;
    FloorLight light_;
    std::vector<Pixel> light_texels_;
    StreamedTexture light_texture_;
    StreamedTexture layer_pixels_;
    StreamedTexture layer_depths_;

    InstancedStrips rings_;
    Mesh box_ = Mesh::box(2, true);
    VertexBuffer walls_;  // feeds the box
};

}  // namespace dc
