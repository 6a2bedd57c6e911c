// Land of any kind, from a function for its shape and one for its colour.
//
// The land is a grid of rings round the wall: a column for each bearing, and a row for each step in the logarithm of
// the distance. So a feature keeps its proportions anywhere, and farther ones are larger.
#pragma once

#include <functional>

#include "base/random.h"
#include "scene/landscape.h"

namespace dc {

// What distance does to colours.
struct Atmosphere {
    vec3 colour{0};     // the colour that far slopes fade to
    float density = 1;  // at 1, a third of a colour is left at the last row
    vec3 mist{0};       // the colour of the mist in the valleys
    float mistiness = 0;
};

struct LandPoint {
    vec2 at{0};     // x is the bearing, from 0 to 1; y is the distance, scaled so that squares stay square
    float outward;  // 0 where the level ground round the floor ends, and 1 at the last row
    float rise;     // what HillsDesc::rise gave
    vec3 normal{0};
};

struct HillsDesc {
    float reach = 0;  // Floor::reach, where the land begins
    float span = 30;  // the last row's radius over the first's
    // The height over the radius is rise(at, outward) * steepness, eased in from the level ground.
    float steepness = 0.1F;
    std::function<float(vec2 at, float outward)> rise;
    std::function<vec3(const LandPoint& point)> albedo;
    float emphasis = 1;  // exaggerates slopes for the shading, or gentle ones lit from the front would look flat
    Atmosphere air;
};

Hills make_hills(const HillsDesc& desc, const Light& light);

// For drawing trees and the like on hills made from `desc`. `place` is a result of Hills::place().
LandPoint land_point(const HillsDesc& desc, vec2 place);
Pixel seen_through_air(const HillsDesc& desc, const LandPoint& point, vec3 colour);

// Rolling hills under a patchwork of fields, hedges and woods, with trees. `reach` is the floor's.
Hills make_farmland(float reach, const Light& light, const Atmosphere& air, Random& random);

}  // namespace dc
