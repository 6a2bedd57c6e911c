// The arithmetic that runs on several contacts at once, and the plain records that it reads and writes. It is compiled
// once for each instruction set. No lane depends on another, so both give the same bits.
#pragma once

#include <cstddef>
#include <cstdint>

namespace dc::physics {

struct alignas(16) Quad {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 0;
};

inline constexpr int kMaxLanes = 8;
inline constexpr int kManifoldPoints = 4;
// Where a corner or an edge touches, only this many of the first are used. Batches of those are solved in less time.
inline constexpr int kEdgePoints = 2;
// The gap of a manifold's unused points.
inline constexpr float kNoPoint = 1e6F;

inline constexpr int kFloor = -1;

// Two bodies. `b` is never the floor, and a ball only if `a` is the floor or a ball. Otherwise `a` is the lower number.
struct Pair {
    int a = 0;
    int b = 0;
};

inline constexpr int kTreeWidth = 8;

// The children of a tree's node, one a lane. A leaf's are the entries.
struct alignas(64) TreeNode {
    float low[3][kTreeWidth];
    float high[3][kTreeWidth];
    int groups[kTreeWidth];  // of entries
    int moving[kTreeWidth];  // a mask: it moves, or something in it does
};

// A node or entry of a tree, counted from the start of one branch, and one of the other tree. See AabbTree::pair_up().
using NodePair = int;
inline constexpr int kOwnBits = 6;

[[gnu::always_inline]] constexpr NodePair node_pair(int own, int other) {
    return own | other << kOwnBits;
}
[[gnu::always_inline]] constexpr int own_of(NodePair pair) {
    return pair & ((1 << kOwnBits) - 1);
}
[[gnu::always_inline]] constexpr int other_of(NodePair pair) {
    return pair >> kOwnBits;
}

// One level of both trees.
struct TreeLevel {
    const TreeNode* own = nullptr;  // from the start of the branch
    const TreeNode* others = nullptr;
    const TreeNode* parents = nullptr;  // of the others
    bool entries = false;               // the nodes are leaves
};

// A cuboid as the box test sees it.
struct Box {
    Quad position;
    Quad rotation;
    Quad half;
    Quad travel;  // in this step; w: how far its turning can move a corner
    Quad turn;    // in this step, about the world's axes
};

// Where two bodies, a and b, touch or may touch within the step. Directions are the world's.
struct Manifold {
    Quad normal;                   // from a to b; w: how far the deepest point is set to close in this step
    Quad offset;                   // from a's centre to b's, when they meet; w: 0, or one of the two below
    Quad points[kManifoldPoints];  // from b's centre, the deepest first; w: the gap now, negative for overlap
};

// A contact of a cuboid that is Stuck::jammed, and of one that is Stuck::hanging.
inline constexpr float kJammedContact = 1;
inline constexpr float kHangingContact = 2;

// What a contact did in a substep, from which the next step starts.
struct Impulses {
    Quad points[kManifoldPoints];  // as the manifold's; w: the impulse along the normal
    Quad friction;                 // w: against twisting
};

// A body, or a slab of them, while the solver moves it.
struct alignas(64) SolverBody {
    Quad velocity;
    Quad spin;
    Quad shift;  // since the step began
    Quad turn;
};

// A solver body's speeds before a substep.
struct Speeds {
    Quad velocity;
    Quad spin;
};

// Inverses, about the world's axes.
struct InverseMass {
    Quad diagonal;  // xx, yy, zz; w: of the mass
    Quad products;  // xy, xz, yz
};

inline constexpr Impulses kNoImpulses{};

// One lane's contact.
struct ContactRef {
    const Manifold* manifold = nullptr;  // for a body in a slab, it is measured from the slab's centre
    const Impulses* cached = nullptr;    // or kNoImpulses
    int solver_a = 0;
    int solver_b = 0;
    Pair pair;
};

struct ContactResult {
    Impulses impulses;
    Quad hit;  // x: speed of approach before the step; y: the sum of the last impulses; z: the deepest gap
    Quad lie;  // the normal; w: how much higher b's centre is than a's
};

struct BatchReport {
    void* next = nullptr;  // batch
    unsigned pressed = 0;  // a bit for each lane that has had an impulse in the step. Only those have a result
};

// Contacts that are solved one batch after another, by one thread.
struct BatchRun {
    const ContactRef* refs = nullptr;  // one for every lane of every batch
    void* batches = nullptr;           // aligned to 32 bytes, and with room for three more, which are only prefetched
    int count = 0;
    SolverBody* bodies = nullptr;
    const InverseMass* masses = nullptr;
};

struct ContactParams {
    float step = 0;  // seconds
    float friction = 0;
    float restitution = 0;
    float hard_speed = 0;  // edges a second; slower hits do not bounce
};

enum class Sweep {
    first,  // as push, before the bodies have moved
    push,   // contacts are springs that undo overlap
    relax,  // contacts are rigid, which takes back the speed that pushing gave; hard hits part again
};

struct Kernels {
    int lanes = 0;
    std::size_t batch_bytes = 0;  // at most
    // Each replaces one side of `count` pairs by those of its children that overlap the other side, and returns how
    // many it has found. There must be room for kTreeWidth times `count`.
    int (*descend_own)(const TreeLevel& level, const NodePair* pairs, int count, NodePair* found) = nullptr;
    int (*descend_other)(const TreeLevel& level, const NodePair* pairs, int count, NodePair* found) = nullptr;
    // Takes `lanes` pairs. Bit i of the result is clear if pair i is too far apart to need `collide`.
    unsigned (*cull)(const Box* const* a, const Box* const* b) = nullptr;
    // Takes `lanes` pairs. Bit i of the result is set if pair i has a manifold. Those are written one after
    // another, where there must be room for `lanes`.
    unsigned (*collide)(const Box* const* a, const Box* const* b, Manifold* manifolds) = nullptr;
    // Fills the batches, and applies the cached impulses.
    void (*prepare)(const BatchRun& run, const ContactParams& params) = nullptr;
    void (*solve)(const BatchRun& run, const ContactParams& params, Sweep sweep) = nullptr;
    // Moves the bodies for a substep. With `before`, it also repeats the change that their speeds have had since.
    void (*advance)(SolverBody* bodies, Speeds* before, int count, float substep) = nullptr;
    // There must be room for a result for each lane.
    BatchReport (*report)(void* batch, ContactResult* results) = nullptr;
};

extern const Kernels kSse2Kernels;
extern const Kernels kAvx2Kernels;

}  // namespace dc::physics
