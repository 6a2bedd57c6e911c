// The camera of release 1.0 during the benchmark's collapse, so that frame times compare on a like view. It leaves out
// that camera's slight drift towards the action.
#pragma once

#include "scene/view.h"

namespace dc {

// For `blast` with seed 1. `time` is from the end of the hold.
inline Camera released_camera(float wall_width, float time) {
    constexpr float kEye = 0.6F;
    constexpr float kAbove = 0.43F;  // the top of the action, over the eye
    constexpr float kReach = 0.8F;
    const float turn = 0.4982F * std::min(16.0F / 9 / wall_width, 1.0F);

    const View home = wall_view(wall_width);
    const float near_end = std::sin(turn) * wall_width / 4;
    const float ahead = kReach - near_end;
    const float fit = home.focal * (kAbove + kEye) + ahead;
    const float depth =
        std::max((fit + std::sqrt(square(fit) - 4 * home.focal * kAbove * ahead)) / 2, 1.15F * home.focal);
    const float distance = depth + near_end;
    const View wide{.target = {0, kEye + distance * (kAbove / depth - 1 / (2 * home.focal)), 0},
                    .distance = distance,
                    .yaw = turn * (1 - 0.7F * std::exp(-time / 7)),
                    .eye = kEye,
                    .focal = home.focal};
    return home.towards(wide, ease(0, 3.2F, time)).camera();
}

}  // namespace dc
