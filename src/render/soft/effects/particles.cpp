#include "render/soft/effects/particles.h"

#include "render/soft/kernels/fixed_point.h"
#include "scene/shading.h"
#include "scene/stage.h"

namespace dc::soft {
namespace {

constexpr float kMaxSpriteLength = 1e4F;
constexpr Word kStarDepth = 1;  // only the sky is farther

}  // namespace

void Particles::add(const Lens& lens, vec2 from, vec2 to, float radius, Word depth, float opacity, vec3 levels) {
    const float drawn = std::max(radius, kThinnestParticle);
    const float streak = distance(from, to);
    if (!(radius > 0 && radius + streak < kMaxSpriteLength)) return;
    const Bounds bounds = bounds_of(min(from, to) - drawn - 0.5F, max(from, to) + drawn - 0.5F,
                                    {0, 0, lens.size.width, lens.size.height});
    if (is_empty(bounds)) return;
    // A particle that is widened is weakened to match, so that it adds the same light.
    const float strength = radius / drawn * (radius + streak) / (drawn + streak);
    bins_.add(static_cast<int>(visible_.size()), bounds);
    visible_.push_back({bounds,
                        {from.x - 0.5F, from.y - 0.5F, to.x - from.x, to.y - from.y, 1 / (square(streak) + 1e-6F),
                         1 / square(drawn), kParticleSharpness, depth, unsigned_pair(vec2(opacity * strength * 65535)),
                         colour_of(min(levels * strength, 1.0F) * 65280.0F)}});
}

void Particles::plan(const Lens& lens, const Frame& frame, bool with_fine) {
    visible_.clear();
    bins_.reset(lens.size, kTilePitch);
    for (const Star& star : frame.stage->stars) {
        const vec3 seen = lens.offset(star.direction);
        const vec2 place = vec2(seen) / seen.z;
        if (seen.z > kNearDepth) add(lens, place, place, kStarRadius * lens.canvas_height, kStarDepth, 0, star.levels);
    }
    for (const Particle& particle : frame.particles) {
        if (particle.fine && !with_fine) continue;
        const vec3 from = lens.point(particle.centre);
        const vec3 to = from + lens.offset(particle.streak);
        if (!(from.z > kNearDepth && to.z > kNearDepth && particle.centre.y >= 0)) continue;
        add(lens, vec2(from) / from.z, vec2(to) / to.z, particle.radius * lens.focal.y / from.z,
            stored_depth(1 / std::max(from.z - particle.radius, kNearDepth)), particle.opacity, particle.levels);
    }
}

void Particles::draw(const Kernels& kernels, const Bounds& area, Tile& tile) const {
    for (const int index : bins_.at(area.left / kTilePitch, area.top / kTilePitch)) {
        Sprite sprite = visible_[index].sprite;
        sprite.x -= static_cast<float>(area.left);
        sprite.y -= static_cast<float>(area.top);
        kernels.draw_sprite(tile, within(visible_[index].bounds, area), sprite);
    }
}

}  // namespace dc::soft
