// Fits a view round what it has to show.
#pragma once

#include <span>

#include "scene/view.h"

namespace dc {

// The value that this share of the values lie below. It reorders them.
float percentile(std::span<float> values, float share);

// Finds the nearest view from one direction that holds some groups of points. The direction fixes the slopes of the
// four sides of the frustum, so each side is simply pushed out until it clears the points.
class Framing {
public:
    // `tilt` is the slope of the line of sight: below 0 it looks down. `aspect` is the canvas's.
    Framing(float yaw, float tilt, float focal, float aspect);

    // Keeps balls of this radius in view, but for the share `strays` of them beyond each side. A `crop` above 1 lets
    // them take that many canvas widths.
    void hold(std::span<const vec3> centres, float radius, float strays, float crop = 1);

    // Something must be held. It is aimed at the depth of what was held first.
    View view(float min_distance) const;

private:
    float yaw_;
    float tilt_;
    float focal_;
    vec2 spread_{0};  // the slopes of the sides against the line of sight
    vec3 right_{0};
    vec3 back_{0};
    // Where the sides cross the plane through the origin that faces the camera.
    vec2 low_{0};
    vec2 high_{0};
    float depth_ = 0;  // towards the camera
    bool empty_ = true;
};

}  // namespace dc
