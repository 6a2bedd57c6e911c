// Stone is a plane on which grains have been dropped, each adding its shape to the height or taking it away. Halving
// the radius brings four times the grains, so every size covers the plane equally and the relief has no one scale.
// The kinds drop the same grains in other shapes, which is why they share their large-scale relief.
#include "scenery/generators/rock.h"

#include <algorithm>

#include "scenery/generators/bake.h"

namespace dc {
namespace {

constexpr float kLargestGrain = 96;  // radius, in texels
constexpr int kGrainSizes = 5;       // each half the one before
constexpr int kLargestGrains = 40;
constexpr float kStoneSpread = 5.0F;  // standard deviations of height that 0 to 1 spans
constexpr float kStoneMaxTilt = 40;

struct Grain {
    vec2 centre{0};
    float radius;
    float weight;  // its height over its radius; negative for a pit
    vec2 axis{0};  // near the x axis, so that pyramids lie in layers
};

// `shape` gets the offset from the grain's centre, in radii.
template <typename Shape>
void drop(Grid<float>& heights, const Grain& grain, float peak, Shape shape) {
    const glm::ivec2 low(round_down(grain.centre.x - grain.radius) + 1, round_down(grain.centre.y - grain.radius) + 1);
    const glm::ivec2 high(grain.centre + grain.radius);
    const float scale = 1 / grain.radius;
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) heights.at(x, y) += peak * shape((vec2(x, y) - grain.centre) * scale);
    }
}

void drop_grain(Grid<float>& heights, const Grain& grain, StoneKind kind) {
    const float peak = grain.weight * grain.radius;
    const auto mound = [](vec2 offset) { return square(std::max(1 - dot(offset, offset), 0.0F)); };
    if (kind == StoneKind::scratched) {
        const float rim = grain.radius < 7 ? 0 : 6.5F / grain.radius;
        drop(heights, grain, peak, [&](vec2 offset) {
            const float inside = 1 - dot(offset, offset);
            return 0.6F * mound(offset) + rim * std::clamp(inside * grain.radius * 0.3F, 0.0F, 1.0F);
        });
    } else if (kind == StoneKind::chiselled) {
        drop(heights, grain, peak * ramp(2, 30, grain.radius), [&](vec2 offset) {
            const float along = std::abs(dot(offset, grain.axis));
            const float across = std::abs(offset.y * grain.axis.x - offset.x * grain.axis.y);
            return std::max(1 - std::max(along * 1.13F, across * 2.3F), 0.0F);
        });
    } else {
        drop(heights, grain, peak, mound);
    }
}

void spread_over_range(Grid<float>& heights) {
    double sum = 0;
    double squares = 0;
    for (const float height : heights.values) {
        sum += height;
        squares += height * height;
    }
    const auto count = static_cast<double>(heights.values.size());
    const auto mean = static_cast<float>(sum / count);
    const float range = kStoneSpread * std::sqrt(static_cast<float>(squares / count) - mean * mean);
    for (float& height : heights.values) {
        // Peaks and pits round off instead of being cut flat.
        const float offset = (height - mean) / range;
        height = 0.5F + offset / std::sqrt(std::sqrt(1 + 16 * square(square(offset))));
    }
}

Grid<float> drop_grains(Random& random, StoneKind kind) {
    Grid<float> heights({kRockTexels, kRockTexels});
    for (int size = 0; size < kGrainSizes; ++size) {
        for (int count = kLargestGrains << 2 * size; count > 0; --count) {
            const Grain grain{.centre = vec2{random.unit(), random.unit()} * float{kRockTexels},
                              .radius = kLargestGrain / static_cast<float>(1 << size) * random.between(0.5F, 1),
                              .weight = random.between(-1, 0.8F) * (1 + 0.1F * static_cast<float>(size)),
                              .axis = normalize(vec2(1, random.between(-0.45F, 0.45F)))};
            drop_grain(heights, grain, kind);
        }
    }
    spread_over_range(heights);
    return heights;
}

}  // namespace

ReliefMap make_rock(std::uint64_t seed, StoneKind kind) {
    Random random = stream_for(seed, SceneryPart::relief);
    Grid<float> heights = drop_grains(random, kind);
    const Grid<float> near = blurred(heights, {3, 3});
    const Grid<float> wide = blurred(heights, {14, 14});
    const float grit = kind == StoneKind::chiselled ? 0.004F : 0.009F;
    Grid<float> shades(heights.size());
    for (std::size_t i = 0; i < heights.values.size(); ++i) {
        float& height = heights.values[i];
        const float speck = random.between(-1, 1);
        const float exposure = 4.5F * (height - near.values[i]) + 1.3F * (height - wide.values[i]);
        shades.values[i] = std::clamp(1 + exposure + 0.3F * (height - 0.5F) + 0.07F * speck, 0.4F, 1.3F);
        height += grit * speck;
    }
    return pack_relief(heights, shades, kStoneMaxTilt);
}

}  // namespace dc
