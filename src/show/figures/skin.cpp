#include "show/figures/skin.h"

#include <map>

#include "pictures/shape.h"

namespace dc {
namespace {

// Lengths here are in pixels of the shape, from its top left corner.
constexpr int kSlatRows = 240;      // in the canvas's height, at most
constexpr float kTrimSlats = 2.2F;  // a trim's thickness, in slats
constexpr float kLongestTrim = 14;  // likewise; a longer face would be lit unlike its neighbours
constexpr int kLongestSlat = 24;    // likewise
constexpr float kStraying = 0.1F;   // of a slat: how far the outline may lie from a trim
constexpr float kLeastStraying = 0.25F;
constexpr std::size_t kMaxSkin = 8000;  // boxes; a shape that needs more is noise, and stays in cubes

struct SkinBox {
    vec2 centre{0};
    vec2 half{0};
    vec2 along{1, 0};
};

// Marching squares. Each loop runs with the solid to its left, as the picture is seen.
std::vector<std::vector<vec2>> trace_outlines(const Image& shape) {
    // A crossing lies between a pixel and the one to its right (0) or below it (1).
    using Crossing = std::array<int, 3>;
    std::map<Crossing, Crossing> next;
    for (int y = -1; y < shape.height; ++y) {
        for (int x = -1; x < shape.width; ++x) {
            // Clockwise from the top left, each with the side that follows it.
            const std::array solid{is_solid(shape, x, y), is_solid(shape, x + 1, y), is_solid(shape, x + 1, y + 1),
                                   is_solid(shape, x, y + 1)};
            const std::array<Crossing, 4> sides{{{x, y, 0}, {x + 1, y, 1}, {x, y + 1, 0}, {x, y, 1}}};
            for (int side = 0; side < 4; ++side) {
                if (solid[side] || !solid[(side + 1) % 4]) continue;
                int exit = (side + 1) % 4;
                while (solid[(exit + 1) % 4]) exit = (exit + 1) % 4;
                next[sides[side]] = sides[exit];
            }
        }
    }
    std::vector<std::vector<vec2>> loops;
    while (!next.empty()) {
        std::vector<vec2>& loop = loops.emplace_back();
        for (auto link = next.extract(next.begin()); link; link = next.extract(link.mapped())) {
            const auto [x, y, down] = link.key();
            const auto from = static_cast<float>(cover_at(shape, x, y));
            const auto to = static_cast<float>(cover_at(shape, x + 1 - down, y + down));
            loop.push_back(vec2(x, y) + 0.5F + vec2(1 - down, down) * ramp(from, to, kSolidCover - 0.5F));
        }
        loop.push_back(loop.front());
    }
    return loops;
}

// The last point up to which the line from the first follows all between.
std::size_t straight_run(std::span<const vec2> points, float straying, float longest) {
    std::size_t last = 1;
    for (; last + 1 < points.size(); ++last) {
        const vec2 way = points[last + 1] - points[0];
        const auto strays = [&](vec2 point) {
            const vec2 offset = point - points[0];
            return std::abs(offset.x * way.y - offset.y * way.x) >= straying * length(way);
        };
        if (length(way) > longest || std::ranges::any_of(points.subspan(1, last), strays)) break;
    }
    return last;
}

// Its outer face lies on the line, and it is as thick as the stroke there allows.
SkinBox trim_along(const Image& shape, vec2 from, vec2 to, float thickest) {
    const vec2 along = normalize(to - from);
    const vec2 inward(along.y, -along.x);
    const auto fits = [&](float depth) {
        return std::ranges::all_of(std::array{0.2F, 0.5F, 0.8F}, [&](float share) {
            const glm::ivec2 pixel(floor(mix(from, to, share) + inward * depth));
            return is_solid(shape, pixel.x, pixel.y);
        });
    };
    float thickness = 1;
    while (thickness < thickest && fits(thickness + 1)) ++thickness;
    return {(from + to + inward * thickness) / 2.0F, vec2(distance(from, to), thickness) / 2.0F, along};
}

void add_trims(const Image& shape, float slat, std::vector<SkinBox>& boxes) {
    for (const std::vector<vec2>& loop : trace_outlines(shape)) {
        for (std::span<const vec2> rest = loop; rest.size() > 1;) {
            const std::size_t last =
                straight_run(rest, std::max(kStraying * slat, kLeastStraying), kLongestTrim * slat);
            if (rest[0] != rest[last]) boxes.push_back(trim_along(shape, rest[0], rest[last], kTrimSlats * slat));
            rest = rest.subspan(last);
        }
    }
}

// Rectangles of the squares that lie well inside, so that only trims reach the outline.
void add_slats(const Image& shape, int slat, std::vector<SkinBox>& boxes) {
    Image open({shape.width / slat + 1, shape.height / slat + 1});
    for (int y = 0; y < open.height; ++y) {
        for (int x = 0; x < open.width; ++x) {
            const int side = slat + 2;
            int pixel = 0;
            while (pixel < side * side && is_solid(shape, x * slat - 1 + pixel % side, y * slat - 1 + pixel / side))
                ++pixel;
            if (pixel == side * side) open.at(x, y) = kSolid;
        }
    }
    for (int y = 0; y < open.height; ++y) {
        for (int x = 0; x < open.width; ++x) {
            Size run{0, 1};
            while (run.width < kLongestSlat && is_solid(open, x + run.width, y)) ++run.width;
            if (run.width == 0) continue;
            const auto is_open = [&](int row) {
                return std::count(&open.at(x, row), &open.at(x, row) + run.width, kSolid) == run.width;
            };
            while (run.height < kLongestSlat && y + run.height < open.height && is_open(y + run.height)) ++run.height;
            paste(open, Image(run), x, y);
            const vec2 half = vec2(run.width * slat, run.height * slat) / 2.0F;
            boxes.push_back({vec2(x * slat, y * slat) + half, half});
        }
    }
}

// Shrinks a cuboid about its axis from front to back, which keeps its picture face.
void narrow(Cuboid& cuboid, float share) {
    const vec3 scale(share, share, share > 0 ? 1 : 0);
    if (share < 1) cuboid.part = {cuboid.part.low * scale, cuboid.part.high * scale};
}

}  // namespace

Skin::Skin(const Figure& figure, const Image& shape)
    : cubes_(figure.structure.count()), width_(figure.grid.extent().x) {
    const int slat = (shape.height + kSlatRows - 1) / kSlatRows;
    std::vector<SkinBox> boxes;
    add_slats(shape, slat, boxes);
    add_trims(shape, static_cast<float>(slat), boxes);
    if (boxes.size() > kMaxSkin) boxes.clear();

    Cut cut = *figure.structure.cut;
    const auto scale = static_cast<float>(shape.height);
    const float half_depth = kFigureLayers * cut.edge / 2;
    for (const SkinBox& box : boxes) {
        const vec2 centre =
            figure.painting.centre + (box.centre - vec2(shape.width, shape.height) / 2.0F) * vec2(1, -1) / scale;
        const quat turn = portable::angle_axis(portable::atan2(-box.along.y, box.along.x), vec3(0, 0, 1));
        cut.pieces.push_back({.pixels = figure.painting.pixels(centre, 2 * box.half.y / scale, shape.size()),
                              .half = vec3(box.half / scale, half_depth),
                              .home = {vec3(centre, -half_depth), turn}});
    }
    cut_ = std::make_shared<const Cut>(std::move(cut));
}

WallTexture Skin::shaded(WallTexture texture) const {
    constexpr float kSideShade = 0.35F;
    for (vec3& tint : std::span(texture.tints).subspan(cubes_)) tint *= kSideShade;
    return texture;
}

// The change runs from left to right. At each place the cubes are full grown before the skin begins to go.
void Skin::apply(float smooth, float renewed, Frame& frame) const {
    constexpr float kWave = 0.35F;     // the share of the change that it takes to cross the figure
    constexpr float kRecess = 0.1F;    // edges by which the skin goes in behind the cubes' faces
    constexpr float kSideHeat = 0.2F;  // a glow would show each box of the outline
    const auto count = static_cast<int>(cut_->pieces.size());
    if (count == cubes_) return;
    const auto smooth_at = [&](const Piece& piece) {
        const float lead = kWave * ramp(width_ / 2, -width_ / 2, piece.home.position.x);
        return ramp(lead, lead + 1 - kWave, smooth);
    };
    frame.cut = cut_;
    for (Cuboid& cuboid : frame.cuboids) {
        if (smooth > 0) narrow(cuboid, ease(1, 0.5F, smooth_at(cut_->pieces[cuboid.piece])));
    }
    frame.cuboids.insert(frame.cuboids.begin() + cubes_, count - cubes_, {});
    for (int id = cubes_; id < count; ++id) {
        const Piece& piece = cut_->pieces[id];
        Cuboid& cuboid = frame.cuboids[id] = {.pose = piece.home, .renewed = renewed, .heat = kSideHeat, .piece = id};
        cuboid.pose.position.z -= kRecess * cut_->edge * ease(1, 0.5F, smooth_at(piece));
        narrow(cuboid, ease(0, 0.5F, smooth_at(piece)));
    }
}

}  // namespace dc
