#include "pictures/caption.h"

#include <algorithm>
#include <cmath>

namespace dc {
namespace {

constexpr int kEmsOnShorterSide = 36;
constexpr int kMinEm = 8;  // pixels
// Over pure white this leaves a contrast of 6 to 1.
constexpr float kPlateOpacity = 0.62F;

// Moves a pixel that share of the way to a grey `level`.
void blend_towards(Pixel& pixel, int level, float share) {
    const auto mix = [&](int own) {
        return own + static_cast<int>(std::lround(share * static_cast<float>(level - own)));
    };
    pixel = rgb(mix(red(pixel)), mix(green(pixel)), mix(blue(pixel)));
}

void draw_plate(Image& picture, Rect plate, float radius) {
    const Rect shown = intersection(plate, {0, 0, picture.width, picture.height});
    const vec2 half = vec2(plate.width, plate.height) / 2.0F;
    for (int y = shown.y; y < shown.bottom(); ++y) {
        for (int x = shown.x; x < shown.right(); ++x) {
            const vec2 from_centre = glm::abs(vec2(x - plate.x, y - plate.y) + 0.5F - half);
            const float outside = glm::length(glm::max(from_centre - half + radius, 0.0F)) - radius;
            blend_towards(picture.at(x, y), 0, kPlateOpacity * std::clamp(0.5F - outside, 0.0F, 1.0F));
        }
    }
}

void draw_letters(Image& picture, const Image& letters, int left, int top) {
    const Rect shown = intersection({left, top, letters.width, letters.height}, {0, 0, picture.width, picture.height});
    for (int y = shown.y; y < shown.bottom(); ++y) {
        for (int x = shown.x; x < shown.right(); ++x) {
            blend_towards(picture.at(x, y), 255, static_cast<float>(green(letters.at(x - left, y - top))) / 255);
        }
    }
}

}  // namespace

void draw_caption(Image& picture, const CaptionDesc& desc, Random random) {
    const int em = std::max(std::min(desc.canvas.width, desc.canvas.height) / kEmsOnShorterSide, kMinEm);
    const Size padding{em * 3 / 5, em / 3};
    const int from_side = em * 2 / 3 + random.below(em * 3 / 2);
    const int from_edge = em * 2 / 3 + random.below(em * 3 / 2);
    std::vector<Image> lines;
    Size text;
    for (const std::string& words : desc.lines) {
        const Image& line =
            lines.emplace_back(desc.render(words, em, picture.width - 2 * padding.width - from_side - em));
        text = {std::max(text.width, line.width), text.height + line.height};
    }
    if (text.area() == 0) return;

    const bool right = (desc.corner & 1) != 0;
    const bool top = (desc.corner & 2) != 0;
    Rect plate{from_side, from_edge, text.width + 2 * padding.width, text.height + 2 * padding.height};
    if (right) plate.x = picture.width - plate.right();
    if (!top) plate.y = picture.height - plate.bottom();
    draw_plate(picture, plate, static_cast<float>(em) / 3);
    int y = plate.y + padding.height;
    for (const Image& line : lines) {
        draw_letters(picture, line, plate.x + padding.width + (right ? text.width - line.width : 0), y);
        y += line.height;
    }
}

void draw_pause_sign(Image& picture) {
    const int unit = std::max(std::min(picture.width, picture.height) / 100, 1);
    const Rect plate{picture.width / 2 - 4 * unit, 4 * unit, 8 * unit, 8 * unit};
    draw_plate(picture, plate, static_cast<float>(2 * unit));
    const Image bar({unit, 4 * unit}, rgb(255, 255, 255));
    for (const int halves : {5, 9}) paste(picture, bar, plate.x + halves * unit / 2, plate.y + 2 * unit);
}

}  // namespace dc
