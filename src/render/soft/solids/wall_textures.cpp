#include "render/soft/solids/wall_textures.h"

#include "render/soft/kernels/fixed_point.h"
#include "render/soft/lighting/srgb.h"

namespace dc::soft {
namespace {

constexpr int kPictureLevels = 6;
constexpr int kReliefLevels = 8;
// Hollows lose the sky but only half of the sun. This much of their darkness is baked into the shade.
constexpr float kHollowShare = 0.7F;

Image with_seam(const Image& image) {
    Image padded({image.width + 1, image.height + 1});
    for (const int y : {0, image.height}) {
        for (const int x : {0, image.width}) paste(padded, image, x, y);
    }
    return padded;
}

std::vector<Image> relief_levels(const Material& material) {
    const Grid<Relief>& relief = material.relief.texels;
    if (relief.values.empty()) return {};
    std::array<float, 256> shades{};
    std::array<float, 256> hollows{};
    std::array<Word, 256> widths{};
    for (int i = 0; i < 256; ++i) {
        const float height = static_cast<float>(i) / 255;
        const float hollow = kHollowShare * kHollowShade * material.steepness / kDeepRelief * (height - kReliefFace);
        shades[i] = 128 * encoded(static_cast<float>(i) / 128);
        hollows[i] = encoded(1 + hollow);
        widths[i] = round_within(128 * chipped(material.bevel, height), 0, 255);
    }
    Image level(relief.size());
    std::ranges::transform(relief.values, level.pixels.begin(), [&](Relief texel) {
        const int shade = round_within(shades[texel.shade] * hollows[texel.height], 0, 255);
        return widths[texel.height] << 24 | (rgb(texel.tilt_y, shade, texel.tilt_x) & 0xFFFFFF);
    });
    std::vector<Image> levels;
    for (int i = 0; i < kReliefLevels; ++i, level = halved(level)) levels.push_back(with_seam(level));
    return levels;
}

}  // namespace

void WallTextures::load(const Frame& frame) {
    bodies.update(frame);
    if (material != frame.material) {
        material = frame.material;
        relief = relief_levels(*material);
    }
    if (pictures[1].image == frame.texture->picture && pictures[0].image != frame.texture->picture)
        std::swap(pictures[0], pictures[1]);
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        Picture& picture = pictures[i];
        const std::shared_ptr<const WallTexture>& texture = i == 0 ? frame.texture : frame.next_texture;
        if (!texture || picture.image != texture->picture) picture = {};
        if (texture && !picture.image) picture = {texture->picture, Mipmap(*texture->picture, kPictureLevels)};
    }
}

}  // namespace dc::soft
