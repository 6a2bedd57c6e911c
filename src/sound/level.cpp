#include "sound/level.h"

#include <numeric>
#include <utility>

namespace dc {
namespace {

constexpr float kCompressorKnee = 0.002F;   // the power at which it sets in
constexpr float kCompressorRatio = 2;       // decibels in, for each one out
constexpr float kCompressorAttack = 0.02F;  // seconds
constexpr float kCompressorRelease = 0.25F;
constexpr float kLimiterRelease = 0.06F;

constexpr int kTenthSamples = kSampleRate / 10;
constexpr int kWindowTenths = 4;
constexpr double kLoudnessOffset = -0.691;
constexpr double kAbsoluteGate = 1.1725e-7;  // the power of -70 LUFS
constexpr double kRelativeGate = 0.1;        // -10 LU

float energy_of(const SampleBlock& block) {
    float energy = 0;
    for (const StereoSample& sample : block) energy += dot(sample, sample);
    return energy;
}

// Moves `gain` to `target` in the course of the block.
void apply_gain(SampleBlock& block, float& gain, float target) {
    for (int i = 0; i < kBlockSamples; ++i)
        block[i] *= glm::mix(gain, target, static_cast<float>(i + 1) / kBlockSamples);
    gain = target;
}

// Of those above the gate; 0 if there are none.
double gated_mean(std::vector<double> powers, double gate) {
    std::erase_if(powers, [&](double power) { return power <= gate; });
    return powers.empty() ? 0 : std::accumulate(powers.begin(), powers.end(), 0.0) / static_cast<double>(powers.size());
}

}  // namespace

void Compressor::apply(SampleBlock& block) {
    constexpr float kSilence = 1e-12F;  // keeps the power from sinking to the slow denormal numbers
    const float power = energy_of(block) / kBlockSamples + kSilence;
    power_ = glm::mix(power_, power, kBlockSeconds / (power > power_ ? kCompressorAttack : kCompressorRelease));
    apply_gain(block, gain_, portable::pow(1 + power_ / kCompressorKnee, (1 / kCompressorRatio - 1) / 2));
}

SampleBlock Limiter::pass(const SampleBlock& block) {
    constexpr float kRoundingMargin = 0.9999F;
    float peak = 0;
    for (const StereoSample& sample : block) peak = std::max({peak, std::abs(sample.x), std::abs(sample.y)});
    const float limit = peak > kPeakCeiling ? kRoundingMargin * kPeakCeiling / peak : 1;
    const float recovered = std::min(gain_ * (1 + kBlockSeconds / kLimiterRelease), 1.0F);
    SampleBlock out = std::exchange(held_, block);
    apply_gain(out, gain_, std::min({recovered, std::exchange(held_limit_, limit), limit}));
    return out;
}

// The standard's K-weighting, for 48 kHz.
LoudnessMeter::LoudnessMeter() {
    shelf_.tune({1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241, 0.73248077421585});
    high_pass_.tune({1, -2, 1, -1.99004745483398, 0.99007225036621});
}

void LoudnessMeter::add(SampleBlock block) {
    shelf_.apply(block);
    high_pass_.apply(block);
    if (blocks_++ % (kTenthSamples / kBlockSamples) == 0) energies_.push_back(0);
    energies_.back() += energy_of(block);
}

std::optional<double> LoudnessMeter::loudness() const {
    std::vector<double> powers;
    for (auto first = energies_.begin(); energies_.end() - first >= kWindowTenths; ++first)
        powers.push_back(std::accumulate(first, first + kWindowTenths, 0.0) / (kWindowTenths * kTenthSamples));
    const double ungated = gated_mean(powers, kAbsoluteGate);
    if (ungated == 0) return std::nullopt;
    const double power = gated_mean(powers, std::max(kAbsoluteGate, kRelativeGate * ungated));
    return kLoudnessOffset + 10 * portable::log(power) / std::numbers::ln10;
}

}  // namespace dc
