#include "physics/solver/integrator.h"

#include "physics/tuning.h"

namespace dc::physics {
namespace {

constexpr int kBodiesPerIntegration = 256;

// Notes whether a body that has just moved is still. `sleep_rate` is a step's share of the time to fall asleep.
DC_INLINE void update_sleep(Body& body, float sleep_rate) {
    const Floats4 turn = wide(body.pose.rotation) - wide(body.sleep_pose.rotation);  // its length is half the angle
    const Floats4 shift = wide(body.pose.position) - wide(body.sleep_pose.position);
    body.disturbed =
        sum_of(shift * shift + turn * turn * (4 * glm::dot(body.half, body.half)))[0] > square(tuning::kStillDistance);
    body.released = false;
    if (body.stuck != Stuck::no) {
        ++body.stuck_steps;
        body.disturbed = true;  // sleepers do not give way, so they would lock it in
    }
    if (body.disturbed) body.sleep_pose = body.pose;
    body.sleep_progress = body.disturbed ? 0 : body.sleep_progress + sleep_rate;
}

Stuck how_stuck(const Body& body, unsigned flags) {
    const bool resting = body.stuck != Stuck::no || body.sleep_progress > tuning::kStuckStillness;
    if (!resting || body.ball || body.stuck_steps >= tuning::kMaxStuckSteps) return Stuck::no;
    if ((flags & (kPressed | kSupported)) == kPressed) return Stuck::hanging;
    return (flags & kSqueezed) != 0 ? Stuck::jammed : Stuck::no;
}

void keep_above_floor(Body& body) {
    if (body.pose.position.y > body.half.x + body.half.y + body.half.z) return;
    const float reach = body.ball ? body.half.x : extent_of(wide(body.half), wide(body.pose.rotation))[1];
    const float lowest = reach - tuning::kMaxSinking;
    if (body.pose.position.y >= lowest) return;
    body.pose.position.y = lowest;
    body.motion.velocity.y = std::max(body.motion.velocity.y, 0.0F);
}

void resist_rolling(Body& ball, float fall_speed) {
    const float rate = glm::length(ball.motion.spin);
    const float loss = tuning::kRollingResistance * fall_speed / ball.half.x;
    ball.motion.spin *= rate > loss ? 1 - loss / rate : 0;
    ball.rolling = false;
}

// For a supported body in a world that is settling. True if it is now slow enough to count as still.
bool brake(Body& body, const Integrator::Inputs& inputs) {
    const float kept = std::max(1 - tuning::kSettlingDrag * inputs.settling * inputs.step, 0.0F);
    body.motion = {body.motion.velocity * kept, body.motion.spin * kept};
    const float speed = glm::length(body.motion.velocity) + glm::length(body.motion.spin) * body.radius();
    return speed < tuning::kSettledSpeed * inputs.settling * std::sqrt(std::max(inputs.gravity, 1.0F));
}

}  // namespace

void Integrator::finish_step(const Inputs& inputs, ThreadPool& pool) {
    const float sleep_rate = (inputs.sleep ? inputs.step : 0) *
                             std::max(std::sqrt(inputs.gravity / (2 * tuning::kSleepFall)), 1 / tuning::kMaxSleepTime);
    const int first_slab = inputs.strips.first_solver_id(inputs.strips.count() + 1);
    const JobRanges split(inputs.strips.solver_body_count(), kBodiesPerIntegration);
    run_jobs(pool, split.jobs, [&](int job) {
        StateChanges& changes = changes_[job];
        changes.sleepy.clear();
        changes.failed.clear();
        for (int index = split.begin(job); index < split.end(job); ++index) {
            prefetch(inputs.bodies[inputs.strips.owner(std::min(index + kLookAhead, split.end(job) - 1))]);
            (index < first_slab ? move_body : move_slab)(inputs, index, sleep_rate, changes);
        }
    });
    for (int job = 0; job < split.jobs; ++job) {
        for (const int id : changes_[job].sleepy) inputs.bodies.put_to_sleep(id);
        for (const int id : changes_[job].failed) inputs.bodies.fail(id);
    }
}

void Integrator::move_body(const Inputs& inputs, int index, float sleep_rate, StateChanges& changes) {
    const int id = inputs.strips.owner(index);
    Body& body = inputs.bodies[id];
    body.solved = inputs.bodies.step_number();
    if (body.driven) {
        body.pose = inputs.bodies.target(id);
        return;
    }
    const SolverBody& result = inputs.solver.solver_body(index);
    const Floats4 position = wide(body.pose.position) + wide(result.shift);
    Floats4 rotation = rotated(body.pose.rotation, wide(result.turn));
    Floats4 spin = wide(result.spin);
    if (body.inertia.x != body.inertia.y || body.inertia.y != body.inertia.z) {
        // On copies, so that a cube's vectors can stay in registers.
        auto to = std::bit_cast<quat>(rotation);
        vec3 rate = to_vec3(spin);
        precess({diagonal(body.inertia), diagonal(1.0F / body.inertia)}, body.pose.rotation, to, rate, inputs.step);
        rotation = wide(to);
        spin = wide(rate);
    }
    if (!finite(position, rotation, wide(result.velocity), spin)) return changes.failed.push_back(id);
    body.pose.position = to_vec3(position);
    simd::store(&body.pose.rotation, rotation);
    body.motion = {to_vec3(result.velocity), to_vec3(spin)};
    if (body.rolling) resist_rolling(body, inputs.gravity * inputs.step);
    keep_above_floor(body);
    body.stuck = how_stuck(body, inputs.solver.flags(index));
    const float progress = body.sleep_progress;
    update_sleep(body, sleep_rate);
    const bool supported = inputs.gravity == 0 || (inputs.solver.flags(index) & kSupported) != 0;
    if (inputs.settling > 0 && supported && brake(body, inputs)) {
        body.sleep_progress = progress + std::max(sleep_rate, inputs.step / tuning::kSettledTime);
        // Or a deep heap would keep waking itself.
        body.disturbed = false;
        body.stuck = Stuck::no;
    }
    if (body.sleep_progress >= 1) changes.sleepy.push_back(id);
}

void Integrator::move_slab(const Inputs& inputs, int index, float sleep_rate, StateChanges& changes) {
    const int owner = inputs.strips.owner(index);
    Slab& slab = inputs.bodies.slabs()[inputs.bodies[owner].slab];
    const SolverBody& result = inputs.solver.solver_body(index);
    Pose pose{slab.pose.position + to_vec3(result.shift),
              std::bit_cast<quat>(rotated(slab.pose.rotation, wide(result.turn)))};
    Motion motion{to_vec3(result.velocity), to_vec3(result.spin)};
    precess(slab.tensor, slab.pose.rotation, pose.rotation, motion.spin, inputs.step);
    if (!finite(pose) || !finite(motion)) {
        for (const Slab::Member& member : slab.members) changes.failed.push_back(member.body);
        return;
    }
    slab.pose = pose;
    slab.motion = motion;
    bool sleepy = true;
    for (const Slab::Member& member : slab.members) {
        Body& body = inputs.bodies[member.body];
        body.pose = {pose.position + pose.rotation * member.pose.position, pose.rotation * member.pose.rotation};
        body.solved = inputs.bodies.step_number();
        update_sleep(body, sleep_rate);
        sleepy = sleepy && body.sleep_progress >= 1;
    }
    if (sleepy) changes.sleepy.push_back(owner);
}

}  // namespace dc::physics
