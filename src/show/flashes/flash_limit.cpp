#include "show/flashes/flash_limit.h"

namespace dc {
namespace {

// Seconds of the fall between the frames that are watched. The fastest spin that a cue may have is 10 turns a second.
constexpr float kWatchStep = 1.0F / 40;
constexpr float kRestingStep = 0.5F;      // in a long rest
constexpr float kLastEffects = 3;         // seconds into a rest after which only the camera moves
constexpr std::size_t kFramesAhead = 16;  // over which a delay is spread
constexpr std::size_t kFramesABatch = 8;
constexpr double kRecovery = 0.985;  // the share of the slowing that is left a frame after it is no longer needed

}  // namespace

double Pace::seconds_at(float time) const {
    const auto after = std::ranges::upper_bound(points_, time, {}, &Point::time);
    if (after == points_.begin() || after == points_.end())
        return time / speed_ + (time > 0 ? points_.back().delay : 0);
    return time / speed_ + glm::mix(after[-1].delay, after->delay, double{ramp(after[-1].time, after->time, time)});
}

float Pace::time_at(double seconds) const {
    const auto after =
        std::ranges::upper_bound(points_, seconds, {}, [&](const Point& point) { return seconds_of(point); });
    if (after == points_.begin()) return 0;
    if (after == points_.end()) return known_until();
    const double share = (seconds - seconds_of(after[-1])) / (seconds_of(*after) - seconds_of(after[-1]));
    return static_cast<float>((seconds - glm::mix(after[-1].delay, after->delay, share)) * speed_);
}

void FlashLimit::watch_frame(float time) {
    const auto number = static_cast<int>(frames_.size());
    Watched& watched = frames_.emplace_back(Watched{time});
    const Frame frame = cycle_.frame(time);
    if (frame.whole()) return;
    const float backdrop = square(cycle_.plan().stage.kind->brightness);
    watched.not_with = static_cast<int>(counter_.watch(frame, backdrop, number).value_or(-1));
}

// The next frame comes slowly enough that, at that pace, none of those after it would come too soon.
Pace::Point FlashLimit::decide_next() {
    const Watched& last = frames_[decided_];
    slowness_ = 1 + (slowness_ - 1) * kRecovery;
    for (const Watched& ahead : std::span(frames_).subspan(decided_ + 1)) {
        if (ahead.not_with < 0) continue;
        const bool begun = ahead.not_with <= static_cast<int>(decided_);
        const Watched& from = begun ? last : frames_[ahead.not_with];
        const double wait = counter_.window() - (begun ? last.seconds - frames_[ahead.not_with].seconds : 0);
        slowness_ = std::max(slowness_, wait * speed_ / (ahead.time - from.time));
    }
    Watched& next = frames_[++decided_];
    delay_ += (slowness_ - 1) * (next.time - last.time) / speed_;
    next.seconds = next.time / speed_ + delay_;
    return {next.time, delay_};
}

std::vector<Pace::Point> FlashLimit::watch() {
    std::vector<Pace::Point> points;
    while (points.size() < kFramesABatch) {
        const float last = frames_.back().time;
        // A rewind runs through the fall faster than it fell.
        const float before = std::max(last - kWatchStep, 0.0F);
        const float rate = std::abs(cycle_.fall_time(last) - cycle_.fall_time(before)) / kWatchStep;
        const bool resting = cycle_.recorded() && cycle_.fall_time(last) > cycle_.fall().stop() + kLastEffects &&
                             last + kRestingStep < cycle_.rested();
        const float time = last + (resting ? kRestingStep : kWatchStep / std::max(rate, 1.0F));
        if (time >= cycle_.ready_until()) break;
        watch_frame(time);
        if (frames_.size() > decided_ + kFramesAhead) points.push_back(decide_next());
    }
    return points;
}

std::vector<Pace::Point> FlashLimit::finish() {
    frames_.push_back({*cycle_.duration()});
    std::vector<Pace::Point> points;
    while (decided_ + 1 < frames_.size()) points.push_back(decide_next());
    return points;
}

}  // namespace dc
