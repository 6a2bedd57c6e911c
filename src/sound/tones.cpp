#include "sound/tones.h"

namespace dc {
namespace {

constexpr std::size_t kMaxVoices = 128;
constexpr float kHighestMode = 13'000;  // Hz; higher ones are left out, so that no peak hides between two samples
constexpr float kRingsHeard = 7;        // a tone ends after this many times its ring, when it has fallen by 60 dB
constexpr float kFastestDecay = 0.1F;   // in one sample
constexpr float kNewToneBonus = 4;      // a fresh hit is heard above a ringing one that is this much louder
constexpr float kSpentMode = 1e-7F;     // a weaker mode is set to 0, before it reaches the slow denormal numbers

std::int64_t length_of(const ModalTone& tone) {
    const auto samples = static_cast<std::int64_t>(kRingsHeard * tone.timbre.ring * kSampleRate);
    return tone.reversed ? std::min<std::int64_t>(samples, kLongestSwell) : samples;
}

float level_of(const ModalTone& tone) {
    return std::abs(tone.gain.x + tone.gain.y) * tone.timbre.level;
}

}  // namespace

void Tones::add(const ModalTone& tone) {
    waiting_.emplace(tone.sample - (tone.reversed ? length_of(tone) : 0), tone);
}

Tones::Voice Tones::voice_for(const ModalTone& tone, std::int64_t from) {
    const Timbre& timbre = tone.timbre;
    Voice voice{.from = from,
                .until = tone.reversed ? tone.sample : from + length_of(tone),
                .level = level_of(tone),
                .fade = tone.reversed ? 1 : portable::exp(-kBlockSeconds / timbre.ring)};
    // The voice's first sample, counted from the hit.
    const auto first = static_cast<double>(tone.reversed ? from - tone.sample : 0);
    float power = 0;
    for (int mode = 0; mode < kModes; ++mode) {
        const float ratio = timbre.modes[mode];
        if (timbre.pitch * ratio > kHighestMode) continue;
        const float log_ratio = portable::log(ratio);
        const float amplitude = portable::exp(-timbre.dullness * log_ratio);
        const double decay =
            std::min(portable::exp(timbre.damping * log_ratio) / (timbre.ring * kSampleRate), kFastestDecay);
        // Backwards, every mode grows from about the level at which a tone ends.
        const double growth = tone.reversed ? std::min<double>(kRingsHeard / -first, kFastestDecay) : -decay;
        const double angle = 2 * std::numbers::pi * timbre.pitch * ratio / kSampleRate;
        const double radius = portable::exp(growth);
        // With every mode starting upwards, the first instant would be a large one-sided spike.
        const double start = (mode % 2 == 0 ? amplitude : -amplitude) * portable::exp(growth * first);
        Resonators& group = voice.groups[mode / 4];
        group.a[mode % 4] = static_cast<float>(2 * radius * portable::cos(angle));
        group.b[mode % 4] = static_cast<float>(radius * radius);
        group.value[mode % 4] = static_cast<float>(start * portable::sin(angle * first));
        group.previous[mode % 4] = static_cast<float>(start / radius * portable::sin(angle * (first - 1)));
        power += square(amplitude);
    }
    if (power > 0) voice.gain = tone.gain * (timbre.level / std::sqrt(power));
    return voice;
}

void Tones::start(const ModalTone& tone, std::int64_t from) {
    if (tone.reversed && from >= tone.sample) return;
    if (voices_.size() < kMaxVoices) return voices_.push_back(voice_for(tone, from));
    Voice& quietest = *std::ranges::min_element(voices_, {}, &Voice::level);
    if (quietest.level < kNewToneBonus * level_of(tone)) quietest = voice_for(tone, from);
}

void Tones::play(std::int64_t now, SampleBlock& block) {
    const std::int64_t end = now + kBlockSamples;
    for (auto due = waiting_.begin(); due != waiting_.end() && due->first < end; due = waiting_.erase(due))
        start(due->second, std::max(due->first, now));
    if (voices_.empty()) return;

    // The lanes are summed only once, after all the voices.
    std::array<Lanes, kBlockSamples> left{};
    std::array<Lanes, kBlockSamples> right{};
    for (Voice& voice : voices_) {
        std::array<Resonators, kGroups> groups = voice.groups;
        const Lanes left_gain = simd::splat4(voice.gain.x);
        const Lanes right_gain = simd::splat4(voice.gain.y);
        for (std::int64_t i = std::max(voice.from, now) - now, last = std::min(voice.until, end) - now; i < last; ++i) {
            Lanes sum{};
            DC_UNROLL
            for (Resonators& group : groups) {
                sum += group.value;
                const Lanes next = group.a * group.value - group.b * group.previous;
                group.previous = group.value;
                group.value = next;
            }
            left[i] += sum * left_gain;
            right[i] += sum * right_gain;
        }
        for (Resonators& group : groups) {
            const auto alive = group.value * group.value + group.previous * group.previous > square(kSpentMode);
            group.value = alive ? group.value : Lanes{};
            group.previous = alive ? group.previous : Lanes{};
        }
        voice.groups = groups;
        voice.level *= voice.fade;
    }
    std::erase_if(voices_, [&](const Voice& voice) { return voice.until <= end; });

    const auto total = [](Lanes lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); };
    for (int i = 0; i < kBlockSamples; ++i) block[i] += StereoSample(total(left[i]), total(right[i]));
}

}  // namespace dc
