// The floor and the low walls are drawn with tiles whose brightness is twice the texel's column or row. Filtering keeps
// such a ramp, so each pixel tells which texel it shows.

#include "render/soft/scenes.h"

#include "support/catch.h"

namespace dc {
namespace {

constexpr double kTexelsPerLength = kTileTexels / double{kCellLength};

Stage ramp_stage(int axis) {
    Stage stage = scenes::plain_stage();
    Image& tiles = stage.floor.sunlit;
    for (int y = 0; y < tiles.height; ++y) {
        for (int x = 0; x < tiles.width; ++x)
            tiles.pixels[y * tiles.width + x] = kBlack | 0x020202 * ((axis == 0 ? x : y) % kTileTexels);
    }
    return stage;
}

struct Errors {
    int pixels = 0;
    double drawn = 0;   // the greatest, in texels
    double linear = 0;  // the same for interpolation that ignores perspective

    // `footprint` is how many texels the pixel spans. Where the filter reaches the ramp's end, it tells nothing.
    void add(Pixel pixel, double exact, double linear_guess, double footprint) {
        const double within = exact - std::floor(exact / kTileTexels) * kTileTexels;
        if (std::min(within, kTileTexels - within) < 3 * footprint + 2) return;
        ++pixels;
        drawn = std::max(drawn, std::abs(green(pixel) / 2.0 + 0.5 - within));
        linear = std::max(linear, std::abs(linear_guess - exact));
    }
};

void measure_floor(SoftRenderer& renderer, const Frame& frame, int axis, Errors& errors) {
    FloorLayer layer;
    renderer.draw_floor(frame, {}, layer);
    const glm::dvec3 eye = frame.camera.position;
    const auto texel = [&](int x, int y) {
        const glm::dvec3 ray = scenes::ray(frame.camera, frame.canvas, x, y);
        return (eye - ray * (eye.y / ray.y))[2 * axis] * kTexelsPerLength;
    };
    const int last = frame.canvas.height - 1;
    const int middle = last * 3 / 4;
    double depth_error = 0;
    for (int row = 0; row < frame.view.height; ++row) {
        if (layer.inverse_depth[row] == 0) continue;
        const int y = frame.view.y + row;
        const double depth = -eye.y / scenes::ray(frame.camera, frame.canvas, 0, y).y;
        depth_error = std::max(depth_error, std::abs(layer.inverse_depth[row] * depth - 1));
        const double footprint = depth * std::max(depth / eye.y, 1.0) / (frame.camera.focal * frame.canvas.height);
        for (int x = frame.view.width - 1; x >= 0; x -= 7) {
            const double linear = std::lerp(texel(x, middle), texel(x, last), double(y - middle) / (last - middle));
            errors.add(layer.image.at(x, row), texel(x, y), linear, footprint * kTexelsPerLength);
        }
    }
    CHECK(depth_error < 1e-4);
}

TEST_CASE("the floor shows the texel that a double-precision ray finds, which linear interpolation does not") {
    const int axis = GENERATE(0, 1);
    const auto stage = std::make_shared<const Stage>(ramp_stage(axis));
    SoftRenderer renderer({});
    Random random(axis);
    for (const Size canvas : {Size{640, 480}, Size{7680, 4320}}) {
        Errors errors;
        for (int trial = 0; trial < 8; ++trial) {
            Frame frame = scenes::empty(canvas, stage, scenes::camera(random));
            frame.view.height = canvas.width > 1000 ? 2 : 24;
            frame.view.y = canvas.height - frame.view.height - random.below(canvas.height / 2);
            measure_floor(renderer, frame, axis, errors);
        }
        CHECK(errors.pixels > 1500);
        CHECK(errors.drawn < 1);
        CHECK(errors.linear > 20);
    }
}

TEST_CASE("a low wall shows the texel that a double-precision ray finds, which linear interpolation does not") {
    const int axis = GENERATE(0, 1);
    Stage stage = ramp_stage(axis);
    stage.floor.walls = {{{-3, 0, -1.1F}, {3, 1, -1}}};
    const auto shared = std::make_shared<const Stage>(stage);
    SoftRenderer renderer({});
    Random random(7 + axis);
    Errors errors;
    for (const Size canvas : {Size{800, 600}, Size{800, 600}, Size{800, 600}, Size{7680, 4320}}) {
        const Camera camera{.position = {random.between(-1, 1), random.between(0.4F, 0.6F), 0},
                            .yaw = random.sign() * random.between(0.3F, 0.5F)};
        Frame frame = scenes::empty(canvas, shared, camera);
        frame.view = canvas.width > 1000 ? Rect{5000, 0, 6, 4320} : Rect{0, 200, 800, 40};
        Image image;
        renderer.draw(frame, {}, image);
        const glm::dvec3 eye = camera.position;
        const auto hit = [&](int x, int y) {
            const glm::dvec3 ray = scenes::ray(camera, canvas, x, y);
            return (eye + ray * ((-1 - eye.z) / ray.z)) * (kTexelsPerLength * kLowWallScale);
        };
        for (int row = 0; row < image.height; row += 3) {
            for (int column = 0; column < image.width; column += 3) {
                const int x = frame.view.x + column;
                const int y = frame.view.y + row;
                const double height = hit(x, y).y / (kTexelsPerLength * kLowWallScale);
                if (height < 0.01 || height > 0.99) continue;
                const double linear =
                    std::lerp(hit(0, y)[axis], hit(canvas.width - 1, y)[axis], x / (canvas.width - 1.0));
                errors.add(image.at(column, row), hit(x, y)[axis], linear, std::abs(hit(x + 1, y).x - hit(x, y).x));
            }
        }
    }
    CHECK(errors.pixels > 5000);
    CHECK(errors.drawn < 1);
    CHECK(errors.linear > 20);
}

}  // namespace
}  // namespace dc
