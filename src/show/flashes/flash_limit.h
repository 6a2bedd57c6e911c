// Holds a cycle to WCAG's three flashes a second, whatever its pattern and the show's speed. It watches the frames
// before they are shown, and delays those that would make any part of the screen flash faster.
#pragma once

#include <span>
#include <vector>

#include "show/cycle.h"
#include "show/flashes/flash_counter.h"

namespace dc {

// When each time of a cycle is shown, in seconds from the end of its hold.
class Pace {
public:
    struct Point {
        float time = 0;    // of the cycle
        double delay = 0;  // seconds by which it is shown later than the speed alone would have it
    };

    explicit Pace(double speed) : speed_(speed) {}

    void extend(std::span<const Point> points) { points_.insert(points_.end(), points.begin(), points.end()); }
    float known_until() const { return points_.back().time; }
    double seconds_of(const Point& point) const { return point.time / speed_ + point.delay; }
    double seconds_at(float time) const;
    float time_at(double seconds) const;

private:
    double speed_;
    std::vector<Point> points_{Point()};
};

class FlashLimit {
public:
    // The cycle must outlive it.
    FlashLimit(const Cycle& cycle, double speed) : cycle_(cycle), speed_(speed) {}

    // Watches a few more of the frames that are ready, and returns the points of the pace that are now decided. Empty
    // if it has caught up.
    std::vector<Pace::Point> watch();
    // Once it has caught up with a cycle that is ready to its end: the rest of the points.
    std::vector<Pace::Point> finish();

private:
    struct Watched {
        float time = 0;
        int not_with = -1;   // an earlier frame that must have been shown a second before it, or -1
        double seconds = 0;  // when it is shown, once that is decided
    };

    void watch_frame(float time);
    Pace::Point decide_next();

    const Cycle& cycle_;
    double speed_;
    FlashCounter counter_;
    std::vector<Watched> frames_{Watched()};
    std::size_t decided_ = 0;  // the last frame that is
    double delay_ = 0;
    double slowness_ = 1;  // how many times as long as usual the last decided frame took to come
};

}  // namespace dc
