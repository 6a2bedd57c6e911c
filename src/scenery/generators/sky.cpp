// Clouds are noise on a shallow dome, so that they flatten and crowd towards the horizon. A point of cloud is bright
// where there is less cloud between it and the sun.
#include "scenery/generators/sky.h"

#include "base/colour.h"
#include "base/noise.h"
#include "scenery/generators/bake.h"

namespace dc {
namespace {

constexpr Size kSkyTexels{2048, 512};
constexpr float kCloudFringe = -0.08F;  // the density at which a cloud begins to show

float rise_of(int row) {
    return kSkyRise * (1 - static_cast<float>(row) / static_cast<float>(kSkyTexels.height - 1));
}

vec3 clear_sky(const SkyDesc& desc, float rise) {
    constexpr float kSkyline = 0.03F;  // hills hide what is lower
    const vec3 blue = mix(desc.zenith, desc.pale, std::exp(-5.0F * rise));
    return mix(blue, desc.haze, std::exp(-12 * std::max(rise - kSkyline, 0.0F)));
}

// The density of cloud in each direction. There is cloud where it is above 0.
Grid<float> gather_clouds(const SkyDesc& desc, Random& random) {
    const Noise noise(random);
    const float drop = glm::mix(0.22F, 0.09F, desc.streakiness);  // the less, the flatter the dome
    const float size = glm::mix(2.1F, 0.9F, desc.streakiness);
    std::vector<vec2> headings(kSkyTexels.width);
    for (float x = 0; vec2 & out : headings) out = heading(x++ / kSkyTexels.width);
    const vec2 stretch(1 - 0.6F * desc.streakiness, 1);
    const auto on_dome = [&](int x, int y) { return headings[x] * stretch * (size / (rise_of(y) + drop)); };

    // Banks of cloud are broad, so a coarse grid is enough for them.
    constexpr int kCoarse = 4;
    Grid<float> banks({kSkyTexels.width / kCoarse, 2 * kSkyTexels.height / kCoarse});
    for (int y = 0; y <= kSkyTexels.height / kCoarse; ++y) {
        for (int x = 0; x < banks.width; ++x) {
            banks.at(x, y) = noise.fractal(on_dome(x * kCoarse, y * kCoarse), 2, 0.55F) + 0.7F * desc.overcast - 0.58F;
        }
    }
    return tabulate(kSkyTexels, [&](int x, int y) {
        const float density = banks.blend(vec2(x, y) / float{kCoarse});
        // Skip the fine noise where the sky is so clear that it could not add up to a cloud.
        return density > -0.4F ? density + 0.3F * noise.fractal(on_dome(x, y) * 4.3F, 4, 0.56F) : density;
    });
}

}  // namespace

SkyDesc sky_between(const SkyDesc& a, const SkyDesc& b, float share) {
    SkyDesc result = a;
    for (vec3 SkyDesc::* part : {&SkyDesc::zenith, &SkyDesc::pale, &SkyDesc::haze, &SkyDesc::cloud, &SkyDesc::glow}) {
        result.*part = glm::mix(a.*part, b.*part, share);
    }
    return result;
}

Image make_sky(const SkyDesc& desc, const Light& light, Random& random) {
    const Grid<float> clouds = gather_clouds(desc, random);
    const int sunwards = light.to_sun.x < 0 ? -3 : 3;
    const vec3 underside = glm::mix(desc.haze, desc.zenith, 0.5F) * 0.6F + desc.cloud * 0.25F;
    const float solid = glm::mix(0.4F, 0.7F, desc.streakiness);  // the density at which a cloud hides the sky
    std::vector<float> glows(kSkyTexels.width);
    for (float x = 0; float& glow : glows) {
        glow = std::exp(-square((glm::fract(x++ / kSkyTexels.width - desc.glow_bearing + 0.5F) - 0.5F) / 0.075F));
    }

    Image sky(kSkyTexels);
    for (int y = 0; y < sky.height; ++y) {
        const float rise = rise_of(y);
        const vec3 clear = clear_sky(desc, rise);
        const vec3 glow = desc.glow * std::exp(-9 * rise);
        const float seen = desc.cloud_opacity * ease(0, 0.14F, rise) * ease(kSkyRise, 0.8F * kSkyRise, rise);
        for (int x = 0; x < sky.width; ++x) {
            vec3 colour = clear;
            const float density = clouds.at(x, y);
            if (density > kCloudFringe) {
                const float shield = std::max(clouds.at(x + sunwards, std::max(y - 4, 0)), 0.0F) +
                                     std::max(clouds.at(x + 2 * sunwards, std::max(y - 12, 0)), 0.0F);
                const vec3 cloud = glm::mix(desc.cloud, underside, ease(-0.1F, 0.9F, shield - 0.9F * density));
                colour = glm::mix(clear, cloud, seen * ease(kCloudFringe, solid, density));
            }
            sky.at(x, y) = bake_pixel(colour + glow * glows[x], dither_at(x, y));
        }
    }
    return sky;
}

std::vector<Star> make_stars(int count, float lowest, Random& random) {
    constexpr float kBandShare = 0.4F;
    const float band_bearing = random.between(0.4F, 0.6F);
    const float band_slant = random.sign() * random.between(0.15F, 0.3F);
    std::vector<Star> stars(count);
    for (Star& star : stars) {
        const float rise = random.between(lowest, kSkyRise);
        const float scatter = random.in_ball().x;
        const float turn =
            random.chance(kBandShare) ? band_bearing + band_slant * (rise - 0.2F) + 0.04F * scatter : random.unit();
        const vec2 out = heading(turn);
        const vec3 colour = glm::mix(vec3(0.72F, 0.82F, 1), vec3(1, 0.88F, 0.74F), square(random.unit()));
        // Most are faint, and the air dims the low ones.
        const float magnitude = 0.17F + 0.83F * square(square(square(random.unit())));
        star = {normalize(vec3(out.x, rise, out.y)), colour * magnitude * ease(lowest - 0.03F, lowest + 0.06F, rise)};
    }
    return stars;
}

vec3 sun_direction(float elevation, Random& random) {
    const float side = random.sign();
    const float azimuth = side * glm::radians(random.between(52, 62));
    const float level = std::cos(glm::radians(elevation));
    return {std::sin(azimuth) * level, std::sin(glm::radians(elevation)), std::cos(azimuth) * level};
}

Environment make_environment(const std::function<vec3(vec3 direction)>& colour) {
    constexpr int kSide = 128;
    // The inverse of Environment::place().
    return {tabulate({kSide, kSide}, [&](int x, int y) {
        const vec2 offset = ((vec2(x, y) + 0.5F) / float{kSide} - 0.5F) / Environment::kScale;
        const float height = std::max(1 - dot(offset, offset), -1.0F);
        const vec2 across = offset * std::sqrt(height + 1);
        return colour({across.x, height, across.y});
    })};
}

Environment outdoor_environment(const Stage& stage, vec3 ground) {
    const Image& sky = stage.sky;
    const vec3 lit_ground = ground * stage.light.on({0, 1, 0});
    return make_environment([&](vec3 direction) {
        const vec2 across(direction.x, direction.z + 1e-6F);
        const float row = ramp(kSkyRise, 0, direction.y / length(across)) * static_cast<float>(sky.height - 1);
        const int column = static_cast<int>(bearing(across) * static_cast<float>(sky.width)) & (sky.width - 1);
        // The sky brightens round the sun, and the ground darkens below, where the rubble itself lies.
        const vec3 above = to_linear(sky.at(column, static_cast<int>(row))) +
                           stage.light.sun * (0.7F * square(square(ramp(0.2F, 1, dot(direction, stage.light.to_sun)))));
        const vec3 below = lit_ground * glm::mix(0.45F, 1.1F, ease(-0.7F, 0, direction.y));
        return glm::mix(below, glm::mix(above, stage.light.sky * 1.6F, 0.6F * ease(0.3F, 0.8F, direction.y)),
                        ease(-0.02F, 0.08F, direction.y));
    });
}

}  // namespace dc
