#include "cli/sound_track.h"

#include <cerrno>
#include <stdexcept>

namespace dc {
namespace {

constexpr double kMostGain = 24;  // decibels: enough for a clip of a few last taps

}  // namespace

SoundTrack::SoundTrack(std::filesystem::path file, std::uint64_t seed)
    : path_(std::move(file)), file_(path_, std::ios::binary), mixer_(seed) {}

void SoundTrack::add(const Soundscape& scape, double seconds) {
    mixer_.add(scape, seconds_);
    seconds_ += seconds;
    mix_until(seconds_ - Mixer::kLookAhead);
}

void SoundTrack::mix_until(double time) {
    for (SampleBlock block; mixer_.time() < time;) {
        mixer_.mix(block);
        meter_.add(block);
        file_.write(reinterpret_cast<const char*>(block.data()), sizeof block);
    }
    if (!file_.flush()) throw std::runtime_error("cannot write the sound: " + std::generic_category().message(errno));
}

void SoundTrack::finish(const std::function<void(std::span<const StereoSample>)>& write) {
    mixer_.silence_at(seconds_);
    mix_until(seconds_ + 2 * kBlockSeconds);
    file_.close();

    const double missing = kLoudness - meter_.loudness().value_or(kLoudness);
    const float gain = from_decibels(static_cast<float>(std::min(missing, kMostGain)));
    std::ifstream file(path_, std::ios::binary);
    Limiter limiter;
    const auto next_block = [&] {
        SampleBlock block;
        if (!file.read(reinterpret_cast<char*>(block.data()), sizeof block))
            throw std::runtime_error("cannot read the sound back");
        for (StereoSample& sample : block) sample *= gain;
        return limiter.pass(block);
    };
    next_block();  // the limiter holds one back

    constexpr std::size_t kPartSamples = 256 * kBlockSamples;
    std::vector<StereoSample> part;
    for (auto left = static_cast<std::size_t>(std::llround(seconds_ * kSampleRate)); left > 0; left -= part.size()) {
        for (part.clear(); part.size() < std::min(left, kPartSamples);) {
            const SampleBlock block = next_block();
            part.insert(part.end(), block.begin(), block.end());
        }
        part.resize(std::min(left, part.size()));
        write(part);
    }
}

}  // namespace dc
