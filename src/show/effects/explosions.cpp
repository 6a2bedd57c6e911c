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
constexpr int kGlows = 7;
constexpr vec3 kGlowLevels{0.34F, 0.17F, 0.05F};

constexpr float kSparks = 120;  // of a full explosion
constexpr float kSparkLife = 2;
constexpr float kSparkDelay = 0.3F;  // at most
constexpr float kSparkDrag = 1.3F;   // a second
constexpr float kSparkExposure = 0.035F;
constexpr vec3 kHotSpark{1, 0.78F, 0.35F};
constexpr vec3 kCoolSpark{1, 0.32F, 0.04F};
constexpr int kExplosionParticles = kMaxParticles / 2;  // the rest is the stage's

void add_sparks(const event::Explosion& explosion, float since, Random& random, std::vector<Particle>& sparks) {
    const float size = std::min(explosion.radius / kFullRadius, 1.0F);
    const vec3 sinking(0, -kGravity / kSparkDrag, 0);
    for (int i = 0; static_cast<float>(i) < kSparks * size; ++i) {
        const vec3 way = random.in_ball();
        const vec3 start = explosion.centre + (way + random.in_ball()) * vec3(1, 1, 0) * (explosion.radius / 3);
        const float age = since - kSparkDelay * square(random.unit());
        const float life = (kSparkLife - kSparkDelay) * random.between(0.3F, 1);
        const float vigour = square(random.unit());  // most are small and slow
        const float left = portable::exp(-kSparkDrag * age);
        const vec3 thrown = (way + vec3(0, 0.45F, 0.25F)) * ((0.5F + size) * (0.35F + 0.9F * vigour)) - sinking;
        const vec3 centre = start + thrown * ((1 - left) / kSparkDrag) + sinking * age;
        if (age <= 0 || age >= life || centre.y < 0) continue;
        const float light = ease(0, 0.05F, age) * ease(life, life / 2, age) * ramp(0, 0.03F, centre.y);
        sparks.push_back({.centre = centre,
                          .radius = 0.0011F + 0.002F * vigour,
                          .streak = (thrown * left + sinking) * (-kSparkExposure * (0.3F + vigour)),
                          .levels = mix(kHotSpark, kCoolSpark, ramp(0, 0.45F * life, age)) * light});
    }
}

void add_glow(const event::Explosion& explosion, float spread, float light, Random& random,
              std::vector<Particle>& glows) {
    for (int i = 0; i < kGlows; ++i) {
        const vec3 way = random.in_ball() * vec3(0.6F, 0.6F, 0.2F) + vec3(0, 0, 0.25F);
        glows.push_back({.centre = explosion.centre + way * (explosion.radius * spread),
                         .radius = explosion.radius * spread * random.between(0.35F, 0.65F),
                         .levels = kGlowLevels * light});
    }
}

}  // namespace

void Explosions::add(float time, const event::Explosion& explosion) {
    const bool flashes = time >= next_flash_;
    if (flashes) next_flash_ = time + kFlashGap / pace_;
    sources_.push_back({time, explosion, flashes, random_.next()});
}

void Explosions::apply(float time, Frame& frame) const {
    float total = 0;
    vec4 place(0);  // centre and radius, times the light
    for (const auto& [start, explosion, flashes, seed] : sources_) {
        const float age = time - start;
        if (age <= 0) break;
        const bool room = std::ssize(frame.particles) < kExplosionParticles;
        Random random(seed);
        if (room && age < kSparkLife) add_sparks(explosion, age, random, frame.particles);

        const float shone = age * pace_;
        if (!flashes || shone >= kFlashLife) continue;
        const float swell = ease(0, kFlashRise, shone) * square(ease(kFlashLife, kFlashRise / 2, shone));
        const float light = swell * std::min(explosion.radius / kFullRadius, 1.0F);
        random = Random(seed, 1);
        if (room) add_glow(explosion, 0.5F + ease(0, kFlashLife / 2, shone) / 2, swell, random, frame.particles);
        // In front of the wall, which would otherwise be lit from behind.
        place += vec4(explosion.centre + vec3(0, 0, explosion.radius / 2), 1.3F * explosion.radius) * light;
        total += light;
    }
    if (total > 0) frame.flash = {vec3(place) / total, place.w / total, kFlashColour * std::min(total, 1.0F)};
}

}  // namespace dc
