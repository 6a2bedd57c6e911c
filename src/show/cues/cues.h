// All that a pattern says, as plain values: timed cues, which the simulation plays.
// Lengths are in wall heights, with the axes of scene/frame.h. Times are seconds from the end of the hold.
#pragma once

#include <vector>

#include "base/portable_math.h"
#include "base/random.h"
#include "scene/event.h"
#include "show/cues/wind.h"
#include "show/wall/wall_layout.h"

namespace dc {

// Frees a cuboid, if it still stands in the wall, and adds this motion to what it has. Its speed along z is kept up
// until it is out from between its neighbours.
struct Release {
    float time = 0;
    int cuboid = 0;
    vec3 velocity{0};
    vec3 spin{0};
    bool if_upright = false;  // if set, it also pushes a cuboid that is already free but has not toppled
};

// Just enough of a push to send a cuboid off the one below it.
Release topple_out(const WallLayout& layout, int cuboid, float time, Random& random);

// A release whose time counts from when another cuboid leaves its place.
struct Follower {
    int leader = 0;
    Release release;
};

// Frees cuboids as one body, which breaks up when it lands.
struct Slab {
    float time = 0;
    std::vector<int> cuboids;
};

// Poses at even times from `from` to `until`. Before and after, it stays at its ends.
struct Path {
    float from = 0;
    float until = 0;
    std::vector<Pose> poses;
    bool eased = false;  // it starts and ends at rest

    Pose at(float time) const;
};

// Carries cuboids that still stand in the wall: each is turned about `pivot`, then shifted. Moves add up, in order.
struct Move {
    std::vector<int> cuboids;
    vec3 pivot{0};
    Path path;
};

struct GravityChange {
    float time = 0;
    float share = 1;  // of kGravity
};

// An iron ball in free flight. Any ball frees the cuboids that it meets.
struct Cannonball {
    float time = 0;
    float radius = 0;
    vec3 position{0};
    vec3 velocity{0};
};

// An iron ball that nothing stops, on a chain that runs along its own y axis. Its path starts and ends out of sight.
struct WreckingBall {
    float radius = 0;
    Path path;
};

struct Crack {
    float time = 0;
    int cuboid = 0;
    Side side = Side::left;
};

// Dust. Impacts raise their own.
struct DustCloud {
    float time = 0;
    vec3 centre{0};
    vec3 velocity{0};
    float radius = 0;  // when fully spread
    float opacity = 0;
};

// A flash and sparks. It moves nothing.
struct Explosion {
    float time = 0;
    vec3 centre{0};
    float radius = 0;
};

// Cues may come in any order.
struct Cues {
    std::vector<Release> releases;
    std::vector<Release> nudges;  // add their motion to a cuboid that is already free
    std::vector<Follower> followers;
    std::vector<Slab> slabs;
    std::vector<Move> moves;
    std::vector<Wind> winds;
    std::vector<GravityChange> gravity;
    std::vector<Cannonball> cannonballs;
    std::vector<WreckingBall> wrecking_balls;
    std::vector<Crack> cracks;
    std::vector<DustCloud> clouds;
    std::vector<Explosion> explosions;

    // Until this time nothing falls under its own weight. After it, what the wall cannot bear comes down.
    float floats_until = 0;
    // How high the action reaches, and how far in front of the wall, for the camera to keep it in view.
    float height = 1;
    float reach = 0.6F;

    // The time of the last cue that moves anything, but for the followers.
    float end() const;
    // The same without the releases, whose cuboids may have fallen before their time.
    float end_but_releases() const;

    // Makes them all happen so much later, and so much higher.
    void shift(float delay, float rise);
};

}  // namespace dc
