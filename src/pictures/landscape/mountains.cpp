// The range is a real height field, seen from the front and a little above. The sun is exactly to one side, so one
// sweep along a slice finds its shadows. Slices are drawn from near to far, each column keeping the highest row it has
// reached.
#include <array>
#include <limits>

#include "pictures/landscape/landscape_image.h"

namespace dc {
namespace {

constexpr float kRangeSamples = 640;  // to a unit, from side to side
constexpr int kSlices = 200;
constexpr float kRangeDepth = 0.62F;
constexpr float kTilt = 0.1F;       // how much higher the ground lies for each unit of depth
constexpr float kSunSlope = 0.42F;  // of the sun's rays

struct Summit {
    vec2 place{0};  // x, and depth
    float height;
};

// How a spot of the range looks. Light and snow are sharpened only in the pixel, so their edges stay crisp.
struct Spot {
    float y = 0;
    float light = 0;
    float snow = 0;
};

std::vector<Summit> place_summits(const LandscapeImage& view, Random& random) {
    const float side = view.sun.x < 0 ? 1.0F : -1.0F;
    const float middle = side * std::min(random.between(0.1F, 0.24F), view.half_width() * 0.3F);
    std::vector<Summit> summits{{{middle, 0.5F}, random.between(0.39F, 0.43F)}};
    for (int rank = 1; rank < 24; ++rank) {
        for (const float direction : {-1.0F, 1.0F}) {
            const float x = middle + direction * (0.23F * static_cast<float>(rank) + random.between(-0.06F, 0.06F));
            const Summit summit{{x, random.between(0.3F, 0.58F)}, random.between(0.22F, 0.33F)};
            // Low under the sun, and on a wide canvas rising and falling in groups.
            const float swell = 1 + 0.5F * view.noise.at({x * 1.1F, 50.5F}) * ramp(0.7F, 1.2F, std::abs(x));
            const float valley = swell * (0.42F + 0.58F * ease(0.05F, 0.55F, std::abs(x - view.sun.x)));
            if (std::abs(x) < view.half_width() + 0.6F) summits.push_back({summit.place, summit.height * valley});
        }
    }
    return summits;
}

// Cones, carved by noise that is folded into ridges.
float range_height(const Noise& noise, const std::vector<Summit>& summits, vec2 place) {
    float cone = 0.02F;
    for (const Summit& summit : summits) {
        if (std::abs(place.x - summit.place.x) > 0.6F) continue;
        const float reach = std::max(1 - glm::distance(place, summit.place) / (summit.height * 0.95F + 0.15F), 0.0F);
        cone = std::max(cone, summit.height * reach * (0.55F + 0.45F * reach));
    }
    float carved = 0;
    float weight = 1;
    vec2 at = place * vec2(8.5F, 6) + 31.0F;
    for (int octave = 0; octave < 5; ++octave, at = next_octave(at), weight *= 0.44F) {
        carved += weight * (0.3F - std::abs(noise.at(at)));
    }
    return (cone + carved * (0.01F + 0.2F * std::min(cone, 0.24F))) * ease(0, 0.1F, place.y);
}

std::vector<Spot> light_slice(const std::vector<float>& heights, const std::vector<float>& nearer, float step,
                              bool sun_on_left) {
    const int count = static_cast<int>(heights.size());
    std::vector<Spot> spots(count);
    float shadow = 0;
    float previous = heights[sun_on_left ? 0 : count - 1];
    for (int i = 0; i < count; ++i) {
        const int at = sun_on_left ? i : count - 1 - i;
        const float height = heights[at];
        const vec2 slope{(height - previous) / step, (height - nearer[at]) * kSlices / kRangeDepth};
        const float upness = 1 / std::sqrt(1 + glm::dot(slope, slope));
        shadow = std::max(shadow - kSunSlope * step, height);
        const float facing = (slope.x * 0.9F + slope.y * 0.1F + 0.12F) * upness;
        const float sunlit = ramp(-0.03F, 0, height - shadow);
        spots[at] = {height, std::min(facing, 0.0F) + std::max(facing, 0.0F) * sunlit,
                     (height - 0.19F) * 3.0F + (upness - 0.66F) * 1.0F};
        previous = height;
    }
    return spots;
}

vec3 range_colour(const Palette& palette, const Spot& spot, vec3 haze, float depth) {
    const float snow = ramp(-0.025F, 0.025F, spot.snow);
    const vec3 shaded =
        glm::mix(palette.rock_shaded, palette.snow_shaded, snow) * (1 + 0.3F * std::min(spot.light, 0.0F));
    const vec3 lit = glm::mix(palette.rock_lit, palette.snow_lit, snow);
    const float light = 0.62F * ramp(0.04F, 0.16F, spot.light) + 0.38F * ramp(0.1F, 0.65F, spot.light);
    const vec3 colour = glm::mix(shaded, lit, light * (0.35F + 0.65F * ramp(0.03F, 0.22F, spot.y)));
    const float mist = square(ramp(0.17F, 0, spot.y)) * (0.5F + 0.8F * depth);
    return glm::mix(glm::mix(colour, haze, 0.22F * depth), palette.mist, std::min(mist, 0.9F));
}

// A column's progress. A pixel that several slices share gets the mean of their colours.
struct RangeColumn {
    float top = 0;  // as a row
    Spot last;
    vec3 haze{0};
    vec3 gathered{0};
};

void raise_column(LandscapeImage& view, int x, RangeColumn& column, const Spot& spot, float depth) {
    const float top = std::max(view.row_of(spot.y + depth * kTilt), 0.0F);
    const float rise = (spot.y - column.last.y + kTilt * kRangeDepth / kSlices) * view.unit;
    while (column.top > top) {
        const float pixel_top = std::ceil(column.top) - 1;
        const float next = std::max(pixel_top, top);
        const float back = std::min(((column.top + next) / 2 - top) / std::max(rise, 1e-3F), 1.0F);
        const Spot here{glm::mix(spot.y, column.last.y, back), glm::mix(spot.light, column.last.light, back),
                        glm::mix(spot.snow, column.last.snow, back)};
        column.gathered += range_colour(view.palette, here, column.haze, depth) * (column.top - next);
        if (next == pixel_top) view.put(x, static_cast<int>(next), std::exchange(column.gathered, vec3(0)));
        column.top = next;
    }
    column.last = spot;
}

}  // namespace

void draw_mountains(LandscapeImage& view, Random random) {
    const std::vector<Summit> summits = place_summits(view, random);
    const float step = std::max(1 / kRangeSamples, 1 / view.unit);
    const float to_sample = 1 / (step * view.unit);
    std::vector<float> nearer(static_cast<int>(static_cast<float>(view.image.width) * to_sample) + 2);
    std::vector<float> heights(nearer.size());
    std::vector<RangeColumn> columns(view.image.width, {.top = static_cast<float>(view.waterline)});
    for (int x = 0; x < view.image.width; ++x) columns[x].haze = clear_sky(view, {view.x_of(x), 0.22F});

    for (int slice = 1; slice <= kSlices; ++slice) {
        const float depth = kRangeDepth * static_cast<float>(slice) / kSlices;
        for (int i = 0; i < std::ssize(heights); ++i) {
            heights[i] = range_height(view.noise, summits, {view.x_of(0) + step * static_cast<float>(i), depth});
        }
        const std::vector<Spot> spots = light_slice(heights, nearer, step, view.sun.x < 0);
        for (int x = 0; x < view.image.width; ++x) {
            const float across = static_cast<float>(x) * to_sample;
            const Spot& left = spots[static_cast<int>(across)];
            const Spot& right = spots[static_cast<int>(across) + 1];
            const float share = glm::fract(across);
            const Spot spot{glm::mix(left.y, right.y, share), glm::mix(left.light, right.light, share),
                            glm::mix(left.snow, right.snow, share)};
            raise_column(view, x, columns[x], spot, depth);
        }
        std::swap(heights, nearer);
    }
    // The skyline's pixels are part sky.
    for (int x = 0; x < view.image.width; ++x) {
        const auto row = static_cast<int>(columns[x].top);
        const float sky = glm::fract(columns[x].top);
        if (sky > 0) view.put(x, row, columns[x].gathered + view.colour_at(x, row) * sky);
    }
}

}  // namespace dc
