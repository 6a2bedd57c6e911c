// A simulation that is driven by hand and drawn as it goes, with no cues, Cycle or recording.
#include "render/soft/soft_renderer.h"
#include "show/compose.h"
#include "show/simulation/simulation.h"
#include "show/wall/wall.h"
#include "support/catch.h"
#include "support/scenery.h"

using namespace dc;

namespace {

constexpr Size kLiveCanvas{160, 90};

struct Live {
    explicit Live(Structure made)
        : structure(std::move(made)),
          scene{.structure = structure,
                .texture =
                    make_wall_texture(*structure.cut, std::make_shared<const Image>(kLiveCanvas, rgb(230, 10, 10))),
                .stage = cached_stage("void"),
                .material = cached_material("plastic")},
          simulation({structure, scene.material->mechanics}, Random(1)),
          effects(structure, *scene.material, 1, Random(2)) {}

    void run(float seconds) {
        for (const float end = simulation.time() + seconds; simulation.time() < end;) {
            effects.record(simulation.advance());
            events.insert(events.end(), simulation.tick().events.begin(), simulation.tick().events.end());
        }
    }

    Frame frame() const {
        return compose(scene, Snapshot(simulation.tick()), effects,
                       {.view = structure.home, .time = simulation.time()});
    }

    // Whether the drawn frame has the picture's colour where this point is.
    bool is_red_at(vec3 point) const {
        Image image;
        SoftRenderer({}).draw(frame(), {}, image);
        const vec3 place = frame().camera.project(point, kLiveCanvas);
        const Pixel pixel = image.at(static_cast<int>(place.x), static_cast<int>(place.y));
        return red(pixel) > 50 && red(pixel) > 2 * green(pixel);
    }

    Structure structure;
    Scene scene;
    Simulation simulation;
    Effects effects;
    std::vector<Event> events;
};

}  // namespace

TEST_CASE("a ball that is added in mid-run knocks a hole in a wall, and the frame shows it") {
    Live live(cut_wall(kLiveCanvas, 120, Shape::cube));
    const vec3 aim(0, 0.9F, 0);
    live.run(0.2F);
    CHECK(live.simulation.tick().still);
    CHECK(live.is_red_at(aim));
    const std::optional<RayHit> before = live.simulation.cast_ray(aim + vec3(0.01F, 0, 1), {0, 0, -1});
    REQUIRE(before);
    CHECK(before->point.z == Approx(0).margin(1e-5));

    const int ball = live.simulation.add_ball(0.12F, aim + vec3(0, 0.02F, 0.4F), {0, 0, -1.8F});
    live.run(0.1F);
    CHECK(live.frame().props.size() == 1);
    live.run(1.9F);
    CHECK(!live.is_red_at(aim));
    CHECK(live.is_red_at({0.7F, 0.9F, 0}));
    CHECK(!live.simulation.standing(before->body));
    CHECK(!live.simulation.cast_ray(aim + vec3(0.01F, 0, 1), {0, 0, -1}));
    CHECK(std::ranges::any_of(live.events, [&](const Event& event) {
        const auto* impact = event.as<event::Impact>();
        return impact != nullptr && impact->body == ball && impact->iron && impact->normal.z > 0.5F;
    }));

    live.simulation.remove(ball);
    live.run(0.02F);
    CHECK(live.frame().props.empty());
}

TEST_CASE("three turned boxes stand as they were placed, until one is taken away and a ball hits another") {
    const auto box = [](vec3 half, vec3 place, float turn) {
        return Piece{{0, 0, 1, 1}, half, {place, portable::angle_axis(turn, kUp)}};
    };
    const View view = wall_view(16.0F / 9);
    const Cut cut{.pieces = {box({0.15F, 0.1F, 0.1F}, {-0.3F, 0.1F, 0}, 0.4F),
                             box(vec3(0.08F), {-0.3F, 0.28F, 0}, -0.7F), box({0.05F, 0.3F, 0.05F}, {0.4F, 0.3F, 0}, 1)},
                  .edge = 0.1F,
                  .camera = view.camera(),
                  .flat = false};
    Live live({kLiveCanvas, std::make_shared<const Cut>(cut), view});
    const vec3 top(0.4F, 0.5F, 0);
    live.run(0.5F);
    CHECK(live.simulation.tick().poses == live.structure.homes());
    CHECK(live.is_red_at(top));

    live.simulation.remove(0);
    live.simulation.add_ball(0.06F, top + vec3(0, 0, 0.4F), {0, 0, -1.2F});
    live.run(3);
    CHECK(live.frame().cuboids[1].pose.position.y == Approx(0.08).margin(0.005));
    CHECK(live.frame().cuboids[2].pose.position.y == Approx(0.05).margin(0.005));
    CHECK(!live.is_red_at(top));
}
