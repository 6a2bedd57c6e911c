#include "scenery/stage_effects.h"

#include <algorithm>

#include "base/random.h"
#include "scene/stage.h"
#include "scenery/generators/bake.h"

namespace dc {
namespace {

constexpr float kRingLife = 2.4F;  // seconds
constexpr float kRingSpeed = 0.13F;
constexpr float kSprayLife = 0.7F;  // seconds
constexpr float kSprayGravity = 1.1F;
constexpr float kHighestSplash = 0.05F;
constexpr int kSplashBurst = 24;           // as many as this may come at once
constexpr float kLargestSunkEdge = 0.04F;  // larger cuboids lie no deeper
constexpr vec2 kWeatherHalf{2.6F, 2.6F};   // of the block of air that the weather fills, before the wall's width
constexpr float kWeatherAhead = 0.9F;      // its middle lies towards the camera
constexpr float kLensClearance = 0.3F;     // nearer particles fade, since they would cover the view

// Smooth, from -1 to 1 and back in a period of 1.
float sway_at(float phase) {
    return 2 * ease(0, 0.5F, std::abs(phase - static_cast<float>(round_down(phase)) - 0.5F)) - 1;
}

void add_particle(Frame& frame, const Particle& particle) {
    const float clear = ease(kLensClearance / 3, kLensClearance, frame.camera.view(particle.centre).z);
    if (clear <= 0 || std::ssize(frame.particles) >= kMaxParticles) return;
    frame.particles.push_back(particle);
    frame.particles.back().opacity *= clear;
    frame.particles.back().levels *= clear;
}

// The block of air wraps round, and a particle fades before it leaves one side to enter the other.
void add_weather(Frame& frame, float time, float strength) {
    const Weather& weather = frame.stage->weather;
    const vec3 size(2 * kWeatherHalf.x + frame.stage->desc.wall_width / 2, weather.ceiling, 2 * kWeatherHalf.y);
    const vec3 corner(-size.x / 2, 0, kWeatherAhead - size.z / 2);
    Random random = stream_for(frame.stage->desc.seed, SceneryPart::weather);
    for (int i = 0; i < weather.count; ++i) {
        const vec3 start{random.unit(), random.unit(), random.unit()};
        const float pace = random.between(0.7F, 1.3F);
        const vec3 travelled = start + weather.velocity * (pace * time) / size;
        const vec3 place = travelled - vec3(round_down(travelled.x), round_down(travelled.y), round_down(travelled.z));
        const vec3 margin = min(place, 1.0F - place);
        const float fade = strength * ramp(0, 0.08F, std::min({margin.x, 1 - place.y, margin.z}));
        const float phase = 9 * start.x + 0.3F * pace * time;
        const vec3 sway = weather.sway * vec3(sway_at(phase), 0, sway_at(0.7F * phase + start.y));
        add_particle(frame, {.centre = corner + place * size + sway,
                             .radius = weather.radius * square(pace),
                             .streak = weather.velocity * weather.exposure,
                             .opacity = weather.opacity * fade,
                             .levels = weather.levels * fade});
    }
}

}  // namespace

void StageEffects::add_impact(float time, const event::Impact& impact) {
    const auto crowded = [&](int count, float seconds) {
        return std::ssize(splashes_) >= count && splashes_.end()[-count].time + seconds > time;
    };
    // One that would pass the limit is never made, so none vanishes early.
    if (impact.point.y > kHighestSplash || crowded(kMaxRings, kRingLife)) return;
    if (crowded(kSplashBurst, kRingLife * kSplashBurst / kMaxRings)) return;
    splashes_.push_back({time, impact.point * vec3(1, 0, 1), ramp(0, 1, impact.speed)});
}

void StageEffects::forget_before(float time) {
    forgotten_ += std::erase_if(splashes_, [&](const Splash& splash) { return splash.time < time; });
}

void StageEffects::add_splashes(Frame& frame, float time, float strength) const {
    const Ground& ground = frame.stage->ground;
    const float size = std::sqrt(std::min(frame.cut->edge, 0.1F) / 0.028F);
    auto splash = std::ranges::upper_bound(splashes_, time - kRingLife, {}, &Splash::time);
    for (; splash != splashes_.end() && splash->time < time; ++splash) {
        const float age = time - splash->time;
        if (ground.rings) {
            const float radius = size * (0.02F + kRingSpeed * age);
            frame.rings.push_back({.centre = {splash->point.x, splash->point.z},
                                   .radius = radius,
                                   .width = size * 0.014F + 0.22F * radius,
                                   .tilt = strength * (0.13F + 0.18F * splash->force) * ease(0, 0.1F, age) *
                                           square(1 - age / kRingLife)});
        }
        if (age >= kSprayLife) continue;
        Random random(forgotten_ + static_cast<std::uint64_t>(splash - splashes_.begin()));
        const float fade = strength * 0.6F * ease(0, 0.04F, age) * ease(kSprayLife, kSprayLife / 3, age);
        for (int drop = 0; drop < ground.spray; ++drop) {
            const vec3 way = random.in_ball();
            const vec3 thrown = vec3(0.2F * way.x, 0.26F + 0.2F * way.y, 0.2F * way.z) * (0.5F + 0.7F * splash->force);
            const vec3 pull(0, -kSprayGravity * age, 0);
            add_particle(frame, {.centre = splash->point + vec3(way.x, 0, way.z) * frame.cut->edge +
                                           (thrown + pull / 2.0F) * age,
                                 .radius = size * (0.0006F + 0.0014F * square(random.unit())),
                                 .streak = (thrown + pull) * 0.012F,
                                 .opacity = fade,
                                 .levels = ground.spray_levels * fade});
        }
    }
}

void StageEffects::apply(Frame& frame, float time, float strength) const {
    const Ground& ground = frame.stage->ground;
    const float sunk = strength * ground.sink * std::min(frame.cut->edge, kLargestSunkEdge);
    for (Cuboid& cuboid : frame.cuboids) cuboid.pose.position.y -= sunk;
    for (Prop& prop : frame.props) prop.pose.position.y -= sunk;

    for (Puff& puff : frame.dust) puff.opacity = std::min(puff.opacity * ground.dust, 1.0F);
    if (ground.dust == 0) frame.dust.clear();
    add_splashes(frame, time, strength);
    add_weather(frame, frame.time, strength);
}

}  // namespace dc
