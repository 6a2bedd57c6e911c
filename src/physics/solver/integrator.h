// Ends a step: gives the bodies the poses and speeds that the solver found, and puts those that stay still to sleep.
#pragma once

#include "physics/solver/solver.h"

namespace dc::physics {

class Integrator {
public:
    struct Inputs {
        Bodies& bodies;
        const Strips& strips;
        const Solver& solver;
        float step;
        float gravity;   // its strength
        bool sleep;      // as WorldDesc::sleep
        float settling;  // the seconds since World::settle(), or 0
    };

    void finish_step(const Inputs& inputs, ThreadPool& pool);

private:
    // Changes of state, which wait until the threads are done.
    struct alignas(64) StateChanges {
        std::vector<int> sleepy;
        std::vector<int> failed;
    };

    static void move_body(const Inputs& inputs, int index, float sleep_rate, StateChanges& changes);
    static void move_slab(const Inputs& inputs, int index, float sleep_rate, StateChanges& changes);

    std::array<StateChanges, kMaxJobs> changes_;
};

}  // namespace dc::physics
