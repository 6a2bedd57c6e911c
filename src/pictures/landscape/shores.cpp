// Wooded banks: three beyond the lake that fade into the mist, and one at each side that frames the view.
#include "pictures/landscape/landscape_image.h"

namespace dc {
namespace {

struct Pine {
    vec2 foot{0};
    float height;
    vec3 shaded{0};
    vec3 lit{0};
};

// Tiers of boughs that droop away from the trunk, ragged where the tree is large enough to show it.
void draw_pine(LandscapeImage& view, const Pine& pine) {
    constexpr float kSpread = 0.2F;  // half its width, in heights
    const vec2 corner{pine.height * kSpread * 1.25F, 0};
    const Rect box = view.pixels_between(pine.foot - corner, pine.foot + corner + vec2(0, pine.height));
    const float pixels = pine.height * view.unit;
    const float tiers = 5 + 26 * pine.height;
    const float sunward = view.sun.x < pine.foot.x ? -1.0F : 1.0F;
    for (int row = box.y; row < box.bottom(); ++row) {
        const float down = 1 - (view.y_of(row) - pine.foot.y) / pine.height;
        const int inset = static_cast<int>(std::max((1 - down) * corner.x * view.unit - 1, 0.0F));
        const auto left = static_cast<int>(std::floor(view.column_of(pine.foot.x - corner.x)));
        const auto right = static_cast<int>(std::ceil(view.column_of(pine.foot.x + corner.x)));
        for (int column = std::max(left + inset, box.x); column < std::min(right - inset, box.right()); ++column) {
            const float out = (view.x_of(column) - pine.foot.x) / pine.height;
            const vec2 grain = vec2(out * 70, (down - std::abs(out)) * 30) + pine.foot.x * 90;
            const float ragged = pine.height > 0.065F ? view.fractal(grain, 2) : 0;
            const float level = (down - 0.55F * std::abs(out)) * tiers + pine.foot.x * 50 + (out > 0 ? 0.4F : 0);
            const float tier = glm::fract(level + 0.45F * ragged);
            const float bough = std::min(tier, (1 - tier) * 5) * 1.2F;
            const float reach = kSpread * down * (0.45F + 0.6F * bough + 0.25F * ragged) * ramp(1, 0.9F, down);
            const float cover = ramp(-0.6F, 0.6F, (std::max(reach, 0.011F * down) - std::abs(out)) * pixels);
            if (cover <= 0) continue;
            const float light = ramp(-0.5F, 0.9F, out * sunward / (kSpread * down + 0.01F)) * (0.25F + 0.75F * bough);
            view.blend(column, row, glm::mix(pine.shaded, pine.lit, light), cover);
        }
    }
}

// Fills from the line `top(x)` down to `bottom`, blending from one colour to the other over the height `fade`.
void draw_bank(LandscapeImage& view, const std::function<float(float x)>& top, float bottom, float fade, vec3 upper,
               vec3 lower) {
    const int end = std::min(static_cast<int>(std::lround(view.row_of(bottom))), view.image.height);
    for (int column = 0; column < view.image.width; ++column) {
        const float crest = top(view.x_of(column));
        for (int row = std::max(static_cast<int>(view.row_of(crest)), 0); row < end; ++row) {
            const float below = crest - view.y_of(row);
            view.blend(column, row, glm::mix(upper, lower, ramp(0, fade, below)), below * view.unit + 0.5F);
        }
    }
}

void draw_far_shore(LandscapeImage& view, float nearness, float side, Random& random) {
    const Palette& palette = view.palette;
    const float frame = std::min(view.half_width(), 1.0F);
    const float shape = random.between(0, 60);
    // Each runs down to the water from one side, so that together they make a valley.
    const auto crest = [&](float x) {
        const float inland = ease(0.75F * nearness - 0.7F, 1.2F, x * side / frame);
        return inland * (0.095F + 0.05F * view.fractal({x * 3, shape}, 3)) + 0.006F - 0.014F * nearness;
    };
    const vec3 dark = glm::mix(glm::mix(palette.mist, palette.rock_shaded, 0.72F), palette.forest, nearness * 0.85F);
    const vec3 misty = glm::mix(dark, palette.mist, 0.45F - 0.3F * nearness);
    draw_bank(view, crest, 0, 0.07F, dark, misty);

    const float size = 0.017F + 0.032F * nearness;
    const float reach = std::min(view.half_width(), 8.0F) + size;
    for (float rank = 0; rank < 0.1F; rank += size * 0.65F) {
        for (float x = -reach; x < reach;) {
            x += size * random.between(0.12F, 0.42F);
            const vec2 foot{x, crest(x) - rank - size * random.between(0.15F, 0.5F)};
            const float height = size * random.between(0.7F, 1.3F);
            const bool turned =
                view.noise.at(vec2(foot.x * 9, foot.y * 25 + shape)) + random.between(-0.4F, 0.4F) > 0.2F;
            if (foot.y < -size * 0.3F) continue;
            const vec3 green = glm::mix(dark, misty, ramp(0, 0.07F, rank)) * random.between(0.86F, 1.08F);
            const vec3 lit = turned ? glm::mix(green, palette.foliage, 0.4F + 0.5F * nearness)
                                    : glm::mix(green, palette.grass, 0.4F);
            draw_pine(view, {foot, height, glm::mix(green, lit, turned ? 0.4F : 0), lit});
        }
    }
}

}  // namespace

void draw_far_shores(LandscapeImage& view, Random random) {
    float side = random.sign();
    for (const float nearness : {0.0F, 0.3F, 0.65F, 1.0F}) {
        draw_far_shore(view, nearness, side, random);
        side = -side;
    }
}

void draw_near_shores(LandscapeImage& view, Random random) {
    const Palette& palette = view.palette;
    const float bottom = view.y_of(view.image.height);
    const float edge = view.half_width();
    const float scale = std::min(0.35F + edge * 0.75F, 1.0F);
    for (const float side : {-1.0F, 1.0F}) {
        // The tall trees stand across from the sun, so as not to hide it.
        const float size = scale * (side * view.sun.x < 0 ? 1.0F : 0.62F);
        const auto crest = [&](float x) {
            const float inland = ease(1.05F * size, -0.1F, edge - x * side);
            return bottom - 0.015F + inland * size * (0.16F + 0.035F * view.fractal({x * 11, 40.5F}, 4));
        };
        constexpr int kPines = 9;
        for (int pine = kPines - 1; pine >= 0; --pine) {
            const float inward = (static_cast<float>(pine) + random.between(-0.4F, 0.4F)) / kPines;
            const float x = side * (edge - size * (0.07F + 0.36F * inward));
            const float height = size * (0.14F + 0.48F * square(1 - inward)) * random.between(0.72F, 1.1F);
            const bool turned = pine % 3 == 1;
            const vec3 lit = glm::mix(palette.forest, turned ? palette.foliage : palette.grass, turned ? 0.95F : 0.7F);
            const vec3 shaded = glm::mix(palette.forest, lit, turned ? 0.3F : 0.05F);
            draw_pine(view, {{x, crest(x) - 0.06F * height}, height, shaded, lit});
        }
        draw_bank(view, crest, bottom, 0.1F, glm::mix(palette.forest, palette.grass, 0.6F), palette.forest);
        draw_meadow(view, crest, random);
    }
}

}  // namespace dc
