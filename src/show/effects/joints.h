// The joints of what still stands. They show first round each hole and spread from there, so that a ruin is seen to be
// built of stones while the rest of the wall is still a picture.
#pragma once

#include <map>
#include <vector>

#include "show/wall/wall_layout.h"

namespace dc {

class Joints {
public:
    explicit Joints(const WallLayout& layout);

    void open_around(int cuboid, float time);
    // Every hole up to this time must be known.
    void spread_until(float time);

    // As Cuboid::loose, and less than 1.
    float at(int cuboid, float time) const;

private:
    void reach(int cuboid, float time);

    float crossing_;  // seconds from one cuboid to the next
    std::vector<std::vector<int>> neighbours_;
    std::vector<float> reached_;  // when
    std::multimap<float, int> front_;
};

}  // namespace dc
