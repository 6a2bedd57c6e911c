// What Kernels::shade_face is told about a face. Pairs are for u and v unless they are colours.
#pragma once

#include "render/soft/kernels/formats.h"

namespace dc::soft {

inline constexpr int kLongestStep = 16;

// u / z, v / z and 1 / z over a face, as x * [0] + y * [1] + [2] at the centre of a tile's pixel (x, y).
struct Perspective {
    float u[3];
    float v[3];
    float w[3];
    int step = kLongestStep;  // pixels from one divide to the next

    // Over a face that is small for its depth, u and v are as good as linear, and these stand for the above. They are
    // in 65536ths of a face unit, and wrap around.
    bool linear;
    Word linear_u[3];
    Word linear_v[3];
};

// A run of pixels in one row of a tile. Those of one face are linked.
struct Span {
    std::uint8_t x;
    std::uint8_t y;
    std::uint8_t length;
    std::int16_t next;  // -1 ends the list
};

struct SpanList {
    int first;  // or -1
    int pixels;
    int longest;
};

// A value over a face: origin + (u * slope_u + v * slope_v) / 2^kSlopeBits, with the two slopes as a pair.
struct Gradient {
    Word origin;
    Word slopes;
};
inline constexpr int kSlopeBits = 10;

struct TextureLayer {
    Texture texture;
    Gradient x;
    Gradient y;
    Word weight;  // a pair, in 65536ths
};

// The sum of `colour`, the layers and the paint.
struct FaceAlbedo {
    int layer_count;
    TextureLayer layers[4];
    float recession[2];      // the layers are read at place / (1 + dot(this, place)), which gives them perspective
    Colour colour;           // fine
    ProjectedTexture paint;  // over (u, v), in face units
    Word paint_weight;       // a pair
};

struct FaceRelief {
    // Blue and red are tilts, green is the shade and alpha the bevel's width, 128 being 1 in both. The weight is the
    // shade's alone; with 0, the face is smooth.
    TextureLayer map;
    bool nearest;  // the map is not filtered
    Word to_u;     // signed pairs, from the map's two tilts to the face's
    Word to_v;

    Word bevel_width;  // a pair, doubled
    Word bevel_gain;   // a pair; 0 for no bevel
    Colour worn;       // the fine albedo that the bevel tends to
    float wear;        // its share in 65536ths, for each squared unit of the bevel's tilt
    float max_wear;
};

// The numbers of scene/cracks.h.
struct FaceCracks {
    bool any;
    Word widths_low;  // pairs, in face units and doubled
    Word widths_high;
    Word gain;          // a pair: from the depth within a crack to its darkness
    Word darkness;      // in 65536ths
    Gradient waves[2];  // phases in 65536ths of a turn
    Word heights[2];    // pairs: how far each wave moves a point, in 16384ths of its distance from a corner
    Word rise;          // a pair
    Word lip_width;     // a pair
    Word lips_low;      // signed pairs: the light that a lip adds, in 2^-23ths, for each face unit within it
    Word lips_high;
};

inline constexpr int kMaxProbes = 32;  // each way

struct FaceShadow {
    bool sunlit;
    bool coarse;   // the filter is the smaller one
    int probes_u;  // how many points each way tell whether the face is wholly in the sun or in a shadow
    int probes_v;
    Gradient x;  // in 256ths of a shadow texel
    Gradient y;
    Gradient height;  // in 16ths of a stored height
};

// What multiplies the albedo, in kLightUnit.
struct FaceLight {
    Gradient to_sun;  // over the tilt
    Gradient open;
    Word open_twist;
    Word open_slopes;   // over the tilt
    Word unlit;         // a pair: the part that no shadow touches
    Colour ambient;     // times `open`, and doubled
    Colour direct;      // in full sun, and doubled
    Word damping;       // a pair: the share of light beyond 1 that is dropped
    Word least;         // a pair: a picture that is lit from behind gets no less
    Word emitted;       // at the edges
    Word emitted_gain;  // and how much more in the middle, times 4
};

// What is added to the lit albedo, in 32nds of a level. The highlight is a bell curve over the tilt.
struct FaceShine {
    bool any;
    Colour sheen;      // everywhere
    Colour highlight;  // at its peak
    Word peak;         // the tilt at which that lies, in the middle of the face
    Word peak_shift;   // how it changes with the place, in 65536ths
    float falloff;     // for each squared unit of tilt from there; the highlight ends at 65535
    float bevel_falloff;
};

// The environment, mirrored pixel by pixel.
struct FaceMirror {
    Word strength;  // from a fine texel to 16ths of a level, in 65536ths; 0 for none
    Texture environment;
    float environment_scale;  // 256ths of a texel from its middle to the horizon
    float axes[3][3];         // across, up and out, in the world
    float to_eye[3];          // along those, from the middle of the face
    float to_eye_shift[2];    // for each face unit
    float head_on;            // the share that is mirrored without taking the body's colour
    float glancing;           // how much more at a grazing angle
    Colour tinted;            // the share that takes it, in 65536ths
};

// The numbers of scene/glass.h. Lengths are in cuboid edges, and vectors along the face's across, up and normal.
struct FaceGlass {
    bool any;
    float half[3];
    float to_eye[3];
    float bending;
    float per_way;        // 1 over the way at which the tint is full
    float per_far_edge;   // 1 over a far edge's width
    Colour tints[2];      // in 65536ths: at the shortest way, and in full
    Colour lights[2][2];  // in 16ths of a level: [in the sun][on a far edge]
};

struct FaceEdges {
    Word scale_u;  // from face units to 32nds of a pixel, times 2^12
    Word scale_v;
    Word sides_low;  // pairs of EdgeSide
    Word sides_high;
    Word seamless;
    Word reach = 32;  // within which a pixel is marked
};

struct FaceShading {
    FaceAlbedo albedo;
    FaceRelief relief;
    FaceCracks cracks;
    FaceShadow shadow;
    FaceLight light;
    FaceShine shine;
    FaceMirror mirror;
    FaceGlass glass;
    FaceEdges edges;
};

}  // namespace dc::soft
