#include "show/structures/structure.h"

#include "base/colour.h"

namespace dc {
namespace {

float exposure_for(const Cut& cut, const std::vector<vec3>& tints) {
    constexpr float kBrightShare = 0.1F;  // of the pieces, that should be at least...
    constexpr float kBright = 0.4F;       // ...this bright
    constexpr float kMostExposure = 6;
    std::vector<float> levels;
    for (std::size_t piece = 0; piece < tints.size(); ++piece) {
        if (!cut.pieces[piece].fixed) levels.push_back(std::max({tints[piece].r, tints[piece].g, tints[piece].b}));
    }
    if (levels.empty()) return 1;
    const auto bright = levels.begin() + static_cast<int>(kBrightShare * static_cast<float>(levels.size()));
    std::ranges::nth_element(levels, bright, std::greater{});
    return kBright / std::clamp(*bright, kBright / kMostExposure, kBright);
}

}  // namespace

std::vector<Pose> Structure::homes() const {
    std::vector<Pose> poses(count());
    std::ranges::transform(cut->pieces, poses.begin(), &Piece::home);
    return poses;
}

float Structure::height() const {
    float top = 0;
    for (const Piece& piece : cut->pieces) top = std::max(top, piece.home.position.y + piece.half.y);
    return is_plain_wall() ? 1 : top;
}

WallRect bounds(const Structure& structure, std::span<const int> pieces) {
    vec2 low(INFINITY);
    vec2 high = -low;
    for (const int id : pieces) {
        const Piece& piece = structure.piece(id);
        low = min(low, vec2(piece.home.position - piece.half));
        high = max(high, vec2(piece.home.position + piece.half));
    }
    return {(low + high) / 2.0F, (high - low) / 2.0F};
}

std::shared_ptr<const WallTexture> make_wall_texture(const Cut& cut, std::shared_ptr<const Image> picture) {
    constexpr int kTintSamples = 16;  // along a piece's side, at most
    constexpr vec3 kGroundTint{0.3F, 0.28F, 0.26F};
    WallTexture texture{.picture = std::move(picture)};
    texture.tints.reserve(cut.pieces.size());
    for (const Piece& piece : cut.pieces) {
        if (piece.fixed) {
            texture.tints.emplace_back(0);
            continue;
        }
        const Rect part = piece.pixels;
        const int across = std::min(part.width, kTintSamples);
        const int down = std::min(part.height, kTintSamples);
        vec3 sum(0);
        for (int j = 0; j < down; ++j) {
            const Pixel* row = texture.picture->row(part.y + (2 * j + 1) * part.height / (2 * down)) + part.x;
            for (int i = 0; i < across; ++i) sum += to_linear(row[(2 * i + 1) * part.width / (2 * across)]);
        }
        texture.tints.push_back(sum / static_cast<float>(across * down));
    }
    texture.exposure = exposure_for(cut, texture.tints);
    for (std::size_t piece = 0; piece < cut.pieces.size(); ++piece) {
        if (cut.pieces[piece].fixed) texture.tints[piece] = kGroundTint / texture.exposure;
    }
    return std::make_shared<const WallTexture>(std::move(texture));
}

}  // namespace dc
