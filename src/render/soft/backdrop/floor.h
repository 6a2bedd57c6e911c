// The floor, row by row. The camera never rolls or pitches, so depth is constant along a scanline: one divide gives it,
// and with it where the line starts on each map and how far it steps from pixel to pixel.
//
// A distant pixel covers a stretch of floor that is far longer than it is wide, which one mipmap level would blur. So a
// row is the mean of up to four scanlines, whose levels are staggered so that no seam shows where they change.
//
// A run of pixels takes its colour from the tiles, then its light, then what it mirrors, and last its paint.
#pragma once

#include <optional>
#include <vector>

#include "render/soft/backdrop/floor_mirror.h"
#include "render/soft/backdrop/stage_textures.h"
#include "render/soft/detail.h"
#include "render/soft/lighting/shadow_map.h"
#include "render/soft/solids/wall_textures.h"
#include "scenery/floor_light.h"
#include "scenery/occlusion.h"

namespace dc::soft {

// The row, with a fraction, in which a column leaves the far edge of a floor that covers x and z from -reach to reach.
// Below the image if it sees no floor.
float floor_edge(const Lens& lens, float reach, int column);

// In units of a Scan over the floor's map, for a length of 1.
inline double floor_scale(const Floor& floor) {
    return (1 << kCellBits) / double{floor.cell_length};
}

// The mipmap level of the tiles, with a fraction, for a pixel that spans `length` of the floor.
float floor_level(const Floor& floor, float length);

class FloorScanlines {
public:
    // Everything that this refers to must last until the frame is drawn.
    struct Sources {
        const Frame& frame;
        const Lens& lens;
        const Detail& detail;
        const Kernels& kernels;
        const StageTextures& stage;
        const WallTextures& wall;
        const ShadowMap& shadows;
    };

    // The shadows and the mirror image, which may be empty, need not be drawn until draw() is called.
    void plan(const Sources& sources, const Lens& mirror_lens, const Image& mirror_image);

    // 0 where the row has no floor.
    float inverse_depth(int y) const { return rows_[y].inverse_depth; }
    // Any thread may call it. It draws kTile pixels at most, and may write kOverrun more.
    void draw(int y, int first, int count, Word* out) const;

private:
    struct Row {
        float inverse_depth = 0;
        vec2 start{0};  // the point (x, z) that its first pixel shows
        vec2 step{0};
        Scan cells{};  // the same over the map
        Taps taps{};   // and over the tiles, which may drift
        Scan tilts{};
        int tilt_level = 0;
    };

    void plan_rows();
    void plan_light();
    // `everywhere`: full light is not 1, so no run can be skipped.
    void shade(const FloorShade& constants, bool everywhere, LocalLight local, const Row& row, int first, int count,
               FloorPixels& pixels) const;
    void draw_surface(int y, int first, int count, FloorPixels& pixels) const;
    // Returns whether the paint hides the whole run.
    bool draw_paint(const Row& row, int first, int count, FloorPixels& pixels) const;

    std::optional<Sources> from_;
    std::vector<Row> rows_;
    ContactMap contact_;
    Coverage contact_coverage_;
    FloorShade shade_{};
    FloorShade paint_shade_{};
    FloorLight lamps_;
    Image local_map_;  // their colours, or empty
    LocalLight local_{};
    FloorMirror mirror_;
    Lens projector_;
    float painted_ = 0;
};

}  // namespace dc::soft
