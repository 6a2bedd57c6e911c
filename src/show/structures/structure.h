// What a picture is cut into: boxes of any size and pose, and the view from which they are the picture.
#pragma once

#include <memory>
#include <optional>

#include "scene/view.h"
#include "show/wall/wall_layout.h"

namespace dc {

// For all monitors together.
inline constexpr int kMaxCuboids = 40000;

struct Structure {
    Size canvas;
    std::shared_ptr<const Cut> cut;
    View home;
    // The wall that it is. Mortar holds a wall's pieces in place until they are released or their support fails.
    std::optional<WallLayout> wall;

    int count() const { return static_cast<int>(cut->pieces.size()); }
    const Piece& piece(int id) const { return cut->pieces[id]; }
    std::vector<Pose> homes() const;
    // Of the picture, whose height is 1.
    float width() const { return static_cast<float>(canvas.width) / static_cast<float>(canvas.height); }
};

// The rectangle round some pieces at home, seen from the front.
WallRect bounds(const Structure& structure, std::span<const int> pieces);

std::shared_ptr<const WallTexture> make_wall_texture(const Cut& cut, std::shared_ptr<const Image> picture);

}  // namespace dc
