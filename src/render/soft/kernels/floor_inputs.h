// What the floor's kernels are told about a run of pixels in one row.
#pragma once

#include "render/soft/kernels/formats.h"

namespace dc::soft {

inline constexpr int kFloorRun = kTile + 2 * kOverrun;

// What changes smoothly is read at every kOverrun-th pixel only.
struct FloorNodes {
    alignas(32) Word rb[kFloorRun / kOverrun + kOverrun + 4];  // in 65536ths
    alignas(32) Word ga[kFloorRun / kOverrun + kOverrun + 4];
};

// A run of floor pixels, as one kernel hands it to the next.
struct FloorPixels {
    alignas(32) Word rb[kFloorRun];  // fine
    alignas(32) Word g[kFloorRun];
    alignas(32) Word tilt[kFloorRun];   // along x and z
    alignas(32) Word share[kFloorRun];  // in 65536ths: how wet it is, or how much paint covers it
    FloorNodes local;                   // light
};

// The floor map. 2^32 is its whole length.
inline constexpr int kCellBits = 24;
inline constexpr int kTileTexelBits = 7;

// One byte of the tile set. Each level holds tile after tile, so that it stays in the cache. A tile has a row above it
// and a column on each side. A value is a texel and the one below it, so 32 bits are all that a filter needs.
struct TileChannel {
    const std::uint16_t* levels[kTileTexelBits + 1];
};

// The colour is the cell's * brightness + darkest.
struct FloorTexture {
    const Word* cells;  // with the number of its tile in its alpha
    TileChannel brightness;
    Colour darkest;  // fine
    // Along x and z. Wet paving has its heights instead of the first, which hardly shows on it.
    TileChannel tilts[2];
    TileChannel heights;
    float tilt_gain;  // from 256ths of a byte's step to kFloorTiltUnit
};

// A pixel of floor is the mean of 1, 2 or 4 samples.
struct Taps {
    int count;
    Scan scans[4];
    int levels[4];
};

// What darkens the floor. Both maps are scanned in 65536ths of a texel.
struct FloorShade {
    Shadows shadows;
    const std::uint8_t* contact;  // how much of the sky is hidden
    int contact_edge;
    Word unlit;  // these three are as in FaceLight
    Colour ambient;
    Colour direct;
};

// Light from near by, as a factor on the floor's colour in full light.
inline constexpr int kLocalLightUnit = 1 << 12;
struct LocalLight {
    Word gain;  // a pair: what a node of 1 stands for; 0 for none
    bool in_shadow_only;
};

// A row of the mirror image.
struct MirrorRow {
    Texture image;
    Word x;  // in 65536ths of a texel
    Word dx;
    Word y;     // in 256ths
    Word to_x;  // signed pairs, from a tilt to 65536ths of a texel
    Word to_y;
    Word ahead;   // the same, to 2^28ths of the tilt away from the eye
    float share;  // that is mirrored where it is wet
    float share_dx;
    float share_ahead;  // for each of those
    bool tilted;        // whether FloorPixels::tilt holds anything
    bool wet;           // all over, so that FloorPixels::share is not read
};

// One ring of waves along a row, in lengths on the floor.
inline constexpr int kWaveSteps = 128;
struct RingRow {
    float x;  // of the first pixel, from the ring's centre
    float z;
    float dx;
    float dz;
    float inner;           // the radius at which `profile` starts
    float steps;           // of it, for a length of 1
    float tilt;            // in kFloorTiltUnit
    const float* profile;  // kWaveSteps + 1 values, of which the first and the last are 0
};

}  // namespace dc::soft
