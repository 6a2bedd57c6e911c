#include "show/effects/joints.h"

#include <limits>

namespace dc {
namespace {

constexpr float kJointSpeed = 0.09F;  // wall heights a second
constexpr float kJointTime = 1.2F;    // seconds in which a joint opens
constexpr float kMaxJoint = 0.8F;

}  // namespace

Joints::Joints(const WallLayout& layout)
    : crossing_(layout.edge / kJointSpeed),
      neighbours_(find_neighbours(layout)),
      reached_(layout.count(), std::numeric_limits<float>::infinity()) {}

void Joints::reach(int cuboid, float time) {
    if (time >= reached_[cuboid]) return;
    reached_[cuboid] = time;
    front_.emplace(time, cuboid);
}

void Joints::open_around(int cuboid, float time) {
    for (const int neighbour : neighbours_[cuboid]) reach(neighbour, time);
}

void Joints::spread_until(float time) {
    while (!front_.empty() && front_.begin()->first <= time) {
        const auto next = front_.extract(front_.begin());
        if (next.key() > reached_[next.mapped()]) continue;
        for (const int neighbour : neighbours_[next.mapped()]) reach(neighbour, next.key() + crossing_);
    }
}

float Joints::at(int cuboid, float time) const {
    return kMaxJoint * ease(0, kJointTime, time - reached_[cuboid]);
}

}  // namespace dc
