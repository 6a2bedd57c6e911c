#include "platform/audio/audio_output.h"

#include <miniaudio.h>

#include <memory>
#include <string>
#include <utility>

#include "base/log.h"

namespace dc {

AudioOutput::AudioOutput(int sample_rate, Source source)
    : source_(std::move(source)),
      thread_([this, sample_rate](const std::stop_token& stop) { run(stop, sample_rate); }) {}

void AudioOutput::set_playing(bool playing) {
    const std::lock_guard lock(mutex_);
    if (std::exchange(playing_, playing) != playing) changed_.notify_one();
}

void AudioOutput::run(const std::stop_token& stop, int sample_rate) {
    ma_device_config config = ma_device_config_init(ma_device_type_playback);
    config.playback.format = ma_format_f32;
    config.playback.channels = 2;
    config.sampleRate = sample_rate;
    config.pUserData = &source_;
    config.dataCallback = [](ma_device* device, void* output, const void* /*input*/, ma_uint32 count) {
        (*static_cast<Source*>(device->pUserData))({static_cast<vec2*>(output), count});
    };
    ma_device device;
    if (const ma_result result = ma_device_init(nullptr, &config, &device); result != MA_SUCCESS)
        return log_line(std::string("sound: no device (") + ma_result_description(result) + ")");
    const std::unique_ptr<ma_device, decltype(&ma_device_uninit)> opened(&device, ma_device_uninit);
    log_line(std::string("sound: ") + device.playback.name);

    for (bool playing = false;;) {
        std::unique_lock lock(mutex_);
        if (!changed_.wait(lock, stop, [&] { return playing_ != playing; })) return;
        lock.unlock();
        playing = !playing;
        playing ? ma_device_start(&device) : ma_device_stop(&device);
    }
}

}  // namespace dc
