#include "render/soft/backdrop/stage_textures.h"

#include <utility>

#include "render/soft/kernels/fixed_point.h"
#include "render/soft/lighting/srgb.h"

namespace dc::soft {
namespace {

static_assert(kMapCells == 1 << (32 - kCellBits) && kTileTexels == 1 << kTileTexelBits && kTileSetCells == 8);

constexpr int kPanoramaLevels = 4;
constexpr int kPuffLevels = 6;
constexpr int kFitStride = 61;  // texels between samples
constexpr float kMaxEnvironmentRange = 4;

// The tile set's colour as darkest + hue * green / 255, so that its green alone need be kept.
struct ColourLine {
    vec3 darkest{0};
    vec3 hue{255};
};

// Fits a line to the tile set's colours by least squares. Where each cell has a tint of its own, the line must pass
// through black.
ColourLine fit_colours(const Image& tiles, bool through_black) {
    glm::dvec3 sum(1e-3);
    glm::dvec3 products(0);
    double count = 0;
    for (std::size_t i = 0; i < tiles.pixels.size(); i += kFitStride, ++count) {
        const glm::dvec3 levels(channels_of(tiles.pixels[i]));
        sum += levels;
        products += levels * levels.g;
    }
    const glm::dvec3 mean = sum / count;
    const glm::dvec3 covariance = products / count - mean * mean.g;
    const glm::dvec3 steepest = mean / mean.g;
    const glm::dvec3 slope =
        through_black || covariance.g < 1 ? steepest : clamp(covariance / covariance.g, glm::dvec3(0), steepest);
    return {mean - slope * mean.g, slope * 255.0};
}

Image as_image(const Grid<std::uint8_t>& grid) {
    Image image(grid.size());
    std::ranges::copy(grid.values, image.pixels.begin());
    return image;
}

Image tilts_of(const Grid<Relief>& relief) {
    Image image(relief.size());
    std::ranges::transform(relief.values, image.pixels.begin(),
                           [](Relief texel) { return rgb(texel.tilt_y, texel.height, texel.tilt_x); });
    return image;
}

Mipmap mipmap_of(const Image& image, int levels) {
    return image.empty() ? Mipmap() : Mipmap(image, levels);
}

}  // namespace

TileChannel StageTextures::pack_channel(const Mipmap& set, int shift) {
    TileChannel channel{};
    for (int level = 0; level < set.levels(); ++level) {
        const Texture& map = set.at(level);
        const int edge = map.width / kTileSetCells;
        const auto at = [&](int x, int y) {
            return map.texels[(y & (map.height - 1)) * map.width + (x & (map.width - 1))] >> shift & 255;
        };
        std::uint16_t* out = tiles_.emplace_back(kTileSetCells * kTileSetCells * (edge + 1) * (edge + 2)).data();
        channel.levels[level] = out;
        for (int tile = 0; tile < kTileSetCells * kTileSetCells; ++tile) {
            const int left = tile % kTileSetCells * edge;
            const int top = tile / kTileSetCells * edge;
            for (int y = top - 1; y < top + edge; ++y) {
                for (int x = left - 1; x <= left + edge; ++x)
                    *out++ = static_cast<std::uint16_t>(at(x, y) | at(x, y + 1) << 8);
            }
        }
    }
    return channel;
}

// A floor without cells is given cells that repeat the tile set as one picture.
void StageTextures::pack_floor() {
    const Floor& source = stage->floor;
    const bool paved = source.paved();
    const ColourLine line = fit_colours(source.sunlit, paved);
    // A cell's colour ends at 255. What the hue has beyond that goes into the smooth tints.
    const vec3 excess = paved ? vec3(1) : max(line.hue / 255.0F, 1.0F);
    for (int y = 0; y < kMapCells; ++y) {
        for (int x = 0; x < kMapCells; ++x) {
            const int tile = paved ? source.cells.at(x, y).tile_y * kTileSetCells + source.cells.at(x, y).tile_x
                                   : y % kTileSetCells * kTileSetCells + x % kTileSetCells;
            const vec3 tint = paved ? channels_of(source.tints.at(x, y)) / 255.0F : 1.0F / excess;
            cells_.push_back(static_cast<Word>(tile) << 24 | word_of(tint * line.hue));
        }
    }
    floor.cells = cells_.data();
    floor.darkest = colour_of(min(line.darkest / excess, 255.0F - line.hue / excess) * 256.0F);
    floor.brightness = pack_channel(Mipmap(source.sunlit, kTileTexelBits + 1), 8);

    if (source.mirrors() && source.mirror.waviness > 0) {
        const Image tilts = tilts_of(source.tiles.texels);
        const Mipmap set(tilts, kTileTexelBits + 1);
        floor.tilts[1] = pack_channel(set, 16);
        if (paved) {
            floor.heights = pack_channel(set, 8);
        } else {
            floor.tilts[0] = pack_channel(set, 0);
        }
        floor.tilt_gain = source.tiles.tilt_step * source.steepness() * kFloorTiltUnit / 256;
    }

    const Grid<std::uint8_t>& wetness = source.mirror.wetness;
    if (paved && !source.mirrors()) return;
    floor_tints = Image({kMapCells + 1, kMapCells + 1});
    for (int y = 0; y <= kMapCells; ++y) {
        for (int x = 0; x <= kMapCells; ++x) {
            const Word wet = wetness.values.empty() ? 255 : wetness.at(x, y);
            floor_tints.at(x, y) = wet << 24 | word_of(paved ? vec3(255) : channels_of(source.tints.at(x, y)) * excess);
        }
    }
}

StageTextures::StageTextures(std::shared_ptr<const Stage> source)
    : stage(std::move(source)),
      hills(mipmap_of(stage->hills.colours, kPanoramaLevels)),
      sky(mipmap_of(stage->sky, kPanoramaLevels)),
      puff_image_(as_image(stage->puff_shape)),
      environment_image_(stage->environment.colours.size()) {
    if (stage->floor.tiled()) pack_floor();
    puff = mipmap_of(puff_image_, kPuffLevels);

    const std::vector<vec3>& colours = stage->environment.colours.values;
    for (const vec3& colour : colours) environment_range = std::max(environment_range, brightest(encoded(colour)));
    environment_range = std::min(environment_range, kMaxEnvironmentRange);
    std::ranges::transform(colours, environment_image_.pixels.begin(),
                           [&](vec3 colour) { return word_of(encoded(colour) * (255 / environment_range)); });
    environment = Mipmap(environment_image_, 1);
}

}  // namespace dc::soft
