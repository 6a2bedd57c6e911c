// Every body of a world, the slabs that they form, and the changes of state between pinned, awake and asleep.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/simd_vector.h"
#include "physics/rigid_body.h"

namespace dc::physics {

inline constexpr int kNoSlab = -1;

// Bodies are visited in an order that follows space, not memory, so loops ask for them this many turns ahead.
inline constexpr int kLookAhead = 8;

template <typename Record>
void prefetch(const Record& record) {
    constexpr std::size_t kLine = 64;
    for (std::size_t at = 0; at < sizeof(Record); at += kLine)
        simd::prefetch(reinterpret_cast<const char*>(&record) + at);
}

// How friction holds a lone cuboid that has come to rest where it should not.
enum class Stuck : std::uint8_t {
    no,
    jammed,   // deep in another body
    hanging,  // between higher ones, with nothing under it
};

struct alignas(64) Body {
    Pose pose;
    Motion motion;
    vec3 half{0};
    Pose sleep_pose;           // it has stayed near this...
    float sleep_progress = 0;  // ...for this share of the time that it takes to fall asleep
    float mass = 0;
    vec3 inertia{0};           // about its own axes
    std::uint32_t solved = 0;  // the last step in which it moved; impulses from before that are out of date
    int slab = kNoSlab;
    BodyState state = BodyState::pinned;
    bool ball = false;
    bool driven = false;     // in the coming step
    bool disturbed = false;  // it has just left its still pose, and wakes the sleepers around it
    bool released = false;   // since the last step
    Stuck stuck = Stuck::no;
    std::uint8_t stuck_steps = 0;  // for which that has kept it awake
    bool rolling = false;          // a ball that touched something in this step

    bool moving() const { return state == BodyState::awake || driven; }
    // May touch far more bodies than a lone cuboid can.
    bool many_contacts() const { return ball || slab != kNoSlab; }
    // From its centre to its furthest point.
    float radius() const { return ball ? half.x : glm::length(half); }
};

struct Slab {
    struct Member {
        int body = 0;
        Pose pose;  // in the slab
    };

    std::vector<Member> members;  // none once it has broken
    Pose pose;
    Motion motion;
    float mass = 0;
    InertiaTensor tensor;
    float break_speed = 0;

    Motion motion_at(vec3 point) const {
        return {motion.velocity + glm::cross(motion.spin, point - pose.position), motion.spin};
    }
};

class Bodies {
public:
    Body& operator[](int id) { return bodies_[id]; }
    const Body& operator[](int id) const { return bodies_[id]; }
    int count() const { return static_cast<int>(bodies_.size()); }
    int awake_count() const { return awake_; }
    std::span<Slab> slabs() { return slabs_; }
    std::span<const Slab> slabs() const { return slabs_; }
    std::span<const int> balls() const { return balls_; }
    Motion motion(int id) const;
    const Pose& target(int id) const { return targets_[id]; }

    int add(const BodyDesc& desc, std::optional<int> reused = {});
    void remove(int id);
    void pin(int id);
    void release(int id);
    void drive(int id, const Pose& target, float step);
    void push(int id, const Motion& change);
    void bond(std::span<const int> ids, float break_speed);
    void unbond(int id);
    void split(int id, std::span<const BodyPart> parts);
    // These two act on the whole slab of a body that is in one.
    void wake(int id);
    void put_to_sleep(int id);
    // Pins a body whose state is no longer finite.
    void fail(int id);

    // Steps count from 1.
    std::uint32_t step_number() const { return step_number_; }
    void begin_step();
    void end_step();
    std::span<const int> failures() const { return failures_; }
    // Bodies that have been added, removed, pinned or set moving, for the broad phase to take and clear.
    std::vector<int>& activated() { return activated_; }

private:
    void set_state(int id, BodyState state);
    void restart(int id);

    std::vector<Body> bodies_;
    std::vector<Pose> targets_;
    std::vector<Slab> slabs_;
    std::vector<int> balls_;
    std::vector<int> activated_;
    std::vector<int> driven_;
    std::vector<int> driven_before_;
    std::vector<int> failing_;
    std::vector<int> failures_;
    int awake_ = 0;
    std::uint32_t step_number_ = 1;
};

}  // namespace dc::physics
