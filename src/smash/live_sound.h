// Plays the game's sounds as they happen.
#pragma once

#include <mutex>
#include <vector>

#include "platform/audio/audio_output.h"
#include "sound/mixer.h"

namespace dc {

class LiveSound {
public:
    explicit LiveSound(std::uint64_t seed);

    // It never waits for the mixer. What a missing or stalled device does not take is dropped.
    void play(Soundscape scape);
    void set_playing(bool playing) { output_.set_playing(playing); }

private:
    void mix(std::span<StereoSample> samples);

    Mixer mixer_;  // the device's thread alone uses it
    std::mutex mutex_;
    std::vector<Soundscape> waiting_;
    AudioOutput output_;
};

}  // namespace dc
