#include "show/fall.h"

namespace dc {
namespace {

constexpr float kEarliestCalm = 0.6F;
constexpr float kLatestCalm = 5;
constexpr float kCalmShare = 0.02F;
constexpr int kCalmCount = 50;
constexpr float kCalmHeight = 0.8F;
constexpr float kWaningShare = 0.15F;
constexpr float kLongestSettling = 6;
constexpr float kStopTime = 0.6F;

}  // namespace

Fall::Fall(Structure structure, Cues cues, float rest)
    : structure_(std::move(structure)),
      cues_(std::move(cues)),
      rest_(std::max(rest, kStopTime)),
      recording_(structure_.homes(), tick_rate(structure_)) {}

void Fall::record(const Tick& tick, const CueProgress& progress) {
    recording_.record(tick);
    const float overrun = tick.time - progress.end;
    const float moving =
        progress.giving_way ? 1 : static_cast<float>(tick.fast) / static_cast<float>(structure_.count());
    if (!waning_ && overrun > (moving <= kWaningShare ? kEarliestCalm : kLatestCalm)) waning_ = tick.time;
    const bool quiet = moving <= kCalmShare && tick.fast <= kCalmCount && tick.action_top < kCalmHeight;
    if (!calm_ && overrun > (quiet ? kEarliestCalm : kLatestCalm)) calm_ = tick.time;
    recorded_ = calm_ && ((tick.still && overrun > 0 && !progress.giving_way) || tick.time >= stop());
}

float Fall::stop() const {
    return *calm_ + std::min(rest_, kLongestSettling) - kStopTime / 2;
}

float Fall::pose_time(float time) const {
    if (!calm_ || time <= stop() - kStopTime / 2) return time;
    return stop() - kStopTime / 2 * square(ramp(stop() + kStopTime / 2, stop() - kStopTime / 2, time));
}

}  // namespace dc
