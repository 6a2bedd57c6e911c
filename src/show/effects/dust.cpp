#include "show/effects/dust.h"

#include "base/portable_math.h"
#include "show/tuning.h"

namespace dc {
namespace {

constexpr float kDustLife = 2.8F;     // seconds
constexpr float kDustOnset = 0.25F;   // seconds
constexpr float kDustDrag = 1.8F;     // a second
constexpr float kDustRise = 0.018F;   // wall heights a second
constexpr float kDustRoll = 0.14F;    // turns, at most
constexpr float kSurge = 0.26F;       // wall heights a second
constexpr float kCloudGap = 0.045F;   // seconds between clouds from impacts, at least
constexpr float kDustyHeight = 0.3F;  // knocks higher up raise none

}  // namespace

// A cloud that would pass the limit is never raised, so none vanishes early.
void Dust::raise(float time, const event::Dust& cloud) {
    const bool full = std::ssize(sources_) >= kMaxPuffs && sources_.end()[-kMaxPuffs].time + kDustLife >= time;
    if (full) return;
    // It rolls the way that it goes, as a wheel does.
    const float roll = std::copysign(random_.between(0.4F, 1) * kDustRoll, -cloud.velocity.x);
    sources_.push_back({time, cloud, random_.between(kDustRoll, 1 - kDustRoll), roll});
}

void Dust::record(const Tick& tick) {
    std::vector<const event::Impact*> impacts;
    for (const Event& event : tick.events) {
        if (const auto* cloud = event.as<event::Dust>()) raise(event.time, *cloud);
        const auto* impact = event.as<event::Impact>();
        if (impact != nullptr && impact->speed > tuning::kHardSpeed) impacts.push_back(impact);
    }

    // A slab that comes down all at once may use the clouds that a quiet second saved up.
    last_raised_ = std::max(last_raised_, tick.time - 1);
    for (std::size_t left = impacts.size(); left > 0 && last_raised_ + kCloudGap <= tick.time; --left) {
        const event::Impact& impact = *impacts[random_.below(static_cast<int>(impacts.size()))];
        if (impact.point.y > kDustyHeight) continue;
        last_raised_ += kCloudGap;
        const float force = std::min(impact.speed, 1.2F);
        // It surges along the floor, away from where most is coming down.
        const vec3 away = (impact.point - tick.action * vec3(1, 0, 0)) * vec3(1, 0, 1);
        const vec3 way =
            away * (kSurge / (length(away) + 0.1F)) + random_.in_ball() * vec3(0.14F, 0.05F, 0.14F) + vec3(0, 0.07F, 0);
        raise(tick.time, {.centre = impact.point + vec3(0, 0.015F, 0),
                          .velocity = way * force,
                          .radius = (0.05F + 0.06F * force) * random_.between(0.7F, 1.3F) + edge_ / 2,
                          .opacity = 0.12F + 0.2F * force});
    }
}

std::vector<Puff> Dust::at(float time, vec3 camera) const {
    std::vector<Puff> puffs;
    for (const auto& [raised, cloud, variant, roll] : sources_) {
        const float age = time - raised;
        if (age <= 0 || age >= kDustLife) continue;
        const float spent = 1 - portable::exp(-kDustDrag * age);
        const vec3 centre = cloud.centre + cloud.velocity * (spent / kDustDrag) + vec3(0, kDustRise * age, 0);
        const float radius = cloud.radius * (0.3F + 0.7F * spent);
        // Dense while it is small, so that it has an outline.
        const float density = (1.7F - 0.7F * spent) * ease(0, kDustOnset, age) * ease(kDustLife, kDustOnset, age);
        const float clear = ease(2 * radius, 5 * radius, distance(centre, camera));
        if (clear > 0)
            puffs.push_back({centre, radius, std::min(cloud.opacity * density, 1.0F) * clear, variant + roll * spent});
    }
    return puffs;
}

}  // namespace dc
