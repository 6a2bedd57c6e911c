#include "sound/mixer.h"

#include <utility>

namespace dc {
namespace {

constexpr float kFadeSamples = 0.05F * kSampleRate;

}  // namespace

void Mixer::add(const Soundscape& scape, double start) {
    if (!scape.material) return silence_at(start);
    synthesiser_.add(scape, std::llround(start * kSampleRate));
    sounding_ = sounding_ || !scape.events.empty();
}

void Mixer::silence_at(double time) {
    if (!std::exchange(sounding_, false)) return;
    silences_.push_back(std::max<std::int64_t>(std::llround(time * kSampleRate), synthesised_ + kBlockSamples));
}

SampleBlock Mixer::next_block() {
    SampleBlock block = synthesiser_.play(synthesised_);
    if (!silences_.empty()) {
        const auto left = static_cast<float>(silences_.front() - synthesised_);
        for (int i = 0; i < kBlockSamples; ++i) block[i] *= ease(0, kFadeSamples, left - static_cast<float>(i));
        if (left <= kBlockSamples) {
            synthesiser_.stop();
            silences_.pop_front();
        }
    }
    synthesised_ += kBlockSamples;
    compressor_.apply(block);
    return limiter_.pass(block);
}

void Mixer::mix(std::span<StereoSample> samples) {
    for (StereoSample& sample : samples) {
        // The limiter holds one block back, so the synthesiser runs that far ahead.
        while (synthesised_ <= given_ + kBlockSamples) block_ = next_block();
        sample = block_[given_++ % kBlockSamples];
    }
}

double Mixer::time() const {
    return static_cast<double>(given_) / kSampleRate;
}

}  // namespace dc
