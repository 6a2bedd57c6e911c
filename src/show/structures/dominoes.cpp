// A field of dominoes seen from above, where each row hides the floor before the next. The rows are arcs about a point
// behind the field, so that the wave spreads as a ring does. It starts from the first piece, beyond the canvas's top,
// and rows of wide dominoes, each one longer than the last, carry it out to the field's whole width.
#include "base/random.h"
#include "show/structures/boxes.h"

namespace dc {
namespace {

constexpr float kEdgeScale = 0.7F;
constexpr vec3 kDomino{1.3F, 2.5F, 0.42F};  // edges
constexpr float kPitch = 1.45F;             // edges from one row to the next
constexpr int kWideDominoes = 5;            // side by side, that a wide one stands for
constexpr float kSlope = 0.85F;             // at which the home camera looks down
constexpr float kEyeShare = 0.7F;           // its height over the dominoes, against its focal length

View field_view(float width, float edge) {
    const float focal = wall_view(width).focal;
    const float eye = kEyeShare * focal;
    return {
        .target = kUp * (kDomino.y * edge), .distance = eye / kSlope, .eye = eye + kDomino.y * edge, .focal = focal};
}

// `aside` and `behind` place the arcs' centre, in the width of the field's far side.
std::vector<Box> set_up_dominoes(float width, float edge, float aside, float behind) {
    const View home = field_view(width, edge);
    const float pitch = kPitch * edge;
    const float cell = kWideDominoes * kDomino.x * edge;
    const float far = home.distance - home.eye / (kSlope - 0.5F / home.focal);
    const float near = home.distance - home.eye / (kSlope + 0.5F / home.focal) + 2 * pitch;
    const auto reach_at = [&](float z) { return width / 2 * (home.distance - z) / home.focal + cell; };
    const vec3 centre(2 * aside * reach_at(far), 0, far - 2 * behind * std::max(reach_at(far), 0.7F));

    // Each row reaches half a wide domino farther to each side, and must have reached each point of the field's far
    // side by the time it gets there, since the narrow ones cannot spread the wave as fast.
    float radius = far - centre.z - 2 * pitch;
    for (const float side : {-1.0F, -0.75F, -0.5F, -0.25F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        const vec3 point = vec3(side * reach_at(far), 0, far) - centre;
        const float arc = std::abs(portable::atan2(point.x, point.z)) * length(point);
        radius = std::min(radius, length(point) - pitch * (2 * arc / cell + 2));
    }

    std::vector<Box> boxes;
    const float last = distance(centre, vec3(-std::copysign(reach_at(near), aside), 0, near)) + cell;
    for (int row = 0; radius < last; ++row, radius += pitch) {
        const auto add = [&](float arc, float length) {
            const quat turn = portable::angle_axis(arc / radius, kUp);
            const vec3 half = vec3(length, kDomino.y * edge, kDomino.z * edge) / 2.0F;
            boxes.push_back({half, {centre + turn * vec3(0, half.y, radius + half.z), turn}, row});
        };
        for (int place = -row; place <= row; place += 2) {
            const float arc = static_cast<float>(place) * cell / 2;
            if (std::abs(arc) > radius) continue;
            const vec3 way = portable::angle_axis(arc / radius, kUp) * vec3(0, 0, 1);
            const vec3 foot = centre + way * radius;
            // One before the field is needed only if its way leads into it.
            const vec3 entry = foot + way * (std::max(far - foot.z, 0.0F) / way.z);
            if (std::abs(entry.x) > reach_at(entry.z) + (foot.z < far ? cell : 0) || foot.z > near) continue;
            if (foot.z < far) add(arc, cell);
            for (int i = 0; foot.z >= far && i < kWideDominoes; ++i)
                add(arc + (static_cast<float>(i) - (kWideDominoes - 1) / 2.0F) * cell / kWideDominoes,
                    cell / kWideDominoes);
        }
    }
    return boxes;
}

}  // namespace

Structure build_dominoes(const Site& site, Random& random) {
    // Across several monitors the arcs are flatter, or the home camera would look along their ends and see the floor.
    const float flatness = std::max(site.width() / 2, 1.0F);
    const float aside = random.between(-0.2F, 0.2F) / flatness;
    const float behind = random.between(0.55F, 0.8F) * flatness;
    float edge = edge_for(site, kEdgeScale);
    const std::vector<Box> boxes =
        fit_boxes(site, edge, [&](float tried) { return set_up_dominoes(site.width(), tried, aside, behind); });
    return assemble(site, boxes, edge, field_view(site.width(), edge));
}

}  // namespace dc
