// The system's default sound device, through miniaudio.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <span>
#include <thread>

#include "base/math.h"

namespace dc {

// Opening and starting a device can be slow, so a thread of its own does both, and no call waits. Without a device it
// logs that, and never asks for samples.
class AudioOutput {
public:
    // Fills in the next samples, each left and right. It is called on the device's thread, and must not throw.
    using Source = std::function<void(std::span<vec2> samples)>;

    AudioOutput(int sample_rate, Source source);

    // It starts paused. A device that plays, even silence, keeps the PC from sleeping.
    void set_playing(bool playing);

private:
    void run(const std::stop_token& stop, int sample_rate);

    Source source_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    bool playing_ = false;
    std::jthread thread_;
};

}  // namespace dc
