// Modal synthesis: a struck body rings as a sum of damped sine waves, each of which is a two-pole resonator.
// See K. van den Doel, P. Kry and D. Pai, "FoleyAutomatic", 2001.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/simd_vector.h"
#include "scene/timbre.h"
#include "sound/signal.h"

namespace dc {

// The longest that a reversed sound swells before its hit, in samples.
inline constexpr int kLongestSwell = 150 * kBlockSamples;

struct ModalTone {
    std::int64_t sample = 0;  // the time of the hit
    StereoSample gain{0};
    Timbre timbre;          // with the pitch and the ring of this very body
    bool reversed = false;  // it swells up to the hit, and stops there
};

// Plays a bounded number of tones at once. Past that, a new tone takes the place of the quietest, or is dropped.
class Tones {
public:
    // One whose time has passed starts with the next block.
    void add(const ModalTone& tone);

    // Adds its sound to the block that starts at the sample `now`.
    void play(std::int64_t now, SampleBlock& block);

    // Cuts off the tones that have begun.
    void stop() { voices_.clear(); }

private:
    using Lanes = simd::Floats4;
    static constexpr int kGroups = kModes / 4;

    // Four modes. Each follows next = a * value - b * previous.
    struct Resonators {
        Lanes a{};
        Lanes b{};
        Lanes value{};
        Lanes previous{};
    };

    struct Voice {
        std::array<Resonators, kGroups> groups;
        StereoSample gain{0};
        std::int64_t from = 0;  // samples
        std::int64_t until = 0;
        float level = 0;  // about how loud it is now
        float fade = 1;   // multiplies the level in each block
    };

    static Voice voice_for(const ModalTone& tone, std::int64_t from);
    void start(const ModalTone& tone, std::int64_t from);

    std::multimap<std::int64_t, ModalTone> waiting_;  // by their first samples
    std::vector<Voice> voices_;
};

}  // namespace dc
