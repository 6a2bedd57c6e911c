// Turns scene/material.h into the constants with which the kernel shades one face. face_setup.cpp has its colour and
// its shape, and face_lighting.cpp the light on it.
#pragma once

#include "render/soft/backdrop/stage_textures.h"
#include "render/soft/detail.h"
#include "render/soft/lighting/shadow_map.h"
#include "render/soft/solids/face_raster.h"
#include "render/soft/solids/wall_textures.h"
#include "scenery/occlusion.h"

namespace dc::soft {

// Lives for one view of one frame, and serves any thread.
class FaceSetup {
public:
    struct Sources {
        const Frame& frame;
        const Lens& lens;
        const Detail& detail;
        const StageTextures& stage;
        const WallTextures& wall;
        const ShadowMap& shadows;
        const OcclusionGrid& occlusion;
    };

    explicit FaceSetup(const Sources& sources);
    FaceShading shading_for(const Face& face) const;

private:
    // A face, and what several steps need of it.
    struct Surface {
        const Face& face;
        const Material& material;
        vec2 half{0};    // its half lengths
        vec3 across{0};  // of length 1
        vec3 up{0};
        vec2 per_pixel{0};  // how much u and v change from pixel to pixel, where that is most
        vec3 to_eye{0};     // of length 1
        float distance;

        vec3 body{kIronColour};
        float loose = 1;
        bool small = false;  // by Detail::small_face
        float picture = 0;   // how far it is lit as a picture, which paint is too
        float painted = 0;
        float emission = 0;  // times its heat
        float transparency = 0;
        float clear = 0;        // the share of the face that shows what is seen through it
        float open = 1;         // its mean
        float bevel_slope = 0;  // how much the bevel's tilt changes from pixel to pixel

        float metallic() const { return material.metallic * (1 - picture); }
        vec3 in_axes(vec3 direction) const {
            return {dot(direction, across), dot(direction, up), dot(direction, face.normal)};
        }
    };

    void set_cuboid(Surface& surface, FaceShading& shading) const;
    void set_iron(Surface& surface, FaceShading& shading) const;
    // Returns the share of the face that paint covers.
    float set_paint(const Surface& surface, FaceAlbedo& albedo) const;
    void set_picture(const Surface& surface, float share, FaceAlbedo& albedo) const;
    void set_relief(const Surface& surface, float roughness, FaceRelief& relief) const;
    // Returns Surface::bevel_slope.
    float set_bevel(const Surface& surface, float width, float strength, FaceRelief& relief) const;
    void set_cracks(const Surface& surface, float strength, FaceCracks& cracks) const;

    void set_shadow(const Surface& surface, FaceShadow& shadow) const;
    // Returns Surface::open.
    float set_occlusion(const Surface& surface, FaceLight& light) const;
    void set_light(const Surface& surface, FaceLight& light) const;
    void set_shine(const Surface& surface, FaceShading& shading) const;
    void set_highlight(const Surface& surface, float share, FaceShine& shine) const;
    void set_mirror(const Surface& surface, float share, FaceMirror& mirror) const;
    void set_glass(const Surface& surface, FaceGlass& glass) const;

    Sources from_;
    const Light& light_;
    Material iron_;
    float edge_;
    float presence_;
    float picture_shading_;   // as picture_light() wants it
    vec3 per_wall_light_{0};  // per_picture_light()
    vec3 picture_direct_{0};
    float passing_;  // passing_picture(), if the cut has one
    Lens home_;
    Lens projector_;
};

}  // namespace dc::soft
