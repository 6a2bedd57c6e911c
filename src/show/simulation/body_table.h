// Every body of a simulation under its one id, and the solver behind them. The solver works in cuboid edges, and this
// converts to and from the wall heights that the rest of the show uses.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "physics/world.h"
#include "scene/material.h"
#include "show/simulation/tick.h"
#include "show/structures/structure.h"

namespace dc {

// How much farther than stone the material is thrown by the same blow. The true ratio would empty the frame.
float liveliness(const Mechanics& mechanics);

struct RayHit {
    int body = event::kFloor;
    vec3 point{0};
};

// The plane of a face, or the floor.
struct FacePlane {
    int body = event::kFloor;
    vec3 normal{0, 1, 0};
    float offset = 0;

    float height_of(vec3 point) const { return dot(point, normal) - offset; }
};

// The structure must outlive it.
class BodyTable {
public:
    // The pieces start at home: pinned if they are fixed or in a wall, and otherwise free but asleep.
    BodyTable(const Structure& structure, const Mechanics& mechanics, float step, int threads, bool sleep = true);

    int count() const { return static_cast<int>(rows_.size()); }
    const Body& operator[](int id) const { return rows_[id]; }
    vec3 half(int id) const;

    // Each returns the new id. A chained ball is pinned, and a chip is left out of the solver.
    int add_ball(Body::Kind kind, float radius, vec3 position, vec3 velocity, std::optional<int> reused);
    int add_chip(int piece, const Part& part);
    // The first part keeps the piece's id. Returns the second's, which the others follow.
    int split(int piece, std::span<const Part> parts);
    void remove(int id);
    // Brings the tick's copy of the table up to date.
    void report_changes(Tick& tick);

    void release(int id) { world_.release(id); }
    // Pins it, if it is not pinned yet.
    void drive(int id, const Pose& target);
    void push(int id, vec3 velocity, vec3 spin = vec3(0)) { world_.push(id, {velocity / edge_, spin}); }
    void set_gravity(float share);
    void bond(std::span<const int> ids, float break_speed) { world_.bond(ids, break_speed / edge_); }
    void unbond(int id) { world_.unbond(id); }

    void settle() { world_.settle(); }
    void unsettle() { world_.unsettle(); }

    // Appends its impacts.
    void step(std::vector<event::Impact>& impacts);
    float time() const { return static_cast<float>(steps_) * step_; }
    std::int64_t work() const { return world_.work(); }
    int steps() const { return steps_; }

    Pose pose(int id) const;
    // To the bit, which a comparison after the trip through the solver's units would not be.
    bool at_home(int piece) const;
    // Whether it is clear of the floor, with no lower body near it.
    bool nothing_below(int id) const;
    vec3 velocity(int id) const { return world_.motion(id).velocity * edge_; }
    vec3 spin(int id) const { return world_.motion(id).spin; }
    bool bonded(int id) const { return world_.bonded(id); }
    bool awake(int id) const { return world_.state(id) == BodyState::awake; }
    bool pinned(int id) const { return world_.state(id) == BodyState::pinned; }
    bool still() const { return world_.awake_count() == 0; }
    // The first cuboid that the ray meets, or else the floor.
    std::optional<RayHit> cast_ray(vec3 origin, vec3 direction) const;
    // Of the slow cuboids within `reach`, the face that a point comes nearest to as it moves from outside them to `to`.
    std::optional<FacePlane> face_near(vec3 from, vec3 to, float reach) const;

private:
    void set_row(int id, const Body& row);
    Body row_of(Body::Kind kind, int piece, const Part& part) const;

    const Structure& structure_;
    float edge_;
    float density_;
    float step_;
    int steps_ = 0;
    World world_;
    std::vector<Body> rows_;
    std::vector<int> changed_;
};

}  // namespace dc
