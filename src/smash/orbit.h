// The camera of the game. It eases from home to a view that shows depth and the floor, and goes where it is dragged.
#pragma once

#include "show/structures/structure.h"

namespace dc {

class Orbit {
public:
    explicit Orbit(const Structure& structure);

    // By a drag, in canvas heights.
    void turn(vec2 drag);
    // Comes closer to `point` by notches of the wheel, or backs away to the whole view.
    void approach(float notches, vec3 point);

    // False if it had already arrived.
    bool advance(float seconds);
    const View& view() const { return view_; }

private:
    View goal() const;

    View home_;
    View whole_;  // where it first goes
    float reach_;
    float lowest_eye_;
    vec3 target_{0};
    float yaw_;
    float tilt_;
    float zoom_ = 1;    // the share of the whole view's distance
    float opened_ = 0;  // seconds since it left home
    View steered_;      // follows goal()
    View view_;
};

}  // namespace dc
