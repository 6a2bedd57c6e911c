// The cuboids and props of a frame, as one kind of thing, and the tiles in which each may show.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "render/soft/bins.h"
#include "render/soft/lens.h"
#include "scene/frame.h"
#include "scenery/hidden_faces.h"

namespace dc::soft {

struct Solid {
    vec3 centre{0};
    mat3 axes{1};  // of length 1
    vec3 half{0};
    int cuboid = -1;  // of the frame, or -1 for a prop
    bool round = false;
    int piece = -1;
    FaceBits covered = 0;  // by neighbours, altogether
    FaceBits pictured = 0;
    std::uint8_t joined_axes = 0;  // along this many it is drawn a little large, so that rounding opens no joint
};

class SolidList {
public:
    // Costs nothing where the cut has not changed.
    void load(const std::shared_ptr<const Cut>& cut) { hidden_.load(cut); }
    // Leaves out those whose numbers are not finite.
    void fill(const Frame& frame);
    std::span<const Solid> solids() const { return solids_; }

private:
    HiddenFaces hidden_;
    std::vector<Solid> solids_;
};

// Where a cuboid's side meets its neighbour's picture, the two are equally deep, and the picture must win.
inline constexpr float kPictureBias = 1.0002F;

// Where a solid may show.
struct ScreenBounds {
    Bounds bounds{};   // empty if it is out of view
    Word nearest = 0;  // as a stored depth
};

ScreenBounds screen_bounds(const Lens& lens, const Solid& solid);

// The solids in view, by tile, from front to back.
class SolidBins {
public:
    void plan(const Lens& lens, std::span<const Solid> solids);
    std::span<const int> at(int column, int row) const { return bins_.at(column, row); }
    const ScreenBounds& bounds(int solid) const { return bounds_[solid]; }

private:
    std::vector<ScreenBounds> bounds_;
    std::vector<std::uint64_t> order_;
    Bins bins_;
};

}  // namespace dc::soft
