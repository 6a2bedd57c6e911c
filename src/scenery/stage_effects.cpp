#include "scenery/stage_effects.h"

#include <algorithm>

#include "base/random.h"
#include "scene/stage.h"
#include "scenery/generators/bake.h"

namespace dc {
namespace {

constexpr float kDentSpacing = 0.016F;
constexpr float kDentTime = 0.2F;          // seconds in which one appears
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

void StageEffects::add_dent(float time, vec2 point, float size, float depth) {
    const auto square_of = [](float at) { return static_cast<std::uint32_t>(round_down(at / kDentSpacing)) & 0xFFFFU; };
    if (std::ssize(dents_) < kMaxDents && dented_.insert(square_of(point.x) << 16U | square_of(point.y)).second)
        dents_.push_back({time, {point, size, depth}});
}

void StageEffects::apply(Frame& frame, float time, float strength) const {
    const Ground& ground = frame.stage->ground;
    const float sunk = strength * ground.sink * std::min(frame.cut->edge, kLargestSunkEdge);
    for (Cuboid& cuboid : frame.cuboids) cuboid.pose.position.y -= sunk;
    for (Prop& prop : frame.props) prop.pose.position.y -= sunk;

    add_weather(frame, frame.time, strength);
    splashes_.apply(frame, time, strength);
    if (ground.sink <= 0 || ground.water) return;
    for (const auto& [made, dent] : dents_) {
        if (made >= time) break;
        frame.dents.push_back({dent.centre, dent.size, dent.depth * strength * ramp(0, kDentTime, time - made)});
    }
}

}  // namespace dc
