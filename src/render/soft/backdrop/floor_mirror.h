// What a wet or polished floor mirrors. A row of floor reads one row of an image that was drawn from below, moved about
// by the tilt of its relief and of the rings that landings make.
#pragma once

#include <array>
#include <vector>

#include "render/soft/kernels/kernels.h"
#include "render/soft/lens.h"
#include "scene/floor.h"

namespace dc::soft {

class FloorMirror {
public:
    struct Run {
        int y;
        int first;
        int count;
        vec2 start{0};  // the point (x, z) that the row's first pixel shows
        vec2 step{0};
        bool tilted;  // these two are as in MirrorRow
        bool wet;
    };

    // The image is what `mirror_lens` sees within the tiles' border. If it is empty, nothing shows.
    void plan(const Frame& frame, const Lens& lens, const Lens& mirror_lens, const Image& image);
    bool shows() const { return row_.image.texels != nullptr; }
    void draw(const Kernels& kernels, const Run& run, FloorPixels& pixels) const;

private:
    // Where a row crosses a ring's band of waves.
    struct Chord {
        const Ring* ring;
        int left;
        int right;
        float strength;  // waves that are too fine for the row fade out
    };

    void add_chords(const Ring& ring);
    // Returns whether any crosses the run.
    bool add_rings(const Kernels& kernels, const Run& run, FloorPixels& pixels) const;

    const Mirror* mirror_ = nullptr;
    Lens lens_;
    vec2 image_axis_{0};  // in texels
    float scale_ = 1;     // from the lens's pixels to texels
    MirrorRow row_{};     // what all rows share
    std::array<float, kWaveSteps + 1> profile_{};
    std::vector<std::vector<Chord>> chords_;  // for each row
};

}  // namespace dc::soft
