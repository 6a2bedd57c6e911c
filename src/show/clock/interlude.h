// The time between falls: the rubble rises as digits and stands for a moment, before it flies home.
#pragma once

#include "show/endings/ending.h"

namespace dc {

// The seconds into the ending at which the digits are half way through their stand.
inline constexpr float kTimeStands = 4.6F;

// It shows Moment::clock, and then goes on with `rebuild`, which must be that ending. The lightest cuboids are used
// on a dark stage, and the darkest on a light one.
std::shared_ptr<const Ending> with_time_first(std::shared_ptr<const Ending> rebuild, const Fall& fall, bool light_stage,
                                              Random& random);

}  // namespace dc
