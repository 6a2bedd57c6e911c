#include "show/patterns/lua/binding.h"

#include <set>

#include "show/cues/wind.h"
#include "show/patterns/cue_helpers.h"
#include "show/patterns/lua/trial.h"
#include "show/patterns/user_patterns.h"
#include "support/catch.h"

using namespace dc;

namespace {

// Eight by four cubes. The first is red, and there is one window.
Structure small_wall() {
    const Rect window{0, 0, 4, 2};
    Structure wall = build_wall({Image({8, 4}), {&window, 1}, 270});
    wall.colours.assign(32, vec3(1));
    wall.colours[0] = {1, 0, 0};
    return wall;
}

// The body is on line 2.
Cues cues_of(const std::string& body) {
    Random random(1);
    return run_script({"a.lua", "function plan(wall) local c = wall.cuboids\n" + body + "\nend"}, small_wall(), random)
        .cues;
}

}  // namespace

TEST_CASE("a script sees the wall") {
    CHECK_NOTHROW(cues_of(R"(
        assert(wall.width == 2 and wall.height == 1 and wall.edge == 0.25 and wall.depth == 0.25 and wall.fall_side == 1)
        assert(#c == 32 and wall.rows == 4 and wall.columns == 8)
        assert(c[1].x == -0.875 and c[1].y == 0.125 and c[1].width == 0.25 and c[1].height == 0.25)
        assert(c[1].red > 0.999 and c[1].green == 0 and c[1].blue == 0 and math.abs(c[1].brightness - 0.498) < 0.001)
        assert(c[11].index == 11 and c[11].row == 2 and c[11].column == 3 and #c[11].neighbours == 4)
        assert(c[1].neighbours[1] == c[2] and c[1].neighbours[2] == c[9])
        local w = wall.windows[1]
        assert(#wall.windows == 1 and w.x == -0.5 and w.y == 0.75 and w.width == 1 and w.height == 0.5))"));
}

TEST_CASE("a script can say every kind of cue") {
    const Cues cues = cues_of(R"(
        table.sort(c, function(a, b) return a.index > b.index end)
        release(c[1], {time = 1, velocity = {0, 0, 0.5}, spin = {y = 2}})
        nudge({c[1], c[2]}, {time = 2, velocity = {1, 0, 0}})
        slab(rows()[2], {time = 3})
        slab({})
        move(c[32], {time = 1, duration = 2, pivot = {0, 1, 0},
                     path = function(t) return {shift = {z = t / 2}, axis = {0, 3, 0}, angle = t / 2} end})
        wind{kind = "whirl", time = 1, duration = 4, radius = 0.2, speed = 0.7, drag = 3, drift = {x = 0.1}}
        gravity{time = 4, share = 0.5}
        shot{time = 5, position = {0, 1, 2}, velocity = {0, 0, -1}}
        wrecking_ball{duration = 1, radius = 0.2, path = function(t) return {position = {t, 2, 0}} end}
        crack(c[32], {time = 6, side = "top"})
        dust{time = 7, centre = {0, 0, 1}, opacity = 0.5}
        explosion{time = 2, centre = {0, 1, 0}}
        options{floats_until = 8, height = 1.5, reach = 1})");
    REQUIRE(cues.releases.size() == 1);
    const Release& release = cues.releases[0];
    CHECK((release.time == 1 && release.cuboid == 31 && release.velocity.z == 0.5F && release.spin == vec3(0, 2, 0)));
    CHECK((cues.nudges.at(1).cuboid == 30 && cues.nudges.at(1).velocity.x == 1));
    CHECK((cues.slabs.size() == 1 && cues.slabs.at(0).cuboids == std::vector{8, 9, 10, 11, 12, 13, 14, 15}));
    const Move& move = cues.moves.at(0);
    CHECK((move.cuboids == std::vector{0} && move.pivot == kUp));
    CHECK(move.path.at(3) == Pose{{0, 0, 1}, portable::angle_axis(1, kUp)});
    const Wind& wind = cues.winds.at(0);
    CHECK((wind.kind == Wind::Kind::whirl && wind.until == 5 && wind.radius == 0.2F && wind.speed == 0.7F &&
           wind.drag == 3));
    CHECK((cues.gravity.at(0).time == 4 && cues.gravity.at(0).share == 0.5F));
    CHECK((cues.cannonballs.at(0).position.z == 2 && cues.cannonballs.at(0).velocity.z == -1));
    CHECK(cues.wrecking_balls.at(0).path.at(1).position == vec3(1, 2, 0));
    CHECK((cues.cracks.at(0).cuboid == 0 && cues.cracks.at(0).side == Side::top));
    CHECK((cues.clouds.at(0).time == 7 && cues.clouds.at(0).opacity == 0.5F));
    CHECK((cues.explosions.at(0).time == 2 && cues.explosions.at(0).centre == kUp));
    CHECK((cues.floats_until == 8 && cues.height == 1.5F && cues.reach == 1));
}

TEST_CASE("a script's helpers are the built-in patterns' own") {
    const Cues scripted = cues_of(R"(
        burst{centre = {0, 0.5}, radius = 0.4, time = 1, speed = 0.5}
        crumble(above_ruin(0.3), {origins = {c[1]}, time = 2, duration = 3})
        tip_out(strips(0.5)[1], {time = 1, duration = 1, angle = 0.3})
        lean_over(rows()[1], {time = 2})
        topple_out(c[3], {time = 4}))");
    const WallLayout wall = *small_wall().wall;
    Random random(1);
    Cues built;
    burst(built, wall, {0, 0.5F}, 0.4F, 1, 0.5F, random);
    const std::vector<int> falling = above_ruin(wall, 0.3F, random);
    crumble_from(built, wall, falling, {&wall.cuboids[0].centre, 1}, 2, 5, random);
    tip_out(built, wall, strips(wall, 0.5F)[0], 1, 1, 0.3F);
    lean_over(built, wall, rows(wall)[0], 2, 1);
    built.releases.push_back(topple_out(wall, 2, 4, random));
    CHECK(std::ranges::equal(scripted.releases, built.releases, [](const Release& a, const Release& b) {
        return a.time == b.time && a.cuboid == b.cuboid && a.velocity == b.velocity;
    }));
    CHECK(std::ranges::equal(scripted.moves, built.moves, [](const Move& a, const Move& b) {
        return a.cuboids == b.cuboids && a.path.poses == b.path.poses;
    }));

    CHECK(cues_of("crack_borders{region = function(c) return c.x < 0 and 0 or 1 end, time = function() return 1 end}")
              .cracks.size() == 8);
    CHECK_NOTHROW(cues_of(R"(
        local halves = groups(function(c) return c.row > 1 and (c.x < 0 and 7 or 2) end)
        local box = bounds(halves[1])
        assert(#halves == 2 and box.x == 0.5 and box.y == 0.625 and box.width == 1 and box.height == 0.75)
        local sorted, times = in_order(c, {time = 1, duration = 4, by = function(c) return -c.index end})
        assert(sorted[1] == c[32] and times[1] == 1 and times[17] == 3)
        local a, b = noise(0.5), noise(0.5)
        assert(a(0.1, 0.2) == a(0.1, 0.2) and a(0.1, 0.2) ~= b(0.1, 0.2) and math.abs(a(0.1, 0.2) - a(0.101, 0.2)) < 0.02)
        assert(ramp(2, 4, 3) == 0.5 and ease(0, 1, 2) == 1 and ramp(1, 1, 1) == 1 and distance(c[1], {-0.875, 1}) == 0.875)
        local x = between(2, 3)
        assert(x >= 2 and x < 3 and #random_vector() == 3))"));
}

TEST_CASE("a field gives the script's force, and only where it acts") {
    const Wind wind = cues_of(R"(field{duration = 5, centre = {0, 1, 0}, size = {2, 2, 2}, lift = 1, drift = {x = 1},
        force = function(x, y, z) if z < 0.5 then return {-x, y, 3} end end})")
                          .winds.at(0);
    const auto force = [&](vec3 point, float time) {
        const Air air = air_at(wind, point, time);
        return air.velocity * air.drag;
    };
    CHECK(distance(force({0.3F, 0.7F, 0}, 0), vec3(-0.3F, 0.7F, 3)) < 1e-4F);
    CHECK(distance(force({2.3F, 0.7F, 0}, 2), vec3(-0.3F, 0.7F, 3)) < 1e-4F);
    CHECK(air_at(wind, {0, 1, 0}, 0).lift == 1);
    CHECK(air_at(wind, {0, 1, 0.8F}, 0).drag == 0);
    CHECK(air_at(wind, {1.1F, 1, 0}, 0).drag == 0);
}

TEST_CASE("a bad call is refused with its line and its cause, even within pcall") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"release(c[1], {veloctiy = {0, 0, 1}})", "release: there is no field \"veloctiy\"; use time, velocity, spin"},
        {"release(c[1], {1, {0, 0, 1}})", "release: the fields must be named, as in {time = ...}"},
        {"release(c[33])", "release: the first argument is missing; it must be a list"},
        {"release({index = 33})", "release: the first argument must be one of wall.cuboids"},
        {"slab({c[1], 2})", "slab: each item of the list must be one of wall.cuboids"},
        {"release(c[1], {time = 0 / 0})", "release: time is not a finite number"},
        {"pcall(release, c[1], {time = 70})", "release: time is 70; it must be from 0 to 45"},
        {"release(c[1], {time = '1'})", "release: time must be a number"},
        {"release(c[1], {velocity = {0, 1}})", "release: velocity must be three numbers, as {x, y, z}"},
        {"release(c[1], {velocity = {0, 0, 1e300}})", "release: velocity is 1e+300; it must be from -1e+06 to 1e+06"},
        {"release(c[1], {velocity = {0, 0, 100}})", "release: the speed is 100; it must be from 0 to 12"},
        {"while true do release(c) end", "release: too many releases; this wall takes 5320"},
        {"move(c, {duration = 1})", "move: path is missing; it must be a function"},
        {"move(c, {duration = 1, path = function() return {shift = {1, 0, 0}} end})",
         "move: the path must start with no shift or angle"},
        {"wind{kind = 'gale', duration = 1}", "wind: kind must be one of still, whirl, drain, in quotation marks"},
        {"wind{kind = 'still', time = 40, duration = 9}", "wind: time + duration is 49; it must be from 40.01 to 45"},
        {"crumble(c, {duration = 1, origins = {}})", "crumble: origins must be a list of points, as {{x, y}}"},
        {"bounds({})", "bounds: the list is empty"},
    };
    for (const auto& [body, cause] : cases) CHECK_THROWS_WITH(cues_of(body), "a.lua:2: " + cause);
    CHECK_THROWS_WITH(describe_script({"a.lua", "function Plan() end"}), "a.lua:1: it has no function plan(wall)");
}

TEST_CASE("our functions' own work is counted") {
    for (const std::string call :
         {"above_ruin(0.5)", "rows()", "move({}, {duration = 45, path = function() return {} end})"}) {
        Random random(1);
        const Script script{"a.lua", "function plan() for i = 1, 1000 do " + call + " end end"};
        CHECK_THROWS_WITH(run_script(script, small_wall(), random, {}, 2'000'000), ContainsSubstring("too long"));
    }
}

TEST_CASE("the guide's examples work, and it names every function") {
    const std::string guide =
#include "pattern_guide.inc"
        ;
    std::vector<std::string> examples{std::string(example_script())};
    for (std::size_t at = 0; (at = guide.find("```lua\n", at)) != std::string::npos;) {
        at += 7;
        examples.push_back(guide.substr(at, guide.find("```", at) - at));
    }
    CHECK(examples.size() > 4);
    for (const std::string& example : examples) {
        for (const TrialWall& trial : trial_walls().first(5)) {
            CAPTURE(example, trial.name);
            const ScriptResult result = try_script({"example.lua", example}, trial);
            CHECK(!result.about.empty());
            CHECK(result.cues.releases.size() + result.cues.slabs.size() > 0);
        }
    }

    std::set<std::string> ours;
    const Script globals{"a.lua", "function plan() end for name in pairs(_G) do print(name) end"};
    Random random(1);
    run_script(globals, small_wall(), random, [&](std::string_view name) { ours.emplace(name); });
    run_sandboxed(globals, {random, [&](std::string_view name) { ours.erase(std::string(name)); }});
    CHECK(ours.size() > 25);
    for (const std::string& name : ours) {
        CAPTURE(name);
        CHECK((guide.find("`" + name + "(") != std::string::npos || guide.find("`" + name + "{") != std::string::npos));
    }
}

TEST_CASE("six scripts ship, and each plans 40,000 cuboids well within the budget", "[.fine]") {
    const Structure wall = trial_structure(trial_walls().back());
    CHECK(wall.count() > 39'900);
    int count = 0;
    for (const Pattern& pattern : all_patterns()) {
        if (pattern.source.empty() || !pattern.suits("wall")) continue;
        CAPTURE(pattern.name);
        ++count;
        Random random(1);
        CHECK(run_script({pattern.name, std::string(pattern.source)}, wall, random).steps < kScriptSteps / 2);
        CHECK(pattern.summary != pattern.summary_japanese);
    }
    CHECK(count >= 6);
}
