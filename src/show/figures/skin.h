// What makes a standing figure smooth: thin boxes that follow its outline, and slats that fill it. They are only drawn.
// The figure's cubes grow out of them as its fall begins, and go back into them when it is built again.
#pragma once

#include <memory>

#include "show/figures/figure.h"

namespace dc {

class Skin {
public:
    Skin(const Figure& figure, const Image& shape);

    // The figure's pieces, and then the skin's.
    const std::shared_ptr<const Cut>& cut() const { return cut_; }

    // A texture for that cut, with the skin's sides darker than its front, which keeps letters apart.
    WallTexture shaded(WallTexture texture) const;

    // Gives a frame of the figure this cut. At a `smooth` of 1 only the skin shows, and at 0 only the cubes.
    // `renewed` is as in Cuboid.
    void apply(float smooth, float renewed, Frame& frame) const;

private:
    std::shared_ptr<const Cut> cut_;
    int cubes_;
    float width_;
};

}  // namespace dc
