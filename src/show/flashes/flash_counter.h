// Counts how often each part of a run of frames turns lighter or darker, as WCAG does. Two transitions make a flash.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "scene/frame.h"

namespace dc {

class FlashCounter {
public:
    static constexpr int kTransitions = 6;  // that window() may hold

    // `transition` is the change of luminance that counts as one. WCAG's is 0.1.
    explicit FlashCounter(float transition = 0.1F) : transition_(transition) {}

    // `stamp` marks the frame, and rises from each to the next. `backdrop` is the luminance of the stage. Where a part
    // makes a transition, returns the stamp of the sixth before it, or the latest such.
    std::optional<double> watch(const Frame& frame, float backdrop, double stamp);

    // Seconds that must pass between a transition and the sixth after it.
    double window() const { return window_; }
    // The most transitions that any part has made after that stamp, up to kTransitions.
    int most_since(double stamp) const;

private:
    // One measure of one cell.
    struct Signal {
        float low = INFINITY;  // its range since the last transition
        float high = -INFINITY;
        int direction = 0;               // of that one
        std::deque<double> transitions;  // the latest
    };

    float transition_;
    std::vector<Signal> signals_;
    double window_ = 1;
};

}  // namespace dc
