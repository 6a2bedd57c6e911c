// What every shader knows of the frame. This one list makes both the struct and the shaders' uniform block.
#pragma once

#include <string>

#include "scene/frame.h"
#include "scenery/occlusion.h"

namespace dc {

// In falling order of alignment, so that C++ and std140 agree. Fields without a comment are those of the same name in
// scene/.
// clang-format off
#define DC_UNIFORMS(FIELD)                                                                                          \
    FIELD(mat4, to_clip)                                                                                            \
    FIELD(mat4, to_paint)          /* x and y over w run from 0 to 1 across the projection's canvas */              \
    FIELD(mat4, to_picture)        /* likewise for the home camera of a cut that is not flat */                     \
    FIELD(mat4, to_shadow)         /* along the sun's axes: -1 to 1 over the shadow map's core and its depth */     \
    FIELD(mat4, relief_u)          /* a column for each FaceMapping */                                              \
    FIELD(mat4, relief_v)                                                                                           \
    FIELD(vec3, eye)                                                                                                \
    FIELD(vec3, ray_corner)        /* the ray of depth 1 through the target's pixel corner (0, 0) */                \
    FIELD(vec3, ray_across)        /* and how it changes with each pixel */                                         \
    FIELD(vec3, ray_down)                                                                                           \
    FIELD(vec3, to_sun)                                                                                             \
    FIELD(vec3, sun)                                                                                                \
    FIELD(vec3, sky)                                                                                                \
    FIELD(vec3, bounce)                                                                                             \
    FIELD(vec3, per_wall_light)    /* per_picture_light() */                                                        \
    FIELD(vec3, surroundings)      /* surroundings() */                                                             \
    FIELD(vec3, flash_centre)                                                                                       \
    FIELD(vec3, flash_colour)                                                                                       \
    FIELD(vec3, bare_colour)                                                                                        \
    FIELD(vec3, face_shift)                                                                                         \
    FIELD(vec4, spare)             /* keeps what follows out of a vec3's padding, where drivers disagree */         \
    FIELD(vec2, canvas)                                                                                             \
    FIELD(vec2, target_size)       /* in pixels */                                                                  \
    FIELD(vec2, view_share)        /* of the view's width and height that a canvas height is */                     \
    FIELD(vec2, ahead)             /* the camera's axis on the floor */                                             \
    FIELD(vec2, shadow_core)       /* half the size of what the shadow map shows undistorted */                     \
    FIELD(vec2, floor_drift)       /* in the tile set */                                                            \
    FIELD(vec2, wave_shift)        /* of the mirror image, for a tilt of 1 across and ahead */                      \
    FIELD(float, shadow_depth)     /* the shadow map's depths run from minus this to plus this */                   \
    FIELD(float, shadow_texel)     /* its share of the map */                                                       \
    FIELD(float, presence)                                                                                          \
    FIELD(float, picture_shading)  /* the share of light and shade that the picture takes */                        \
    FIELD(float, flat_cut)         /* 1 or 0 */                                                                     \
    FIELD(float, passing_picture)                                                                                   \
    FIELD(float, screen_spill)                                                                                      \
    FIELD(float, brightness)                                                                                        \
    FIELD(float, flash_radius)                                                                                      \
    FIELD(float, focus_distance)                                                                                    \
    FIELD(float, focus_blur)                                                                                        \
    FIELD(float, bloom_threshold)                                                                                   \
    FIELD(float, bloom_strength)                                                                                    \
    FIELD(float, gap_darkness)     /* the share of the screen's occlusion that shows */                             \
    FIELD(float, edge)                                                                                              \
    FIELD(float, relief_length)                                                                                     \
    FIELD(float, relief_texels)                                                                                     \
    FIELD(float, relief_tilt)      /* the tilt of a texel that reads 1 more than the middle */                      \
    FIELD(float, steepness)                                                                                         \
    FIELD(float, hollow_shade)                                                                                      \
    FIELD(float, bevel_width)      /* a length */                                                                   \
    FIELD(float, bevel_tilt)                                                                                        \
    FIELD(float, chipping)                                                                                          \
    FIELD(float, wear)                                                                                              \
    FIELD(float, fresh_share)                                                                                       \
    FIELD(float, gloss)                                                                                             \
    FIELD(float, sharpness)                                                                                         \
    FIELD(float, reflectance)                                                                                       \
    FIELD(float, polish)                                                                                            \
    FIELD(float, metallic)                                                                                          \
    FIELD(float, transparency)                                                                                      \
    FIELD(float, emission)                                                                                          \
    FIELD(float, floor_reach)                                                                                       \
    FIELD(float, cell_length)                                                                                       \
    FIELD(float, floor_depth)                                                                                       \
    FIELD(float, floor_tilt)       /* as relief_tilt */                                                             \
    FIELD(float, floor_reflectance)                                                                                 \
    FIELD(float, floor_polish)                                                                                      \
    FIELD(float, floor_painted)                                                                                     \
    FIELD(float, strip_sharpness)  /* below 1 where no anisotropic filter keeps the floor sharp */                  \
    FIELD(float, occlusion_cell)                                                                                    \
    FIELD(float, contact_scale)    /* from the floor to the contact map */                                          \
    FIELD(float, contact_middle)                                                                                    \
    FIELD(float, floor_light_scale)                                                                                 \
    FIELD(float, light_in_shadow_only)
// clang-format on

struct Uniforms {
    using mat4 = glm::mat4;
    // NOLINTNEXTLINE(bugprone-macro-parentheses): a type
#define DC_MEMBER(type, name) alignas(sizeof(type) > 8 ? 16 : sizeof(type)) type name{};
    DC_UNIFORMS(DC_MEMBER)
#undef DC_MEMBER
};

// The declaration in GLSL.
std::string uniform_block();

// All but what set_view() and the owners of the maps fill in.
Uniforms make_uniforms(const Frame& frame, const Extent& structure, int shadow_side);

enum class ViewKind { direct, mirrored };

// For drawing frame.view into a target of the size `pixels`.
void set_view(Uniforms& uniforms, const Frame& frame, Size pixels, ViewKind view);

}  // namespace dc
