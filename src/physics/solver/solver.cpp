#include "physics/solver/solver.h"

#include "base/assert.h"
#include "physics/tuning.h"

namespace dc::physics {
namespace {

// Keeps the jobs' still solver bodies out of each other's cache lines in every array.
constexpr int kStaticBodySpacing = 64;
// How early the memory that a batch will be recorded in is fetched.
constexpr int kBatchesAhead = 2;

InverseMass inertia_of(const Body& body) {
    const vec3 inverse = 1.0F / body.inertia;
    if (inverse.x == inverse.y && inverse.y == inverse.z) return {to_quad(inverse, 1 / body.mass), {}};
    return inverse_mass_of(1 / body.mass, turned(diagonal(inverse), body.pose.rotation));
}

// What a contact tells of one of its bodies. `rise` is how much higher that is than the other, and `lift` the upward
// share of the push on it.
std::uint8_t contact_flags(float gap, float rise, float lift) {
    const bool supported = (rise > -tuning::kSupportRise) | (lift > tuning::kSupportLift);
    return static_cast<std::uint8_t>(kPressed | (gap < -tuning::kJamDepth ? kSqueezed : 0) |
                                     (supported ? kSupported : 0));
}

simd::Floats4 wide(const Quad& quad) {
    return simd::load<simd::Floats4>(&quad);
}

void advance(SolverBody& body, float substep) {
    simd::store(&body.shift, wide(body.shift) + wide(body.velocity) * substep);
    simd::store(&body.turn, wide(body.turn) + wide(body.spin) * substep);
}

}  // namespace

// Calls on_bodies(first, end) for every solver body before on_contacts(job) for any job that touches it.
template <typename OnBodies, typename OnContacts>
void Solver::pass(const Strips& strips, ThreadPool& pool, const OnBodies& on_bodies, const OnContacts& on_contacts) {
    const int count = strips.count();
    run_jobs(pool, (count + 1) / 2, [&](int half) {
        on_bodies(strips.first_solver_id(2 * half), strips.first_solver_id(std::min(2 * half + 2, count)));
        on_contacts(2 * half);
    });
    run_jobs(pool, count / 2, [&](int half) { on_contacts(2 * half + 1); });
    run_jobs(pool, 1, [&](int) {
        on_bodies(strips.first_solver_id(count), strips.solver_body_count());
        on_contacts(count);
    });
}

void Solver::solve(const Inputs& inputs, ThreadPool& pool) {
    const Strips& strips = inputs.strips;
    const std::size_t size = std::max<std::size_t>(
        solver_bodies_.size(), strips.solver_body_count() + (strips.count() + 2) * kStaticBodySpacing);
    solver_bodies_.resize(size);
    before_.resize(size);
    masses_.resize(size);
    colours_.resize(size);
    flags_.assign(size, 0);
    cache_.resize(inputs.bodies.count());

    const float substep = inputs.params.step / tuning::kSubsteps;
    pass(
        strips, pool,
        [&](int first, int end) {
            for (int index = first; index < end; ++index) {
                prefetch(inputs.bodies[strips.owner(std::min(index + kLookAhead, end - 1))]);
                load(inputs, index);
            }
        },
        [&](int job) { prepare(inputs, job); });
    for (int done = 0; done < tuning::kSubsteps; ++done) {
        pass(
            strips, pool,
            [&](int first, int end) {
                if (done > 0) begin_substep(first, end, substep);
            },
            [&](int job) { inputs.kernels.solve(run_of(job), inputs.params, done == 0 ? Sweep::first : Sweep::push); });
    }
    pass(
        strips, pool, [&](int first, int end) { move(first, end, substep); },
        [&](int job) {
            inputs.kernels.solve(run_of(job), inputs.params, Sweep::relax);
            record(inputs, job);
        });

    impacts_.clear();
    for (int job = 0; job <= strips.count(); ++job)
        impacts_.insert(impacts_.end(), jobs_[job].impacts.begin(), jobs_[job].impacts.end());
}

void Solver::load(const Inputs& inputs, int index) {
    const Body& body = inputs.bodies[inputs.strips.owner(index)];
    DC_ASSERT(body.moving());
    Motion motion = body.motion;
    if (body.slab != kNoSlab) {
        const Slab& slab = inputs.bodies.slabs()[body.slab];
        motion = slab.motion;
        masses_[index] = inverse_mass_of(1 / slab.mass, turned(slab.tensor.inverse, slab.pose.rotation));
    } else {
        masses_[index] = body.driven ? InverseMass{} : inertia_of(body);
    }
    const vec3 fall = body.driven ? vec3(0) : inputs.gravity * (inputs.params.step / tuning::kSubsteps);
    before_[index] = {to_quad(motion.velocity), to_quad(motion.spin)};
    solver_bodies_[index] = {to_quad(motion.velocity + fall), to_quad(motion.spin), {}, {}};
}

void Solver::move(int first, int end, float substep) {
    for (SolverBody& body : std::span(solver_bodies_).subspan(first, end - first)) advance(body, substep);
}

void Solver::begin_substep(int first, int end, float substep) {
    const auto repeat_change = [](Quad& speed, Quad& before) {
        const simd::Floats4 now = wide(speed);
        simd::store(&speed, now + (now - wide(before)));
        simd::store(&before, now);
    };
    for (int index = first; index < end; ++index) {
        SolverBody& body = solver_bodies_[index];
        advance(body, substep);
        repeat_change(body.velocity, before_[index].velocity);
        repeat_change(body.spin, before_[index].spin);
    }
}

void Solver::prepare(const Inputs& inputs, int job) {
    const Strips& strips = inputs.strips;
    const int still = strips.solver_body_count() + (job + 1) * kStaticBodySpacing;
    solver_bodies_[still] = {};
    masses_[still] = {};
    colours_[still] = 0;
    const bool last = job == strips.count();
    std::fill(colours_.begin() + (last ? 0 : strips.first_solver_id(job)),
              colours_.begin() +
                  (last ? strips.solver_body_count() : strips.first_solver_id(std::min(job + 2, strips.count()))),
              0);
    jobs_[job].colouring.build({inputs.narrow, cache_, inputs.kernels, job, still, colours_});
    inputs.kernels.prepare(run_of(job), inputs.params);
}

Impact Solver::impact_of(const Inputs& inputs, const Contact& contact) const {
    const Bodies& bodies = inputs.bodies;
    const Body& b = bodies[contact.pair.b];
    vec3 centre = b.slab == kNoSlab ? b.pose.position : bodies.slabs()[b.slab].pose.position;
    if (contact.solver_b != kStaticBody) centre += to_vec3(solver_bodies_[contact.solver_b].shift);
    const auto speed = [&](int id) { return id == kFloor ? -1 : glm::length(bodies[id].motion.velocity); };
    const int faster = speed(contact.pair.a) > speed(contact.pair.b) ? contact.pair.a : contact.pair.b;
    const Quad& normal = contact.manifold->normal;
    return {centre + to_vec3(contact.manifold->points[0]), to_vec3(normal) * (faster == contact.pair.b ? 1.0F : -1.0F),
            normal.w / inputs.params.step, faster, contact.pair.a + contact.pair.b - faster};
}

void Solver::record(const Inputs& inputs, int job) {
    const BatchRun run = run_of(job);
    const GraphColouring& colouring = jobs_[job].colouring;
    const int lanes = inputs.kernels.lanes;
    std::vector<Impact>& impacts = jobs_[job].impacts;
    impacts.clear();
    std::array<ContactResult, kMaxLanes> results;
    void* next = run.batches;
    for (int batch = 0; batch < run.count; ++batch) {
        if (batch + kBatchesAhead < run.count) {
            for (int lane = 0; lane < lanes; ++lane) {
                const int ahead = (batch + kBatchesAhead) * lanes + lane;
                simd::prefetch(colouring.contact(ahead));
                cache_.prefetch(run.refs[ahead].body_b, *run.refs[ahead].cached);
            }
        }
        next = inputs.kernels.report(next, results.data());
        for (int lane = 0; lane < lanes; ++lane) {
            const Contact* contact = colouring.contact(batch * lanes + lane);
            const auto [approach, pressed, pressing, unused] = results[lane].hit;
            if (!(pressed > 0) || contact == nullptr) continue;
            DC_ASSERT(!(pressing < 0));  // a contact never pulls
            if (pressing > 0)
                cache_.store(contact->pair, results[lane].impulses, inputs.bodies.step_number(), inputs.broad.shapes());
            if (approach > inputs.params.hard_speed) impacts.push_back(impact_of(inputs, *contact));
            const Quad& lie = results[lane].lie;
            const ContactRef& ref = run.refs[batch * lanes + lane];
            flags_[ref.solver_a] |= contact_flags(lie.x, -lie.y, -lie.z);
            flags_[ref.solver_b] |= contact_flags(lie.x, lie.y, lie.z);
            if (job < inputs.strips.count()) continue;
            for (const int id : {contact->pair.a, contact->pair.b}) {
                if (id != kFloor) inputs.bodies[id].rolling = inputs.bodies[id].ball;
            }
        }
    }
}

}  // namespace dc::physics
