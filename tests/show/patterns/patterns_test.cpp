// What every pattern, and every camera that may film it, must do. Each whole cycle is simulated once and checked for
// both.

#include <map>

#include "show/patterns/footage.h"
#include "show/patterns/sample_photo.h"
#include "show/simulated_cycle.h"
#include "show/timing.h"
#include "support/catch.h"

using namespace dc;

namespace {

struct Trial {
    Size canvas;
    int size;
    Shape shape;
    CameraMode camera = CameraMode::moving;
    bool framed = true;  // the canvas is one that the camera plans are made for
};

float radius_of(const Frame& frame, int cuboid) {
    return length(frame.cuboids[cuboid].part.half(frame.cut->pieces[frame.cuboids[cuboid].piece]));
}

// Where the whole piece would be that a part carried along.
vec3 piece_centre(const Frame& frame, int cuboid) {
    const auto& [position, rotation] = frame.cuboids[cuboid].pose;
    return position - rotation * frame.cuboids[cuboid].part.centre(frame.cut->pieces[frame.cuboids[cuboid].piece]);
}

float share_moved(const Frame& frame, const Structure& wall, float least) {
    int moved = 0;
    for (int i = 0; i < std::ssize(frame.cuboids); ++i)
        moved += distance(piece_centre(frame, i), wall.piece(frame.cuboids[i].piece).home.position) > least;
    return static_cast<float>(moved) / static_cast<float>(frame.cuboids.size());
}

float share_loose(const Frame& frame) {
    return static_cast<float>(std::ranges::count(frame.cuboids, 1.0F, &Cuboid::loose)) /
           static_cast<float>(frame.cuboids.size());
}

// A cuboid hangs unless a chain of near neighbours, none much higher than the next, leads up to it from the floor.
// A chip may also lie on the low end of something far larger.
int count_hanging(const Frame& frame) {
    std::vector<vec4> spheres;
    spheres.reserve(frame.cuboids.size() + frame.props.size());
    for (std::size_t i = 0; i < frame.cuboids.size(); ++i) {
        spheres.emplace_back(frame.cuboids[i].pose.position, radius_of(frame, i));
    }
    for (const Prop& prop : frame.props) spheres.emplace_back(prop.pose.position, prop.half.x);
    auto unheld = std::partition(spheres.begin(), spheres.end(), [](vec4 s) { return s.y <= s.w * 1.05F; });
    for (auto held = spheres.begin(); held != unheld; ++held) {
        unheld = std::partition(unheld, spheres.end(), [below = *held](const vec4& s) {
            const float reach = s.w + below.w;
            return (s.y > below.y - s.w / 2 || s.w < below.w / 2) &&
                   square(s.x - below.x) + square(s.y - below.y) + square(s.z - below.z) < reach * reach;
        });
    }
    for (auto s = unheld; s != spheres.end(); ++s) UNSCOPED_INFO("at " << s->x << ", " << s->y << ", " << s->z);
    return static_cast<int>(spheres.end() - unheld);
}

// The worst of each kind over a whole cycle. A value that is not finite makes its figure infinite.
struct Extremes {
    float speed = 0;          // wall heights a second
    float rim_speed = 0;      // of a corner about its centre
    float homeward_spin = 0;  // radians a second, in the rebuild
    float blend = 0;          // change of `loose`, `renewed` or `presence` a second
    float camera_speed = 0;
    float camera_turn = 0;
    float closeness = 0;  // a cuboid's radius plus the near depth, over its distance from the camera
    float depth = 0;      // of a centre below the floor
    float range = 0;
    std::size_t puffs = 0;
};

void raise_to(float& worst, float value) {
    worst = std::isfinite(value) ? std::max(worst, value) : INFINITY;
}

// Other endings than `rebuild` bend time or paint, and have tests of their own.
Extremes watch_cycle(const Cycle& cycle) {
    constexpr float kRate = 15;
    const float end = cycle.ending().name == "rebuild" ? *cycle.duration() : cycle.rested();
    Extremes worst;
    Frame last = cycle.frame(1e-4F);
    for (int i = 1; static_cast<float>(i) / kRate < end; ++i) {
        Frame frame = cycle.frame(static_cast<float>(i) / kRate);
        raise_to(worst.camera_speed, distance(frame.camera.position, last.camera.position) * kRate);
        raise_to(worst.camera_turn, std::abs(frame.camera.yaw - last.camera.yaw) * kRate);
        raise_to(worst.blend, std::abs(frame.presence - last.presence) * kRate);
        worst.puffs = std::max(worst.puffs, frame.dust.size());
        for (std::size_t k = 0; k < frame.cuboids.size(); ++k) {
            const Cuboid& now = frame.cuboids[k];
            const Cuboid& before = last.cuboids[k < last.cuboids.size() ? k : frame.cuboids[k].piece];
            if (now == before && i % 4 != 0) continue;
            const vec3 place = now.pose.position;
            const Piece& piece = frame.cut->pieces[frame.cuboids[k].piece];
            const vec3 within = now.part.centre(piece) - before.part.centre(piece);
            raise_to(worst.speed, distance(place, before.pose.position + before.pose.rotation * within) * kRate);
            const float spin =
                2 * std::acos(std::min(std::abs(dot(now.pose.rotation, before.pose.rotation)), 1.0F)) * kRate;
            raise_to(worst.rim_speed, spin * radius_of(frame, k));
            if (static_cast<float>(i - 1) / kRate > cycle.rested()) raise_to(worst.homeward_spin, spin);
            raise_to(worst.blend,
                     (std::abs(now.loose - before.loose) + std::abs(now.renewed - before.renewed)) * kRate);
            raise_to(worst.closeness, (radius_of(frame, k) + kNearDepth) / distance(place, frame.camera.position));
            raise_to(worst.depth, -place.y);
            raise_to(worst.range, std::hypot(place.x, place.z));
        }
        last = std::move(frame);
    }
    return worst;
}

void check_ends(const Cycle& cycle, const Structure& wall) {
    const Frame first = cycle.frame(0);
    const Frame last = cycle.frame(*cycle.duration() + 1e-3F);
    CHECK(first.whole());
    CHECK(last.whole());
    CHECK(last.texture != first.texture);

    // The frames next to the whole ones are the whole wall too, so nothing pops.
    for (const float time : {1e-3F, *cycle.duration() - 0.02F}) {
        const Frame frame = cycle.frame(time);
        CHECK(frame.presence < 0.01F);
        CHECK(distance(frame.camera.position, first.camera.position) < 1e-4F);
        CHECK(share_moved(frame, wall, 1e-5F) == 0);
        CHECK(std::ranges::all_of(frame.cuboids, [&](const Cuboid& cuboid) {
            return cuboid.loose == 0 && cuboid.renewed == (time > 1 ? 1.0F : 0.0F) && cuboid.cracks == Cuboid().cracks;
        }));
        CHECK(frame.dust.empty());
        CHECK((time < 1 || frame.props.empty()));
    }
}

void check_framing(const Cycle& cycle, const Trial& trial) {
    const Footage footage = film(cycle);
    CHECK(footage.least_spread >= 0.3F);
    CHECK(footage.largest < 0.25F);
    if (trial.camera == CameraMode::fixed) {
        // It cannot look up after what some patterns throw high.
        CHECK(footage.action_seen >= 0.6F * footage.action);
        CHECK(footage.heap_seen > 0.55F);
    } else {
        CHECK(footage.action_seen >= 0.8F * footage.action);
        CHECK(footage.worst_seen >= 0.3F);
        CHECK(footage.heap_cover > (trial.canvas.width > trial.canvas.height ? 0.2F : 0.1F));
    }
    CHECK(footage.closeness < 1);
    CHECK(footage.speed < 0.8F);
    CHECK(footage.turn < 0.3F);
    CHECK(footage.pan < 0.6F);
}

// Returns the ending that was played.
const EndingKind& check_cycle(const FallPlan& plan, const Trial& trial) {
    Cycle cycle(plan, sample_photo(trial.canvas), trial.camera);
    simulate_cycle(cycle, trial.canvas, [] {});
    const Structure& wall = cycle.fall().structure();
    CAPTURE(plan.pattern->name, trial.canvas.width, trial.size, trial.shape, plan.seed);
    CAPTURE(plan.material->name, plan.camera->name, cycle.ending().name, plan.slow_motion);

    if (trial.framed) check_framing(cycle, trial);
    if (!cycle.ending().needs_whole_fall) check_ends(cycle, wall);
    CHECK(share_moved(cycle.frame(2), wall, 0.001F) > 0);
    float later = 12;  // in the fall's time
    while (later < cycle.rested() && cycle.fall_time(later) < 12) later += 0.1F;
    const float rested = cycle.rested();
    CHECK(cycle.fall().recording().duration() < cycle.fall().cues().end() + 12);  // nothing rattles on
    const Frame fallen = cycle.frame(std::min(later, rested));
    CHECK(share_loose(fallen) > 0.6F);
    CHECK(share_moved(fallen, wall, wall.cut->edge / 2) > 0.5F);
    CHECK(count_hanging(cycle.frame(rested)) == 0);

    const Extremes worst = watch_cycle(cycle);
    CHECK(worst.speed < 2.7F * cycle.frame(0).camera.focal);
    CHECK(worst.rim_speed < 3);
    CHECK(worst.homeward_spin < 8);
    CHECK(worst.blend < 8);
    CHECK(worst.camera_speed < 0.8F * cycle.frame(0).camera.focal);
    CHECK(worst.camera_turn < 0.3F);
    CHECK(worst.closeness < 1);
    CHECK(worst.depth <= 0);
    CHECK(worst.range < clearing_radius(wall.width()));
    CHECK(worst.puffs <= kMaxPuffs);
    return cycle.ending();
}

using Pairings = std::map<std::pair<const CameraPlan*, const EndingKind*>, int>;

// Each pattern gets one in `every` of the trials. Of the pairs of a camera plan that suits it and an ending, it gets
// the one that has been played least. --rng-seed varies all that. Returns how often each pair was played.
Pairings check_patterns(std::initializer_list<Trial> trials, int every) {
    std::uint64_t seed = Catch::rngSeed();
    std::uint64_t skip = seed;
    Random random(seed);
    Pairings played;
    for (const Pattern& pattern : all_patterns()) {
        if (!pattern.suits("wall")) continue;
        std::uint64_t turn = ++skip;
        for (const Trial& trial : trials) {
            if (++turn % every != 0) continue;
            std::vector<Pairings::key_type> pairs;
            for (const std::string& name : pattern.traits.cameras) {
                const CameraPlan* camera = &*std::ranges::find(all_camera_plans(), name, &CameraPlan::name);
                for (const EndingKind& ending : all_endings()) {
                    // A coarse heap would only be passed on to the spare ending.
                    if (!ending.needs_whole_fall || (trial.camera == CameraMode::moving && trial.size <= 60))
                        pairs.emplace_back(camera, &ending);
                }
            }
            random.shuffle(pairs);
            const auto [camera, ending] = std::ranges::min(pairs, {}, [&](const auto& pair) { return played[pair]; });
            const FallPlan plan{.pattern = &pattern,
                                .size = trial.size,
                                .shape = trial.shape,
                                .seed = ++seed,
                                .material = &all_materials()[seed % all_materials().size()],
                                .camera = camera,
                                .slow_motion = seed % 5 < 2,
                                .ending = ending};
            const EndingKind& used = check_cycle(plan, trial);
            if (trial.framed && trial.camera == CameraMode::moving) ++played[{camera, &used}];
        }
    }
    return played;
}

// How near the camera comes to any cuboid or fixed piece.
float least_clearance(const Cycle& cycle) {
    float least = INFINITY;
    for (float time = 0.1F; time < *cycle.duration() - 0.1F; time += 0.25F) {
        const Frame frame = cycle.frame(time);
        for (const Cuboid& cuboid : frame.cuboids) {
            const vec3 inside = conjugate(cuboid.pose.rotation) * (frame.camera.position - cuboid.pose.position);
            least = std::min(least, length(max(abs(inside) - frame.half_of(cuboid), 0.0F)));
        }
    }
    return least;
}

// The largest share of the pieces that is in the frame at once, before the fall has got far.
float share_framed(const Cycle& cycle) {
    const Structure& structure = cycle.fall().structure();
    const vec2 canvas(structure.canvas.width, structure.canvas.height);
    float most = 0;
    for (float time = 2; time < kDiscoveryTime + 3; time += 0.5F) {
        const Camera camera = cycle.frame(time).camera;
        const auto framed = std::ranges::count_if(structure.cut->pieces, [&](const Piece& piece) {
            const vec2 place = camera.project(piece.home.position, structure.canvas);
            return all(greaterThan(place, vec2(0))) && all(lessThan(place, canvas));
        });
        most = std::max(most, static_cast<float>(framed) / static_cast<float>(structure.count()));
    }
    return most;
}

void check_structure(const FallPlan& plan, Size canvas) {
    Cycle cycle(plan, sample_photo(canvas), CameraMode::moving);
    simulate_cycle(cycle, canvas, [] {});
    const Structure& structure = cycle.fall().structure();
    CAPTURE(plan.structure->name, plan.pattern->name, canvas.width, plan.size, plan.seed);
    CAPTURE(plan.material->name, plan.camera->name, cycle.ending().name);

    if (!cycle.ending().needs_whole_fall) check_ends(cycle, structure);
    CHECK(share_moved(cycle.frame(kDiscoveryTime - 0.1F), structure, 0) == 0);
    CHECK(share_moved(cycle.frame(kDiscoveryTime + 2.5F), structure, 0.001F) > 0);
    CHECK(share_framed(cycle) > 0.98F);
    const Frame heap = cycle.frame(cycle.rested());
    const float fixed = 1 - static_cast<float>(structure.movable()) / static_cast<float>(structure.count());
    CHECK(share_moved(heap, structure, structure.cut->edge / 2) > 0.55F * (1 - fixed));
    CHECK(count_hanging(heap) == 0);
    CHECK(cycle.fall().stop() < 24);
    CHECK(least_clearance(cycle) > 2 * kNearDepth);

    // Dominoes only tip, which is too slow to count as action.
    const Footage footage = film(cycle);
    if (plan.structure->remains != StructureKind::Remains::field) CHECK(footage.action_seen >= 0.8F * footage.action);
    CHECK(footage.speed < 0.8F);
    CHECK(footage.turn < 0.3F);
    CHECK(footage.pan < 0.6F);
}

// Every structure but the wall, by all the patterns that suit it or by one.
void check_structures(std::initializer_list<Size> canvases, int size, bool all) {
    std::uint64_t seed = Catch::rngSeed();
    for (const StructureKind& kind : all_structures().subspan(1)) {
        std::vector<const Pattern*> patterns;
        for (const Pattern& pattern : all_patterns()) {
            if (pattern.suits(kind.name)) patterns.push_back(&pattern);
        }
        if (!all) patterns = {patterns[seed % patterns.size()]};
        for (const Pattern* pattern : patterns) {
            const std::string_view camera = kind.cameras[++seed % kind.cameras.size()];
            const bool wave = kind.remains == StructureKind::Remains::field && !all;
            check_structure({.pattern = pattern,
                             .size = size,
                             .shape = seed % 3 == 0 ? Shape::brick : Shape::cube,
                             .seed = seed,
                             .material = &all_materials()[seed % all_materials().size()],
                             .camera = &*std::ranges::find(all_camera_plans(), camera, &CameraPlan::name),
                             .ending = wave ? &wave_ending() : &all_endings()[seed / 2 % 2],
                             .structure = &kind},
                            std::data(canvases)[seed % canvases.size()]);
        }
    }
}

}  // namespace

TEST_CASE("every structure is discovered whole, comes down by each of its patterns, and is put up again", "[.fine]") {
    check_structures({{320, 180}, {180, 320}, {320, 180}, {240, 180}, {640, 180}}, 80, true);
}

TEST_CASE("so it is at the default size", "[.fine]") {
    check_structures({{640, 360}}, 30, false);
}

TEST_CASE("a pattern finishes the job, and leaves no tower or stack up", "[.fine]") {
    // Each seed is a hard case: a tower that drops and stands again, one that is shaken loose before it is felled,
    // stacks that may prop each other up, and a ring that sinks.
    const auto [name, pattern, seed] = GENERATE(table<std::string, std::string, std::uint64_t>(
        {{"city", "implode", 3}, {"city", "earthquake", 1}, {"planks", "pull", 4}, {"tower", "cannonade", 6}}));
    const Size canvas{640, 360};
    Cycle cycle({.pattern = find_pattern(pattern),
                 .size = 30,
                 .seed = seed,
                 .material = &all_materials()[seed % all_materials().size()],
                 .structure = find_structure(name)},
                sample_photo(canvas), CameraMode::moving);
    simulate_cycle(cycle, canvas, [] {});
    const Frame heap = cycle.frame(cycle.rested());
    float top = 0;
    for (const Cuboid& cuboid : heap.cuboids) top = std::max(top, cuboid.pose.position.y);
    CAPTURE(name, pattern, seed);
    CHECK(top < cycle.fall().structure().height() / 2);
}

TEST_CASE("the camera follows the dominoes as calmly on an upright screen", "[.fine]") {
    const StructureKind& field = *find_structure("dominoes");
    check_structure({.pattern = find_pattern("domino"),
                     .size = 30,
                     .seed = Catch::rngSeed(),
                     .camera = &*std::ranges::find(all_camera_plans(), field.cameras[0], &CameraPlan::name),
                     .ending = &wave_ending(),
                     .structure = &field},
                    {360, 640});
}

TEST_CASE("every pattern brings down a coarse wall before a calm camera, and the rubble becomes the next picture") {
    check_patterns({{{320, 180}, 135, Shape::cube},
                    {{181, 321}, 160, Shape::brick},
                    {{160, 160}, 120, Shape::mixed, CameraMode::moving, false},
                    {{480, 90}, 270, Shape::tile, CameraMode::moving, false},
                    {{320, 180}, 270, Shape::cube},
                    {{320, 180}, 270, Shape::cube, CameraMode::fixed}},
                   2);
}

// Too slow for the sanitizers: these run in an optimised build.
TEST_CASE("so it is with fine walls, for every pair of a camera plan and an ending", "[.fine]") {
    const Pairings played = check_patterns({{{640, 360}, 54, Shape::cube},
                                            {{360, 640}, 60, Shape::tile},
                                            {{683, 384}, 45, Shape::brick},
                                            {{960, 180}, 110, Shape::cube},
                                            {{640, 360}, 70, Shape::cube, CameraMode::fixed},
                                            {{640, 360}, 60, Shape::mixed}},
                                           2);
    CHECK(std::ranges::count_if(played, [](const auto& pair) { return pair.second > 0; }) == 18);
}

TEST_CASE("and at the default size", "[.fine]") {
    check_patterns({{{1920, 1080}, 30, Shape::cube}}, 4);
}

TEST_CASE("with no rest, no cuboid is stopped in the air", "[.fine]") {
    const Size canvas{640, 360};
    const std::uint64_t seed = Catch::rngSeed() + GENERATE(range(0, 4));
    Cycle cycle(
        {.pattern = find_pattern("crumble"), .size = 40, .seed = seed, .material = find_material("wood"), .rest = 0},
        sample_photo(canvas), CameraMode::fixed);
    simulate_cycle(cycle, canvas, [] {});
    CHECK(count_hanging(cycle.frame(cycle.rested())) == 0);
}

TEST_CASE("no plastic cuboid is left in mid-bounce", "[.fine]") {
    const Size canvas{640, 360};
    const std::uint64_t seed = Catch::rngSeed() + GENERATE(4, 5, 6);
    Cycle cycle({.pattern = find_pattern("topple"), .size = 30, .seed = seed, .material = find_material("plastic")},
                sample_photo(canvas), CameraMode::moving);
    simulate_cycle(cycle, canvas, [] {});
    CHECK(count_hanging(cycle.frame(cycle.rested())) == 0);
}

// Takes minutes: run `unit_tests "[.finest]"` after changing a pattern or the solver's tuning.
TEST_CASE("every pattern brings down the finest walls", "[.finest]") {
    check_patterns({{{1920, 1080}, 12, Shape::cube, CameraMode::moving, false}}, 1);
}

TEST_CASE("an open window leaves the wall as one slab, and leaves a hole") {
    const Size canvas{160, 90};
    const Rect window{40, 20, 60, 40};
    const Picture desktop{blank_picture(canvas).image, true, {window}};
    Cycle cycle({find_pattern("windows"), 120, Shape::cube, StoneKind::soft, 1}, desktop, CameraMode::moving);
    simulate_cycle(cycle, canvas, [] {});

    const Structure& wall = cycle.fall().structure();
    const Frame frame = cycle.frame(1.3F);
    const auto in_window = [&](const Piece& piece) { return !intersection(piece.pixels, window).empty(); };
    const auto corner = std::ranges::find_if(wall.cut->pieces, in_window) - wall.cut->pieces.begin();
    for (int i = 0; i < wall.count(); ++i) {
        const bool inside = in_window(wall.piece(i));
        CHECK((frame.cuboids[i].pose.position.z > 0) == inside);
        CHECK(frame.cuboids[i].loose < 1);
        if (inside) {
            CHECK(distance(frame.cuboids[i].pose.position, frame.cuboids[corner].pose.position) ==
                  Approx(distance(wall.piece(i).home.position, wall.cut->pieces[corner].home.position)).margin(1e-3));
        }
    }
}
