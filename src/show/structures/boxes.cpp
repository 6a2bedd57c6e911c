#include "show/structures/boxes.h"

#include "show/wall/wall.h"

namespace dc {
namespace {

constexpr float kFloorEye = 0.004F;
constexpr float kFinestEdge = 0.025F;
constexpr float kCoarsestEdge = 0.1F;
constexpr float kEdgeGrowth = 1.05F;
constexpr int kCuboidsOverWall = 3;
constexpr float kSamplesAnEdge = 5;      // in finding which faces are seen
constexpr float kGrazingCosine = 0.35F;  // seen at a lower angle, a face's picture would be a streak

// Where a point lands on the canvas, from 0 to 1 each way, as Camera::project() but in exact arithmetic.
vec2 canvas_place(const Camera& camera, float width, vec3 point) {
    const vec3 offset = point - camera.position;
    const vec2 place = vec2(offset) * (camera.focal / std::max(-offset.z, kNearDepth)) - camera.shift;
    return 0.5F + place * vec2(1 / width, -1);
}

// The cells of a grid over the canvas that a piece may cover. Never empty.
Rect cells_of(const Piece& piece, const Camera& camera, float width, Size grid) {
    vec2 low(INFINITY);
    vec2 high = -low;
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 signs(corner % 2 * 2 - 1, corner / 2 % 2 * 2 - 1, corner / 4 * 2 - 1);
        const vec2 place =
            canvas_place(camera, width, piece.home.position + piece.home.rotation * (piece.half * signs));
        low = min(low, place);
        high = max(high, place);
    }
    const vec2 cells(grid.width, grid.height);
    const glm::ivec2 first(clamp(low * cells, vec2(0), cells - 1.0F));
    const glm::ivec2 last(clamp(high * cells, vec2(0), cells - 1.0F));
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

// Casts a ray through each cell of a grid, and gives the picture to the first face that it meets.
void find_pictured_faces(Cut& cut, float width) {
    struct Hit {
        float distance = INFINITY;
        Piece* piece = nullptr;
        FaceBits face = 0;
    };
    const Camera& camera = cut.camera;
    const float rows = kSamplesAnEdge / cut.edge;
    const Size grid{static_cast<int>(std::clamp(rows * width, 1.0F, 4096.0F)), static_cast<int>(rows)};
    std::vector<Hit> hits(static_cast<std::size_t>(grid.width) * grid.height);
    for (Piece& piece : cut.pieces) {
        const mat3 inverse = mat3_cast(conjugate(piece.home.rotation));
        const vec3 start = inverse * (camera.position - piece.home.position);
        // One that lies mostly beyond the canvas would show little but the border's colours, drawn out.
        const vec2 centre = canvas_place(camera, width, piece.home.position + vec3(0, 0, piece.half.z));
        const bool within = all(greaterThan(centre, vec2(0))) && all(lessThan(centre, vec2(1)));
        const Rect cells = cells_of(piece, camera, width, grid);
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (int x = cells.x; x < cells.right(); ++x) {
                const vec2 place = (vec2(x, y) + 0.5F) / vec2(grid.width, grid.height) - 0.5F;
                const vec3 way = inverse * vec3(place * vec2(width, -1) + camera.shift, -camera.focal);
                const vec3 enters = (-sign(way) * piece.half - start) / way;
                const vec3 leaves = (sign(way) * piece.half - start) / way;
                const int axis = enters.x > std::max(enters.y, enters.z) ? 0 : enters.y > enters.z ? 1 : 2;
                Hit& hit = hits[y * grid.width + x];
                if (!(enters[axis] <= std::min({leaves.x, leaves.y, leaves.z, hit.distance}))) continue;
                const bool seen_well = within && std::abs(way[axis]) > kGrazingCosine * length(way);
                hit = {enters[axis], &piece, seen_well ? face_bit(axis, way[axis] < 0) : FaceBits{0}};
            }
        }
    }
    for (const Hit& hit : hits) {
        if (hit.piece != nullptr) hit.piece->pictured |= hit.face;
    }
}

}  // namespace

View view_from_floor(float distance, float focal) {
    return {.target = {0, kFloorEye + distance / focal / 2, 0}, .distance = distance, .eye = kFloorEye, .focal = focal};
}

float edge_for(const Site& site, float scale) {
    const float of_wall = static_cast<float>(site.size) / 1080 * std::min(site.width(), 1.0F);
    return std::clamp(of_wall, kFinestEdge, kCoarsestEdge) * scale;
}

int most_boxes(const Site& site) {
    return std::min(kCuboidsOverWall * count_cuboids(site.picture.size(), site.size, Shape::cube), site.max_cuboids);
}

std::vector<Box> fit_boxes(const Site& site, float& edge, const std::function<std::vector<Box>(float edge)>& make) {
    for (;; edge *= kEdgeGrowth) {
        std::vector<Box> boxes = make(edge);
        if (std::ssize(boxes) <= most_boxes(site) || edge * kEdgeGrowth > kCoarsestEdge) return boxes;
    }
}

Structure assemble(const Site& site, const std::vector<Box>& boxes, float edge, const View& home) {
    Structure structure{.canvas = site.picture.size(), .home = home};
    Cut cut{.edge = edge, .camera = home.camera(), .flat = false};
    for (const Box& box : boxes) {
        Piece& piece = cut.pieces.emplace_back(Piece{.half = box.half, .home = box.pose, .pictured = 0});
        piece.pixels = cells_of(piece, cut.camera, site.width(), structure.canvas);
        structure.groups.push_back(box.group);
    }
    find_pictured_faces(cut, site.width());
    structure.cut = std::make_shared<const Cut>(std::move(cut));
    return structure;
}

}  // namespace dc
