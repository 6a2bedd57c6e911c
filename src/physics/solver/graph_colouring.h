// One job's contacts, sorted into batches. They are coloured so that no two of a colour share a solver body, and a
// batch holds one colour. A ball or a slab can have more contacts than there are colours; the rest get a batch each.
#pragma once

#include "physics/solver/contact_cache.h"

namespace dc::physics {

class GraphColouring {
public:
    // What a thread needs only while it builds.
    struct alignas(64) Room {
        ContactList contacts;
        std::vector<ContactRef> refs;
        std::vector<int> groups;  // by colour, then by kind
    };

    struct Inputs {
        ContactList& contacts;
        std::span<const Shape> shapes;
        const Strips& strips;
        const ContactCache& cache;
        const Kernels& kernels;
        int static_id;                     // stands in for whatever does not move; no other job uses it
        std::span<std::uint32_t> colours;  // by solver body, and zero for this job's
    };

    void build(Inputs inputs, Room& room);

    // Its manifolds last only until the room is used again.
    BatchRun run(SolverBody* bodies, const InverseMass* masses);

private:
    struct alignas(64) Block {
        std::array<std::byte, 64> bytes;
    };

    std::vector<ContactRef> refs_;
    std::vector<Block> batches_;
    int batch_count_ = 0;
};

}  // namespace dc::physics
