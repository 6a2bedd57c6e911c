#include "sound/mixer.h"

#include <map>

#include "scene/stage.h"
#include "scenery/material_list.h"
#include "support/catch.h"

using namespace dc;

namespace {

using Samples = std::vector<StereoSample>;

constexpr float kEdge = 1.0F / 36;

std::shared_ptr<const Material> material_named(const std::string& name) {
    static std::map<std::string, std::shared_ptr<const Material>> made;
    if (!made.contains(name)) made[name] = make_material({}, *find_material(name));
    return made[name];
}

Event hit(float time, float speed = 1, float size = kEdge, vec3 point = vec3(0)) {
    return {time, event::Impact{.point = point, .speed = speed, .mass = size * size * size, .size = size}};
}

Soundscape scape_of(std::vector<Event> events, const std::string& material = "wood", float rate = 1) {
    return {.events = std::move(events), .material = material_named(material), .rate = rate};
}

// 48 hits in each tick, which is as many as a show records.
std::vector<Event> rubble(int ticks, float speed = 1, float size = kEdge) {
    Random random(7);
    std::vector<Event> events;
    for (int i = 0; i < 48 * ticks; ++i) {
        const int tick = i / 48;
        const float own_speed = speed * random.between(0.3F, 1);
        events.push_back(hit(static_cast<float>(tick) / 60, own_speed, size, random.in_ball()));
    }
    return events;
}

Samples sound_of(const Soundscape& scape, double seconds, std::uint64_t seed = 1) {
    Mixer mixer(seed);
    mixer.add(scape, 0);
    Samples samples(static_cast<std::size_t>(seconds * kSampleRate));
    mixer.mix(samples);
    return samples;
}

double power_at(const StereoSample& sample) {
    return double{sample.x} * sample.x + double{sample.y} * sample.y;
}

double energy_of(const Samples& samples, double from = 0, double until = 1e3) {
    double energy = 0;
    for (auto i = static_cast<std::size_t>(from * kSampleRate);
         i < std::min(samples.size(), static_cast<std::size_t>(until * kSampleRate)); ++i)
        energy += power_at(samples[i]);
    return energy;
}

// The time by which that share of the energy has been heard.
double time_of_share(const Samples& samples, double share) {
    double left = share * energy_of(samples);
    std::size_t i = 0;
    while (i < samples.size() && (left -= power_at(samples[i])) > 0) ++i;
    return static_cast<double>(i) / kSampleRate;
}

// The RMS frequency of the spectrum. For a sine wave, the difference of two samples is 2 sin(angle / 2) times as large.
double frequency_of(const Samples& samples) {
    double change = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) change += power_at(samples[i] - samples[i - 1]);
    return std::asin(std::sqrt(change / energy_of(samples)) / 2) * kSampleRate / std::numbers::pi;
}

// Of the energy.
double share_below(const Samples& samples, double hertz) {
    Biquad filter;
    filter.tune(Biquad::low_pass(hertz));
    SampleBlock block;
    double low = 0;
    for (auto at = samples.begin(); samples.end() - at >= kBlockSamples; at += kBlockSamples) {
        std::copy_n(at, kBlockSamples, block.begin());
        filter.apply(block);
        for (const StereoSample& sample : block) low += power_at(sample);
    }
    return low / energy_of(samples);
}

// Half of the energy lies below it. Unlike the RMS frequency, a faint hiss does not raise it.
double median_frequency(const Samples& samples) {
    double low = 100;
    double high = 12'800;
    for (int i = 0; i < 7; ++i) {
        const double middle = std::sqrt(low * high);
        (share_below(samples, middle) < 0.5 ? low : high) = middle;
    }
    return std::sqrt(low * high);
}

double side_energy(Samples samples, int side) {
    for (StereoSample& sample : samples) sample[1 - side] = 0;
    return energy_of(samples);
}

}  // namespace

TEST_CASE("a hit sounds at its time, and there is exact silence before it and in the end") {
    const std::string material = GENERATE("stone", "glass");
    const Samples samples = sound_of(scape_of({hit(0.1F)}, material), 0.2);
    CHECK(energy_of(samples, 0, 0.1 - kBlockSeconds) == 0);
    CHECK(time_of_share(samples, 0.01) == Approx(0.1).margin(0.002));
    CHECK(energy_of(sound_of(scape_of({hit(0)}, material), 3), 2.9) == 0);
}

TEST_CASE("stone, wood, metal and glass differ in pitch and in decay") {
    std::map<std::string, double> frequency;
    std::map<std::string, double> decay;
    for (const char* material : {"stone", "wood", "metal", "glass"}) {
        for (int seed = 0; seed < 4; ++seed) {
            const Samples samples = sound_of(scape_of({hit(0)}, material), 0.5, seed);
            frequency[material] += median_frequency(samples) / 4;
            decay[material] += time_of_share(samples, 0.9) / 4;
        }
    }
    CHECK(frequency["wood"] > 1.3 * frequency["stone"]);
    CHECK(frequency["metal"] > 1.3 * frequency["wood"]);
    CHECK(frequency["glass"] > 2 * frequency["metal"]);
    CHECK(decay["wood"] > 1.5 * decay["stone"]);
    CHECK(decay["glass"] > 2 * decay["wood"]);
    CHECK(decay["metal"] > 2 * decay["glass"]);
}

TEST_CASE("a larger block is lower, and a harder or nearer hit is louder") {
    const auto one = [](const Event& event) { return sound_of(scape_of({event}), 0.2); };
    CHECK(frequency_of(one(hit(0, 0.1F, 4 * kEdge))) < 0.6 * frequency_of(one(hit(0, 0.1F))));
    CHECK(energy_of(one(hit(0, 0.4F))) > 3 * energy_of(one(hit(0, 0.2F))));
    CHECK(energy_of(one(hit(0, 0.2F))) > 3 * energy_of(one(hit(0, 0.2F, kEdge, {0, 0, -1.6F}))));
}

TEST_CASE("a hit is heard on the side on which the camera sees it") {
    Soundscape scape = scape_of({hit(0, 1, kEdge, {0.8F, 0, 0})});
    const Samples ahead = sound_of(scape, 0.1);
    CHECK(side_energy(ahead, 1) > 4 * side_energy(ahead, 0));
    scape.camera = {.position = {0, 0.5F, -1.5F}, .yaw = kPi};
    const Samples behind = sound_of(scape, 0.1);
    CHECK(side_energy(behind, 0) > 4 * side_energy(behind, 1));
}

TEST_CASE("slow motion is lower and longer, and a rewind swells up to the hit") {
    const auto at_rate = [](float rate) { return sound_of(scape_of({hit(0.25F)}, "glow", rate), 0.7); };
    const Samples normal = at_rate(1);
    const Samples slow = at_rate(0.25F);
    CHECK(frequency_of(slow) < 0.75 * frequency_of(normal));
    CHECK(time_of_share(slow, 0.9) - 0.25 > 1.5 * (time_of_share(normal, 0.9) - 0.25));
    const Samples rewound = at_rate(-1);
    CHECK(energy_of(rewound, 0.2, 0.25) > 5 * energy_of(rewound, 0.15, 0.2));
    CHECK(energy_of(rewound, 0.15, 0.2) > 0);
    CHECK(energy_of(rewound, 0.26) < 0.01 * energy_of(rewound));
}

TEST_CASE("water splashes, an explosion booms, and a mass rumbles") {
    Soundscape scape = scape_of({hit(0)}, "stone");
    const Samples dry = sound_of(scape, 0.4);
    scape.stage = std::make_shared<const Stage>(Stage{.ground = {.sink = 0.3F, .water = true}});
    const Samples wet = sound_of(scape, 0.4);
    CHECK(frequency_of(wet) > 2 * frequency_of(dry));
    CHECK(time_of_share(wet, 0.9) > 4 * time_of_share(dry, 0.9));
    CHECK(share_below(sound_of(scape_of({{0, event::Explosion{.radius = 0.3F}}}), 0.6), 150) > 0.4);
    CHECK(share_below(sound_of(scape_of(rubble(12), "stone"), 0.4), 150) > 5 * share_below(dry, 150));
}

TEST_CASE("thousands of hits a second never clip, and do not buzz at the rate of the ticks") {
    const float size = GENERATE(kEdge, 30 * kEdge);
    const Samples samples = sound_of(scape_of(rubble(30, 3, size), GENERATE("stone", "metal")), 0.5);
    float peak = 0;
    std::array<double, 4> quarters{};  // of a tick
    for (std::size_t i = kSampleRate / 10; i < samples.size(); ++i) quarters[i / 200 % 4] += power_at(samples[i]);
    for (const StereoSample& sample : samples) peak = std::max({peak, std::abs(sample.x), std::abs(sample.y)});
    CHECK(peak <= kPeakCeiling);
    CHECK(peak > kPeakCeiling / 2);
    CHECK(std::ranges::max(quarters) < 1.6 * std::ranges::min(quarters));
}

TEST_CASE("a hold is silent from its first sample, though metal was ringing") {
    Mixer mixer(1);
    mixer.add(scape_of(rubble(3), "metal"), 0);
    mixer.add({}, 0.2);
    mixer.add(scape_of({hit(0)}), 0.3);
    Samples samples(kSampleRate * 4 / 10);
    mixer.mix(samples);
    CHECK(energy_of(samples, 0.195, 0.2) < 0.01 * energy_of(samples, 0.145, 0.15));
    CHECK(energy_of(samples, 0.2, 0.298) == 0);
    CHECK(energy_of(samples, 0.3) > 0);
}

TEST_CASE("played live, a hit sounds within 3 ms") {
    Mixer mixer(1);
    Samples samples(441);
    for (int i = 0; i < 5; ++i) mixer.mix(samples);
    mixer.add(scape_of({hit(0)}), mixer.time());
    mixer.mix(samples);
    CHECK(energy_of(samples, 0, 0.003) > 0.01 * energy_of(samples));
}

TEST_CASE("the samples depend on the seed, and not on how many are taken at a time") {
    const Soundscape scape = scape_of(rubble(6), "glass");
    const Samples whole = sound_of(scape, 0.125);
    Mixer mixer(1);
    mixer.add(scape, 0);
    Samples pieces(whole.size());
    for (std::size_t at = 0; at < pieces.size(); at += 75) mixer.mix(std::span(pieces).subspan(at, 75));
    CHECK((pieces == whole));
    CHECK((sound_of(scape, 0.125, 2) != whole));
}

// The cases of EBU Tech 3341: a 1 kHz tone at -23 dB is -23 LUFS, and quiet stretches do not count.
TEST_CASE("the loudness meter agrees with the standard") {
    LoudnessMeter meter;
    CHECK(!meter.loudness());
    int phase = 0;
    for (const auto& [level, blocks] : {std::pair(-23.0F, 3000), std::pair(-60.0F, 750)}) {
        const double amplitude = from_decibels(level);
        for (int i = 0; i < blocks; ++i) {
            SampleBlock block;
            for (StereoSample& sample : block)
                sample = StereoSample(static_cast<float>(amplitude * std::sin(std::numbers::pi * phase++ / 24)));
            meter.add(block);
        }
        CHECK(meter.loudness().value() == Approx(-23).margin(0.2));
    }
}
