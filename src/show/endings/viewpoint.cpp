// The camera never pitches, so from one place every shift of the lens shows a window of the same tall image. For each
// of a few places, the cuboids are drawn into that image as coarse squares, and the window slides down it.
#include "show/endings/viewpoint.h"

#include <numeric>
#include <vector>

#include "show/camera/framing.h"

namespace dc {
namespace {

constexpr float kViewFocal = 1.5F;
constexpr float kViewTilt = 0.85F;  // the slope down to the middle of the heap
constexpr float kMinShift = 0.95F;  // canvas heights below the horizon; any less and far floor takes over
constexpr int kCellRows = 24;       // in the canvas's height
constexpr int kSlideRows = 16;      // that the window may move down
constexpr float kMinCover = 0.6F;   // of the canvas; the floor carries the rest
constexpr float kFullCover = 0.92F;
constexpr float kMinCuboids = 110;  // side by side in the canvas
constexpr float kEnoughCuboids = 900;
constexpr float kLensRoom = 0.2F;  // nothing may be nearer, nor above the camera

struct Blob {
    vec3 centre{0};
    float radius;
};

// For each row of the tall image, the share that cuboids cover. Empty if one is in the camera's way.
std::vector<float> cover_by_row(std::span<const Blob> blobs, const View& view, float aspect) {
    const int columns = std::max(static_cast<int>(aspect * kCellRows), 1);
    constexpr int kRows = kCellRows + kSlideRows;
    std::vector<std::uint8_t> cells(static_cast<std::size_t>(columns) * kRows);
    const vec3 eye = view.position();
    const vec3 right(portable::cos(view.yaw), 0, -portable::sin(view.yaw));
    const vec3 forward(right.z, 0, -right.x);
    for (const auto& [centre, radius] : blobs) {
        const vec3 offset = centre - eye;
        if (length(offset) < kLensRoom + radius) return {};
        const float depth = dot(offset, forward);
        if (depth < kNearDepth) continue;
        const float scale = kCellRows * view.focal / depth;
        const vec2 middle(dot(offset, right) * scale + static_cast<float>(columns) / 2,
                          -offset.y * scale - (kMinShift - 0.5F) * kCellRows);
        // From above, a shifted lens draws a cuboid taller than it is wide.
        const vec2 half = radius * scale * vec2(1, length(vec2(1, offset.y / depth)));
        const glm::ivec2 low(clamp(middle - half + 0.5F, vec2(0), vec2(columns, kRows)));
        const glm::ivec2 high(clamp(middle + half + 0.5F, vec2(0), vec2(columns, kRows)));
        for (int y = low.y; y < high.y; ++y) std::fill_n(cells.begin() + (y * columns + low.x), high.x - low.x, 1);
    }
    std::vector<float> rows;
    for (auto row = cells.begin(); row != cells.end(); row += columns)
        rows.push_back(static_cast<float>(std::count(row, row + columns, 1)) / static_cast<float>(columns));
    return rows;
}

struct Candidate {
    View view;
    float score = 0;
};

void try_place(std::span<const Blob> blobs, View view, float aspect, float edge, Candidate& best) {
    const float cuboids = aspect * square(view.distance / view.focal / edge) / length(vec2(1, kViewTilt));
    if (cuboids < kMinCuboids) return;
    const std::vector<float> rows = cover_by_row(blobs, view, aspect);
    for (int slide = 0; slide + kCellRows <= std::ssize(rows); ++slide) {
        const float cover = std::accumulate(&rows[slide], &rows[slide] + kCellRows, 0.0F) / kCellRows;
        if (cover < kMinCover) continue;
        // Cover counts most, until there is enough.
        const float score = std::min(cover, kFullCover) + 0.02F * cover +
                            0.09F * portable::log(1 + std::min(cuboids, kEnoughCuboids) / kMinCuboids);
        if (score <= best.score) continue;
        const float shift = kMinShift + static_cast<float>(slide) / kCellRows;
        view.target.y = view.eye - shift * view.distance / view.focal;
        best = {view, score};
    }
}

}  // namespace

std::optional<View> find_viewpoint(const Frame& heap, float wall_width) {
    std::vector<Blob> blobs;
    std::array<std::vector<float>, 3> places;
    for (const Cuboid& cuboid : heap.cuboids) {
        const vec3 half = heap.half_of(cuboid);
        // A box shows, on average, a quarter of its surface.
        blobs.push_back({cuboid.pose.position, std::sqrt((half.x * half.y + half.y * half.z + half.z * half.x) / 2)});
        for (int axis = 0; axis < 3; ++axis) places[axis].push_back(cuboid.pose.position[axis]);
    }
    const float height = percentile(places[1], 0.6F);
    const float focal = std::max(kViewFocal, wall_view(wall_width).focal / 2);

    Candidate best;
    for (const float across : {0.5F, 0.3F, 0.7F}) {
        for (const float deep : {0.5F, 0.3F, 0.7F}) {
            const vec3 target(percentile(places[0], across), height, percentile(places[2], deep));
            for (const float field : {1.0F, 0.8F, 0.65F, 0.53F, 0.43F, 0.35F, 0.28F, 0.22F}) {
                const float distance = field * focal;
                const float eye = height + kViewTilt * kViewFocal * field;
                try_place(blobs, {target, distance, 0, eye, focal}, wall_width, heap.cut->edge, best);
            }
        }
    }
    return best.score > 0 ? std::optional(best.view) : std::nullopt;
}

}  // namespace dc
