// Turns blocks of events into a stream of stereo samples that never clips. The samples depend only on the seed and the
// events, not on how many are asked for at a time, nor on the machine.
//
// To play live, add each step's events at time(), and call mix() as the device asks. It does no locking of its own.
#pragma once

#include <deque>
#include <span>

#include "sound/level.h"
#include "sound/synthesiser.h"

namespace dc {

class Mixer {
public:
    // Seconds. A rewound sound swells before its event, and a fade comes before its silence. They are whole only if
    // they are added this far ahead of time(); otherwise they are shortened.
    static constexpr double kLookAhead = 0.25;

    explicit Mixer(std::uint64_t seed) : synthesiser_(seed) {}

    // The events' times count from `start`, in seconds on the mixer's clock. One that is already past sounds at once.
    // A scape with no material, as in a hold, is the same as silence_at(start).
    void add(const Soundscape& scape, double start);

    // Fades out whatever is still ringing, so that it has ended by `time`.
    void silence_at(double time);

    // Fills `samples` with the next ones.
    void mix(std::span<StereoSample> samples);

    // The mixer's clock: the seconds of sound that mix() has given.
    double time() const;

private:
    SampleBlock next_block();

    Synthesiser synthesiser_;
    Compressor compressor_;
    Limiter limiter_;
    std::deque<std::int64_t> silences_;  // samples, in order
    bool sounding_ = false;              // events have been added since the last silence
    std::int64_t synthesised_ = 0;       // samples
    std::int64_t given_ = 0;
    SampleBlock block_{};  // the one that mix() is giving out
};

}  // namespace dc
