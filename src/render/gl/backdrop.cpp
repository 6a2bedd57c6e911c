#include "render/gl/backdrop.h"

#include <bit>

#include "scenery/panorama.h"

namespace dc {
namespace {

constexpr float kStarDistance = 500;
constexpr float kUsualFocal = 1.5F;
constexpr int kMaxPanoramaRows = 2048;  // for a rise of 1

struct Band {
    vec3 inner{0};
    vec3 outer{0};
};

// Rings (radius, height, row) for the sky's panorama, from the rise `lowest` to straight up.
std::vector<vec3> sky_rings(const Image& sky, float radius, float lowest) {
    const auto ring = [&](float rise) {
        const auto rows = static_cast<float>(sky.height);
        return vec3(radius, kPanoramaEye + radius * rise, ((1 - rise / kSkyRise) * (rows - 1) + 0.5F) / rows);
    };
    return {ring(lowest), ring(kSkyRise), {radius / 1000, radius, 0}};
}

}  // namespace

InstancedStrips make_particle_strips() {
    return {
        sizeof(Particle),
        {{0, 4, offsetof(Particle, centre)}, {1, 4, offsetof(Particle, streak)}, {2, 3, offsetof(Particle, levels)}}};
}

GlBackdrop::Layer::Layer() : bands(sizeof(Band), {{0, 3, offsetof(Band, inner)}, {1, 3, offsetof(Band, outer)}}) {}

void GlBackdrop::Layer::set(const Image& image, const std::vector<vec3>& rings) {
    texture = {};
    std::vector<Band> records;
    if (!image.empty()) {
        for (std::size_t i = 1; i < rings.size(); ++i) records.push_back({rings[i - 1], rings[i]});
        texture = make_texture({Unit::panorama, image.size(), kRawPixels, image.pixels.data(), Filter::linear, true});
    }
    bands.records.fill(records);
}

GlBackdrop::GlBackdrop(Programs& programs, const GlLimits& limits) : programs_(programs), limits_(limits) {}

void GlBackdrop::prepare(const Frame& frame) {
    if (!stage_.changes_to(frame.stage)) return;
    const Stage& stage = *frame.stage;

    Panorama panorama{.top_rise = -1, .profile = {{kStarDistance, 0}}};
    std::vector<vec3> rings;
    if (!stage.hills.heights.values.empty()) {
        const auto wanted = static_cast<int>(std::bit_ceil(6U * frame.canvas.height));
        panorama = make_panorama(stage, std::min(std::clamp(wanted, 1024, 4096), limits_.texture_size),
                                 static_cast<float>(std::min(frame.canvas.height, kMaxPanoramaRows)));
        for (const vec2& ring : panorama.profile) {
            rings.emplace_back(ring, ramp(panorama.top_rise, panorama.bottom_rise, (ring.y - kPanoramaEye) / ring.x));
        }
    }
    land_.set(panorama.land, rings);
    sky_.set(stage.sky, sky_rings(stage.sky, panorama.profile.back().x, panorama.top_rise));

    std::vector<Particle> stars;
    stars.reserve(stage.stars.size());
    for (const Star& star : stage.stars) {
        stars.push_back({.centre = star.direction * kStarDistance,
                         .radius = kStarRadius / kUsualFocal * kStarDistance,
                         .levels = star.levels});
    }
    stars_.records.fill(stars);

    const Grid<vec3>& colours = stage.environment.colours;
    std::vector<Pixel> texels(colours.values.size());
    std::ranges::transform(colours.values, texels.begin(),
                           [](vec3 colour) { return root_texel(colour, kEnvironmentRange); });
    environment_ = make_texture({Unit::environment, colours.size(), kRawPixels, texels.data(), Filter::linear});
}

void GlBackdrop::draw(bool under) const {
    for (const Layer* layer : {&land_, &sky_}) {
        if (layer->bands.records.count() == 0) continue;
        programs_.use("backdrop.vert", "backdrop.frag", {.under = under});
        bind_texture(Unit::panorama, layer->texture);
        layer->bands.draw(2 * kBackdropSegments + 2);
    }
}

void GlBackdrop::draw_stars() const {
    if (stars_.records.count() == 0) return;
    programs_.use("particle.vert", "particle.frag");
    stars_.draw(4);
}

}  // namespace dc
