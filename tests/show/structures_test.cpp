// What every structure must be, before anything hits it, and which of them are drawn.
#include <map>
#include <set>

#include "base/colour.h"
#include "render/soft/soft_renderer.h"
#include "show/patterns/lua/binding.h"
#include "show/patterns/sample_photo.h"
#include "show/simulated_cycle.h"
#include "show/structures/boxes.h"
#include "support/catch.h"
#include "support/sample_desktop.h"

using namespace dc;

namespace {

Structure build_on(const StructureKind& kind, Size canvas, int size, std::uint64_t seed) {
    const std::vector<Rect> windows{{canvas.width / 8, canvas.height / 4, canvas.width / 3, canvas.height / 2}};
    Random random(seed);
    return kind.build({Image(canvas), windows, size, seed % 2 == 0 ? Shape::cube : Shape::brick}, random);
}

// With every piece free and none allowed to sleep, in edges.
float largest_drift(const Structure& structure, const MaterialKind& material) {
    Simulation simulation({.structure = structure, .mechanics = material.make({}).mechanics, .sleep = false},
                          Random(1));
    while (simulation.time() < 10) simulation.advance();
    REQUIRE(!simulation.tick().still);
    float largest = 0;
    for (int id = 0; id < structure.count(); ++id)
        largest = std::max(largest, distance(simulation.tick().poses[id].position, structure.piece(id).home.position));
    return largest / structure.cut->edge;
}

std::vector<std::pair<std::string, std::string>> draw_falls(const Settings& settings, std::uint64_t seed = 1,
                                                            int count = 120) {
    Shuffler shuffler(settings, seed, {1920, 1080}, kMaxCuboids);
    std::vector<std::pair<std::string, std::string>> falls;
    for (int i = 0; i < count; ++i) {
        const FallPlan plan = shuffler.next();
        REQUIRE(plan.pattern->suits(plan.structure->name));
        falls.emplace_back(plan.structure->name, plan.pattern->name);
    }
    return falls;
}

std::set<std::string> structures_drawn(const Settings& settings) {
    std::set<std::string> names;
    for (const auto& [structure, pattern] : draw_falls(settings)) names.insert(structure);
    return names;
}

}  // namespace

TEST_CASE("from home, every structure hides all of the sky and the floor, on any canvas") {
    const Size canvas = GENERATE(Size{1920, 1080}, Size{1080, 1920}, Size{1024, 768}, Size{5760, 1080});
    Random random(Catch::rngSeed(), canvas.width);
    for (const StructureKind& kind : all_structures()) {
        const int size = 70 + random.below(200);
        const Structure structure = build_on(kind, canvas, size, random.next());
        const Simulation simulation({structure}, Random(1));
        const Camera camera = structure.cut->camera;
        int gaps = 0;
        for (int ray = 0; ray < 150; ++ray) {
            // Most gaps would be at the border.
            vec2 place{random.between(-0.5F, 0.5F), random.between(-0.5F, 0.5F)};
            if (ray % 3 < 2) place[ray % 3] = std::copysign(0.499F, place[ray % 3]);
            const vec3 way(place * vec2(structure.width(), 1) + camera.shift, -camera.focal);
            const std::optional<RayHit> hit = simulation.cast_ray(camera.position, way);
            gaps += !hit || hit->body == event::kFloor || structure.piece(hit->body).fixed;
        }
        CAPTURE(kind.name, canvas.width, size);
        CHECK(gaps == 0);
    }
}

TEST_CASE("across monitors no floor shows between the dominoes at the sides, which are seen most aslant") {
    const Size canvas = GENERATE(Size{3840, 1080}, Size{5760, 1080});
    const Structure field = build_on(*find_structure("dominoes"), canvas, 150, GENERATE(1, 2));
    const Simulation simulation({field}, Random(1));
    const Camera camera = field.cut->camera;
    int gaps = 0;
    for (int ray = 0; ray < 82; ++ray) {
        const vec2 place = (vec2(ray % 2, ray - ray % 2) / vec2(1, 80) - 0.5F) * 0.998F;
        const vec3 way(place * vec2(field.width(), 1) + camera.shift, -camera.focal);
        gaps += simulation.cast_ray(camera.position, way)->body == event::kFloor;
    }
    CHECK(gaps == 0);
}

TEST_CASE("as the hold ends, every structure is drawn as the picture") {
    const Size canvas{320, 180};
    const Picture picture = sample_photo(canvas);
    for (const Pattern* pattern : {find_pattern("domino"), find_pattern("unzip"), find_pattern("pull")}) {
        for (const std::string& name : pattern->traits.structures) {
            Cycle cycle({.pattern = pattern, .size = 90, .structure = find_structure(name)}, picture,
                        CameraMode::moving);
            cycle.set_stage(make_stage(cycle.stage_desc(), *find_stage("void")));
            Image drawn;
            SoftRenderer({}).draw(cycle.frame(0.02F), {}, drawn);
            CAPTURE(name);
            CHECK(rmse(drawn, *picture.image) < 0.012);
        }
    }
}

TEST_CASE("every structure varies with the seed, keeps to three times the wall's cuboids, and hides some from home") {
    for (const StructureKind& kind : all_structures().subspan(1)) {
        CAPTURE(kind.name);
        const Structure structure = build_on(kind, {640, 360}, 30, 2);
        CHECK(structure.count() <= 3 * count_cuboids({640, 360}, 30, Shape::cube));
        CHECK(structure.count() > 1000);
        CHECK(structure.homes() != build_on(kind, {640, 360}, 30, 4).homes());
        CHECK(std::ranges::count(structure.cut->pieces, 0, &Piece::pictured) > 0);
    }
}

TEST_CASE("an open window is the top of a building of its own") {
    const Structure city = build_on(*find_structure("city"), {640, 360}, 60, 2);
    const Simulation simulation({city}, Random(1));
    const auto building_at = [&](float x, float y) {
        const Camera& camera = city.cut->camera;
        const vec3 way(vec2(x - 320, 180 - y) / 360.0F + camera.shift, -camera.focal);
        return city.groups[simulation.cast_ray(camera.position, way)->body];
    };
    const int window = building_at(82, 92);
    CHECK(building_at(291, 268) == window);
    CHECK(building_at(78, 92) != window);
    CHECK(building_at(82, 88) != window);
}

TEST_CASE("with every piece free and awake, no structure moves half an edge in ten seconds", "[.fine]") {
    std::uint64_t seed = Catch::rngSeed();
    for (const StructureKind& kind : all_structures()) {
        // A narrow canvas has fewer pieces, but stacks as tall as any.
        const Structure structure = build_on(kind, {300, 400}, 30, ++seed);
        const MaterialKind& material = all_materials()[seed % all_materials().size()];
        CAPTURE(kind.name, seed, material.name);
        if (!structure.wall) CHECK(largest_drift(structure, material) < 0.5F);
    }
}

TEST_CASE("a slender inner keep stands too", "[.fine]") {
    CHECK(largest_drift(build_on(*find_structure("tower"), {300, 400}, 30, 7), *find_material("wood")) < 0.5F);
}

TEST_CASE("a sleeping piece with nothing below it falls, and one that is borne stays as it is") {
    const Image picture({320, 180});
    const vec3 half(0.05F);
    const std::vector<Box> boxes{{half, {{0, 0.05F, 0}}}, {half, {{0, 0.15F, 0}}}, {half, {{0.5F, 0.6F, 0}}}};
    const Structure structure = assemble({picture, {}, 108}, boxes, 0.1F, view_from_floor(1.5F, 1.5F));
    Simulation simulation({structure}, Random(1));
    while (simulation.time() < 3) simulation.advance();
    CHECK(simulation.tick().poses[1] == boxes[1].pose);
    CHECK(simulation.tick().poses[2].position.y < 0.1F);
}

TEST_CASE("one push sends the wave through the whole field of dominoes", "[.fine]") {
    const std::uint64_t seed = Catch::rngSeed() + GENERATE(0, 1, 2);
    Structure field = build_on(*find_structure("dominoes"), {640, 360}, 45, seed);
    field.kind = "dominoes";
    Random random(seed);
    const Cues cues = find_pattern("domino")->plan(field, random);
    const Release push = cues.releases.front();
    Simulation simulation({field, all_materials()[2 * seed % all_materials().size()].make({}).mechanics}, random);
    simulation.set_gravity(cues.gravity.front().share);
    simulation.release(push.cuboid, push.velocity, push.spin);
    while (!simulation.advance().still && simulation.time() < 20) {
    }
    CAPTURE(seed);
    CHECK(static_cast<float>(simulation.fallen().size()) > 0.97F * static_cast<float>(field.count()));
}

TEST_CASE("the camera goes down to the wave, and shows dominoes tipping from close by", "[.fine]") {
    const Size canvas{640, 360};
    const StructureKind& field = *find_structure("dominoes");
    Cycle cycle({.pattern = find_pattern("domino"),
                 .size = 30,
                 .seed = Catch::rngSeed(),
                 .camera = &*std::ranges::find(all_camera_plans(), field.cameras[0], &CameraPlan::name),
                 .structure = &field},
                blank_picture(canvas), CameraMode::moving);
    simulate_cycle(cycle, canvas, [] {});
    const Frame pushed = cycle.frame(kDiscoveryTime + 0.5F);
    CHECK(pushed.cuboids[pushed.cut->pieces.size() - 1].pose == pushed.cut->pieces.back().home);

    constexpr float kStep = 0.25F;
    float seconds = 0;
    for (float time = kDiscoveryTime; time < cycle.rested(); time += kStep) {
        const Frame frame = cycle.frame(time);
        const auto close_and_tipping = [&](const Cuboid& domino) {
            const float upright = (domino.pose.rotation * kUp).y;
            const vec2 place = frame.camera.project(domino.pose.position, canvas);
            const float depth = dot(domino.pose.position - frame.camera.position, frame.camera.forward());
            return upright > 0.5F && upright < 0.99F && all(greaterThan(place, vec2(0))) &&
                   all(lessThan(place, vec2(canvas.width, canvas.height))) &&
                   2 * frame.half_of(domino).y * frame.camera.focal / depth > 0.07F;
        };
        if (std::ranges::count_if(frame.cuboids, close_and_tipping) >= 20) seconds += kStep;
    }
    CHECK(seconds >= 3);

    // Those that the wave misses keep nobody waiting.
    const auto standing_at = [&](float time) {
        return std::ranges::count_if(cycle.fall().recording().sample(time).cuboids,
                                     [](const Cuboid& domino) { return (domino.pose.rotation * kUp).y > 0.99F; });
    };
    CHECK(standing_at(cycle.fall().stop() - 4) > 50);
    CHECK(standing_at(cycle.fall().stop()) == 0);
}

TEST_CASE("a dark picture dyes its rubble with more contrast, and a bright one as it is") {
    const auto dyes = [](Pixel left, Pixel right) {
        const auto picture = std::make_shared<Image>(Size{64, 36}, left);
        paste(*picture, Image({32, 36}, right), 32, 0);
        Random random(1);
        const Structure wall = find_structure("wall")->build({*picture, {}, 270}, random);
        const auto texture = make_wall_texture(*wall.cut, picture);
        return std::ranges::minmax(std::array{texture->exposed_tint(0).g, texture->exposed_tint(wall.count() - 1).g});
    };
    const auto dark = dyes(rgb(10, 20, 10), rgb(30, 80, 20));
    CHECK(dark.max == Approx(0.4F));
    CHECK(dark.min < 0.05F);
    CHECK(dyes(rgb(10, 20, 10), rgb(220, 220, 220)).max == Approx(to_linear(rgb(220, 220, 220)).g));
}

TEST_CASE("by default every other fall is not the wall, from the first on, and no pattern plays twice running") {
    const auto falls = draw_falls({});
    std::map<std::string, int> counts;
    std::set<std::string> patterns;
    for (std::size_t i = 0; i < falls.size(); ++i) {
        ++counts[falls[i].first];
        patterns.insert(falls[i].second);
        if (i > 0) REQUIRE((falls[i].first != falls[i - 1].first && falls[i].second != falls[i - 1].second));
    }
    CHECK(counts["wall"] == 60);
    for (const StructureKind& kind : all_structures().subspan(1)) CHECK(counts[std::string(kind.name)] >= 10);
    CHECK(patterns.size() == all_patterns().size());

    int walls = 0;
    for (int seed = 0; seed < 60; ++seed) walls += draw_falls({}, seed, 1)[0].first == "wall";
    CHECK((walls > 18 && walls < 42));
}

TEST_CASE("a structure that none of the chosen patterns suits is not drawn, and the wall stands in for all") {
    using Names = std::set<std::string>;
    CHECK(structures_drawn({.patterns = {"vortex", "pull"}}) == Names{"wall", "planks"});
    CHECK(structures_drawn({.camera = CameraMode::fixed}) == Names{"wall"});
    CHECK(structures_drawn({.structures = {"city"}, .camera = CameraMode::fixed}) == Names{"city"});
    CHECK(structure_conflict({.patterns = {"vortex", "implode"}, .structures = {"city"}}).empty());

    const Settings conflicting{.patterns = {"vortex"}, .structures = {"city", "tower"}};
    CHECK(structures_drawn(conflicting) == Names{"wall"});
    CHECK(structure_conflict(conflicting) ==
          "none of the chosen patterns can bring down city or tower; they are for wall");
    CHECK_THAT(structure_conflict({.patterns = {"pull"}, .camera = CameraMode::fixed}),
               ContainsSubstring("fixed camera"));
}

TEST_CASE("the wave is the dominoes' ending only when no ending is chosen") {
    const auto ending_for = [](std::vector<std::string> endings) {
        return Shuffler({.structures = {"dominoes"}, .endings = std::move(endings)}, 1, {1920, 1080}, kMaxCuboids)
            .next()
            .ending->name;
    };
    CHECK(ending_for({}) == "wave");
    CHECK(ending_for({"rewind"}) == "rewind");
    CHECK(ending_for({"reveal"}) == "rebuild");
}

TEST_CASE("a script builds a structure of its own, names its material, and sends a box to a pose") {
    const Script script{"own.lua", R"(
        traits{material = "metal", build = function(site)
            for i = 1, 3 do box{position = {i / 2 - 1, 0.2, 0}, size = {0.4, 0.4, 0.1}, group = i} end
        end}
        function plan(own)
            local c = groups(function(c) return c.group end)[3][1]
            send(c, {duration = 1, position = {c.x, 0.9, 0.3}, angle = 1})
        end)"};
    const Traits traits = describe_script(script).traits;
    CHECK(traits.material == "metal");
    const Pattern pattern{
        .plan = [&](const Structure& own, Random& random) { return run_script(script, own, random).cues; },
        .traits = traits,
        .build = [&](const Site& site, Random& random) { return build_from_script(script, site, random); }};
    Cycle cycle({.pattern = &pattern, .size = 90}, blank_picture({160, 90}), CameraMode::moving);
    simulate_cycle(cycle, {160, 90}, [] {});
    const Frame frame = cycle.frame(kDiscoveryTime + 1.2F);
    REQUIRE(frame.cuboids.size() == 3);
    CHECK(frame.cuboids[0].pose == frame.cut->pieces[0].home);
    CHECK(distance(frame.cuboids[2].pose.position, vec3(0.5F, 0.9F, 0.3F)) < 1e-3F);
    CHECK(frame.cuboids[2].pose.rotation.y == Approx(std::sin(0.5)).margin(1e-3));

    Random random(1);
    CHECK_THROWS_WITH(
        run_script({"a.lua", "function plan() box{position = {0, 0, 0}} end"}, cycle.fall().structure(), random),
        ContainsSubstring("within the function build"));
    CHECK_THROWS_WITH(run_script({"a.lua", "function plan() burst{centre = {0, 0}, radius = 1} end"},
                                 cycle.fall().structure(), random),
                      ContainsSubstring("only on a wall"));
}
