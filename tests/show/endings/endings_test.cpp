#include "show/simulated_cycle.h"

#include "support/catch.h"

using namespace dc;

namespace {

constexpr Size kEndingCanvas{320, 180};

std::unique_ptr<Cycle> ended_cycle(const FallPlan& plan) {
    auto cycle = std::make_unique<Cycle>(plan, blank_picture(kEndingCanvas), CameraMode::moving);
    simulate_cycle(*cycle, kEndingCanvas, [] {});
    return cycle;
}

FallPlan plan_for(std::string_view pattern, std::string_view ending, int size) {
    return {.pattern = find_pattern(pattern), .size = size, .seed = 3, .ending = find_ending(ending)};
}

// How far the farthest cuboid is from its place in the whole wall.
float farthest_from_home(const Frame& frame) {
    float farthest = 0;
    for (int i = 0; i < std::ssize(frame.cuboids); ++i) {
        const Piece& piece = frame.cut->pieces[frame.cuboids[i].piece];
        const vec2 middle = vec2(piece.pixels.x, piece.pixels.y) + vec2(piece.pixels.width, piece.pixels.height) / 2.0F;
        const vec2 place = (middle - vec2(160, 180)) * vec2(1, -1) / 180.0F;
        const vec3 home = vec3(place, -piece.half.z) + frame.cuboids[i].part.centre(piece);
        farthest = std::max(farthest, distance(frame.cuboids[i].pose.position, home));
    }
    return farthest;
}

// The largest change from one frame to the next.
float jump(const Frame& a, const Frame& b) {
    float largest = std::max({distance(a.camera.position, b.camera.position), distance(a.camera.shift, b.camera.shift),
                              std::abs(a.presence - b.presence), std::abs(a.floor_painted - b.floor_painted)});
    for (std::size_t i = 0; i < a.cut->pieces.size(); ++i) {
        const Cuboid& from = a.cuboids[i];
        const Cuboid& to = b.cuboids[i];
        if (from.part == to.part) largest = std::max(largest, distance(from.pose.position, to.pose.position));
        largest = std::max({largest, std::abs(from.renewed - to.renewed), std::abs(from.painted - to.painted)});
    }
    return largest;
}

}  // namespace

TEST_CASE("every ending arrives at the next picture with no cut, after a rest of any length") {
    const std::string_view name = GENERATE("rebuild", "rewind", "reveal");
    FallPlan plan = plan_for("cannonade", name, name == "reveal" ? 54 : 120);
    plan.rest = name == "reveal" ? 2.0F : GENERATE(0.0F, 600.0F);
    plan.slow_motion = true;
    CAPTURE(name, plan.rest);
    const std::unique_ptr<Cycle> cycle = ended_cycle(plan);
    REQUIRE(cycle->ending().name == name);
    CHECK(cycle->rested() - cycle->calm() == Approx(plan.rest).margin(0.61));

    float largest = 0;
    for (float time = cycle->rested() - 1; time < *cycle->duration() - 0.1F; time += 0.04F)
        largest = std::max(largest, jump(cycle->frame(time), cycle->frame(time + 0.04F)));
    CHECK(largest < 0.4F);
    CHECK(jump(cycle->frame(cycle->rested() - 1e-3F), cycle->frame(cycle->rested() + 1e-3F)) < 0.005F);

    const Frame last = cycle->frame(*cycle->duration() - 0.02F);
    CHECK(last.presence < 0.01F);
    CHECK(last.dust.empty());
    CHECK(last.props.empty());
    CHECK(cycle->frame(*cycle->duration()).whole());
    CHECK(cycle->frame(*cycle->duration()).texture == last.next_texture);
    if (name == "reveal") {
        CHECK(last.camera == last.projection->camera);
        CHECK(last.floor_painted == 1);
        CHECK(std::ranges::count(last.cuboids, 1.0F, &Cuboid::painted) == std::ssize(last.cuboids));
        CHECK(std::ranges::equal(last.cuboids, last.projection->rest_poses, {}, &Cuboid::pose));
    } else {
        CHECK(distance(last.camera.position, cycle->frame(0).camera.position) < 1e-4F);
        CHECK(farthest_from_home(last) < 1e-4F);
        CHECK(std::ranges::count(last.cuboids, 1.0F, &Cuboid::renewed) == std::ssize(last.cuboids));
        CHECK(std::ranges::count(last.cuboids, 0.0F, &Cuboid::loose) == std::ssize(last.cuboids));
    }
}

TEST_CASE("a rewind goes back through the fall, faster and faster") {
    const std::unique_ptr<Cycle> cycle = ended_cycle(plan_for("crumble", "rewind", 120));
    // The time in the fall that has the same poses.
    const auto shown = [&](float time) {
        const Frame frame = cycle->frame(cycle->rested() + time);
        std::pair<float, float> best{INFINITY, 0};
        for (float then = 0.02F; then < cycle->rested(); then += 0.02F) {
            const Frame past = cycle->frame(then);
            float gap = 0;
            for (std::size_t i = 0; i < frame.cut->pieces.size(); ++i)
                gap += distance(frame.cuboids[i].pose.position, past.cuboids[i].pose.position);
            best = std::min(best, {gap, then});
        }
        CHECK(best.first < 0.2F);
        return best.second;
    };
    const std::array times{shown(1.6F), shown(2.5F), shown(3.4F)};
    CHECK(times[0] - times[1] > 0.9F);
    CHECK(times[1] - times[2] > 1.1F * (times[0] - times[1]));
}

TEST_CASE("a reveal waits for the whole fall, and paints cuboids while they move") {
    Cycle cycle(plan_for("blast", "reveal", 54), blank_picture(kEndingCanvas), CameraMode::moving);
    float early = 0;
    simulate_cycle(cycle, kEndingCanvas, [&] { early = std::max(early, cycle.ready_until()); });
    REQUIRE(cycle.ending().name == "reveal");
    CHECK(early == 0);
    CHECK(std::ranges::count(cycle.frame(0.5F).cuboids, 0.0F, &Cuboid::painted) >= 700);

    int painting = 0;
    int tumbling = 0;
    for (float time = 0.5F; time < cycle.calm(); time += 0.25F) {
        const Frame now = cycle.frame(time);
        const Frame next = cycle.frame(time + 0.05F);
        for (std::size_t i = 0; i < now.cuboids.size(); ++i) {
            if (now.cuboids[i].painted == next.cuboids[i].painted) continue;
            ++painting;
            tumbling += distance(now.cuboids[i].pose.position, next.cuboids[i].pose.position) > 0.001F;
        }
    }
    CHECK(painting > 500);
    CHECK(tumbling > painting * 2 / 3);

    // Half a second before the light eases, the camera is there and the cuboids are still lit.
    float easing = *cycle.duration();
    while (cycle.frame(easing).presence < 1) easing -= 0.05F;
    const Frame plain = cycle.frame(easing - 0.5F);
    CHECK(plain.camera == plain.projection->camera);
    CHECK(plain.focus.blur == 0);
    CHECK(plain.camera.shift.y < -0.5F);
}

TEST_CASE("with a few large cuboids, the spare ending stands in for a reveal") {
    FallPlan plan = plan_for("topple", "reveal", 270);
    plan.spare_ending = find_ending("rewind");
    const std::unique_ptr<Cycle> cycle = ended_cycle(plan);
    CHECK(cycle->ending().name == "rewind");
    CHECK(cycle->frame(cycle->rested()).projection == nullptr);
}

TEST_CASE("at the default size a reveal works after most patterns", "[.finest]") {
    const Size canvas{1920, 1080};
    std::size_t revealed = 0;
    for (const Pattern& pattern : all_patterns()) {
        if (!pattern.suits("wall")) continue;
        Cycle cycle(plan_for(pattern.name, "reveal", 30), blank_picture(canvas), CameraMode::moving);
        simulate_cycle(cycle, canvas, [] {});
        revealed += cycle.ending().name == "reveal";
    }
    CHECK(revealed > 15);
}
