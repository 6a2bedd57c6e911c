#include "sound/noise_band.h"

#include "sound/tones.h"

namespace dc {
namespace {

constexpr float kHighestNoise = 11'000;  // Hz
constexpr float kSpentPower = 1e-12F;
constexpr int kSwellBlocks = kLongestSwell / kBlockSamples;

}  // namespace

void NoiseBand::set_shape(const NoiseShape& shape) {
    if (shape == shape_) return;
    shape_ = shape;
    const float high = std::min(shape.high, kHighestNoise);
    const float low = std::min(shape.low, high / 2);
    low_pass_.tune(Biquad::low_pass(high));
    high_pass_.tune(Biquad::high_pass(low));
    // Uniform noise from -1 to 1 has a power of 1/3, spread evenly up to half the sample rate.
    scale_ = std::sqrt(3 * (kSampleRate / 2.0F) / (high - low));
    fade_ = portable::exp(-2 * kBlockSeconds / shape.ring);
}

void NoiseBand::add(std::int64_t sample, StereoSample gain, bool reversed) {
    (reversed ? swelling_ : waiting_)[sample / kBlockSamples] += gain * gain;
}

StereoSample NoiseBand::swelling_power(std::int64_t block_number) {
    swelling_.erase(swelling_.begin(), swelling_.upper_bound(block_number));
    StereoSample power(0);
    float weight = 1;
    std::int64_t ahead = 0;
    for (const auto& [number, burst] : swelling_) {
        for (; ahead < number - block_number; ++ahead) {
            if (ahead == kSwellBlocks || weight < kSpentPower) return power;
            weight *= fade_;
        }
        // A long swell would start with a step, so it is also faded in.
        power += burst * (weight * square(ramp(kSwellBlocks, 0, static_cast<float>(ahead))));
    }
    return power;
}

void NoiseBand::play(std::int64_t now, SampleBlock& block) {
    const std::int64_t number = now / kBlockSamples;
    power_ *= fade_;
    for (auto due = waiting_.begin(); due != waiting_.end() && due->first <= number; due = waiting_.erase(due))
        power_ += due->second;
    const StereoSample power = power_ + swelling_power(number);
    if (power.x + power.y + dot(amplitude_, amplitude_) < kSpentPower) return stop();

    // The mean of 5 * x^4 is 1, so grains leave the power as it is.
    const auto grain = [this] { return glm::mix(1.0F, 5 * square(square(random_.unit())), shape_.crackle); };
    const StereoSample target = sqrt(power * StereoSample{grain(), grain()});
    SampleBlock noise;
    for (int i = 0; i < kBlockSamples; ++i) {
        const StereoSample white{random_.between(-scale_, scale_), random_.between(-scale_, scale_)};
        // Mostly the same on both sides, so that it comes from a place.
        constexpr float kOwn = 0.894F;
        constexpr float kOther = 0.447F;
        noise[i] = StereoSample(kOwn * white.x + kOther * white.y, kOther * white.x + kOwn * white.y) *
                   mix(amplitude_, target, static_cast<float>(i + 1) / kBlockSamples);
    }
    amplitude_ = target;
    low_pass_.apply(noise);
    high_pass_.apply(noise);
    for (int i = 0; i < kBlockSamples; ++i) block[i] += noise[i];
}

void NoiseBand::stop() {
    power_ = amplitude_ = StereoSample(0);
    low_pass_.reset();
    high_pass_.reset();
}

}  // namespace dc
