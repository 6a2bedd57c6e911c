// Measures how a whole cycle is filmed.
#pragma once

#include "show/cycle.h"

namespace dc {

inline constexpr float kFramingRate = 5;  // frames a second

// Whether any of the cuboid is in the frame, and the share of the canvas that it takes.
struct Sighting {
    bool seen = false;
    float share = 0;
    vec2 low{0};  // from 0 to 1 across the canvas
    vec2 high{0};
};

inline Sighting sight(const Frame& frame, int index) {
    const Cuboid& cuboid = frame.cuboids[index];
    const vec3 half = cuboid.part.half(frame.cut->pieces[frame.cuboids[index].piece]);
    const vec3 place = frame.camera.project(cuboid.pose.position, frame.canvas);
    if (place.z < kNearDepth) return {};
    const vec2 canvas(frame.canvas.width, frame.canvas.height);
    const float radius = std::sqrt((half.x * half.y + half.y * half.z + half.z * half.x) / 2);
    const float pixels = radius * frame.camera.focal / place.z * canvas.y;
    const vec2 low = clamp((vec2(place) - pixels) / canvas, 0.0F, 1.0F);
    const vec2 high = clamp((vec2(place) + pixels) / canvas, 0.0F, 1.0F);
    const float share = (high.x - low.x) * (high.y - low.y);
    return {share > 0, share, low, high};
}

struct Footage {
    float action = 0;  // cuboids that move fast, summed over the frames of the fall
    float action_seen = 0;
    float worst_seen = 1;    // the share of them in the frame, while many move
    float heap_seen = 0;     // the share of all cuboids, when the rest ends
    float least_spread = 1;  // the share of the canvas's ninths that hold a cuboid
    float heap_cover = 0;    // the share of the canvas that they cover, when the rest ends
    float largest = 0;       // the share that one takes
    float closeness = 0;     // a cuboid's radius plus the near depth, over its distance from the camera
    float speed = 0;         // the camera's, in its first distances from the wall
    float turn = 0;
    float pan = 0;  // canvas heights a second, of the point in the middle of the canvas that is in focus
};

inline float cover(const Frame& frame, int cells) {
    std::vector<bool> covered(static_cast<std::size_t>(cells) * cells);
    for (int i = 0; i < std::ssize(frame.cuboids); ++i) {
        const Sighting seen = sight(frame, i);
        if (!seen.seen) continue;
        const glm::ivec2 low(seen.low * static_cast<float>(cells));
        const glm::ivec2 high = min(glm::ivec2(seen.high * static_cast<float>(cells)), cells - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) covered[y * cells + x] = true;
        }
    }
    return static_cast<float>(std::ranges::count(covered, true)) / static_cast<float>(covered.size());
}

inline void watch_camera(const Frame& last, const Frame& frame, float home_distance, Footage& footage) {
    const Camera& before = last.camera;
    const vec3 ray = before.forward() + kUp * (before.shift.y / before.focal);
    const vec2 middle = frame.camera.project(before.position + ray * last.focus.distance, frame.canvas);
    const vec2 canvas(frame.canvas.width, frame.canvas.height);
    footage.pan = std::max(footage.pan, length((middle - canvas / 2.0F) / canvas) * kFramingRate);
    const float travel = distance(frame.camera.position, before.position) / home_distance;
    footage.speed = std::max(footage.speed, travel * kFramingRate);
    footage.turn = std::max(footage.turn, std::abs(frame.camera.yaw - before.yaw) * kFramingRate);
}

inline Footage film(const Cycle& cycle) {
    Footage footage;
    Frame last = cycle.frame(1e-3F);
    for (float time = 1 / kFramingRate; time < *cycle.duration() - 0.01F; time += 1 / kFramingRate) {
        Frame frame = cycle.frame(time);
        watch_camera(last, frame, wall_view(cycle.fall().structure().width()).distance, footage);
        const auto pieces = static_cast<float>(cycle.fall().structure().movable());
        float fast = 0;
        float fast_seen = 0;
        float seen = 0;
        for (int i = 0; i < cycle.fall().structure().movable(); ++i) {
            const Sighting sighting = sight(frame, i);
            const vec3 place = frame.cuboids[i].pose.position;
            const bool moves = distance(place, last.cuboids[i].pose.position) * kFramingRate > 0.2F;
            fast += moves ? 1 : 0;
            fast_seen += moves && sighting.seen ? 1 : 0;
            seen += sighting.seen ? 1 : 0;
            footage.largest = std::max(footage.largest, sighting.share);
            const float closeness =
                (length(frame.cut->pieces[i].half) + kNearDepth) / distance(place, frame.camera.position);
            footage.closeness = std::max(footage.closeness, closeness);
        }
        footage.least_spread = std::min(footage.least_spread, cover(frame, 3));
        if (time < cycle.rested()) {
            footage.action += fast;
            footage.action_seen += fast_seen;
            if (fast > std::max(pieces / 10, 5.0F)) footage.worst_seen = std::min(footage.worst_seen, fast_seen / fast);
        }
        if (time < cycle.rested() && time + 1 / kFramingRate >= cycle.rested()) {
            footage.heap_seen = seen / pieces;
            footage.heap_cover = cover(frame, 24);
        }
        last = std::move(frame);
    }
    return footage;
}

}  // namespace dc
