// Darkness in the gaps, for both renderers. It is worked out in the world, not on the screen, so it does not change
// with the view.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/change_detector.h"
#include "scene/frame.h"

namespace dc {

struct Extent {
    vec3 low{0};
    vec3 high{0};
};

// The box around a cut's pieces at home, kept for as long as frames share the cut.
class CutExtent {
public:
    const Extent& of(const std::shared_ptr<const Cut>& cut);

private:
    ChangeDetector<Cut> cut_;
    Extent extent_;
};

// How full of cuboids each cell of a grid is. Cell (x, y, z) is centred on the point (x, y, z) * cell_length(), and the
// grid repeats, at a distance at which that does no harm.
class OcclusionGrid {
public:
    static constexpr float kFullCell = 200;
    static constexpr float kProbeDistance = 1.15F;  // in cells: so far that a flat wall does not darken itself
    static constexpr float kSparse = 0.04F;         // the fullness at which darkness begins
    static constexpr float kPacked = 0.6F;          // and at which it is deepest
    static constexpr float kMinOpen = 0.3F;
    static constexpr float kOpenAtFloor = 0.7F;

    void fill(const Frame& frame);
    // How much of the sky a point on a face sees, from 0 to 1, judged by how full it is a little way out.
    float open(vec3 point, vec3 normal) const;

    float cell_length() const { return cell_; }
    glm::ivec3 extent() const { return extent_; }  // powers of two
    // Along x, then y, then z.
    std::span<const std::uint8_t> cells() const { return cells_; }
    // The cells from this y up are as they were before the last fill(). A heap leaves most of them empty.
    int changed_rows() const { return changed_rows_; }

private:
    // The eight cells around a point.
    struct Neighbours {
        std::array<int, 8> cells;
        std::array<float, 8> weights;
    };

    Neighbours neighbours(vec3 point) const;

    CutExtent structure_;
    float cell_ = 1;
    glm::ivec3 extent_{0};
    std::vector<std::uint8_t> cells_;
    int filled_rows_ = 0;
    int changed_rows_ = 0;
};

// How much of the sky, in 255ths, is hidden from the floor by the cuboids and props near it, and by its dents. It is a
// square over the stage's clearing, with rows along x and an empty rim.
class ContactMap {
public:
    // `max_density` is in texels for a length of 1.
    void fill(const Frame& frame, float max_density);

    const std::uint8_t* texels() const { return texels_.data(); }
    int edge() const { return edge_; }
    float density() const { return density_; }
    // The first texel's centre is (0, 0).
    vec2 texel_at(vec2 point) const { return point * density_ + static_cast<float>(edge_) / 2; }
    // The texels outside all of these are 0.
    std::span<const Rect> patches() const { return patches_; }

private:
    // However many overlap, no texel passes `deepest`.
    void add(vec3 centre, vec3 half, float darkness, int deepest);

    int edge_ = 0;
    float density_ = 1;
    std::vector<Rect> patches_;
    std::vector<std::uint8_t> texels_;
};

}  // namespace dc
