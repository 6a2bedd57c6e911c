// Decides what each event sounds like, and makes that sound. docs/sound.md describes the result.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/soundscape.h"
#include "sound/noise_band.h"
#include "sound/tones.h"

namespace dc {

class Synthesiser {
public:
    explicit Synthesiser(std::uint64_t seed);

    // The events' times count from the sample `start`. The scape must have a material.
    void add(const Soundscape& scape, std::int64_t start);

    // The block that starts at the sample `now`. It has no bound on its level.
    SampleBlock play(std::int64_t now);

    // Cuts off the sounds that have begun.
    void stop();

private:
    enum class Band { grit, crack, rumble, splash, crunch, blast, boom, count };
    struct Listener;

    NoiseBand& band(Band which) { return bands_[static_cast<std::size_t>(which)]; }
    void shape_bands(const Listener& listener);
    void add_tick(const Listener& listener, std::span<const Event> events, std::int64_t sample);
    void add_tone(const Listener& listener, Timbre timbre, float size, StereoSample gain, std::int64_t sample);
    void add_impact(const Listener& listener, const event::Impact& impact, StereoSample gain, std::int64_t sample);

    Random random_;
    Tones tones_;
    std::vector<NoiseBand> bands_;
};

}  // namespace dc
