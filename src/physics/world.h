// Rigid cuboids and balls on the floor y = 0. Lengths are in cuboid edges, so one tuning serves every cuboid size.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "base/math.h"
#include "base/simd.h"

namespace dc {

// A simulation would take more work or memory than it may. what() says why, in words for the author of a pattern.
struct Overload : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct WorldDesc {
    vec3 gravity{0, -30, 0};
    float step = 1.0F / 60;  // seconds
    float friction = 0.6F;
    float restitution = 0.1F;
    // Of a step. Memory grows with both, and bodies that overlap make them without bound.
    int max_pairs = std::numeric_limits<int>::max();
    int max_contacts = std::numeric_limits<int>::max();
    bool sleep = true;  // without it, no body ever comes to rest
    int threads = 1;    // the result is the same for any number, and for either instruction set
    Simd simd = best_simd();
};

struct Motion {
    vec3 velocity{0};
    vec3 spin{0};  // radians a second about the world's axes
};

struct BodyDesc {
    enum class Form { cuboid, ball };

    Form form = Form::cuboid;
    vec3 half{0.5F};  // a ball's radius is half.x
    Pose pose;
    Motion motion;
    float density = 1;
    bool pinned = false;
    bool asleep = false;  // it is free, and rests until something disturbs it
};

// A cuboid within a cuboid, in that one's own axes.
struct BodyPart {
    vec3 centre{0};
    vec3 half{0};
    float share = 0;  // of the mass
};

enum class BodyState {
    pinned,  // stays where it is put, and nothing moves it
    awake,
    asleep,
    removed,  // it meets nothing, and its number is not used again unless that is asked for
};

// A hard hit in the last step.
struct Impact {
    vec3 point{0};
    vec3 normal{0};   // from `other` towards `body`
    float speed = 0;  // of approach
    int body = 0;     // the faster one
    int other = -1;   // negative for the floor
};

class World {
public:
    explicit World(const WorldDesc& desc);
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    // Bodies are numbered from 0 in the order of adding, which may go on between steps. `reused` is the number of
    // one that was removed before the last step, to give to the new one.
    int add(const BodyDesc& desc, std::optional<int> reused = {});
    int body_count() const;

    // What was asleep against it wakes.
    void remove(int body);

    void pin(int body);
    // A body that was being driven keeps that motion.
    void release(int body);
    // Moves a pinned body to `target` during the next step, shoving and waking what is in its way.
    void drive(int body, const Pose& target);
    // Adds to a free body's motion and wakes it. A force field is a push in every step. A push on a cuboid in a slab
    // acts on the slab as the same impulse at that place, so equal pushes on all its cuboids move it as they would one.
    void push(int body, const Motion& change);
    // Wakes every free body, unless gravity only weakens.
    void set_gravity(vec3 gravity);

    // Frees the cuboids as one rigid slab with their joint momentum. It breaks into them again when it hits or is hit
    // at more than `break_speed`.
    void bond(std::span<const int> cuboids, float break_speed);
    // Breaks the slab that `body` is part of, if any.
    void unbond(int body);
    bool bonded(int body) const;

    // Replaces a free cuboid that is in no slab by its parts, each moving as that place in it did. The first keeps its
    // number, and the others are added.
    void split(int body, std::span<const BodyPart> parts);

    // From now on a body that has support is braked, and counts as still at ever higher speeds, so that all soon sleep.
    // One that has none falls on until it has. Without gravity, no body needs any.
    void settle();
    // Ends that.
    void unsettle();

    // Throws Overload past the limits of the description, after which the world must not be stepped again.
    void step();

    Pose pose(int body) const;
    Motion motion(int body) const;
    BodyState state(int body) const;
    // The bodies that were within about `reach` of a point in the last step.
    std::vector<int> bodies_near(vec3 point, float reach) const;
    int awake_count() const;
    int contact_count() const;
    // What all the steps so far have cost. It is counted, so it is the same on any PC, in units of about a nanosecond.
    std::int64_t work() const;
    // In the same order for any number of threads.
    std::span<const Impact> impacts() const;
    // Bodies whose state stopped being finite in the last step. Each now rests, pinned, at its last good pose.
    std::span<const int> failures() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dc
