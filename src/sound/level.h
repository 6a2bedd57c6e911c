// Measuring and controlling how loud a sound is.
#pragma once

#include <optional>
#include <vector>

#include "sound/signal.h"

namespace dc {

// The most that a Limiter lets through: -4 dB. The rest is room for peaks between samples, and for an encoder's errors.
inline constexpr float kPeakCeiling = 0.63F;

// Turns loud passages down, so that one cuboid can be heard and a whole wall is only a few times as loud.
class Compressor {
public:
    void apply(SampleBlock& block);

private:
    float power_ = 0;  // of the input, smoothed
    float gain_ = 1;
};

// Keeps every sample within kPeakCeiling without clipping, by turning the gain down in the block before a peak.
class Limiter {
public:
    // Takes a block and gives the one before it.
    SampleBlock pass(const SampleBlock& block);

private:
    SampleBlock held_{};
    float held_limit_ = 1;  // the highest gain that held_ can take
    float gain_ = 1;
};

// The integrated loudness of ITU-R BS.1770, which EBU R 128 uses.
class LoudnessMeter {
public:
    LoudnessMeter();

    void add(SampleBlock block);

    // In LUFS. Nothing if all was silent, or shorter than 0.4 s.
    std::optional<double> loudness() const;

private:
    Biquad shelf_;
    Biquad high_pass_;
    std::size_t blocks_ = 0;
    std::vector<double> energies_;  // of each tenth of a second
};

}  // namespace dc
