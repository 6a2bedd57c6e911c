// Cuts the canvas into a flat wall of cuboids.
#pragma once

#include <span>
#include <vector>

#include "settings/settings.h"
#include "show/structures/structure.h"

namespace dc {

// Pieces run from the bottom up by their lower edges, and from left to right. All are equally deep. With no picture to
// follow, a mixed wall is one of cubes.
Structure cut_wall(Size canvas, int size, Shape shape);
Structure cut_wall(const Image& picture, int size, Shape shape);

// With its layout described for the site.
Structure build_wall(const Site& site);

// The wall's layout, with all that a pattern may want to know of the desktop and the camera.
WallLayout describe_wall(const Structure& wall, std::span<const Rect> windows, CameraMode camera);

// Where some pixels of the canvas lie on the wall.
WallRect wall_rect(Size canvas, Rect pixels);

// For a mixed wall, the most that it can have.
int count_cuboids(Size canvas, int size, Shape shape);

// The least size from `size` up that makes at most `max_cuboids`, and at which a very tall or very wide wall has no
// more than about three times the rows and the cost of a 16:9 one.
int size_within(Size canvas, int size, Shape shape, int max_cuboids);

}  // namespace dc
