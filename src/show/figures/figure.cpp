#include "show/figures/figure.h"

#include "pictures/shape.h"
#include "show/camera/framing.h"

namespace dc {
namespace {

constexpr float kCubesAStroke = 2.6F;
constexpr float kFinestCube = 0.011F;
constexpr float kCoarsestCube = 0.06F;
constexpr float kCubeGrowth = 1.08F;
constexpr int kFewestAllowed = 1500;  // cubes; with fewer, words would not be words once they are blocks
constexpr int kMostAllowed = 6000;
constexpr float kFilledShare = 0.42F;  // of the fullest cell's cover, from which a cell gets its cubes

// In pixels: twice the area over the length of the outline.
float stroke_width(const Image& shape) {
    constexpr float kStairs = 1.2F;  // how much longer a staircase of pixels is than the line that it follows
    int area = 0;
    int steps = 0;
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            if (!is_solid(shape, x, y)) continue;
            ++area;
            steps += int{!is_solid(shape, x - 1, y)} + int{!is_solid(shape, x, y - 1)};
        }
    }
    return kStairs * static_cast<float>(area) / static_cast<float>(steps);
}

// The grid stands on the lower edge of `box`, and is centred on it.
FigureGrid fill_grid(const Image& shape, Rect box, float edge) {
    constexpr int kSamples = 6;  // each way in a cell
    const auto scale = static_cast<float>(shape.height);
    const glm::ivec2 count(max(round(vec2(box.width, box.height) / (edge * scale)), 1.0F));
    FigureGrid grid{{count.x, count.y}, static_cast<float>(box.height) / scale / static_cast<float>(count.y)};
    grid.edge = std::max(grid.edge, edge / 2);
    grid.size.width = static_cast<int>(std::ceil(static_cast<float>(box.width) / (grid.edge * scale)));
    const vec2 foot(box.x + box.width / 2.0, box.bottom());
    std::vector<int> covers(grid.size.area());
    const auto cell_of = [&](int index) { return glm::ivec2(index % grid.size.width, index / grid.size.width); };
    for (int index = 0; index < std::ssize(covers); ++index) {
        for (int i = 0; i < kSamples * kSamples; ++i) {
            const vec2 within = (vec2(i % kSamples, i / kSamples) + 0.5F) / float{kSamples} - 0.5F;
            const glm::ivec2 pixel(
                floor(foot + (grid.centre_of(cell_of(index)) + within * grid.edge) * vec2(scale, -scale)));
            covers[index] += int{is_solid(shape, pixel.x, pixel.y)};
        }
    }
    const float least = kFilledShare * static_cast<float>(std::ranges::max(covers));
    for (int index = 0; index < std::ssize(covers); ++index) {
        if (static_cast<float>(covers[index]) >= least) grid.cells.push_back(cell_of(index));
    }
    return grid;
}

}  // namespace

Rect Painting::pixels(vec2 point, float side, Size canvas) const {
    const vec2 extent(canvas.width, canvas.height);
    const vec2 middle = extent / 2.0F + (point - centre) * vec2(1, -1) * (extent.y / height);
    const float half = side / 2 * extent.y / height;
    const glm::ivec2 first(clamp(middle - half, vec2(0), extent - 1.0F));
    const glm::ivec2 last(clamp(middle + half, vec2(0), extent - 1.0F));
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

Structure stand_figure(const FigureGrid& grid, const Painting& painting, Size canvas) {
    constexpr float kYaw = 0.17F;
    Cut cut{
        .edge = grid.edge, .camera = {.position = vec3(painting.centre, kUsualFocal * painting.height)}, .flat = false};
    for (const glm::ivec2& cell : grid.cells) {
        const vec2 centre = grid.centre_of(cell);
        for (int layer = 0; layer < kFigureLayers; ++layer) {
            cut.pieces.push_back({.pixels = painting.pixels(centre, grid.edge, canvas),
                                  .half = vec3(grid.edge / 2),
                                  .home = {vec3(centre, -(static_cast<float>(layer) + 0.5F) * grid.edge)},
                                  .pictured = layer == 0 ? kFrontFace : FaceBits{0}});
        }
    }
    const vec2 extent = grid.extent();
    return {.canvas = canvas,
            .cut = std::make_shared<const Cut>(std::move(cut)),
            .home = figure_view({-extent.x / 2, 0}, {extent.x / 2, extent.y}, kYaw, canvas),
            .kind = "figure",
            .mortared = true};
}

View figure_view(vec2 low, vec2 high, float yaw, Size canvas) {
    constexpr float kTilt = -0.17F;
    constexpr float kMargin = 0.06F;  // these two of its longer side
    constexpr float kApron = 0.07F;   // of floor below it
    const float width = static_cast<float>(canvas.width) / static_cast<float>(canvas.height);
    const float side = std::max(high.x - low.x, high.y - low.y);
    const float bottom = low.y - kApron * side;
    Framing framing(yaw / std::max(width / 2, 1.0F), kTilt, wall_view(width).focal, width);
    framing.hold(std::array{vec3(low.x, bottom, 0), vec3(high.x, bottom, 0), vec3(low.x, high.y, 0), vec3(high, 0)},
                 kMargin * side, 0);
    return framing.view(kUsualFocal / 2);
}

Figure build_figure(const Image& shape, int size, int max_cuboids) {
    const Rect box = solid_bounds(shape);
    const auto scale = static_cast<float>(shape.height);
    const float of_wall = static_cast<float>(size * std::min(shape.width, shape.height)) / 1080 / scale;
    float edge = std::clamp(std::min(of_wall, stroke_width(shape) / kCubesAStroke / scale), kFinestCube, kCoarsestCube);
    FigureGrid grid = fill_grid(shape, box, edge);
    while (std::ssize(grid.cells) * kFigureLayers > std::clamp(max_cuboids, kFewestAllowed, kMostAllowed))
        grid = fill_grid(shape, box, edge *= kCubeGrowth);

    const Painting painting{vec2(shape.width / 2.0 - box.x - box.width / 2.0, box.bottom() - shape.height / 2.0) /
                            scale};
    Structure structure = stand_figure(grid, painting, shape.size());
    return {std::move(grid), painting, std::move(structure)};
}

}  // namespace dc
