#include "render/soft/backdrop/floating_horizon.h"

#include "render/soft/scenes.h"
#include "support/catch.h"

namespace dc {
namespace {

// Every triangle of the height field through a depth buffer, which holds inverse depths.
class HillBuffer {
public:
    HillBuffer(const Hills& hills, const Camera& camera, Size canvas) : canvas_(canvas), nearest_(canvas.area()) {
        const Size grid = hills.heights.size();
        std::vector<vec3> inner;
        for (int ring = 0; ring < grid.height; ++ring) {
            const float radius = hills.radius(float(ring) / (grid.height - 1));
            std::vector<vec3> outer;
            for (int i = 0; i <= grid.width; ++i) {
                const vec2 ground = heading(float(i) / grid.width) * radius;
                outer.push_back(camera.project({ground.x, hills.heights.at(i, ring), ground.y}, canvas));
            }
            for (int i = 0; i < grid.width && ring > 0; ++i) {
                draw(inner[i], inner[i + 1], outer[i]);
                draw(inner[i + 1], outer[i + 1], outer[i]);
            }
            inner = outer;
        }
    }

    double at(int x, int y) const { return nearest_[y * canvas_.width + x]; }

private:
    void draw(const vec3& a, const vec3& b, const vec3& c) {
        if (a.z < 0.5F || b.z < 0.5F || c.z < 0.5F) return;
        const int left = std::max(int(std::min({a.x, b.x, c.x})), 0);
        const int right = std::min(int(std::max({a.x, b.x, c.x})), canvas_.width - 1);
        const int bottom = std::min(int(std::max({a.y, b.y, c.y})), canvas_.height - 1);
        for (int y = std::max(int(std::min({a.y, b.y, c.y})), 0); y <= bottom && left <= right; ++y) {
            for (int x = left; x <= right; ++x) {
                const auto side = [&](const vec3& p, const vec3& q) {
                    return (p.x - x - 0.5) * (q.y - y - 0.5) - (p.y - y - 0.5) * (q.x - x - 0.5);
                };
                const double sum = side(b, c) + side(c, a) + side(a, b);
                const glm::dvec3 share(side(b, c) / sum, side(c, a) / sum, side(a, b) / sum);
                if (!(share.x >= 0 && share.y >= 0 && share.z >= 0)) continue;
                double& nearest = nearest_[y * canvas_.width + x];
                nearest = std::max(nearest, share.x / a.z + share.y / b.z + share.z / c.z);
            }
        }
    }

    Size canvas_;
    std::vector<double> nearest_;
};

// Ridges that hide one another, and valleys below the floor.
Hills rough_hills(Random& random) {
    Hills hills{.inner = 4, .outer = 60, .heights = Grid<float>({256, 32})};
    const vec2 phase{random.between(0, 6), random.between(0, 6)};
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 256; ++x) {
            const float turn = 2 * kPi * x / 256;
            const float wave = std::sin(y * 0.7F + 2 * std::sin(5 * turn + phase.x)) + std::sin(9 * turn + phase.y) / 2;
            hills.heights.at(x, y) = hills.radius(y / 31.0F) * 0.004F * y * (0.7F + wave) - 0.01F;
        }
    }
    return hills;
}

TEST_CASE("the floating horizon agrees with a depth buffer") {
    Random random(GENERATE(1, 2, 3, 4));
    const Size canvas{soft::kTile, 160};
    const Hills hills = rough_hills(random);
    const Camera camera = scenes::camera(random);
    const HillBuffer buffer(hills, camera, canvas);

    // With no floor to hide it, the ground reaches down to the first ring.
    soft::FloatingHorizon horizon;
    horizon.draw(soft::sse2::kernels(), soft::Lens(scenes::empty(canvas, nullptr, camera), canvas, 0), hills, 0, 0);

    int ground = 0;
    int ridges = 0;
    int wrong = 0;
    for (int x = 0; x < canvas.width; ++x) {
        for (int y = 1; y < canvas.height; ++y) {
            const bool drawn = y >= horizon.skyline().top[x] && y < horizon.skyline().bottom[x];
            const double found = drawn ? horizon.depths(y)[x] / soft::kDepthScale : 0;
            const double expected = buffer.at(x, y);
            ground += expected > 0;
            ridges += buffer.at(x, y - 1) > 0 && expected > 1.4 * buffer.at(x, y - 1);
            // A cell is two flat triangles in one and a twisted patch in the other, so a crest's pixel may differ.
            wrong += std::abs(found - expected) > 0.03 * expected;
        }
    }
    CHECK(ground > 3000);
    CHECK(ridges > 50);
    CHECK(wrong < ground / 200);
}

TEST_CASE("hills hide a cuboid behind them, and not one before them") {
    Stage stage = scenes::plain_stage();
    stage.hills.outer = stage.hills.inner * 8;
    for (int x = 0; x < stage.hills.heights.width; ++x) stage.hills.heights.at(x, 1) = 2;
    const auto shared = std::make_shared<const Stage>(stage);
    const auto red_at_centre = [&](float z) {
        Frame frame = scenes::empty({64, 48}, shared, {});
        scenes::add_cube(frame, {{0, 0.5F, z}}, 0.4F, rgb(255, 0, 0));
        return red(scenes::draw(frame).at(32, 24));
    };
    CHECK(red_at_centre(-4.5F) > 200);
    CHECK(red_at_centre(-6) == 0);
}

}  // namespace
}  // namespace dc
