#include "show/fall.h"

namespace dc {

Fall::Fall(Structure structure, Cues cues, float rest)
    : structure_(std::move(structure)),
      cues_(std::move(cues)),
      rest_(std::max(rest, tuning::kShortestRest)),
      recording_(structure_.homes(), tick_rate(structure_)) {}

void Fall::record(const Tick& tick, const CueProgress& progress) {
    recording_.record(tick);
    const auto is_down_to = [&](float share) {
        const bool few =
            !progress.giving_way && static_cast<float>(tick.fast) <= share * static_cast<float>(structure_.movable());
        return recording_.full() || tick.time - progress.end > (few ? tuning::kEarliestQuiet : tuning::kLatestQuiet);
    };
    if (!waning_ && is_down_to(tuning::kWaningShare)) waning_ = tick.time;
    if (!quiet_ && is_down_to(tuning::kQuietShare)) quiet_ = tick.time;
    recorded_ = quiet_ && ((tick.still && !progress.giving_way) || recording_.full());
}

void Fall::cut_short() {
    rest_ = 0;
    quiet_ = recording_.duration();
    recorded_ = true;
}

bool Fall::should_settle() const {
    return quiet_ && recording_.duration() >= *quiet_ + std::min(rest_ - tuning::kSettleTime, tuning::kLatestSettling);
}

}  // namespace dc
