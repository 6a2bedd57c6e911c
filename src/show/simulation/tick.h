// What a simulation reports, tick by tick: its bodies, their poses, and what happened.
#pragma once

#include <vector>

#include "scene/event.h"
#include "scene/frame.h"

namespace dc {

// A row of the body table. A body's id is its place in the table, in the solver and in every event and frame. The
// structure's pieces come first. When a piece splits, its largest part keeps its id.
struct Body {
    enum class Kind : char { cuboid, chip, ball, chained_ball };

    Kind kind = Kind::cuboid;
    bool removed = false;
    int piece = -1;    // that a cuboid or a chip is all or part of
    Part part;         // of that piece
    vec3 offset{0};    // Part::centre()
    float radius = 0;  // of a ball
    float born = 0;    // when it was added

    bool is_ball() const { return piece < 0; }
};

struct Tick {
    float time = 0;
    std::vector<Body> bodies;
    std::vector<Pose> poses;    // by id
    std::vector<int> changed;   // the ids whose rows were added or changed in this tick
    std::vector<Event> events;  // of this tick, in order
    int fast = 0;               // pieces that move fast enough to catch the eye
    vec3 action{0};             // their mean position
    bool weightless = false;
    bool still = false;  // nothing moves
};

// Where everything is at one moment, in the form that a frame needs.
struct Snapshot {
    struct Ball {
        Body body;
        Pose pose;
    };

    std::vector<Cuboid> cuboids;
    std::vector<Ball> balls;

    Snapshot() = default;
    explicit Snapshot(const Tick& tick) {
        for (int id = 0; id < std::ssize(tick.bodies); ++id) add(id, tick.bodies[id], tick.poses[id]);
    }

    // In the order of the ids. A piece that was removed keeps its place, with no size.
    void add(int id, const Body& body, const Pose& pose) {
        if (body.removed && id != body.piece) return;
        if (body.is_ball()) return balls.push_back({body, pose});
        const Part part = body.removed ? Part{vec3(0), vec3(0)} : body.part;
        cuboids.push_back({.pose = pose, .part = part, .piece = body.piece, .body = id});
    }
};

}  // namespace dc
