#include "show/patterns/cue_helpers.h"

#include <limits>
#include <numeric>

namespace dc {

void launch(Cues& cues, std::span<const int> cuboids, vec3 pivot, Path path) {
    constexpr float kLead = 0.04F;  // seconds
    cues.slabs.push_back({path.until - kLead, {cuboids.begin(), cuboids.end()}});
    cues.moves.push_back({cues.slabs.back().cuboids, pivot, std::move(path)});
}

std::vector<int> all_cuboids(const WallLayout& wall) {
    std::vector<int> cuboids(wall.cuboids.size());
    std::iota(cuboids.begin(), cuboids.end(), 0);
    return cuboids;
}

std::vector<std::vector<int>> group_cuboids(const WallLayout& wall, const std::function<int(vec2)>& group_of) {
    std::vector<std::vector<int>> groups;
    for (int i = 0; i < wall.count(); ++i) {
        const int group = group_of(wall.cuboids[i].centre);
        if (group < 0) continue;
        if (group >= std::ssize(groups)) groups.resize(group + 1);
        groups[group].push_back(i);
    }
    std::erase_if(groups, [](const std::vector<int>& group) { return group.empty(); });
    return groups;
}

std::vector<std::vector<int>> rows(const WallLayout& wall) {
    // In quarters of an edge, because a row that is cut to fit is lower than the others.
    return group_cuboids(wall, [&](vec2 place) { return static_cast<int>(4 * place.y / wall.edge); });
}

std::vector<std::vector<int>> strips(const WallLayout& wall, float width) {
    const WallRect& corner = wall.cuboids.front();
    const float pitch = 2 * wall.cuboids[wall.count() > 1 ? 1 : 0].half.x;
    const float strip = std::max(std::round(width / pitch), 1.0F) * pitch;
    // A quarter of a cuboid keeps the borders off the centres of bricks in either row.
    const float left = corner.centre.x + corner.half.x - 1.25F * pitch;
    return group_cuboids(wall, [&](vec2 place) { return static_cast<int>((place.x - left) / strip); });
}

std::vector<int> above_ruin(const WallLayout& wall, float height, Random& random) {
    const WallNoise towers(random, 0.45F);
    const WallNoise teeth(random, 0.06F);
    std::vector<int> cuboids = all_cuboids(wall);
    std::erase_if(cuboids, [&](int i) {
        const WallRect& cuboid = wall.cuboids[i];
        const vec2 foot(cuboid.centre.x, 0);
        return cuboid.centre.y + cuboid.half.y < height * std::min(0.35F + towers(foot) + 0.22F * teeth(foot), 1.0F);
    });
    return cuboids;
}

std::vector<Release> in_order(const WallLayout& wall, std::span<const int> cuboids, float from, float until,
                              const std::function<float(vec2)>& order) {
    std::vector<Release> releases;
    for (const int i : cuboids) releases.push_back({.time = order(wall.cuboids[i].centre), .cuboid = i});
    std::ranges::stable_sort(releases, {}, &Release::time);
    for (std::size_t rank = 0; rank < releases.size(); ++rank) {
        releases[rank].time = glm::mix(from, until, static_cast<float>(rank) / static_cast<float>(releases.size()));
    }
    return releases;
}

Path sample_path(float from, float until, const std::function<Pose(float)>& pose_at) {
    constexpr float kSamplesASecond = 120;
    const int steps = std::max(static_cast<int>((until - from) * kSamplesASecond), 1);
    Path path{from, until};
    for (int i = 0; i <= steps; ++i) {
        path.poses.push_back(pose_at((until - from) * static_cast<float>(i) / static_cast<float>(steps)));
    }
    return path;
}

void crack_borders(Cues& cues, const WallLayout& wall, std::span<const int> regions, std::span<const float> times) {
    for (const auto& [first, second, stacked] : find_joints(wall)) {
        if (regions[first] == regions[second] || std::min(regions[first], regions[second]) < 0) continue;
        const float time = std::min(times[first], times[second]);
        cues.cracks.push_back({time, first, stacked ? Side::top : Side::right});
        cues.cracks.push_back({time, second, stacked ? Side::bottom : Side::left});
    }
}

void crumble_from(Cues& cues, const WallLayout& wall, std::span<const int> cuboids, std::span<const vec2> origins,
                  float from, float until, Random& random) {
    constexpr float kCrackLead = 0.9F;  // seconds
    const WallNoise veins(random, 0.1F + 2 * wall.edge);
    const WallNoise ragged(random, 0.22F);
    const auto distance = [&](vec2 place) {
        float nearest = std::numeric_limits<float>::max();
        for (const vec2& origin : origins) {
            // What is above a breach goes sooner than what is below it.
            const vec2 offset = place - origin;
            nearest = std::min(nearest, portable::hypot(offset.x, offset.y * (offset.y > 0 ? 0.6F : 1.3F)));
        }
        return nearest * (1 + 0.25F * ragged(place)) + random.between(0, 0.03F);
    };
    std::vector<int> regions(wall.cuboids.size(), -1);
    std::vector<float> cracked(wall.cuboids.size());
    for (const Release& turn : in_order(wall, cuboids, 0, 1, distance)) {
        // A slow start: the front's length, and so the rate, grows as it spreads.
        const float time = glm::mix(from, until, portable::pow(turn.time, 0.7F));
        cues.releases.push_back(topple_out(wall, turn.cuboid, time, random));
        regions[turn.cuboid] = veins(wall.cuboids[turn.cuboid].centre) > 0 ? 1 : 0;
        cracked[turn.cuboid] = std::max(time - kCrackLead, time / 3);
    }
    crack_borders(cues, wall, regions, cracked);
}

void burst(Cues& cues, const WallLayout& wall, vec2 centre, float radius, float time, float speed, Random& random) {
    constexpr float kShockSpeed = 1.6F;
    constexpr float kCrackReach = 2;  // in radii
    constexpr float kRays = 7;
    const WallNoise ragged(random, radius / 2);
    std::vector<int> regions(wall.cuboids.size(), -1);
    std::vector<float> cracked(wall.cuboids.size());
    const float reach = std::max(radius, wall.edge * 1.2F);
    for (int i = 0; i < wall.count(); ++i) {
        const vec2 offset = wall.cuboids[i].centre - centre;
        if (length(offset) > 1.5F * kCrackReach * reach) continue;
        const float wobble = ragged(offset);
        const float share = length(offset) / reach * (1 + 0.3F * wobble);
        if (share < 1) {
            const float force = (1 - 0.75F * square(share)) * random.between(0.65F, 1.1F);
            const vec2 outward = (offset / reach * 0.55F + vec2(0, 0.22F)) * std::abs(speed);
            const vec3 spin = random.in_ball() * (7 * force);
            cues.releases.push_back({time + length(offset) / kShockSpeed, i, vec3(outward, speed) * force, spin});
        } else if (share < kCrackReach) {
            const float turn = portable::atan2(offset.y, offset.x) / (2 * kPi) + 1 + 0.04F * wobble;
            regions[i] = static_cast<int>(glm::fract(turn + centre.x) * kRays);
            cracked[i] = time + 2 * length(offset) / kShockSpeed;
        }
    }
    crack_borders(cues, wall, regions, cracked);
    for (int i = 0; i < 4 + static_cast<int>(radius * 30); ++i) {
        const vec3 way = random.in_ball();
        cues.clouds.push_back({.time = time + random.between(0, 0.15F),
                               .centre = vec3(centre + vec2(way) * (0.6F * radius), 0.02F),
                               .velocity = way * radius + vec3(0, 0, 0.35F * speed),
                               .radius = radius * random.between(0.45F, 0.75F),
                               .opacity = 0.35F});
    }
}

void tip_out(Cues& cues, const WallLayout& wall, std::span<const int> cuboids, float time, float duration,
             float angle) {
    const WallRect rect = bounds(wall, cuboids);
    const float foot = rect.centre.y - rect.half.y;
    const auto pose_at = [&](float since) {
        const float share = since / duration;
        const float out = (1.1F * wall.depth + 0.006F) * ease(0, 0.45F, share) + 0.04F * share * share * share;
        return Pose{{0, 0, wall.fall_side * out},
                    portable::angle_axis(wall.fall_side * angle * square(ramp(0.2F, 1, share)), kRight)};
    };
    launch(cues, cuboids, {0, foot, wall.fall_side > 0 ? 0 : -wall.depth}, sample_path(time, time + duration, pose_at));
}

void lean_over(Cues& cues, const WallLayout& wall, std::span<const int> cuboids, float time, float side) {
    constexpr float kShove = 0.09F;      // radians a second at the start
    constexpr float kFreeAngle = 0.45F;  // past the balance of the stoutest wall
    const float growth = std::sqrt(1.5F * kGravity) * 1.25F;
    const float gain = kFreeAngle * growth / kShove;
    const float duration = portable::log(gain + portable::hypot(gain, 1)) / growth;
    const auto pose_at = [&](float since) {
        const float grown = portable::exp(growth * since);
        const float angle = kShove / growth * (grown - 1 / grown) / 2 * ease(0, 0.4F, since);
        return Pose{vec3(0), portable::angle_axis(side * angle, kRight)};
    };
    launch(cues, cuboids, {0, 0, side > 0 ? 0 : -wall.depth}, sample_path(time, time + duration, pose_at));
}

}  // namespace dc
