#include "show/wall/wall.h"

#include "show/wall/mixed_cut.h"

namespace dc {
namespace {

constexpr float kTileDepth = 0.3F;  // of its height

// Of a wall of any shape, over those of a 16:9 wall of the same size.
constexpr double kMaxRowRatio = 3;
constexpr double kMaxCostRatio = 3.2;
constexpr int kAffordableSize = 30;  // a coarser wall may cost as much as one of this size

int cell_pixels(Size canvas, int size) {
    return std::max(static_cast<int>(std::lround(1.0 * size * std::min(canvas.width, canvas.height) / 1080)), 1);
}

int cells_across(int length, int cell) {
    return (length + cell - 1) / cell;
}

// Where a cell starts. What does not fit comes off both ends equally, so no piece is a sliver.
int cell_start(int index, int length, int cell) {
    const int excess = cells_across(length, cell) * cell - length;
    return std::clamp(index * cell - excess / 2, 0, length);
}

// `depth` is in edges.
Structure wall_of(Size canvas, std::span<const Rect> blocks, int cell, float depth) {
    Structure wall{.canvas = canvas};
    wall.home = wall_view(wall.width());
    Cut cut{.edge = static_cast<float>(cell) / static_cast<float>(canvas.height), .camera = wall.home.camera()};
    const float half_depth = cut.edge * depth / 2;
    for (const Rect block : blocks) {
        const WallRect face = wall_rect(canvas, block);
        cut.pieces.push_back({block, vec3(face.half, half_depth), {vec3(face.centre, -half_depth)}});
    }
    wall.cut = std::make_shared<const Cut>(std::move(cut));
    wall.wall = describe_wall(wall, {}, CameraMode::moving);
    return wall;
}

// Blocks `span` cells wide, in running bond.
std::vector<Rect> lay_rows(Size canvas, int cell, int span) {
    std::vector<Rect> blocks;
    for (int row = 0; row < cells_across(canvas.height, cell); ++row) {
        const int bottom = canvas.height - cell_start(row, canvas.height, cell);
        const int top = canvas.height - cell_start(row + 1, canvas.height, cell);
        for (int column = -(row % span); column < cells_across(canvas.width, cell); column += span) {
            const int left = cell_start(column, canvas.width, cell);
            blocks.push_back({left, top, cell_start(column + span, canvas.width, cell) - left, bottom - top});
        }
    }
    return blocks;
}

}  // namespace

WallRect wall_rect(Size canvas, Rect pixels) {
    const auto point = [&](int x, int y) {
        return vec2(x - canvas.width / 2.0, canvas.height - y) / static_cast<float>(canvas.height);
    };
    const vec2 low = point(pixels.x, pixels.bottom());
    const vec2 high = point(pixels.right(), pixels.y);
    return {(low + high) / 2.0F, (high - low) / 2.0F};
}

Structure cut_wall(Size canvas, int size, Shape shape) {
    const int cell = cell_pixels(canvas, size);
    return wall_of(canvas, lay_rows(canvas, cell, shape == Shape::brick ? 2 : 1), cell,
                   shape == Shape::tile ? kTileDepth : 1);
}

Structure cut_wall(const Image& picture, int size, Shape shape) {
    const Size canvas = picture.size();
    if (shape != Shape::mixed) return cut_wall(canvas, size, shape);
    const int cell = cell_pixels(canvas, size);
    return wall_of(canvas, mix_blocks(picture, lay_rows(canvas, cell, 1), cells_across(canvas.width, cell), cell), cell,
                   1);
}

Structure build_wall(const Site& site) {
    Structure wall = cut_wall(site.picture, site.size, site.shape);
    wall.wall = describe_wall(wall, site.windows, site.camera);
    return wall;
}

int count_cuboids(Size canvas, int size, Shape shape) {
    const int cell = cell_pixels(canvas, size);
    const int columns = cells_across(canvas.width, cell);
    const int rows = cells_across(canvas.height, cell);
    if (shape != Shape::brick) return columns * rows;
    return (rows + 1) / 2 * ((columns + 1) / 2) + rows / 2 * (columns / 2 + 1);
}

int size_within(Size canvas, int size, Shape shape, int max_cuboids) {
    // A fall costs in proportion to the cuboids, and to the rows, since the step shrinks with a cuboid's height.
    const double usual_rows = 1080.0 / std::min(size, kAffordableSize);
    const double usual_cost = usual_rows * usual_rows * 16 / 9;
    for (;; ++size) {
        const int cell = cell_pixels(canvas, size);
        const double rows = cells_across(canvas.height, cell);
        const double cost = cells_across(canvas.width, cell) * rows * std::max(rows / usual_rows, 1.0);
        const bool within = count_cuboids(canvas, size, shape) <= max_cuboids && rows <= kMaxRowRatio * usual_rows &&
                            cost <= kMaxCostRatio * usual_cost;
        if (within || cell >= canvas.height) return size;
    }
}

WallLayout describe_wall(const Structure& wall, std::span<const Rect> windows, CameraMode camera) {
    // A fixed camera cannot see the floor in front of the wall.
    WallLayout layout{.width = wall.width(),
                      .edge = wall.cut->edge,
                      .depth = 2 * wall.piece(0).half.z,
                      .fall_side = camera == CameraMode::fixed ? -1.0F : 1.0F};
    for (const Piece& piece : wall.cut->pieces) layout.cuboids.push_back(wall_rect(wall.canvas, piece.pixels));
    for (const Rect window : windows) layout.windows.push_back(wall_rect(wall.canvas, window));
    return layout;
}

}  // namespace dc
