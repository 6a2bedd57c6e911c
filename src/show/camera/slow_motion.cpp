#include "show/camera/slow_motion.h"

namespace dc {
namespace {

constexpr float kSlowing = 0.78F;  // the share of the speed that is lost
constexpr float kSlowIn = 0.5F;    // these three in seconds of the cycle
constexpr float kSlowFor = 1.7F;
constexpr float kSlowOut = 1;
constexpr float kSlowInFall = kSlowIn * (1 - kSlowing / 2);
constexpr float kTimeLost = kSlowing * (kSlowIn / 2 + kSlowFor + kSlowOut / 2);

constexpr float kBurstShare = 0.05F;
constexpr int kMinBurst = 6;
constexpr float kBurstTime = 0.25F;
constexpr float kMinExplosion = 0.1F;  // a radius
constexpr float kAfterExplosion = 0.35F;
constexpr float kAfterGravity = 0.9F;  // seconds from its return until what hung in the air is landing

// The integral of ease(0, length, x).
float eased_area(float length, float x) {
    const float t = ramp(0, length, x);
    return length * t * t * t * (1 - t / 2) + std::max(x - length, 0.0F);
}

std::optional<float> cued_moment(const Cues& cues) {
    const auto largest = std::ranges::max_element(cues.explosions, {}, &Explosion::radius);
    if (largest != cues.explosions.end() && largest->radius >= kMinExplosion) return largest->time + kAfterExplosion;
    const auto last = std::ranges::max_element(cues.gravity, {}, &GravityChange::time);
    if (last != cues.gravity.end() && last->time > 0 && last->share >= 1) return last->time + kAfterGravity;
    return std::nullopt;
}

}  // namespace

SlowMotion::SlowMotion(const Cues& cues, int cuboids, bool wanted)
    : searching_(wanted), burst_(std::max(static_cast<int>(kBurstShare * static_cast<float>(cuboids)), kMinBurst)) {
    const std::optional<float> moment = wanted ? cued_moment(cues) : std::nullopt;
    if (moment) start_ = std::max(*moment - kSlowInFall, 0.0F);
}

void SlowMotion::record(const Tick& tick) {
    if (!searching_ || start_) return;
    for (const Event& event : tick.events) {
        if (event.as<event::Release>() != nullptr) released_.push_back(event.time);
    }
    while (!released_.empty() && released_.front() < tick.time - kBurstTime) released_.pop_front();
    if (std::ssize(released_) >= burst_ && tick.fast >= burst_) start_ = std::max(tick.time - kSlowInFall, 0.0F);
}

float SlowMotion::fall_time(float cycle_time) const {
    if (!start_ || cycle_time <= *start_) return cycle_time;
    const float since = cycle_time - *start_;
    if (since >= kSlowIn + kSlowFor + kSlowOut) return cycle_time - kTimeLost;
    return cycle_time - kSlowing * (eased_area(kSlowIn, since) - eased_area(kSlowOut, since - kSlowIn - kSlowFor));
}

float SlowMotion::cycle_time(float fall_time) const {
    constexpr int kHalvings = 20;
    if (!start_ || fall_time <= *start_) return fall_time;
    float early = fall_time;
    float late = fall_time + kTimeLost;
    for (int i = 0; i < kHalvings; ++i) {
        const float middle = (early + late) / 2;
        (this->fall_time(middle) < fall_time ? early : late) = middle;
    }
    return late;
}

}  // namespace dc
