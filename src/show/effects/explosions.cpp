#include "show/effects/explosions.h"

#include "base/portable_math.h"
#include "show/tuning.h"

namespace dc {
namespace {

constexpr float kFlashGap = 0.5F;  // all times in seconds
constexpr float kFlashRise = 0.14F;
constexpr float kFlashLife = 0.95F;
constexpr vec3 kFlashColour{3.4F, 1.8F, 0.7F};
constexpr float kFullRadius = 0.35F;  // larger explosions are no brighter
constexpr vec3 kCoreLevels{0.8F, 0.7F, 0.5F};
constexpr float kCoreLife = 0.4F;

constexpr int kBillows = 14;  // of a full explosion
constexpr int kMaxBillows = kMaxPuffs / 3;
constexpr float kFireLife = 1.1F;
constexpr float kSmokeLife = 2.6F;
constexpr float kSmokeRise = 0.07F;  // wall heights a second
constexpr vec3 kHotFire{2.6F, 1.5F, 0.35F};
constexpr vec3 kCoolFire{0.9F, 0.1F, 0.005F};
constexpr vec3 kSmokeColour{0.09F, 0.085F, 0.085F};

constexpr float kSparks = 260;  // of a full explosion
constexpr float kSparkLife = 2.6F;
constexpr float kSparkDelay = 0.3F;  // at most
constexpr float kSparkDrag = 2.4F;   // a second
constexpr float kSparkExposure = 0.014F;
constexpr vec3 kHotSpark{1, 0.78F, 0.35F};
constexpr vec3 kCoolSpark{1, 0.32F, 0.04F};
constexpr int kExplosionParticles = kMaxParticles / 4;  // the rest is the stage's

void add_sparks(const event::Explosion& explosion, float since, Random& random, std::vector<Particle>& sparks) {
    const float size = std::min(explosion.radius / kFullRadius, 1.0F);
    for (int i = 0; static_cast<float>(i) < kSparks * size; ++i) {
        const vec3 way = random.in_ball();
        const vec3 start = explosion.centre + (way + random.in_ball()) * vec3(1, 1, 0) * (explosion.radius / 3);
        const float age = since - kSparkDelay * square(random.unit());
        const float life = (kSparkLife - kSparkDelay) * random.between(0.3F, 1);
        const float vigour = square(random.unit());  // most are small and slow
        // The small ones are embers, which drift.
        const vec3 sinking(0, -kGravity / kSparkDrag * (0.15F + vigour), 0);
        const float left = portable::exp(-kSparkDrag * age);
        const vec3 thrown = (way + vec3(0, 0.25F, 0.2F)) * ((0.5F + size) * (0.7F + 0.9F * vigour)) - sinking;
        const vec3 centre = start + thrown * ((1 - left) / kSparkDrag) + sinking * age;
        if (age <= 0 || age >= life || centre.y < 0) continue;
        const float light = ease(0, 0.05F, age) * ease(life, life / 2, age) * ramp(0, 0.03F, centre.y);
        sparks.push_back({.centre = centre,
                          .radius = 0.0011F + 0.002F * vigour,
                          .streak = (thrown * left + sinking) * (-kSparkExposure * (0.3F + vigour)),
                          .levels = mix(kHotSpark, kCoolSpark, ramp(0, 0.6F * life, age)) * light,
                          .fine = i % 2 == 1});
    }
}

// A ball of billows that swells quickly. Its outside cools first, and the smoke rises and thins. `shone` is its age
// in the time of flashes.
void add_billows(const event::Explosion& explosion, float age, float shone, Random& random, std::vector<Puff>& puffs) {
    const float reach = 1.3F * std::min(explosion.radius, 0.7F * kFullRadius);
    const float swollen = 1 - 0.7F * portable::exp(-7 * age) - 0.3F * portable::exp(-age);
    const int count = static_cast<int>(kBillows * std::clamp(reach / kFullRadius, 0.5F, 1.0F));
    for (int i = 0; i < count; ++i) {
        const float outer = 1 - static_cast<float>(i) / static_cast<float>(count);
        const vec3 way = normalize(random.in_ball() + 1e-6F) * (0.15F + 0.55F * outer) + vec3(0, 0, 0.6F);
        const float heat = ease(kFireLife * (1 - 0.55F * outer), 0, shone);
        puffs.push_back({.centre = explosion.centre + way * (reach * swollen) + kUp * (kSmokeRise * age * (2 - outer)),
                         .radius = reach * random.between(0.42F, 0.62F) * (0.25F + 0.75F * swollen),
                         .opacity = ease(0, kFlashRise, shone) * square(ease(kSmokeLife, 0.3F, age)),
                         .variant = random.unit() + 0.15F * way.x * age,
                         .colour = kSmokeColour,
                         .glow = mix(kCoolFire, kHotFire, square(heat)) * heat});
    }
}

}  // namespace

void Explosions::add(float time, const event::Explosion& explosion) {
    const bool flashes = time >= next_flash_;
    if (flashes) next_flash_ = time + kFlashGap / pace_;
    // One that would pass the limit makes no smoke, so that none vanishes early.
    const auto smoking = [&](const Source& source) { return source.smokes && source.time + kSmokeLife > time; };
    const bool smokes = (std::ranges::count_if(sources_, smoking) + 1) * kBillows <= kMaxBillows;
    sources_.push_back({time, explosion, flashes, flashes && smokes, random_.next()});
}

void Explosions::apply(float time, Frame& frame) const {
    float total = 0;
    vec4 place(0);  // centre and radius, times the light
    for (const auto& [start, explosion, flashes, smokes, seed] : sources_) {
        const float age = time - start;
        if (age <= 0) break;
        const bool room = std::ssize(frame.particles) < kExplosionParticles;
        Random random(seed);
        if (room && age < kSparkLife) add_sparks(explosion, age, random, frame.particles);

        const float shone = age * pace_;
        random = Random(seed, 1);
        if (smokes && age < kSmokeLife) add_billows(explosion, age, shone, random, frame.dust);
        if (!flashes || shone >= kFlashLife) continue;
        const float swell = ease(0, kFlashRise, shone) * square(ease(kFlashLife, kFlashRise / 2, shone));
        const float light = swell * std::min(explosion.radius / kFullRadius, 1.0F);
        if (shone < kCoreLife) {
            const float core = ease(0, kFlashRise / 2, shone) * ease(kCoreLife, kFlashRise / 2, shone);
            frame.particles.push_back({.centre = explosion.centre + vec3(0, 0, explosion.radius / 4),
                                       .radius = std::min(explosion.radius, kFullRadius) * (0.25F + shone),
                                       .levels = kCoreLevels * core});
        }
        // In front of the wall, which would otherwise be lit from behind.
        place += vec4(explosion.centre + vec3(0, 0, explosion.radius / 2), 1.3F * explosion.radius) * light;
        total += light;
    }
    if (total > 0) frame.flash = {vec3(place) / total, place.w / total, kFlashColour * std::min(total, 1.0F)};
}

}  // namespace dc
