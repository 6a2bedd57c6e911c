// Turns the broad phase's pairs into contacts. It does so for one of the solver's jobs at a time, just before that job
// takes them in, so that they need not leave the processor's cache.
#pragma once

#include "physics/strips.h"

namespace dc::physics {

// One job's contacts.
struct alignas(64) ContactList {
    std::vector<Pair> pairs;
    std::vector<Manifold> manifolds;  // one for each pair, then spare ones
};

class NarrowPhase {
public:
    struct Inputs {
        const Bodies& bodies;
        const BroadPhase& broad;
        const Strips& strips;
        const Kernels& kernels;
        float step;
        int max_contacts;
    };

    // Lists each pair under its job, and finds the contacts of the last job, which has those of the slabs.
    void begin(const Inputs& inputs, ThreadPool& pool);
    // A body of each slab that is about to be hit harder than it can bear. There may be repeats.
    std::vector<int> breaking(const Inputs& inputs) const;

    // Once for each job, on any thread. The result may lie in `room`. Throws Overload past `max_contacts` in the step.
    ContactList& contacts(const Inputs& inputs, int job, ContactList& room);
    int contact_count() const { return contact_count_; }

private:
    // One of the broad phase's lists, by job.
    struct alignas(64) JobPairs {
        std::array<std::vector<Pair>, Strips::kMaxStrips + 1> cuboids;
        std::array<std::vector<Pair>, Strips::kMaxStrips + 1> floors;  // under a cuboid
        std::vector<Pair> balls;                                       // of the last job

        void fill(const Inputs& inputs, std::span<const Pair> pairs);
    };

    void collide(const Inputs& inputs, int job, ContactList& list);

    std::array<JobPairs, kMaxJobs> lists_;
    ContactList last_;
    std::atomic<int> contact_count_ = 0;
};

}  // namespace dc::physics
