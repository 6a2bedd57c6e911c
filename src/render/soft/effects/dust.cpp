#include "render/soft/effects/dust.h"

#include "render/soft/kernels/fixed_point.h"
#include "render/soft/lighting/srgb.h"
#include "scene/shading.h"
#include "scene/stage.h"

namespace dc::soft {
namespace {

constexpr float kNearestDust = kDustDepths / 32767;  // the depth at which a DustRow's steps run out
constexpr float kEmptyWeight = 1e-4F;
// The steepness of a line that stands for the smooth step from shaded to sunlit.
constexpr float kSunnyGain = 1.3F / (kDustSunlit - kDustShaded);

int node_bits(float height) {
    return height > 1500 ? 4 : height > 700 ? 3 : height > 250 ? 2 : 1;
}

}  // namespace

void Dust::plan(const Lens& lens, const Frame& frame, const Mipmap& shape) {
    bits_ = node_bits(lens.canvas_height);
    visible_.clear();
    if (shape.levels() == 0) return;
    const Light& light = frame.stage->light;
    if (!frame.dust.empty()) levels_ = levels_of(frame.dust.front().shaded(light, vec3(0))) * 255.0F;
    const glm::dvec2 to_sun = normalize(vec2(dot(light.to_sun, lens.right), -light.to_sun.y - 1e-3F));
    const auto spacing = static_cast<float>(1 << bits_);
    const Bounds grid{0, 0, (lens.size.width >> bits_) + 2, (lens.size.height >> bits_) + 2};
    for (const Puff& puff : frame.dust) {
        const vec3 seen = lens.point(puff.centre);
        if (!(seen.z > kNearDepth && puff.radius > 0 && puff.opacity > 0)) continue;
        const vec2 centre = (vec2(seen) / seen.z - 0.5F) / spacing;
        const float radius = puff.radius * lens.focal.y / seen.z / spacing;
        const Bounds nodes = bounds_of(centre - radius, centre + radius, grid);
        if (is_empty(nodes)) continue;

        const Texture& texture = shape.at(shape.level_for(static_cast<float>(shape.at(0).width) / radius));
        const double turn = 2 * kPi * puff.variant;
        const glm::dvec2 across = glm::dvec2(std::cos(turn), -std::sin(turn)) * (32768.0 * texture.width / radius);
        const glm::dvec2 down(across.y, -across.x);
        const glm::dvec2 origin = 32768.0 * (texture.width - 1) - across * double{centre.x} - down * double{centre.y};
        const float near = 1 / std::max(seen.z - puff.radius / 2, kNearestDust);
        const float far = 1 / std::max(seen.z + puff.radius / 2, kNearestDust);
        const float depth = (near + far) / 2;
        const glm::dvec2 sunwards = (across * to_sun.x + down * to_sun.y) * (2.0 * radius * kDustSunwards / 256);
        const vec3 flash = frame.flash.on(puff.centre, vec3(0));
        const vec3 shaded = levels_of(puff.shaded(light, flash)) * 255.0F;
        const float aloft = glm::mix(kLowDustSun, 1.0F, ease(kLowDust, kHighDust, puff.centre.y));
        const vec3 sunlit = levels_of(mix(puff.shaded(light, flash), puff.sunlit(light, flash), aloft)) * 255.0F;
        visible_.push_back({nodes,
                            {.shape = texture,
                             .across = {wrapped(origin.x), wrapped(origin.y), wrapped(across.x), wrapped(across.y)},
                             .x_down = wrapped(down.x),
                             .y_down = wrapped(down.y),
                             .sun_x = wrapped(sunwards.x),
                             .sun_y = wrapped(sunwards.y),
                             .opacity = std::min(puff.opacity, 1.0F) * ease(0, 2 * puff.radius, seen.z),
                             .depth = depth,
                             .depth2 = square(depth) + square(near - far) / 12,
                             .sunny = 0.5F - kSunnyGain * (kDustShaded + kDustSunlit) / 2,
                             .sunny_gain = kSunnyGain / 65280,
                             .shaded = {shaded.b, shaded.g, shaded.r},
                             .sunlit = {sunlit.b, sunlit.g, sunlit.r}}});
    }
}

Bounds Dust::gather(const Kernels& kernels, const Bounds& area, DustNodes& nodes) const {
    const int count = (kTile >> bits_) + 2;
    const int left = area.left >> bits_;
    const int top = area.top >> bits_;
    Bounds used{0, count, count, 0};
    for (const Visible& seen : visible_) {
        const Bounds part = overlap_of(seen.nodes, {left, top, left + count, top + count});
        if (is_empty(part)) continue;
        if (is_empty(used)) {
            std::fill_n(nodes.clear, count * kDustStride, 1.0F);
            std::fill_n(nodes.weight, count * kDustStride, kEmptyWeight);
            for (float* sums : {nodes.depth, nodes.depth2}) std::fill_n(sums, count * kDustStride, 0.0F);
            for (int c = 0; c < 3; ++c)
                std::fill_n(nodes.colour[c], count * kDustStride, kEmptyWeight * levels_[2 - c]);
        }
        used.top = std::min(used.top, part.top - top);
        used.bottom = std::max(used.bottom, part.bottom - top);
        PuffSplat puff_splat = seen.puff_splat;
        puff_splat.across.x += left * puff_splat.across.dx + top * puff_splat.x_down;
        puff_splat.across.y += left * puff_splat.across.dy + top * puff_splat.y_down;
        kernels.splat_puff(nodes, {part.left - left, part.top - top, part.right - left, part.bottom - top}, puff_splat);
    }
    return used;
}

void Dust::draw(const Kernels& kernels, const Bounds& area, Tile& tile, DustScratch& scratch) const {
    const Bounds used = gather(kernels, area, scratch.nodes);
    if (is_empty(used)) return;
    // Rows and columns count from the tile's first node.
    const int left = area.left & ((1 << bits_) - 1);
    const int top = area.top & ((1 << bits_) - 1);
    const int bottom = std::min(top + area.bottom - area.top, used.bottom << bits_);
    int row = std::max(used.top - 1, 0);
    kernels.spread_dust(scratch.nodes, row, bits_, scratch.rows[row % 2]);
    for (; row << bits_ < bottom; ++row) {
        kernels.spread_dust(scratch.nodes, row + 1, bits_, scratch.rows[(row + 1) % 2]);
        for (int y = std::max(row << bits_, top); y < std::min((row + 1) << bits_, bottom); ++y) {
            const int at = (y - top) * kTileStride;
            kernels.blend_dust(scratch.rows[row % 2], scratch.rows[(row + 1) % 2], left, y - (row << bits_), bits_,
                               &tile.depth[at], &tile.colour[at]);
        }
    }
}

}  // namespace dc::soft
