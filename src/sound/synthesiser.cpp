#include "sound/synthesiser.h"

#include "scene/material.h"
#include "scene/stage.h"

namespace dc {
namespace {

// Levels are amplitudes, where 1 is a stone cuboid of the default size that lands at a speed of 1, heard from the first
// view of the wall.
constexpr float kUnitSize = 1.0F / 36;
constexpr float kUnitMass = kUnitSize * kUnitSize * kUnitSize;
constexpr float kUnitDistance = 1.5F;
constexpr float kUnitAmplitude = 0.16F;  // of full scale

constexpr float kNearestDistance = 0.6F;  // a nearer sound is no louder
constexpr float kPanWidth = 1.6F;         // times the sine of the angle from straight ahead
constexpr float kWidestPan = 0.9F;

constexpr float kTickSeconds = 1.0F / 60;  // events come in bunches this far apart, in the fall's time
// Pitch and ring follow these powers of the rate of time. A power of 1, as on a tape, would make slow motion inaudible.
constexpr float kPitchWithRate = 0.35F;
constexpr float kRingWithRate = -0.5F;
constexpr float kSlowestRate = 0.1F;
constexpr float kFastestRate = 4;

// In nature the pitch is inversely proportional to the size, but our sizes span more octaves than sound well.
constexpr float kPitchWithSize = -0.6F;
constexpr float kSmallestSize = 0.3F * kUnitSize;
constexpr float kLargestSize = 12 * kUnitSize;
constexpr float kPitchSpread = 0.3F;  // between blocks of one size, as a natural logarithm
constexpr float kModeSpread = 0.05F;
constexpr float kDullnessOfSoftHit = 0.8F;  // added for a hit with no speed

constexpr float kRumbleLevel = 0.16F;
constexpr float kRumbleEnergy = 8;  // as many unit hits in a tick make half of their full rumble; one makes almost none
constexpr float kSplashLevel = 0.28F;
constexpr float kCrunchLevel = 0.35F;
constexpr float kMuffledLevel = 0.3F;  // what is left of a tone that lands in water, sand or snow
constexpr float kMuffledRing = 0.35F;
constexpr float kSplitLevel = 0.35F;
constexpr float kShardSize = 0.45F;  // of the piece that splits
constexpr float kCrackLevel = 0.05F;
constexpr float kReleaseLevel = 0.025F;
constexpr float kBlastLevel = 11;  // for a radius of 1, as is the boom's
constexpr float kBoomLevel = 12;

constexpr Timbre kIronBall{.pitch = 700, .ring = 0.04F, .dullness = 0.8F, .level = 0.6F, .grit = 0.3F};
// The air that a splash traps rings as a bubble.
constexpr Timbre kBubble{.pitch = 850, .ring = 0.018F, .dullness = 4, .level = 0.6F};

// The impulse's level. It grows with the body's length, so that a wall is about as loud at any size of cuboid.
float loudness_of(const event::Impact& impact) {
    return portable::pow(impact.mass / kUnitMass, 1.0F / 3) * impact.speed;
}

// Many hits of one level would merge into a hiss. Most are turned down and a few up, so that single clacks stand out.
float unevenness(Random& random) {
    constexpr float kLeast = 0.35F;
    constexpr float kMost = 3;
    return glm::mix(kLeast, kMost, square(square(square(random.unit()))));
}

// Gains with a constant power. -1 is left and 1 is right.
StereoSample panned(float pan) {
    return kUnitAmplitude * sqrt(StereoSample(1 - pan, 1 + pan) / 2.0F);
}

}  // namespace

// How the events of one Soundscape are heard.
struct Synthesiser::Listener {
    explicit Listener(const Soundscape& scape)
        : timbre(scape.material->timbre),
          ground(scape.stage ? scape.stage->ground : Ground{}),
          position(scape.camera.position),
          right(portable::cos(scape.camera.yaw), 0, -portable::sin(scape.camera.yaw)),
          reversed(scape.rate < 0),
          rate(std::clamp(std::abs(scape.rate), kSlowestRate, kFastestRate)),
          pitch(portable::pow(rate, kPitchWithRate)),
          ring(portable::pow(rate, kRingWithRate)) {}

    StereoSample gain_at(vec3 point) const {
        const float distance = std::max(length(point - position), kNearestDistance);
        const float pan = std::clamp(kPanWidth * dot(point - position, right) / distance, -kWidestPan, kWidestPan);
        return panned(pan) * (kUnitDistance / distance);
    }

    Timbre timbre;
    Ground ground;
    vec3 position{0};
    vec3 right{0};
    bool reversed;
    float rate;
    float pitch;  // multiplies every frequency
    float ring;   // and every time of decay
};

Synthesiser::Synthesiser(std::uint64_t seed) : random_(seed) {
    for (int i = 0; i < static_cast<int>(Band::count); ++i) bands_.emplace_back(Random(seed, 1 + i));
}

void Synthesiser::shape_bands(const Listener& listener) {
    const auto shape = [&](Band which, NoiseShape noise) {
        band(which).set_shape(
            {noise.low * listener.pitch, noise.high * listener.pitch, noise.ring * listener.ring, noise.crackle});
    };
    const Timbre& timbre = listener.timbre;
    const float highest_mode = timbre.pitch * timbre.modes.back();
    shape(Band::grit, {timbre.pitch, highest_mode, 0.012F, 0.8F});
    shape(Band::crack, {2 * timbre.pitch, 1.3F * highest_mode, 0.01F, 1});
    shape(Band::rumble, {35, 130, 0.2F, 0});
    shape(Band::splash, {700, 6000, 0.14F, 0.6F});
    shape(Band::crunch, {180, 1400, 0.035F, 0.8F});
    shape(Band::blast, {150, 3000, 0.07F, 0.5F});
    shape(Band::boom, {30, 150, 0.35F, 0});
}

void Synthesiser::add_tone(const Listener& listener, Timbre timbre, float size, StereoSample gain,
                           std::int64_t sample) {
    const float scale = portable::pow(std::clamp(size, kSmallestSize, kLargestSize) / kUnitSize, kPitchWithSize);
    timbre.pitch *= listener.pitch * scale * portable::exp(random_.between(-kPitchSpread, kPitchSpread));
    timbre.ring *= listener.ring / std::sqrt(scale);
    for (float& mode : timbre.modes) mode *= 1 + random_.between(-kModeSpread, kModeSpread);
    tones_.add({sample, gain * random_.sign(), timbre, listener.reversed});
}

void Synthesiser::add_impact(const Listener& listener, const event::Impact& impact, StereoSample gain,
                             std::int64_t sample) {
    Timbre timbre = impact.iron ? kIronBall : listener.timbre;
    timbre.dullness += kDullnessOfSoftHit * ramp(1, 0, impact.speed);
    if (impact.other == event::kFloor && listener.ground.sink > 0) {
        const bool water = listener.ground.water;
        band(water ? Band::splash : Band::crunch)
            .add(sample, gain * (water ? kSplashLevel : kCrunchLevel), listener.reversed);
        if (water) add_tone(listener, kBubble, impact.size, gain, sample);
        timbre.level *= kMuffledLevel;
        timbre.grit *= kMuffledLevel;
        timbre.ring *= kMuffledRing;
    }
    add_tone(listener, timbre, impact.size, gain, sample);
    band(Band::grit).add(sample, gain * timbre.grit, listener.reversed);
    // A ball makes what it hits ring too.
    if (impact.iron && impact.other != event::kFloor) add_tone(listener, listener.timbre, kUnitSize, gain, sample);
}

// Played at one instant, the hits of each tick would make a buzz at 60 Hz. So the hardest keeps its time, and the
// others are scattered over the tick.
void Synthesiser::add_tick(const Listener& listener, std::span<const Event> events, std::int64_t sample) {
    const auto energy_of = [](const Event& event) {
        const auto* impact = event.as<event::Impact>();
        return impact != nullptr ? impact->energy() / (kUnitMass / 2) : 0;
    };
    const Event* const hardest = &*std::ranges::max_element(events, {}, energy_of);
    const float tick_samples = kTickSeconds * kSampleRate / (listener.reversed ? -listener.rate : listener.rate);
    const auto burst = [&](Band which, std::int64_t at, StereoSample gain) {
        band(which).add(at, gain, listener.reversed);
    };
    const auto anywhere = [this] { return panned(random_.between(-0.6F, 0.6F)); };

    float energy = 0;
    StereoSample rumble_power(0);
    for (const Event& event : events) {
        const std::int64_t at = sample + (&event == hardest ? 0 : std::llround(random_.unit() * tick_samples));
        if (const auto* impact = event.as<event::Impact>()) {
            const StereoSample gain = listener.gain_at(impact->point) * loudness_of(*impact);
            add_impact(listener, *impact, &event == hardest ? gain : gain * unevenness(random_), at);
            rumble_power += gain * gain;
            energy += energy_of(event);
        } else if (const auto* split = event.as<event::Split>()) {
            const StereoSample gain = listener.gain_at(split->point) * (kSplitLevel * split->size / kUnitSize);
            burst(Band::crack, at, gain);
            add_tone(listener, listener.timbre, kShardSize * split->size, gain, at);
        } else if (const auto* explosion = event.as<event::Explosion>()) {
            const StereoSample gain = listener.gain_at(explosion->centre) * std::sqrt(explosion->radius);
            burst(Band::blast, sample, gain * kBlastLevel);
            burst(Band::boom, sample, gain * kBoomLevel);
        } else if (event.as<event::Crack>() != nullptr) {
            burst(Band::crack, at, anywhere() * kCrackLevel);
        } else if (event.as<event::Release>() != nullptr) {
            burst(Band::grit, at, anywhere() * kReleaseLevel);
        }
    }
    const float share = energy / (energy + kRumbleEnergy);
    if (energy > 0) burst(Band::rumble, sample, sqrt(rumble_power) * (kRumbleLevel * listener.timbre.rumble * share));
}

void Synthesiser::add(const Soundscape& scape, std::int64_t start) {
    if (scape.events.empty()) return;
    const Listener listener(scape);
    shape_bands(listener);
    for (auto first = scape.events.begin(); first != scape.events.end();) {
        const auto is_later = [&](const Event& event) { return event.time != first->time; };
        const auto last = std::find_if(first + 1, scape.events.end(), is_later);
        add_tick(listener, {first, last}, start + std::llround(double{first->time} * kSampleRate));
        first = last;
    }
}

SampleBlock Synthesiser::play(std::int64_t now) {
    SampleBlock block{};
    tones_.play(now, block);
    for (NoiseBand& noise : bands_) noise.play(now, block);
    return block;
}

void Synthesiser::stop() {
    tones_.stop();
    for (NoiseBand& noise : bands_) noise.stop();
}

}  // namespace dc
