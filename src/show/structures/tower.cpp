// A great round keep in running bond, with battlements, and often a taller one within it. It is seen through a long
// lens, so that its front fills the canvas. On a canvas across several monitors it is oval.
#include "base/random.h"
#include "show/structures/boxes.h"

namespace dc {
namespace {

constexpr float kFrontScale = 0.74F;    // the length on its front that the canvas's height shows
constexpr float kSpare = 1.1F;          // how much wider it is than what would just touch the canvas's sides
constexpr float kThickness = 1.4F;      // edges
constexpr float kFinestBrick = 0.031F;  // more courses than that gives would sag
constexpr int kOutlinePoints = 720;

// An even number of points round an ellipse, evenly spaced and about `spacing` apart.
std::vector<vec3> points_round(vec2 radii, float spacing) {
    std::vector<vec3> outline;
    std::vector<float> lengths{0};
    for (int i = 0; i <= kOutlinePoints; ++i) {
        const float angle = 2 * kPi * static_cast<float>(i) / kOutlinePoints;
        outline.emplace_back(radii.x * portable::sin(angle), 0, radii.y * portable::cos(angle));
        if (i > 0) lengths.push_back(lengths.back() + distance(outline[i - 1], outline[i]));
    }
    std::vector<vec3> points(
        4 * std::max(static_cast<std::size_t>(std::lround(lengths.back() / spacing / 4)), std::size_t{4}));
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float along = lengths.back() * static_cast<float>(i) / static_cast<float>(points.size());
        const auto after = std::ranges::upper_bound(lengths, along) - lengths.begin();
        points[i] = mix(outline[after - 1], outline[after], ramp(lengths[after - 1], lengths[after], along));
    }
    return points;
}

// The bricks of a course touch at their inner corners. The top two courses are battlements.
void add_ring(std::vector<Box>& boxes, vec2 radii, float height, float edge, int group) {
    const std::vector<vec3> points = points_round(radii, edge);
    const auto count = static_cast<int>(points.size());
    const auto courses = static_cast<int>(std::ceil(height / edge));
    for (int course = 0; course < courses + 2; ++course) {
        for (int first = std::min(course, courses) % 2; first < count; first += course < courses ? 2 : 4) {
            const vec3 from = points[first];
            const vec3 to = points[(first + 2) % count];
            const vec3 outward = normalize(cross(to - from, kUp));
            const vec3 half(distance(from, to) / 2, edge / 2, kThickness * edge / 2);
            const vec3 centre =
                (from + to) / 2.0F + outward * half.z + kUp * (edge * static_cast<float>(course) + half.y);
            boxes.push_back({half, {centre, portable::angle_axis(portable::atan2(outward.x, outward.z), kUp)}, group});
        }
    }
}

}  // namespace

Structure build_tower(const Site& site, Random& random) {
    const float focal = std::clamp(1.6F * site.width(), kUsualFocal, 3.0F);
    const float depth = std::clamp(0.55F * site.width(), 0.3F, 1.0F) * random.between(0.85F, 1);
    const View home = view_from_floor(depth + kFrontScale * focal, focal);
    const float touching = site.width() / 2 / focal * std::sqrt(square(home.distance) - square(depth));
    const vec2 radii(std::max(kSpare * touching, depth), depth);
    const float height = (home.distance - 0.4F * depth) / focal + random.between(0.02F, 0.1F);
    const float inner = random.chance(0.75F) ? depth * random.between(0.33F, 0.45F) : 0;
    const float inner_height = height * random.between(1.35F, 1.6F);

    float edge = std::max(edge_for(site), kFinestBrick);
    const std::vector<Box> boxes = fit_boxes(site, edge, [&](float tried) {
        std::vector<Box> all;
        add_ring(all, radii, height, tried, 0);
        if (inner > 3 * tried) add_ring(all, vec2(inner), inner_height, tried, 1);
        return all;
    });
    Structure structure = assemble(site, boxes, edge, home);
    structure.least_steps = 2;
    return structure;
}

}  // namespace dc
