#include "render/soft/lighting/shadow_map.h"

#include "render/soft/kernels/fixed_point.h"

namespace dc::soft {
namespace {

constexpr int kMaxShadowTiles = 23;     // along an edge
constexpr int kClearBorder = kOverrun;  // texels that stay empty, since reads beyond the map are clamped to it
constexpr float kCasterGrowth = 1.01F;  // closes the joints of a standing wall
constexpr float kMinRayCosine = 1e-3F;  // of a ray to a slab's normal

}  // namespace

void ShadowMap::lay_out(const Stage& stage, float density) {
    const float length = 2.1F * (stage.floor.walls.empty() ? stage.desc.clearing : stage.floor.reach);
    // An odd count spreads rows over the cache.
    const int edge = (round_within(length * density / kTile, 2, kMaxShadowTiles) | 1) * kTile;
    const vec3 to_sun = stage.light.to_sun;
    bins_.reset({edge, edge}, kTile);
    coverage_.reset(edge);
    stale_.assign(tile_count(), false);
    if (edge == shadows_.edge && kMiddleHeight / length == height_scale_ && to_sun == axes_[2]) return;

    heights_ = {};
    heights_ = std::vector<std::int16_t>(static_cast<std::size_t>(edge) * edge);
    marked_.assign(tile_count(), {});
    casters_.clear();
    bounds_.clear();
    shadows_ = {heights_.data(), edge};
    density_ = static_cast<float>(edge) / length;
    height_scale_ = kMiddleHeight / length;
    const vec3 level = normalize(vec3(to_sun.z, 0, -to_sun.x));
    axes_ = mat3(level, cross(level, to_sun), to_sun);
}

void ShadowMap::mark_stale(const Bounds& bounds) {
    if (is_empty(bounds)) return;
    for (int row = bounds.top / kTile; row * kTile < bounds.bottom; ++row) {
        for (int column = bounds.left / kTile; column * kTile < bounds.right; ++column)
            stale_[row * bins_.columns() + column] = true;
    }
}

void ShadowMap::place(int index, const Solid& solid) {
    Solid& caster = casters_[index];
    Bounds& bounds = bounds_[index];
    if (is_empty(bounds) || solid.centre != caster.centre || solid.axes != caster.axes || solid.half != caster.half ||
        solid.round != caster.round) {
        mark_stale(bounds);
        caster = solid;
        bounds = bounds_under(solid);
        mark_stale(bounds);
    }
    if (is_empty(bounds)) return;
    coverage_.add(bounds);
    bins_.add(index, bounds);
}

void ShadowMap::plan(const Stage& stage, std::span<const Solid> solids, float density) {
    lay_out(stage, density);
    const std::size_t count = stage.floor.walls.size() + solids.size();
    for (std::size_t gone = count; gone < bounds_.size(); ++gone) mark_stale(bounds_[gone]);
    casters_.resize(count);
    bounds_.resize(count);
    int index = 0;
    for (const LowWall& wall : stage.floor.walls)
        place(index++, {.centre = (wall.low + wall.high) / 2.0F, .half = (wall.high - wall.low) / 2.0F});
    for (const Solid& solid : solids) place(index++, solid);
}

Bounds ShadowMap::bounds_under(const Solid& solid) const {
    vec2 reach(0);
    for (int axis = 0; axis < 3; ++axis)
        reach += abs(texel_offset(solid.axes[axis])) * (solid.half[axis] * kCasterGrowth);
    const vec2 centre = texel_of(solid.centre) - 0.5F;
    const int far = shadows_.edge - kClearBorder;
    return bounds_of(centre - reach, centre + reach, {kClearBorder, kClearBorder, far, far});
}

Slabs ShadowMap::slabs_of(const Solid& box, const Bounds& bounds) const {
    const vec2 corner = vec2(bounds.left, bounds.top) + 0.5F - texel_of(box.centre);
    const float middle = height(box.centre);
    Slabs slabs{};
    for (int axis = 0; axis < 3; ++axis) {
        const vec3 normal = box.axes[axis] * axes_;
        const float rise = height_scale_ / std::copysign(std::max(std::abs(normal.z), kMinRayCosine), normal.z);
        const vec2 slope = vec2(normal) * (-rise / density_);
        slabs.middle[axis] = middle + dot(slope, corner);
        slabs.dx[axis] = slope.x;
        slabs.dy[axis] = slope.y;
        slabs.reach[axis] = box.half[axis] * kCasterGrowth * std::abs(rise);
    }
    return slabs;
}

void ShadowMap::draw_ball(const Solid& ball, const Bounds& bounds) {
    const vec2 centre = texel_of(ball.centre) - 0.5F;
    const float middle = height(ball.centre);
    const float radius = ball.half.x * density_;
    for (int y = bounds.top; y < bounds.bottom; ++y) {
        for (int x = bounds.left; x < bounds.right; ++x) {
            const vec2 offset = vec2(x, y) - centre;
            const float inside = square(radius) - dot(offset, offset);
            if (!(inside > 0)) continue;
            std::int16_t& top = heights_[y * shadows_.edge + x];
            top = static_cast<std::int16_t>(
                floor_within(middle + std::sqrt(inside) * (height_scale_ / density_), top, INT16_MAX));
        }
    }
}

void ShadowMap::draw_tile(int tile, const Kernels& kernels) {
    if (!stale_[tile]) return;
    const int column = tile % bins_.columns();
    const int row = tile / bins_.columns();
    const Bounds area{column * kTile, row * kTile, (column + 1) * kTile, (row + 1) * kTile};
    Bounds& marked = marked_[tile];
    for (int y = marked.top; y < marked.bottom; ++y) {
        std::fill_n(&heights_[y * shadows_.edge + marked.left], marked.right - marked.left, 0);
    }
    marked = {area.right, area.bottom, area.left, area.top};
    for (const int index : bins_.at(column, row)) {
        Bounds bounds = overlap_of(bounds_[index], area);
        bounds.left -= bounds.left % kOverrun;
        bounds.right += -bounds.right & (kOverrun - 1);
        marked = {std::min(marked.left, bounds.left), std::min(marked.top, bounds.top),
                  std::max(marked.right, bounds.right), std::max(marked.bottom, bounds.bottom)};
        if (casters_[index].round) {
            draw_ball(casters_[index], bounds);
        } else {
            kernels.draw_shadow_box(shadows_, bounds, slabs_of(casters_[index], bounds));
        }
    }
}

}  // namespace dc::soft
