#include "show/figures/paint.h"

#include "base/colour.h"
#include "pictures/fit.h"
#include "show/tone.h"

namespace dc {
namespace {

constexpr int kPaintSamples = 40;  // along the longer side
// The luminances that a picture's black and white become on a dark stage.
constexpr vec2 kLightPaint{0.38F, 0.72F};
// On a light one, over the cube of its brightness.
constexpr vec2 kDarkPaint{0.1F, 0.19F};
constexpr float kLogoBlack = 0.09F;

float luminance_of(vec3 colour) {
    return dot(colour, vec3(0.2126F, 0.7152F, 0.0722F));
}

// As vivid as that luminance leaves room for.
vec3 at_luminance(vec3 colour, float wanted) {
    constexpr float kNoise = 0.002F;  // so that the noise in a black picture does not become a hue
    const vec3 shares = (colour + kNoise) / (std::max({colour.r, colour.g, colour.b}) + kNoise);
    // A dark colour needs more of its hue, or it is mud.
    const vec3 hue = shares * shares * (wanted < kLightPaint.x ? shares * shares : vec3(1));
    const float own = luminance_of(hue);
    return own >= wanted ? hue * (wanted / own) : mix(hue, vec3(1), (wanted - own) / (1 - own));
}

}  // namespace

Image legible_paint(const Image& picture, const StageKind& stage) {
    const vec2 range = is_light(stage) ? kDarkPaint * (square(stage.brightness) * stage.brightness) : kLightPaint;
    Image paint = fit_picture(picture, scaled_within(picture.size(), {kPaintSamples, kPaintSamples}));
    for (Pixel& pixel : paint.pixels) {
        const vec3 colour = to_linear(pixel);
        pixel = to_pixel(at_luminance(colour, glm::mix(range.x, range.y, std::sqrt(luminance_of(colour)))));
    }
    return fit_picture(paint, picture.size());
}

Image rubble_paint(Image paint, const StageKind& stage) {
    constexpr float kDimmed = 0.2F;
    constexpr float kPaleness = 0.9F;  // of the stage's luminance
    for (Pixel& pixel : paint.pixels) {
        const vec3 colour = to_linear(pixel);
        pixel = to_pixel(is_light(stage) ? at_luminance(sqrt(colour), kPaleness * square(stage.brightness))
                                         : colour * kDimmed);
    }
    return paint;
}

Image logo_paint(Image logo, const StageKind& stage) {
    if (is_light(stage)) return logo;
    for (Pixel& pixel : logo.pixels) {
        const vec3 colour = to_linear(pixel);
        pixel = to_pixel(colour + std::max(kLogoBlack - std::max({colour.r, colour.g, colour.b}), 0.0F));
    }
    return logo;
}

}  // namespace dc
