// A wall with cues that are played on it, with no show around them.
#pragma once

#include <functional>

#include "scenery/material_list.h"
#include "show/patterns/sample_photo.h"
#include "show/simulation/cue_player.h"
#include "show/wall/wall.h"

namespace dc {

inline Mechanics mechanics_of(std::string_view material) {
    return find_material(material)->make({}).mechanics;
}

struct PlayedWall {
    using Plan = std::function<Cues(const Structure&, Random&)>;

    PlayedWall(Structure cut, const Plan& plan, std::uint64_t seed, const Mechanics& mechanics = {},
               int max_cuboids = kMaxCuboids, float drag = 0)
        : wall(std::move(cut)),
          layout(*wall.wall),
          random(seed),
          cues(plan(wall, random)),
          simulation({.structure = wall, .mechanics = mechanics, .max_cuboids = max_cuboids, .drag = drag},
                     Random(seed, 1)),
          player(simulation, cues, Random(seed, 2)) {}

    // Calls watch(tick) until `time`, or until the cues are over and all is still. Returns the last tick.
    const Tick& run(float time, const std::function<void(const Tick&)>& watch = [](const Tick&) {}) {
        while (true) {
            const Tick& tick = player.advance();
            watch(tick);
            const CueProgress progress = player.progress();
            if (tick.time >= time || (tick.still && tick.time > progress.end && !progress.giving_way)) return tick;
        }
    }

    Structure wall;
    const WallLayout& layout;
    Random random;
    Cues cues;
    Simulation simulation;
    CuePlayer player;
};

template <typename Type>
int count_events(const Tick& tick) {
    return static_cast<int>(
        std::ranges::count_if(tick.events, [](const Event& event) { return event.as<Type>() != nullptr; }));
}

// Throws out, at once, the cuboids whose centres `chosen` accepts.
inline PlayedWall::Plan knock_out(const std::function<bool(vec2)>& chosen, float speed = 0.8F) {
    return [=](const Structure& wall, Random& random) {
        const WallLayout& layout = *wall.wall;
        Cues cues;
        for (int i = 0; i < layout.count(); ++i) {
            if (!chosen(layout.cuboids[i].centre)) continue;
            cues.releases.push_back({0, i, (vec3(0, 0, 1) + random.in_ball() * 0.3F) * speed, random.in_ball() * 4.0F});
        }
        return cues;
    };
}

}  // namespace dc
