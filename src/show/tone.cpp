#include "show/tone.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace dc {
namespace {

constexpr float kDusk = 0.46F;  // a stage no brighter than this suits any picture
constexpr float kLightStage = 0.4F;
constexpr float kDarkPicture = 0.22F;  // below this brightness a picture leaves grey rubble, whatever its colours
constexpr float kPalePicture = 0.45F;  // and above this it does not
constexpr float kDullPicture = 0.08F;  // a chroma

}  // namespace

Tone measure_tone(const Image& picture) {
    constexpr int kSamples = 48;  // each way
    std::int64_t light = 0;
    std::int64_t colour = 0;
    for (int row = 0; row < kSamples; ++row) {
        for (int column = 0; column < kSamples; ++column) {
            const Pixel pixel = picture.at((2 * column + 1) * picture.width / (2 * kSamples),
                                           (2 * row + 1) * picture.height / (2 * kSamples));
            const auto [low, high] = std::minmax({red(pixel), green(pixel), blue(pixel)});
            light += (3 * red(pixel) + 6 * green(pixel) + blue(pixel)) / 10;
            colour += high - low;
        }
    }
    constexpr float kFull = 255 * kSamples * kSamples;
    return {static_cast<float>(light) / kFull, static_cast<float>(colour) / kFull};
}

bool outshines(const StageKind& stage, float brightness) {
    return stage.brightness > std::max(kDusk, 0.2F + 1.7F * brightness);
}

bool makes_grey_heap(const MaterialKind& material, Tone tone) {
    return !material.colourful && tone.brightness < (tone.chroma < kDullPicture ? kPalePicture : kDarkPicture);
}

bool is_light(const StageKind& stage) {
    return stage.brightness > kLightStage;
}

bool looks_poor(const MaterialKind& material, const StageKind& stage) {
    return stage.brightness < material.darkest_stage || stage.brightness > material.brightest_stage;
}

Image dimmed(const Image& picture, float brightness) {
    std::array<int, 256> levels{};
    for (int level = 0; level < 256; ++level)
        levels[level] = static_cast<int>(std::lround(static_cast<float>(level) * brightness));
    Image result = picture;
    for (Pixel& pixel : result.pixels) pixel = rgb(levels[red(pixel)], levels[green(pixel)], levels[blue(pixel)]);
    return result;
}

}  // namespace dc
