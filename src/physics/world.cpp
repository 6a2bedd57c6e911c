#include "physics/world.h"

#include <utility>

#include "physics/solver/integrator.h"
#include "physics/tuning.h"

namespace dc {

using namespace physics;

namespace {

// What each costs in a step.
constexpr std::int64_t kBodyWork = 150;
constexpr std::int64_t kLeafWork = 30;
constexpr std::int64_t kPairWork = 20;
constexpr std::int64_t kContactWork = 170;

}  // namespace

struct World::State {
    explicit State(const WorldDesc& world)
        : desc(world), pool(std::min(world.threads, kMaxJobs), ThreadPool::Workload::fine) {}

    const Kernels& kernels() const { return desc.simd == Simd::avx2 ? kAvx2Kernels : kSse2Kernels; }

    NarrowPhase::Inputs pairs() const { return {bodies, broad, strips, kernels(), desc.step, desc.max_contacts}; }

    // A slab breaks before the hit is solved, so its cuboids take it one by one. They then need pairs of their own.
    void find_pairs() {
        std::vector<int> breaking;
        do {
            for (const int body : breaking) bodies.unbond(body);
            broad.find_pairs(bodies, kernels(), desc.step, desc.max_pairs, pool);
            require_within(broad.pair_count(), desc.max_pairs);
            strips.cut(bodies, broad);
            narrow.begin(pairs(), pool);
            work += kBodyWork * std::ssize(broad.dynamic_entries()) + kLeafWork * broad.leaves_compared() +
                    kPairWork * broad.pair_count();
            breaking = narrow.breaking(pairs());
        } while (!breaking.empty());
    }

    void step() {
        const float gravity = glm::length(desc.gravity);
        const float hard_speed = std::max(std::sqrt(2 * gravity * tuning::kHardFall), tuning::kMinHardSpeed);
        const ContactParams params{desc.step, desc.friction, settling ? 0 : desc.restitution, hard_speed};
        bodies.begin_step();
        find_pairs();
        solver.solve({pairs(), bodies, narrow, params, desc.gravity}, pool);
        work += kContactWork * narrow.contact_count();
        if (settling) *settling += desc.step;
        integrator.finish_step({bodies, strips, solver, desc.step, gravity, desc.sleep, settling.value_or(0)}, pool);
        bodies.end_step();
    }

    WorldDesc desc;
    ThreadPool pool;
    Bodies bodies;
    BroadPhase broad;
    Strips strips;
    NarrowPhase narrow;
    Solver solver;
    Integrator integrator;
    std::int64_t work = 0;
    std::optional<float> settling;  // the seconds since settle()
};

World::World(const WorldDesc& desc) : state_(std::make_unique<State>(desc)) {}
World::~World() = default;

int World::add(const BodyDesc& desc, std::optional<int> reused) {
    return state_->bodies.add(desc, reused);
}

int World::body_count() const {
    return state_->bodies.count();
}

void World::remove(int body) {
    state_->bodies.remove(body);
}

void World::pin(int body) {
    state_->bodies.pin(body);
}

void World::release(int body) {
    state_->bodies.release(body);
}

void World::drive(int body, const Pose& target) {
    state_->bodies.drive(body, target, state_->desc.step);
}

void World::push(int body, const Motion& change) {
    state_->bodies.push(body, change);
}

void World::set_gravity(vec3 gravity) {
    const vec3 before = std::exchange(state_->desc.gravity, gravity);
    // What rests under a weight also rests under a share of it.
    if (glm::cross(before, gravity) == vec3(0) && glm::dot(gravity, before - gravity) > 0) return;
    for (int body = 0; body < body_count(); ++body) push(body, {});
}

void World::bond(std::span<const int> cuboids, float break_speed) {
    state_->bodies.bond(cuboids, break_speed);
}

void World::unbond(int body) {
    state_->bodies.unbond(body);
}

bool World::bonded(int body) const {
    return state_->bodies[body].slab != kNoSlab;
}

void World::split(int body, std::span<const BodyPart> parts) {
    state_->bodies.split(body, parts);
}

void World::settle() {
    state_->settling = state_->settling.value_or(0);
}

void World::unsettle() {
    state_->settling.reset();
}

void World::step() {
    state_->step();
}

Pose World::pose(int body) const {
    return state_->bodies[body].pose;
}

Motion World::motion(int body) const {
    return state_->bodies.motion(body);
}

BodyState World::state(int body) const {
    return state_->bodies[body].state;
}

std::vector<int> World::bodies_near(vec3 point, float reach) const {
    std::vector<int> found;
    state_->broad.find_near({point - reach, point + reach}, found);
    return found;
}

int World::awake_count() const {
    return state_->bodies.awake_count();
}

int World::contact_count() const {
    return state_->narrow.contact_count();
}

std::int64_t World::work() const {
    return state_->work;
}

std::span<const Impact> World::impacts() const {
    return state_->solver.impacts();
}

std::span<const int> World::failures() const {
    return state_->bodies.failures();
}

}  // namespace dc
