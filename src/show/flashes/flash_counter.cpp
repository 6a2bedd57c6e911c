#include "show/flashes/flash_counter.h"

#include "scene/material.h"
#include "show/flashes/luminance.h"

namespace dc {
namespace {

constexpr double kWindow = 1.1;  // seconds; a little over WCAG's, since transitions are found only to a frame
// Metal glints as it turns, which the estimate does not see, and so it flashes this much more often.
constexpr double kGlintShare = 0.6;

}  // namespace

std::optional<double> FlashCounter::watch(const Frame& frame, float backdrop, double stamp) {
    const std::vector<vec2> cells = estimate_luminance(frame, backdrop);
    window_ = kWindow * (1 + kGlintShare * frame.material->metallic);
    signals_.resize(2 * cells.size());
    std::optional<double> sixth_before;
    for (std::size_t i = 0; i < signals_.size(); ++i) {
        Signal& signal = signals_[i];
        const float value = cells[i / 2][static_cast<int>(i % 2)];
        signal.low = std::min(signal.low, value);
        signal.high = std::max(signal.high, value);
        const bool rose = signal.direction <= 0 && value - signal.low >= transition_;
        if (!rose && (signal.direction < 0 || signal.high - value < transition_)) continue;
        signal.low = signal.high = value;
        signal.direction = rose ? 1 : -1;
        signal.transitions.push_back(stamp);
        if (signal.transitions.size() <= kTransitions) continue;
        sixth_before = std::max(sixth_before.value_or(-INFINITY), signal.transitions.front());
        signal.transitions.pop_front();
    }
    return sixth_before;
}

int FlashCounter::most_since(double stamp) const {
    std::ptrdiff_t most = 0;
    for (const Signal& signal : signals_)
        most = std::max(most, signal.transitions.end() - std::ranges::upper_bound(signal.transitions, stamp));
    return static_cast<int>(most);
}

}  // namespace dc
