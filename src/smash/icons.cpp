#include "smash/icons.h"

namespace dc {
namespace {

constexpr float kStroke = 0.1F;  // half of a line's width

float disc(vec2 place, vec2 centre, float radius) {
    return distance(place, centre) - radius;
}

float line(vec2 place, vec2 from, vec2 to, float half = kStroke) {
    const float along = ramp(0, dot(to - from, to - from), dot(place - from, to - from));
    return disc(place, mix(from, to, along), half);
}

float cross_mark(vec2 place, float half) {
    return line(abs(place), vec2(0), vec2(half));
}

float hammer_icon(vec2 place) {
    const vec2 turned = vec2(place.x - place.y, place.x + place.y) / std::numbers::sqrt2_v<float>;
    return std::min(box_distance(turned + vec2(0, 0.5F), {0.62F, 0.3F}, 0.1F), line(turned, {0, 0}, {0, 1}, 0.13F));
}

float ball_icon(vec2 place) {
    return std::min({disc(place, {0.4F, 0}, 0.56F), line(place, {-0.95F, 0}, {-0.42F, 0}, 0.07F),
                     line({place.x, std::abs(place.y)}, {-0.7F, 0.36F}, {-0.32F, 0.36F}, 0.07F)});
}

float bomb_icon(vec2 place) {
    const vec2 spark = place - vec2(0.68F, -0.68F);
    const vec2 ray(std::max(std::abs(spark.x), std::abs(spark.y)), std::min(std::abs(spark.x), std::abs(spark.y)));
    return std::min({std::max(disc(place, {-0.2F, 0.28F}, 0.66F), -disc(place, {-0.45F, 0.08F}, 0.13F)),
                     line(place, {0, 0}, {0.26F, -0.24F}, 0.18F), line(spark, {-0.4F, 0.4F}, {0, 0}, 0.05F),
                     line(ray, {0, 0}, {0.28F, 0}, 0.05F), line(ray, {0, 0}, {0.16F, 0.16F}, 0.05F)});
}

float wrecking_ball_icon(vec2 place) {
    float nearest = disc(place, {-0.22F, 0.42F}, 0.54F);
    for (const vec2& link : {vec2(0.04F, -0.2F), vec2(0.18F, -0.52F), vec2(0.32F, -0.84F)})
        nearest = std::min(nearest, std::abs(disc(place, link, 0.16F)) - 0.05F);
    return nearest;
}

float whirlwind_icon(vec2 place) {
    return std::min({line(place, {-0.85F, -0.75F}, {0.85F, -0.75F}), line(place, {-0.7F, -0.37F}, {0.5F, -0.37F}),
                     line(place, {-0.35F, 0}, {0.5F, 0}), line(place, {-0.05F, 0.38F}, {0.4F, 0.38F}),
                     line(place, {-0.15F, 0.76F}, {0.02F, 0.76F})});
}

// An arrow that goes round backwards.
float rebuild_icon(vec2 place) {
    const float ring =
        std::max(std::abs(length(place) - 0.7F) - kStroke, -box_distance(place - vec2(-0.8F, 0), {0.5F, 0.25F}));
    const vec2 tip(-0.75F, -0.25F);
    return std::min({ring, line(place, tip, tip + vec2(0, -0.5F)), line(place, tip, tip + vec2(0.5F, 0))});
}

// A die.
float next_icon(vec2 place) {
    return std::max(
        {box_distance(place, vec2(0.72F), 0.2F), -disc(abs(place), vec2(0.36F), 0.14F), -disc(place, vec2(0), 0.14F)});
}

float sound_icon(vec2 place, bool muted) {
    const float horn = std::max((std::abs(place.y) - place.x - 0.8F) * 0.7F, std::abs(place.x + 0.35F) - 0.28F);
    const float speaker = std::min(horn, box_distance(place + vec2(0.7F, 0), {0.25F, 0.27F}, 0.05F));
    if (muted) return std::min(speaker, cross_mark(place - vec2(0.55F, 0), 0.28F));
    const float waves = std::abs(std::abs(distance(place, vec2(-0.2F, 0)) - 0.75F) - 0.2F) - 0.07F;
    return std::min(speaker, std::max(waves, (std::abs(place.y) - place.x - 0.2F) * 0.7F));
}

}  // namespace

float box_distance(vec2 place, vec2 half, float radius) {
    const vec2 beyond = abs(place) - half + radius;
    return length(max(beyond, 0.0F)) + std::min(std::max(beyond.x, beyond.y), 0.0F) - radius;
}

float icon_distance(Button button, bool muted, vec2 place) {
    switch (button) {
        case Button::hammer:
            return hammer_icon(place);
        case Button::ball:
            return ball_icon(place);
        case Button::bomb:
            return bomb_icon(place);
        case Button::wrecking_ball:
            return wrecking_ball_icon(place);
        case Button::whirlwind:
            return whirlwind_icon(place);
        case Button::rebuild:
            return rebuild_icon(place);
        case Button::next:
            return next_icon(place);
        case Button::sound:
            return sound_icon(place, muted);
        case Button::leave:
            break;
    }
    return cross_mark(place, 0.55F);
}

}  // namespace dc
