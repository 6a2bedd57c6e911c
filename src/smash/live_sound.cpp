#include "smash/live_sound.h"

#include <utility>

namespace dc {

LiveSound::LiveSound(std::uint64_t seed)
    : mixer_(seed), output_(kSampleRate, [this](std::span<StereoSample> samples) { mix(samples); }) {}

void LiveSound::play(Soundscape scape) {
    constexpr std::size_t kMostWaiting = 8;
    if (scape.material && scape.events.empty()) return;
    const std::lock_guard lock(mutex_);
    if (waiting_.size() == kMostWaiting) waiting_.erase(waiting_.begin());
    waiting_.push_back(std::move(scape));
}

void LiveSound::mix(std::span<StereoSample> samples) {
    constexpr double kFadeTime = 0.05;  // seconds, into a silence
    std::unique_lock lock(mutex_);
    const std::vector<Soundscape> scapes = std::exchange(waiting_, {});
    lock.unlock();
    for (const Soundscape& scape : scapes) mixer_.add(scape, mixer_.time() + (scape.material ? 0 : kFadeTime));
    mixer_.mix(samples);
}

}  // namespace dc
