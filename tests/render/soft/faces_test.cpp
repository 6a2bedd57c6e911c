#include "render/soft/solids/face_raster.h"

#include "render/soft/scenes.h"
#include "support/catch.h"

namespace dc {
namespace {

// The depth at which a ray enters a solid grown by `growth`, or 0.
double entry_depth(const soft::Solid& solid, glm::dvec3 eye, glm::dvec3 ray, double growth) {
    const glm::dvec3 from = (eye - glm::dvec3(solid.centre)) * glm::dmat3(solid.axes);
    const glm::dvec3 along = ray * glm::dmat3(solid.axes);
    double enters = -1e9;
    double leaves = 1e9;
    if (solid.round) {
        const double radius = solid.half.x * (1 + 300 * growth);  // its facets are flat
        const double inside = std::pow(dot(from, along), 2) - dot(along, along) * (dot(from, from) - radius * radius);
        if (inside < 0) return 0;
        enters = (-dot(from, along) - std::sqrt(inside)) / dot(along, along);
    }
    for (int axis = 0; axis < 3 && !solid.round; ++axis) {
        const double reach = std::abs((solid.half[axis] + growth) / along[axis]);
        enters = std::max(enters, -from[axis] / along[axis] - reach);
        leaves = std::min(leaves, -from[axis] / along[axis] + reach);
    }
    return enters < leaves && enters >= kNearDepth ? enters : 0;
}

TEST_CASE("each pixel goes to the nearest solid on its ray, also where the near plane cuts them") {
    constexpr Size kCanvas{soft::kTile, soft::kTile};
    constexpr double kTolerance = 1e-4;
    Random random(GENERATE(range(0, 6)));
    const Camera camera = scenes::camera(random);
    const soft::Lens lens(scenes::empty(kCanvas, nullptr, camera), kCanvas, 0);
    std::vector<soft::Solid> solids;
    for (int i = 0; i < 6; ++i) {
        const vec3 centre = camera.position + camera.forward() * (0.35F + 0.05F * i) + random.in_ball() * 0.15F;
        solids.push_back({centre, mat3_cast(random.rotation()), abs(random.in_ball()) * 0.1F + 0.01F, i, i == 5});
    }
    // A beam that runs past the camera.
    const mat3 ahead(camera.right(), vec3(0, 1, 0), -camera.forward());
    solids.push_back({camera.position + camera.right() * 0.012F - vec3(0, 0.01F, 0), ahead, {0.008F, 0.008F, 1}, 6});

    const auto tile = std::make_unique<soft::Tile>();
    std::vector<soft::Face> faces;
    soft::FaceRaster raster(soft::sse2::kernels(), lens, {0, 0, soft::kTile, soft::kTile}, *tile, faces);
    for (const soft::Solid& solid : solids) raster.draw(solid, soft::screen_bounds(lens, solid));

    int covered = 0;
    int wrong = 0;
    for (int y = 0; y < kCanvas.height; y += 3) {
        for (int x = 0; x < kCanvas.width; x += 3) {
            const auto nearness = [&](double growth) {
                double nearest = 0;
                for (const soft::Solid& solid : solids) {
                    const double depth =
                        entry_depth(solid, camera.position, scenes::ray(camera, kCanvas, x, y), growth);
                    if (depth > 0) nearest = std::max(nearest, 1 / depth);
                }
                return nearest;
            };
            const double drawn = tile->depth[y * soft::kTileStride + x] / soft::kDepthScale;
            const auto [least, most] = std::minmax({nearness(-kTolerance), nearness(0), nearness(kTolerance)});
            covered += drawn > 0;
            wrong += drawn > most * 1.003 || drawn < least * 0.997;
        }
    }
    CHECK(covered > 200);
    CHECK(wrong == 0);
}

TEST_CASE("no pixel shows through the joints of a standing wall") {
    constexpr Pixel kPink = rgb(255, 0, 255);
    Random random(5);
    Frame frame = scenes::wall(Image({240, 135}, kPink), 9);
    SoftRenderer renderer({});
    for (int trial = 0; trial < 12; ++trial) {
        // So close that the wall fills the view. Its sides are green, as is some of everything behind it.
        frame.camera = {.position = vec3(0, 0.5F, 0.45F) + random.in_ball() * 0.15F,
                        .yaw = random.between(-0.4F, 0.4F)};
        Image image;
        renderer.draw(frame, {}, image);
        CHECK(std::ranges::count_if(image.pixels, [](Pixel pixel) { return green(pixel) > 0 || red(pixel) < 240; }) ==
              0);
    }
}

TEST_CASE("an edge that creeps across a pixel fades it, without a jump") {
    const auto stage = std::make_shared<const Stage>(scenes::plain_stage());
    SoftRenderer renderer({});
    std::vector<int> levels;
    for (int step = 0; step <= 16; ++step) {
        // The cube's right edge goes from one side of column 40 to the other, against a black sky.
        Frame frame = scenes::empty({80, 60}, stage, {});
        scenes::add_cube(frame, {{step / 16.0F / 60 - 0.2F, 0.75F, -0.2F}}, 0.2F, rgb(255, 255, 255));
        frame.cuboids[0].loose = 0.01F;
        Image image;
        renderer.draw(frame, {}, image);
        levels.push_back(red(image.at(40, 15)));
    }
    for (int step = 0; step <= 16; ++step) CHECK(levels[step] == Approx(255 * step / 16.0).margin(24));
}

}  // namespace
}  // namespace dc
