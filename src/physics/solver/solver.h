// Moves the solver bodies through one step, in substeps (M. Macklin and others, "Small steps in physics simulation",
// 2019). In each, one sweep pushes overlap apart and the bodies move. A last sweep takes back the speed that pushing
// gave.
//
// Each substep starts from the impulses of the one before. Within a step levers and masses are fixed, so those
// impulses and gravity would change a solver body's speed by just what they changed it last time: the solver repeats
// that change, and saves a pass over the contacts.
#pragma once

#include "physics/solver/graph_colouring.h"

namespace dc::physics {

// What a body's contacts did in a step.
enum ContactFlag : std::uint8_t {
    kPressed = 1,
    kSqueezed = 2,   // one is deeper than tuning::kJamDepth
    kSupported = 4,  // one holds it from below or beside
};

class Solver {
public:
    struct Inputs {
        NarrowPhase::Inputs pairs;
        Bodies& bodies;
        NarrowPhase& narrow;
        ContactParams params;
        vec3 gravity{0};
    };

    void solve(const Inputs& inputs, ThreadPool& pool);

    const SolverBody& solver_body(int index) const { return solver_bodies_[index]; }
    unsigned flags(int index) const { return flags_[index]; }
    std::span<const Impact> impacts() const { return impacts_; }

private:
    struct alignas(64) Job {
        GraphColouring colouring;
        std::vector<Impact> impacts;
    };

    void pass_bodies(const Inputs& inputs, int pass, int first_strip, int end_strip);
    void pass_contacts(const Inputs& inputs, int pass, int job, int thread);
    void load(const Inputs& inputs, int index);
    Impact impact_of(const Inputs& inputs, const ContactRef& contact, const ContactResult& result) const;
    void prepare(const Inputs& inputs, int job, GraphColouring::Room& room);
    void record(const Inputs& inputs, int job);
    BatchRun run_of(int job) { return jobs_[job].colouring.run(solver_bodies_.data(), masses_.data()); }

    // By solver body; after those that move comes a still one for each job.
    std::vector<SolverBody> solver_bodies_;
    std::vector<Speeds> before_;  // the substep
    std::vector<InverseMass> masses_;
    std::vector<std::uint32_t> colours_;
    std::vector<std::uint8_t> flags_;
    std::array<Job, Strips::kMaxStrips + 1> jobs_;
    std::vector<GraphColouring::Room> rooms_;  // by thread
    ContactCache cache_;
    std::vector<Impact> impacts_;
};

}  // namespace dc::physics
