#include "scenery/splashes.h"

#include <algorithm>

#include "base/portable_math.h"
#include "base/random.h"
#include "scene/stage.h"

namespace dc {
namespace {

constexpr int kMaxWaves = 8;
constexpr Landings::Grouping kSplash{.reach = 0.15F, .window = 0.2F, .life = 2.6F, .most = kMaxRings - kMaxWaves};
constexpr Landings::Grouping kWave{.reach = 3, .window = 0.8F, .life = 5, .most = kMaxWaves};
constexpr float kHighestSplash = 0.05F;
constexpr float kRubbleShare = 0.3F;    // of the energy of an impact on other rubble that reaches the ground
constexpr float kSmallestWave = 0.07F;  // a size; a smaller landing makes only its rings

// Lengths are in a landing's sizes.
constexpr float kSprayGravity = 1.1F;  // in wall heights
constexpr float kCrownHeight = 4.4F;
constexpr float kCrownFlare = 0.3F;  // a jet's speed outwards, over its speed upwards
constexpr float kLargestSplash = 0.11F;
constexpr float kFewestJets = 7;
constexpr float kJetsPerSize = 330;
constexpr int kDropsPerJet = 3;
constexpr float kDropExposure = 0.02F;  // seconds
constexpr float kMistySize = 0.035F;    // a smaller splash has no mist
constexpr float kMistLife = 1.7F;       // seconds

// One landing at one moment.
struct Splash {
    Frame& frame;
    const Ground& ground;
    vec3 centre{0};
    float size;
    float radius;  // of the crown's foot
    float age;
    float strength;

    void add(vec3 from, vec3 streak, float thickness, float opacity, bool fine) const {
        if (!(opacity > 0) || std::ssize(frame.particles) >= kMaxParticles) return;
        opacity *= strength;
        frame.particles.push_back({from, thickness, streak, opacity, ground.spray_levels * opacity, fine});
    }

    float launch_speed() const { return std::sqrt(2 * kSprayGravity * kCrownHeight * size * std::sqrt(ground.spray)); }
    float ring_radius() const { return radius + std::sqrt(size) * 0.75F * age; }
};

// Water rises as a sheet, which tears into drops near the top of its flight. Snow and sand are only drops.
void add_jet(const Splash& splash, vec3 outwards, Random& random) {
    const float age = splash.age - 0.1F * random.unit();
    const vec3 foot = splash.centre + outwards * (splash.radius * random.between(0.7F, 1.1F));
    const float speed = splash.launch_speed() * random.between(0.5F, 1);
    const vec3 thrown = (kUp + outwards * (kCrownFlare * random.between(0.4F, 1.5F))) * speed;
    const vec3 pull(0, -kSprayGravity * age, 0);
    const float flown = age * kSprayGravity / (2 * speed);  // the share of its flight
    const float onset = ease(0, 0.05F, age);
    if (splash.ground.water) {
        const vec3 base = foot + thrown * vec3(0.3F, 0, 0.3F) * age;
        const vec3 tip = foot + (thrown * 0.85F + pull / 2.0F) * age;
        const float sheet = onset * ease(0.75F, 0.25F, flown);
        splash.add(base, (tip - base) * 0.55F, 0.17F * splash.size, 0.22F * sheet, true);
        splash.add(base, tip - base, 0.055F * splash.size, 0.4F * sheet, false);
    }
    for (int drop = 0; drop < kDropsPerJet; ++drop) {
        const vec3 way = thrown * random.between(0.75F, 1.1F) + random.in_ball() * (0.14F * speed);
        const vec3 place = foot + (way + pull / 2.0F) * age;
        const float thickness = 0.0009F + 0.03F * splash.size * square(random.unit());
        if (place.y > 0)
            splash.add(place, (way + pull) * -kDropExposure, thickness, 0.85F * onset * ease(1.1F, 0.6F, flown),
                       drop > 0);
    }
}

// A fleck that lies on the water, and drifts out behind the ring.
void add_foam(const Splash& splash, vec3 outwards, Random& random) {
    const float thickness = splash.size * random.between(0.05F, 0.13F);
    const vec3 along = cross(outwards, kUp) * (splash.size * random.between(0.1F, 0.35F));
    const vec3 place = splash.centre + outwards * glm::mix(splash.radius, splash.ring_radius(), 0.75F * random.unit());
    const float fade = ease(0.1F, 0.5F, splash.age) * ease(kSplash.life, kSplash.life / 3, splash.age);
    splash.add(place + kUp * (thickness / 2) - along / 2.0F, along, thickness, 0.4F * fade, false);
}

void add_mist(const Splash& splash, Random& random) {
    const float thickness = ease(kMistySize, 2 * kMistySize, splash.size) * std::min(1.5F * splash.ground.spray, 1.0F);
    for (int i = 0; i < (splash.ground.water ? 2 : 1); ++i) {
        const vec3 aside = random.in_ball() * vec3(1, 0, 1) * splash.radius;
        const float speed = splash.launch_speed() * (i == 0 ? 0.55F : 0.85F);
        const float variant = random.unit();
        if (splash.age >= kMistLife || thickness <= 0 || std::ssize(splash.frame.dust) >= kMaxPuffs) continue;
        // The air holds it up, so it sinks more slowly than it rose.
        const float grown = 1 - portable::exp(-4 * splash.age);
        const float height = speed * (0.4F * grown - 0.13F * splash.age);
        splash.frame.dust.push_back({.centre = splash.centre + aside * (1 + splash.age) + kUp * height,
                                     .radius = splash.size * (0.7F + 1.1F * grown + 0.4F * splash.age),
                                     .opacity = 0.6F * splash.strength * thickness * ease(0, 0.12F, splash.age) *
                                                ease(kMistLife, 0.3F, splash.age),
                                     .variant = variant,
                                     .colour = splash.ground.dust_colour});
    }
}

void add_splash(const Splash& splash, Random random) {
    const auto jets = static_cast<int>((kFewestJets + kJetsPerSize * splash.size) * splash.ground.spray);
    const bool flying = splash.age * kSprayGravity < 2.4F * splash.launch_speed();
    add_mist(splash, random);
    for (int jet = 0; jet < jets; ++jet) {
        const vec3 way = random.in_ball();
        const vec3 outwards = normalize(vec3(way.x, 0, way.z + 1e-6F));
        Random own(random.next());
        if (splash.ground.water) add_foam(splash, outwards, own);
        if (flying) add_jet(splash, outwards, own);
    }
    if (!splash.ground.water) return;
    const float radius = splash.ring_radius();
    splash.frame.rings.push_back({.centre = {splash.centre.x, splash.centre.z},
                                  .radius = radius,
                                  .width = 0.6F * splash.size + 0.18F * radius,
                                  .tilt = splash.strength * (0.15F + 2 * splash.size) * ease(0, 0.1F, splash.age) *
                                          square(1 - splash.age / kSplash.life)});
}

}  // namespace

float Landing::size() const {
    return portable::pow(energy, 1.0F / 3);
}

void Landings::add(float time, vec2 point, float energy) {
    if (!(energy > 0)) return;
    const auto crowded = [&](int count) {
        const float seconds = grouping_.life * static_cast<float>(count) / static_cast<float>(grouping_.most);
        return std::ssize(landings_) >= count && landings_.end()[-count].time + seconds > time;
    };
    const auto apart = [&](const Landing& landing) { return distance(landing.centre, point); };
    const auto open = std::ranges::upper_bound(landings_, time - grouping_.window, {}, &Landing::time);
    const auto nearest = std::ranges::min_element(open, landings_.end(), {}, apart);
    // Half of them may come at once, which leaves the rest for what follows.
    const bool room = !crowded(grouping_.most) && !crowded(grouping_.most / 2);
    if (nearest != landings_.end() && (!room || apart(*nearest) < grouping_.reach)) {
        Landing& landing = *nearest;
        const float share = energy / (landing.energy + energy);
        landing.spread = (1 - share) * (landing.spread + share * square(apart(landing)));
        landing.centre = mix(landing.centre, point, share);
        landing.energy += energy;
    } else if (room) {
        landings_.push_back({time, energy, point, 0, landings_.empty() ? 0 : landings_.back().seed + 1});
    }
}

void Landings::forget_before(float time) {
    std::erase_if(landings_, [&](const Landing& landing) { return landing.time + grouping_.life < time; });
}

std::span<const Landing> Landings::showing(float time) const {
    return {std::ranges::upper_bound(landings_, time - grouping_.life, {}, &Landing::time),
            std::ranges::lower_bound(landings_, time, {}, &Landing::time)};
}

Splashes::Splashes() : splashes_(kSplash), waves_(kWave) {}

void Splashes::add(float time, const event::Impact& impact) {
    if (impact.point.y > kHighestSplash) return;
    const float energy = impact.energy() * (impact.other == event::kFloor ? 1 : kRubbleShare);
    for (Landings* landings : {&splashes_, &waves_}) landings->add(time, {impact.point.x, impact.point.z}, energy);
}

void Splashes::forget_before(float time) {
    for (Landings* landings : {&splashes_, &waves_}) landings->forget_before(time);
}

void Splashes::apply(Frame& frame, float time, float strength) const {
    const Ground& ground = frame.stage->ground;
    if (ground.spray <= 0) return;
    for (const Landing& landing : splashes_.showing(time)) {
        const float size = std::min(landing.size(), kLargestSplash);
        const float radius = std::min(std::sqrt(landing.spread), kSplash.reach) + 0.7F * size;
        const vec3 centre(landing.centre.x, 0, landing.centre.y);
        add_splash({frame, ground, centre, size, radius, time - landing.time, strength}, Random(landing.seed));
    }
    if (!ground.water) return;
    for (const Landing& wave : waves_.showing(time)) {
        const float age = time - wave.time;
        const float size = wave.size();
        if (size < kSmallestWave) continue;
        frame.rings.push_back({.centre = wave.centre,
                               .radius = std::sqrt(wave.spread) + std::sqrt(size) * 0.9F * age,
                               .width = size * (0.9F + 0.35F * age),
                               .tilt = strength * 0.5F * ease(kSmallestWave, 3 * kSmallestWave, size) *
                                       ease(0, 0.3F, age) * ease(kWave.life, 0, age)});
    }
}

}  // namespace dc
