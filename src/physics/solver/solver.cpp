#include "physics/solver/solver.h"

#include "base/assert.h"
#include "physics/tuning.h"

namespace dc::physics {
namespace {

// Keeps the jobs' still solver bodies out of each other's cache lines in every array.
constexpr int kStaticBodySpacing = 64;
// How early the memory that a batch will be recorded in is fetched.
constexpr int kBatchesAhead = 2;

// The passes over all bodies and contacts.
constexpr int kPreparingPass = 0;
constexpr int kFirstSweep = 1;
constexpr int kRelaxingPass = kFirstSweep + tuning::kSubsteps;
constexpr int kPasses = kRelaxingPass + 1;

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

}  // namespace

void Solver::solve(const Inputs& inputs, ThreadPool& pool) {
    const Strips& strips = inputs.pairs.strips;
    const std::size_t size = std::max<std::size_t>(
        solver_bodies_.size(), strips.solver_body_count() + (strips.count() + 2) * kStaticBodySpacing);
    solver_bodies_.resize(size);
    before_.resize(size);
    masses_.resize(size);
    colours_.resize(size);
    flags_.assign(size, 0);
    rooms_.resize(pool.threads());
    cache_.resize(inputs.bodies.count());

    // The even jobs and the odd ones take turns, with the last job in between. In its turn a job ends one pass and
    // begins the next, so its contacts are fetched from memory once for both. Job -1 has only the first strip's bodies.
    const int count = strips.count();
    for (int pass = 0; pass <= kPasses; ++pass) {
        const int odd = pass % 2;
        run_jobs(pool, (count + odd + 1) / 2, [&](int index, int thread) {
            const int job = 2 * index - odd;
            if (pass > 0 && job >= 0) pass_contacts(inputs, pass - 1, job, thread);
            if (pass == kPasses) return;
            pass_bodies(inputs, pass, std::max(job, 0), std::min(job + 2, count));
            if (job >= 0) pass_contacts(inputs, pass, job, thread);
        });
        if (pass == kPasses) break;
        run_jobs(pool, 1, [&](int, int thread) {
            pass_bodies(inputs, pass, count, count + 2);
            pass_contacts(inputs, pass, count, thread);
        });
    }

    impacts_.clear();
    for (int job = 0; job <= strips.count(); ++job)
        impacts_.insert(impacts_.end(), jobs_[job].impacts.begin(), jobs_[job].impacts.end());
}

void Solver::pass_bodies(const Inputs& inputs, int pass, int first_strip, int end_strip) {
    const Strips& strips = inputs.pairs.strips;
    const int first = strips.first_solver_id(first_strip), end = strips.first_solver_id(end_strip);
    const float substep = inputs.params.step / tuning::kSubsteps;
    if (pass == kPreparingPass) {
        for (int index = first; index < end; ++index) {
            prefetch(inputs.bodies[strips.owner(std::min(index + kLookAhead, end - 1))]);
            load(inputs, index);
        }
    } else if (pass != kFirstSweep) {
        inputs.pairs.kernels.advance(&solver_bodies_[first], pass == kRelaxingPass ? nullptr : &before_[first],
                                     end - first, substep);
    }
}

void Solver::pass_contacts(const Inputs& inputs, int pass, int job, int thread) {
    if (pass == kPreparingPass) return prepare(inputs, job, rooms_[thread]);
    const Sweep sweep = pass == kFirstSweep ? Sweep::first : pass == kRelaxingPass ? Sweep::relax : Sweep::push;
    inputs.pairs.kernels.solve(run_of(job), inputs.params, sweep);
    if (pass == kRelaxingPass) record(inputs, job);
}

void Solver::load(const Inputs& inputs, int index) {
    const Body& body = inputs.bodies[inputs.pairs.strips.owner(index)];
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

void Solver::prepare(const Inputs& inputs, int job, GraphColouring::Room& room) {
    const Strips& strips = inputs.pairs.strips;
    const int still = strips.solver_body_count() + (job + 1) * kStaticBodySpacing;
    solver_bodies_[still] = {};
    masses_[still] = {};
    colours_[still] = 0;
    const bool last = job == strips.count();
    std::fill(colours_.begin() + (last ? 0 : strips.first_solver_id(job)),
              colours_.begin() +
                  (last ? strips.solver_body_count() : strips.first_solver_id(std::min(job + 2, strips.count()))),
              0);
    ContactList& contacts = inputs.narrow.contacts(inputs.pairs, job, room.contacts);
    DC_ASSERT(std::ranges::all_of(
        contacts.pairs, [&](Pair pair) { return strips.may_touch(job, pair.a) && strips.may_touch(job, pair.b); }));
    jobs_[job].colouring.build(
        {contacts, inputs.pairs.broad.shapes(), strips, cache_, inputs.pairs.kernels, still, colours_}, room);
    inputs.pairs.kernels.prepare(run_of(job), inputs.params);
}

Impact Solver::impact_of(const Inputs& inputs, const ContactRef& contact, const ContactResult& result) const {
    const Bodies& bodies = inputs.bodies;
    const Body& b = bodies[contact.pair.b];
    vec3 centre = b.slab == kNoSlab ? b.pose.position : bodies.slabs()[b.slab].pose.position;
    centre += to_vec3(solver_bodies_[contact.solver_b].shift);
    const auto speed = [&](int id) { return id == kFloor ? -1 : glm::length(bodies[id].motion.velocity); };
    const int faster = speed(contact.pair.a) > speed(contact.pair.b) ? contact.pair.a : contact.pair.b;
    return {centre + to_vec3(result.impulses.points[0]),
            to_vec3(result.lie) * (faster == contact.pair.b ? 1.0F : -1.0F), result.hit.x, faster,
            contact.pair.a + contact.pair.b - faster};
}

void Solver::record(const Inputs& inputs, int job) {
    const BatchRun run = run_of(job);
    const int lanes = inputs.pairs.kernels.lanes;
    std::vector<Impact>& impacts = jobs_[job].impacts;
    impacts.clear();
    std::array<ContactResult, kMaxLanes> results;
    BatchReport report{run.batches};
    for (int batch = 0; batch < run.count; ++batch) {
        if (batch + 2 * kBatchesAhead < run.count) {
            for (int lane = 0; lane < lanes; lane += 2)
                simd::prefetch(&run.refs[(batch + 2 * kBatchesAhead) * lanes + lane]);
        }
        if (batch + kBatchesAhead < run.count) {
            for (const ContactRef& ahead : std::span(run.refs + (batch + kBatchesAhead) * lanes, lanes))
                cache_.prefetch(ahead.pair.b, *ahead.cached);
        }
        report = inputs.pairs.kernels.report(report.next, results.data());
        for_each_bit(report.pressed, [&](int lane) {
            const ContactRef& contact = run.refs[batch * lanes + lane];
            const ContactResult& result = results[lane];
            const auto [approach, pressing, gap, unused] = result.hit;
            DC_ASSERT(!(pressing < 0));  // a contact never pulls
            if (pressing > 0)
                cache_.store(contact.pair, result.impulses, inputs.bodies.step_number(), inputs.pairs.broad.shapes());
            if (approach > inputs.params.hard_speed) impacts.push_back(impact_of(inputs, contact, result));
            flags_[contact.solver_a] |= contact_flags(gap, -result.lie.w, -result.lie.y);
            flags_[contact.solver_b] |= contact_flags(gap, result.lie.w, result.lie.y);
            if (job < inputs.pairs.strips.count()) return;
            for (const int id : {contact.pair.a, contact.pair.b}) {
                if (id != kFloor) inputs.bodies[id].rolling = inputs.bodies[id].ball;
            }
        });
    }
}

}  // namespace dc::physics
