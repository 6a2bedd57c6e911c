// Turns a list of boxes into a structure that stands by its own weight, and puts the picture on it.
#pragma once

#include <functional>
#include <vector>

#include "show/structures/structure.h"

namespace dc {

struct Box {
    vec3 half{0};
    Pose pose;
    int group = 0;
};

// A view from the floor with its lens shifted up, so that the whole floor falls on the canvas's lower edge. Whatever
// stands at a depth d from it, and is d / focal high, fills the canvas's height.
View view_from_floor(float distance, float focal);

// The edge for a structure's cuboids that is nearest to the site's `size`, times `scale`. Finer stacks would not stand,
// and coarser ones would have no shape.
float edge_for(const Site& site, float scale = 1);

// Three times the cuboids of the site's wall.
int most_boxes(const Site& site);

// The faces that `home` sees well carry the picture. It must not be turned.
Structure assemble(const Site& site, const std::vector<Box>& boxes, float edge, const View& home);

// Raises `edge` until `make` gives no more than most_boxes(), or no coarser edge is allowed, and returns those boxes.
std::vector<Box> fit_boxes(const Site& site, float& edge, const std::function<std::vector<Box>(float edge)>& make);

}  // namespace dc
