// Stereo samples, and the filter that shapes them.
#pragma once

#include <array>

#include "base/portable_math.h"

namespace dc {

inline constexpr int kSampleRate = 48000;

// Left and right. Full scale is from -1 to 1.
using StereoSample = vec2;

// Sound is made a block at a time. Envelopes and gains are worked out once a block, and ramp within it.
inline constexpr int kBlockSamples = 64;
inline constexpr float kBlockSeconds = float{kBlockSamples} / kSampleRate;
using SampleBlock = std::array<StereoSample, kBlockSamples>;

inline float from_decibels(float level) {
    return portable::pow(10.0F, level / 20);
}

// A second-order filter on both channels, in transposed direct form II.
class Biquad {
public:
    struct Coefficients {
        double b0 = 1;
        double b1 = 0;
        double b2 = 0;
        double a1 = 0;
        double a2 = 0;
    };

    // Butterworth filters, by the bilinear transform.
    static Coefficients low_pass(double hertz) { return butterworth(hertz, false); }
    static Coefficients high_pass(double hertz) { return butterworth(hertz, true); }

    // What it is filtering rings on.
    void tune(const Coefficients& coefficients) { coefficients_ = coefficients; }

    void apply(SampleBlock& block) {
        // A filter that is left to die away reaches denormal numbers, which are very slow.
        constexpr double kInaudible = 1e-15;
        const auto [b0, b1, b2, a1, a2] = coefficients_;
        for (int channel = 0; channel < 2; ++channel) {
            auto [first, second] = state_[channel];
            for (StereoSample& sample : block) {
                const double in = sample[channel];
                const double out = b0 * in + first;
                first = (b1 * in + second) - a1 * out;
                second = b2 * in - a2 * out;
                sample[channel] = static_cast<float>(out);
            }
            state_[channel] = std::abs(first) + std::abs(second) > kInaudible ? State{first, second} : State{};
        }
    }

    void reset() { state_ = {}; }

private:
    using State = std::array<double, 2>;

    static Coefficients butterworth(double hertz, bool high) {
        const double angle = std::numbers::pi * hertz / kSampleRate;
        const double k = portable::sin(angle) / portable::cos(angle);
        const double scale = 1 / (1 + std::numbers::sqrt2 * k + k * k);
        const double b0 = high ? scale : k * k * scale;
        return {b0, high ? -2 * b0 : 2 * b0, b0, 2 * (k * k - 1) * scale,
                (1 - std::numbers::sqrt2 * k + k * k) * scale};
    }

    Coefficients coefficients_;
    std::array<State, 2> state_{};
};

}  // namespace dc
