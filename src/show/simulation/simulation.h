// A structure in motion. It steps, takes commands, and reports poses and events. It knows nothing of who gives the
// commands, of recordings, or of when a fall has ended.
#pragma once

#include <functional>
#include <vector>

#include "base/random.h"
#include "show/cues/wind.h"
#include "show/simulation/fracture.h"
#include "show/simulation/slabs.h"

namespace dc {

struct SimulationDesc {
    const Structure& structure;  // must outlive the simulation
    Mechanics mechanics;
    int threads = 1;
    int max_cuboids = kMaxCuboids;  // parts and chips included
    bool sleep = true;              // turned off to find out whether a structure really stands
    float drag = 0;                 // as StageKind has it
};

// Ticks a second. A tick is one or more of the solver's steps.
int tick_rate(const Structure& structure);

class Simulation {
public:
    Simulation(const SimulationDesc& desc, const Random& random);

    // Runs one tick. Commands may be given between ticks, and by `before_step` between the steps within one.
    // Throws Overload if too many bodies overlap, after which it must not be advanced again.
    const Tick& advance(const std::function<void()>& before_step = {});

    // Frees a piece that still stands, and adds this motion. Its speed along its own z axis is kept up until it is out
    // from between its neighbours. False if it had already left its place.
    bool release(int piece, vec3 velocity = vec3(0), vec3 spin = vec3(0));
    // The same, and for a piece that is free already but upright().
    void dislodge(int piece, vec3 velocity, vec3 spin);
    // Frees the pieces that still stand, each with its motion if any are given, as one rigid slab. It breaks up when it
    // lands, or else at `expiry`. False if none of them stood.
    bool release_slab(std::span<const int> pieces, std::span<const Motion> motions, Slabs::Origin origin, float expiry);
    // Adds to the motion of a body that is free.
    void push(int id, vec3 velocity, vec3 spin = vec3(0)) { bodies_.push(id, velocity, spin); }
    // Moves a standing piece or a chained ball to `target` in the next step. Nothing can stop it.
    void carry(int id, const Pose& target);
    // Frees the pieces of a wall that touch this sphere, so that a ball that is about to arrive meets loose ones.
    void loosen(vec3 centre, float radius);
    // Each returns the ball's id. One on a chain moves only when it is carried. `reused` is the id of a ball that
    // was removed in an earlier tick, to give to the new one.
    int add_ball(float radius, vec3 position, vec3 velocity, std::optional<int> reused = {});
    int add_chained_ball(float radius, const Pose& pose, std::optional<int> reused = {});
    void remove(int id);
    void add_wind(Wind wind) { winds_.push_back(std::move(wind)); }
    void clear_winds() { winds_.clear(); }
    // As a share of kGravity.
    void set_gravity(float share);
    // Brings everything to a stop within about a second of its having support. What is in the air lands first.
    void settle();
    // Ends that, for something new to happen.
    void unsettle();
    // Counts a blow from outside as an impact of the coming tick, which may break what it names. It moves nothing.
    void strike(const event::Impact& impact) { impacts_.push_back(impact); }
    // Adds an event that moves nothing, such as an explosion's flash, to the current tick.
    void announce(const Event& event) { events_.push_back(event); }
    std::optional<RayHit> cast_ray(vec3 origin, vec3 direction) const { return bodies_.cast_ray(origin, direction); }

    // What it has cost so far, as World::work(). Whoever gives it commands adds what finding those has cost.
    std::int64_t work() const { return bodies_.work() + work_; }
    void add_work(std::int64_t work) { work_ += work; }

    const Structure& structure() const { return structure_; }
    const Tick& tick() const { return tick_; }
    float time() const { return bodies_.time(); }
    int steps() const { return bodies_.steps(); }
    float step_length() const { return step_; }
    bool standing(int piece) const { return standing_[piece]; }
    // Whether it is about where and as it was built, though it may be free.
    bool upright(int piece) const;
    // The pieces that no longer stand, in the order in which they left.
    std::span<const int> fallen() const { return fallen_; }
    // When the last of those left that was not in a slab.
    float last_release() const { return last_release_; }

private:
    // A piece on its way out from between its neighbours.
    struct Ejection {
        int piece = 0;
        vec3 axis{0};
        float speed = 0;
        float until = 0;
    };

    bool leave_home(int piece);
    void launch(int piece, const Motion& motion);
    // Calls visit(id) for each cuboid that is in the solver and no longer stands.
    template <typename Visit>
    void for_each_free(const Visit& visit) const;
    void step();
    void roll_balls();
    void eject();
    void apply_winds();
    void wake_unsupported();
    void measure();
    void restrain();
    void finish_tick();

    const Structure& structure_;
    Random random_;
    float edge_;
    int tick_rate_;
    int steps_a_tick_;
    float step_;
    float liveliness_;
    float drag_;
    float front_;  // rubble is slowed beyond this z, short of the camera
    float gravity_share_ = 1;
    bool settling_ = false;
    std::int64_t work_ = 0;
    BodyTable bodies_;
    Slabs slabs_;
    Fracture fracture_;
    std::vector<bool> standing_;
    std::vector<int> fallen_;
    float last_release_ = 0;
    std::vector<int> balls_;  // those in free flight
    std::vector<Ejection> ejections_;
    std::vector<Wind> winds_;
    // Of the tick under way.
    std::vector<Event> events_;
    std::vector<event::Impact> impacts_;
    std::vector<int> loosened_;
    Tick tick_;
};

}  // namespace dc
