// A clip's sound. It is mixed into a working file as the frames are drawn, and brought to a standard loudness when the
// whole of it is known.
#pragma once

#include <filesystem>
#include <fstream>
#include <functional>
#include <span>

#include "sound/mixer.h"

namespace dc {

class SoundTrack {
public:
    static constexpr double kLoudness = -17.5;  // LUFS

    SoundTrack(std::filesystem::path file, std::uint64_t seed);

    // The events of the next `seconds` of the clip.
    void add(const Soundscape& scape, double seconds);

    // Hands the whole track to `write`, a part at a time. Throws if the working file could not be written.
    void finish(const std::function<void(std::span<const StereoSample>)>& write);

private:
    void mix_until(double time);

    std::filesystem::path path_;
    std::ofstream file_;
    Mixer mixer_;
    LoudnessMeter meter_;
    double seconds_ = 0;
};

}  // namespace dc
