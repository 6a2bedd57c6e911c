// The ways in which a city comes down.
#include "show/patterns/cue_helpers.h"
#include "show/patterns/demolition.h"

namespace dc {
namespace {

constexpr float kTallBuilding = 1;

// The buildings from one end of the city to the other.
std::vector<Group> buildings_along(const Structure& city, float side) {
    std::vector<Group> buildings = groups_of(city);
    std::ranges::stable_sort(buildings, {}, [&](const Group& building) { return side * building.foot().x; });
    return buildings;
}

// Fells what still stands, from one end to the other.
void fell_along(Cues& cues, const Structure& city, float side, float from, float until, Random& random) {
    const std::vector<Group> buildings = buildings_along(city, side);
    for (float turn = 0; const Group& building : buildings) {
        const float time = glm::mix(from, until, turn++ / static_cast<float>(buildings.size()));
        fell(cues, city, building, normalize(vec3(side, 0, random.between(-0.2F, 0.8F))), time, random);
    }
}

}  // namespace

// The first tower of each street leans into the next.
Cues plan_city_domino(const Structure& city, Random& random) {
    constexpr float kLeanTime = 1.7F;
    constexpr float kLean = 0.3F;  // radians, after which it falls by itself
    constexpr float kGap = 1.1F;   // seconds from one street to the next
    const float side = random.sign();
    Cues cues;
    std::vector<float> streets;
    for (const Group& tower : buildings_along(city, side)) {
        const auto same_street = [&](float z) { return std::abs(z - tower.high.z) < 0.1F; };
        if (tower.high.y < kTallBuilding || side * tower.foot().x > 0 || std::ranges::any_of(streets, same_street))
            continue;
        const float time = kGap * static_cast<float>(streets.size());
        streets.push_back(tower.high.z);
        const auto leaning = [&](float since) {
            return Pose{vec3(0), portable::angle_axis(-side * kLean * square(since / kLeanTime), vec3(0, 0, 1))};
        };
        launch(cues, tower.pieces, {side > 0 ? tower.high.x : tower.low.x, 0, 0},
               sample_path(time, time + kLeanTime, leaning));
    }
    fell_along(cues, city, side, 3.2F, 8, random);
    return cues;
}

// Charges go off under one building after another, and each sinks into its own dust. It is carried down, and each
// course is thrown out as it reaches the heap: left to itself, a tower drops a little and stands again.
Cues plan_city_implode(const Structure& city, Random& random) {
    constexpr float kRun = 6.5F;           // seconds from the first to the last
    constexpr float kDelay = 0.25F;        // from the charge until it sinks
    constexpr float kSinking = 0.5F;       // wall heights a second squared
    constexpr float kHeapGrowth = 0.2F;    // of the height that has come down
    const float cut = 3 * city.cut->edge;  // the height below which pieces are thrown out at once
    const auto sunk = [](float since) { return Pose{kUp * (-kSinking * square(since) / 2)}; };
    std::vector<Group> buildings = groups_of(city);
    random.shuffle(buildings);
    Cues cues;
    for (float turn = 0; const Group& building : buildings) {
        const float time = kRun * turn++ / static_cast<float>(buildings.size());
        const auto arrival = [&](float height) {
            return height < cut ? time : time + kDelay + std::sqrt(2 * (height - cut) * (1 - kHeapGrowth) / kSinking);
        };
        for (const int id : building.pieces) {
            const vec3 offset = city.piece(id).home.position - building.foot();
            const vec3 outward = normalize(offset * vec3(1, 0, 1) + random.in_ball() * vec3(0.05F, 0.01F, 0.05F));
            cues.releases.push_back(
                {arrival(offset.y), id, outward * random.between(0.2F, 0.45F), random.in_ball() * 4.0F});
        }
        if (building.high.y > cut)
            cues.moves.push_back(
                {building.pieces, vec3(0), sample_path(time + kDelay, arrival(building.high.y) + 0.1F, sunk)});
        cues.explosions.push_back({time, vec3(building.foot().x, cut / 2, building.high.z), 0.1F});
        for (float since = 0; since < 1.5F * building.high.y; since += 0.22F) {
            const vec3 way = random.in_ball() * vec3(1, 0, 1);
            cues.clouds.push_back(
                {time + since, building.foot() + way * 0.2F + kUp * 0.05F, way * 0.4F + kUp * 0.1F, 0.22F, 0.35F});
        }
    }
    return cues;
}

// The ball swings along the streets, and its crane moves to the next one with each swing.
Cues plan_city_wrecking_ball(const Structure& city, Random& random) {
    constexpr float kPeriod = 5.6F;
    constexpr float kSwings = 3;
    constexpr float kHoistTime = 2.5F;
    constexpr float kChain = 2.6F;
    constexpr float kSwing = 0.42F;  // radians
    constexpr float kLowest = 0.3F;
    const float side = random.sign();
    const float end = kSwings * kPeriod / 2;
    const auto pose_at = [&](float time) {
        const float phase = -side * portable::cos(2 * kPi * time / kPeriod);
        const vec3 crane(phase * std::max(0.7F * city.width() - 1, 0.0F), kLowest + kChain,
                         glm::mix(0.25F, -1.0F, time / end));
        const float hoist =
            2.2F * (square(ramp(1.1F, 0, time)) + square(ramp(end - kHoistTime / 2, end + kHoistTime / 2, time)));
        const quat lean = portable::angle_axis(kSwing * phase, vec3(0, 0, 1));
        return Pose{crane + kUp * hoist - lean * kUp * kChain, lean};
    };
    Cues cues{.wrecking_balls = {{0.16F, sample_path(0, end + kHoistTime / 2, pose_at)}}};
    fell_along(cues, city, side, end - 2.5F, end, random);
    return cues;
}

// A tremor runs through the city. It moves only the lowest course of each building.
Cues plan_city_earthquake(const Structure& city, Random& random) {
    constexpr float kCrossing = 4.5F;  // seconds
    constexpr float kShaking = 3.4F;
    constexpr float kShake = 0.028F;
    constexpr float kRate = 7.5F;  // radians a second
    const float side = random.sign();
    const std::vector<Group> buildings = buildings_along(city, side);
    Cues cues;
    for (float turn = 0; const Group& building : buildings) {
        const float time = kCrossing * turn++ / static_cast<float>(buildings.size());
        std::vector<int> footing = building.pieces;
        std::erase_if(footing, [&](int id) { return city.piece(id).home.position.y > 1.5F * city.piece(id).half.y; });
        const auto shaken = [&](float since) {
            const float force = kShake * ease(0, kShaking / 2, since) * ease(kShaking, kShaking - 0.5F, since);
            return Pose{vec3(portable::sin(kRate * since), 0, portable::sin(0.7F * kRate * since)) * force};
        };
        for (const int id : footing) cues.releases.push_back({time + kShaking, id});
        cues.moves.push_back({std::move(footing), vec3(0), sample_path(time, time + kShaking, shaken)});
        cues.clouds.push_back({time + 1, building.foot(), kUp * 0.08F, 0.25F, 0.25F});
    }
    fell_along(cues, city, side, kShaking, kCrossing + kShaking, random);
    return cues;
}

}  // namespace dc
