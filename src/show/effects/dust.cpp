#include "show/effects/dust.h"

#include "base/portable_math.h"
#include "show/tuning.h"

namespace dc {
namespace {

constexpr int kMaxClouds = kMaxPuffs / 2;  // the rest is for fire, smoke and mist
constexpr float kDustLife = 3.2F;          // seconds
constexpr float kDustOnset = 0.25F;        // seconds
constexpr float kDustDrag = 1.2F;          // a second
constexpr float kDustRise = 0.012F;        // wall heights a second
constexpr float kDustRoll = 0.2F;          // turns, at most
constexpr float kCloudGap = 0.04F;         // seconds between clouds from impacts, on average and at least
constexpr float kSavedTime = 2.2F;
constexpr float kSmallCloudGap = 0.1F;
constexpr float kFullEnergy = 2e-4F;
constexpr float kDustyHeight = 0.3F;  // knocks higher up raise none
// A cloud's size is the cube root of the energy that raised it.
constexpr float kLargestCloud = 0.075F;
constexpr float kCloudRadius = 3.6F;  // sizes
constexpr float kCloudSpeed = 14;     // sizes a second
constexpr float kCloudOpacity = 12;   // for a size of 1

}  // namespace

// A cloud that would pass the limit is never raised, so none vanishes early.
void Dust::raise(float time, const event::Dust& cloud) {
    const bool full = std::ssize(sources_) >= kMaxClouds && sources_.end()[-kMaxClouds].time + kDustLife >= time;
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
        if (impact == nullptr || impact->speed <= tuning::kHardSpeed || impact->point.y > kDustyHeight) continue;
        impacts.push_back(impact);
        energy_ += impact->energy();
    }

    // Full clouds come as fast as the energy does, so a slab may use all that quiet seconds have saved up.
    spent_until_ = std::max(spent_until_, tick.time - kSavedTime);
    const int due =
        std::max(static_cast<int>(energy_ / kFullEnergy), tick.time >= last_raised_ + kSmallCloudGap ? 1 : 0);
    const int count =
        std::min({due, static_cast<int>((tick.time - spent_until_) / kCloudGap), static_cast<int>(impacts.size())});
    if (count == 0) return;
    last_raised_ = tick.time;
    const float size =
        std::min(portable::pow(std::exchange(energy_, 0.0F) / static_cast<float>(count), 1.0F / 3), kLargestCloud);
    for (int i = 0; i < count; ++i) {
        const event::Impact& impact = *impacts[random_.below(static_cast<int>(impacts.size()))];
        spent_until_ += kCloudGap;
        // It surges along the floor, away from where most is coming down.
        const vec3 away = (impact.point - tick.action) * vec3(0.5F, 0, 1) + random_.in_ball() * vec3(0.2F, 0, 0.3F);
        const vec3 way = away / (length(away) + 0.02F) * random_.between(0.5F, 1) + kUp * random_.between(0.08F, 0.25F);
        raise(tick.time, {.centre = impact.point,
                          .velocity = way * (kCloudSpeed * size),
                          .radius = kCloudRadius * size * random_.between(0.75F, 1.25F),
                          .opacity = kCloudOpacity * size});
    }
}

std::vector<Puff> Dust::at(float time, vec3 camera, const Ground& ground) const {
    std::vector<Puff> puffs;
    if (ground.dust <= 0) return puffs;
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
            puffs.push_back({centre, radius, std::min(cloud.opacity * density * ground.dust, 1.0F) * clear,
                             variant + roll * spent, ground.dust_colour});
    }
    return puffs;
}

}  // namespace dc
