// Filtered noise that comes in bursts: grit, a rumble, a splash, a blast. The powers of unrelated noises add up, so one
// generator with one envelope stands for any number of bursts, at a fixed cost.
#pragma once

#include <cstdint>
#include <map>

#include "base/random.h"
#include "sound/signal.h"

namespace dc {

struct NoiseShape {
    float low = 100;  // Hz
    float high = 1000;
    float ring = 0.1F;  // the seconds in which a burst's amplitude falls to 1/e
    float crackle = 0;  // from 0 for a smooth hiss to 1 for separate grains

    bool operator==(const NoiseShape&) const = default;
};

class NoiseBand {
public:
    explicit NoiseBand(const Random& random) : random_(random) {}

    // For all its bursts, from the next block on.
    void set_shape(const NoiseShape& shape);

    // A burst whose RMS amplitude starts at `gain`. A reversed one swells up to `sample`, and stops there.
    void add(std::int64_t sample, StereoSample gain, bool reversed);

    // Adds its sound to the block that starts at the sample `now`.
    void play(std::int64_t now, SampleBlock& block);

    // Cuts off the bursts that have begun.
    void stop();

private:
    using Bursts = std::map<std::int64_t, StereoSample>;  // their powers, by the numbers of their blocks

    StereoSample swelling_power(std::int64_t block_number);

    Random random_;
    NoiseShape shape_{0, 0};
    Biquad low_pass_;
    Biquad high_pass_;
    float scale_ = 0;  // makes up for what the filters take
    float fade_ = 0;   // multiplies the power in each block
    Bursts waiting_;
    Bursts swelling_;
    StereoSample power_{0};
    StereoSample amplitude_{0};  // at the end of the last block
};

}  // namespace dc
