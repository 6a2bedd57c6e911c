#include "render/soft/backdrop/floating_horizon.h"

#include "render/soft/backdrop/floor.h"
#include "render/soft/kernels/fixed_point.h"

namespace dc::soft {
namespace {

constexpr float kWholeMap = 0x1p30F;

}  // namespace

void FloatingHorizon::draw(const Kernels& kernels, const Lens& lens, const Hills& hills, float reach, int left,
                           int ring_step) {
    depths_.resize(std::max(static_cast<std::size_t>(lens.size.height) * kTileStride, depths_.size()));
    places_.resize(depths_.size());
    const int bearings = hills.heights.width;
    if (static_cast<int>(headings_.size()) != bearings) {
        headings_.resize(bearings);
        for (int i = 0; i < bearings; ++i) headings_[i] = heading(static_cast<float>(i) / static_cast<float>(bearings));
    }

    horizon_ = {.depths = depths_.data(), .places = places_.data()};
    std::array<float, kTile> edges{};
    for (int x = 0; x < kTile; ++x) {
        edges[x] = floor_edge(lens, reach, left + x);
        horizon_.skyline.floor[x] = round_within(edges[x], 0, lens.size.height);
    }
    if (hills.heights.values.empty()) return;

    const int outermost = hills.heights.height - 1;
    const float step = 1 / static_cast<float>(outermost);
    std::array<Crossings, 2> crossings{};
    int last = 0;
    for (int index = 0; index < outermost + ring_step; index += ring_step) {
        const int ring = std::min(index, outermost);
        if (!project_ring(lens, hills, ring, hills.radius(static_cast<float>(ring) * step), left)) continue;
        kernels.cross_ring(points_.data(), static_cast<int>(points_.size()), crossings[1 - last]);
        const float outward = static_cast<float>(ring) * step * kWholeMap;
        horizon_.outward_step = outward - horizon_.outward;
        horizon_.outward = outward;
        kernels.raise_horizon(horizon_, crossings[last], crossings[1 - last]);
        last = 1 - last;
    }
    // One more step, which rises nowhere, marks the edge of the last ridge.
    kernels.raise_horizon(horizon_, crossings[last], crossings[last]);

    for (int x = 0; x < kTile; ++x) {
        const int y = horizon_.skyline.floor[x] - 1;
        const float distance = edges[x] - static_cast<float>(y) - 0.5F;
        if (y < horizon_.skyline.top[x] || y >= horizon_.skyline.bottom[x] || distance >= 1) continue;
        Word& depth = depths_[y * kTileStride + x];
        depth = (depth & ~Word{0xFF}) | edge_mark(kEdgeBelow, distance);
    }
}

bool FloatingHorizon::project_ring(const Lens& lens, const Hills& hills, int ring, float radius, int left) {
    const vec2 ray = normalize(lens.ray(static_cast<float>(left)));
    const float along = dot(ray, lens.foot());
    const float inside = square(along) + square(radius) - dot(lens.foot(), lens.foot());
    if (!(inside > 0)) return false;
    const int bearings = hills.heights.width;
    const float turn = bearing(lens.foot() + ray * (std::sqrt(inside) - along));
    const int first = floor_within(turn * static_cast<float>(bearings), 0, bearings) - 1;

    points_.clear();
    int column = 0;
    for (int i = first; i < first + bearings / 2 && column < kTile; ++i) {
        const vec2 ground = headings_[i & (bearings - 1)] * radius;
        const vec3 seen = lens.point({ground.x, hills.heights.at(i, ring), ground.y});
        if (!(seen.z > kNearDepth)) continue;
        const float inverse_depth = 1 / seen.z;
        const float x = seen.x * inverse_depth - static_cast<float>(left) - 0.5F;
        if (!points_.empty()) column = floor_within(x + 1, column, kTile);
        points_.push_back({column, x, seen.y * inverse_depth, inverse_depth * kDepthScale,
                           static_cast<float>(i) * (kWholeMap / static_cast<float>(bearings))});
    }
    return column == kTile && points_.front().x <= 0;
}

}  // namespace dc::soft
