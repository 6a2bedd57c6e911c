// Cues that several patterns share.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/random.h"
#include "show/cues/cues.h"

namespace dc {

std::vector<int> all_cuboids(const WallLayout& wall);

// The cuboids by the number that `group_of` gives their centres, from 0 up. A negative number leaves one out.
std::vector<std::vector<int>> group_cuboids(const WallLayout& wall, const std::function<int(vec2)>& group_of);

// The rows, from the bottom up.
std::vector<std::vector<int>> rows(const WallLayout& wall);

// Upright strips of whole columns, each about `width` wide, from left to right.
std::vector<std::vector<int>> strips(const WallLayout& wall, float width);

// The cuboids above a jagged skyline that is up to `height` high. Those below it can stay as a ruin.
std::vector<int> above_ruin(const WallLayout& wall, float height, Random& random);

// Sorts cuboids by `order` of their centres, and gives them times from `from` to `until` at an even rate.
// `order` is called once for each, in their given order.
std::vector<Release> in_order(const WallLayout& wall, std::span<const int> cuboids, float from, float until,
                              const std::function<float(vec2)>& order);

// `pose_at` is given the time since `from`.
Path sample_path(float from, float until, const std::function<Pose(float)>& pose_at);

// Cracks every joint between cuboids of different regions, at the earlier of their times. Both are given for every
// cuboid; a negative region has no cracks.
void crack_borders(Cues& cues, const WallLayout& wall, std::span<const int> regions, std::span<const float> times);

// Topples cuboids out in a ragged front that spreads from the nearest of `origins`, with cracks ahead of it.
void crumble_from(Cues& cues, const WallLayout& wall, std::span<const int> cuboids, std::span<const vec2> origins,
                  float from, float until, Random& random);

// Throws the cuboids within `radius` of `centre` outwards, and along z at up to `speed`, in a cloud of dust.
void burst(Cues& cues, const WallLayout& wall, vec2 centre, float radius, float time, float speed, Random& random);

// Carries cuboids along a path and frees them as a slab just before its end, while they have its full speed.
void launch(Cues& cues, std::span<const int> cuboids, vec3 pivot, Path path);

// Slides cuboids out of the wall as one piece, tips them about their lower edge for `duration`, and lets go.
void tip_out(Cues& cues, const WallLayout& wall, std::span<const int> cuboids, float time, float duration, float angle);

// Leans cuboids that stand on the floor over to `side`, as a rigid post would fall, and lets go.
void lean_over(Cues& cues, const WallLayout& wall, std::span<const int> cuboids, float time, float side);

}  // namespace dc
