// What a picture is cut into: boxes of any size and pose, and the view from which they are the picture.
#pragma once

#include <memory>
#include <optional>

#include "scene/view.h"
#include "settings/settings.h"
#include "show/wall/wall_layout.h"

namespace dc {

// For all monitors together.
inline constexpr int kMaxCuboids = 40000;

struct Structure {
    Size canvas;
    std::shared_ptr<const Cut> cut;
    View home;
    // The wall that it is or carries, which is its first pieces. Mortar holds those in place until they are released or
    // their support fails. Without a wall, the pieces stand by their weight alone.
    std::optional<WallLayout> wall;
    std::string_view kind = "wall";  // its name in the list of structures; empty for a script's own
    float wall_foot = 0;             // the height at which that wall stands
    std::vector<int> groups;         // for each piece, the building, stack or row that it is in. Empty for a wall
    // The solver's steps in a sixtieth of a second, at least. Contacts are stiffer with more, which slender stacks
    // need.
    int least_steps = 1;
    std::vector<vec3> colours;  // the pieces' tints, for patterns that go by them; may be empty
    bool mortared = false;      // though it has no wall, its pieces are held in place until they are released

    // Whether the picture is plainly all that there is, so that there is nothing for the camera to discover.
    bool is_plain_wall() const { return wall && wall_foot == 0; }
    // The pieces that are not fixed, which come first.
    int movable() const { return wall ? wall->count() : count(); }
    float height() const;
    int count() const { return static_cast<int>(cut->pieces.size()); }
    const Piece& piece(int id) const { return cut->pieces[id]; }
    std::vector<Pose> homes() const;
    // Of the picture, whose height is 1.
    float width() const { return static_cast<float>(canvas.width) / static_cast<float>(canvas.height); }
};

// What a structure is built for.
struct Site {
    const Image& picture;
    std::span<const Rect> windows;  // a desktop's, front to back
    int size = 0;
    Shape shape = Shape::cube;
    CameraMode camera = CameraMode::moving;
    int max_cuboids = kMaxCuboids;

    float width() const { return static_cast<float>(picture.width) / static_cast<float>(picture.height); }
};

// The rectangle round some pieces at home, seen from the front.
WallRect bounds(const Structure& structure, std::span<const int> pieces);

std::shared_ptr<const WallTexture> make_wall_texture(const Cut& cut, std::shared_ptr<const Image> picture);

}  // namespace dc
