#include <array>

#include "base/noise.h"
#include "scenery/generators/bake.h"
#include "scenery/generators/hills.h"

namespace dc {
namespace {

// Muted and close to each other, as real fields are from afar.
constexpr std::array<vec3, 8> kCrops{{
    {0.130F, 0.185F, 0.065F},
    {0.175F, 0.220F, 0.080F},
    {0.110F, 0.160F, 0.065F},
    {0.215F, 0.235F, 0.090F},
    {0.310F, 0.270F, 0.125F},
    {0.150F, 0.200F, 0.070F},
    {0.265F, 0.250F, 0.110F},
    {0.185F, 0.215F, 0.090F},
}};
constexpr vec3 kMeadow{0.155F, 0.195F, 0.075F};
constexpr vec3 kWoods{0.040F, 0.070F, 0.040F};
constexpr vec3 kLeaves{0.105F, 0.145F, 0.055F};

struct Plot {
    vec3 crop{0};
    float wooded;  // 0 to 1
};

class Fields {
public:
    explicit Fields(Random& random)
        : noise_(random), crops_(tabulate({64, 64}, [&](int, int) { return random.below(int{kCrops.size()}); })) {}

    // Each ridge stands a little higher in the view than the one before it, so they stack up in ever paler layers.
    float rise(vec2 at, float outward) const {
        const float rolling = 0.5F + 0.42F * noise_.at(at * 16.0F, 16) + 0.26F * noise_.at(at * 32.0F + 9.3F, 32);
        const float crags = noise_.fractal(at * 64.0F, 2, 0.5F, 64) * (0.02F + 0.11F * ease(0.55F, 0.95F, outward));
        return (rolling + crags) * (1 + 0.8F * square(outward));
    }

    Plot plot(const LandPoint& point) const {
        const vec2 at = point.at;
        const float woods = noise_.fractal(at * 64.0F + 31.7F, 2, 0.6F, 64);
        const float bend = noise_.at(at * 32.0F + 20.5F, 32);
        const float row = at.y * 46 + bend * 1.3F + point.rise * 2;
        const int strip = round_down(row);
        const float column = at.x * 64 + at.y * (strip % 2 == 0 ? 50.0F : -35.0F) + bend;
        const int field = round_down(column);
        const vec2 within(column - static_cast<float>(field), row - static_cast<float>(strip));
        const float border = std::min({within.x * 1.5F, (1 - within.x) * 1.5F, within.y, 1 - within.y});
        const float farmed = ease(0, 0.1F, point.outward);
        const float hedge = ease(0.07F, 0.01F, border - 0.09F * woods);
        // The noise that bends the hedges also serves for the shadows of clouds.
        const float sunny = 1 - 0.35F * ease(0.15F, 0.5F, bend) * farmed;
        return {mix(kMeadow, kCrops[crops_.at(field, strip)], farmed) * ((1 + 0.25F * woods) * sunny),
                farmed * std::max(hedge * 0.6F, ease(0.32F, 0.46F, woods))};
    }

private:
    Noise noise_;
    Grid<int> crops_;
};

// Trees stand in the woods, along the hedges, and now and then alone. Farther trees are larger, as the hills are.
void plant_trees(Hills& hills, const HillsDesc& desc, const Fields& fields, const Light& light, Random& random) {
    constexpr int kSites = 30000;
    constexpr float kNearestRow = 0.17F;
    constexpr float kTreeLine = 0.66F;  // the share of the rows beyond which a tree would be under a pixel
    constexpr float kLoneShare = 0.012F;
    constexpr float kCypressShare = 0.14F;
    for (int site = 0; site < kSites; ++site) {
        const vec2 place{random.unit(), glm::mix(kTreeLine, kNearestRow, static_cast<float>(site) / kSites)};
        const LandPoint point = land_point(desc, place);
        if (!random.chance(std::max(fields.plot(point).wooded, kLoneShare))) continue;

        const vec2 ground = heading(place.x) * hills.radius(place.y);
        const float radius = 0.0075F * hills.inner * std::pow(desc.span, 0.4F * place.y) * random.between(0.6F, 1.2F);
        const bool cypress = random.chance(kCypressShare);
        const vec3 leaves = mix(kWoods, kLeaves, cypress ? 0.15F : random.between(0.25F, 1));
        hills.trees.push_back({.foot = {ground.x, hills.height_at(ground), ground.y},
                               .half = radius * (cypress ? vec2(0.45F, 1.6F) : vec2(1, 0.9F)),
                               .sunlit = seen_through_air(desc, point, leaves * (light.sky + 0.75F * light.sun)),
                               .shaded = seen_through_air(desc, point, kWoods * light.sky)});
    }
}

}  // namespace

Hills make_farmland(float reach, const Light& light, const Atmosphere& air, Random& random) {
    const Fields fields(random);
    const auto albedo = [&](const LandPoint& point) {
        const Plot plot = fields.plot(point);
        return mix(plot.crop, kWoods, plot.wooded);
    };
    const HillsDesc desc{.reach = reach,
                         .steepness = 0.062F,
                         .rise = [&](vec2 at, float outward) { return fields.rise(at, outward); },
                         .albedo = albedo,
                         .emphasis = 2.2F,
                         .air = air};
    Hills hills = make_hills(desc, light);
    plant_trees(hills, desc, fields, light, random);
    return hills;
}

}  // namespace dc
