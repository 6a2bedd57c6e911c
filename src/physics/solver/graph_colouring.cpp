#include "physics/solver/graph_colouring.h"

#include <utility>

#include "base/assert.h"

namespace dc::physics {
namespace {

constexpr int kColours = 31;
constexpr Quad kUnusedPoint{0, 0, 0, kNoPoint};
constexpr Manifold kEmptyManifold{{0, 1, 0}, {}, {kUnusedPoint, kUnusedPoint, kUnusedPoint, kUnusedPoint}};

// Like contacts share batches, so that the kernels can leave out what no lane needs. Face contacts come first. Of
// those without cached impulses, the ones that are not set to close seldom need solving, and lie in the middle.
constexpr int kKinds = 6;
int kind_of(const ContactRef& contact) {
    const Manifold& manifold = *contact.manifold;
    const int warm = static_cast<int>(contact.cached != &kNoImpulses);
    const int need = warm + (warm | static_cast<int>(manifold.normal.w > manifold.points[0].w));
    const int face = static_cast<int>(std::min(manifold.points[2].w, manifold.points[3].w) < kNoPoint);
    return 3 + need - face * (1 + 2 * need);
}

// kColours if there is none left.
int take_colour(const ContactRef& contact, std::span<std::uint32_t> colours, int static_id) {
    std::uint32_t& a = colours[contact.solver_a];
    std::uint32_t& b = colours[contact.solver_b];
    const int colour = std::countr_zero(~(a | b) | 1U << kColours);
    a |= 1U << colour;
    b |= 1U << colour;
    colours[static_id] = 0;
    return colour;
}

ContactRef contact_of(const GraphColouring::Inputs& inputs, Pair pair, Manifold& manifold) {
    DC_ASSERT(std::abs(glm::length(to_vec3(manifold.normal)) - 1) < 0.01F);
    const Shape& b = inputs.shapes[pair.b];
    const Shape& a = inputs.shapes[pair.a == kFloor ? pair.b : pair.a];
    if (const Stuck stuck = std::max(a.stuck, b.stuck); stuck != Stuck::no && !a.many_contacts && !b.many_contacts)
        manifold.offset.w = stuck == Stuck::jammed ? kJammedContact : kHangingContact;
    const auto solver_id = [&](int body) {
        static_assert(kStaticBody == -1);
        return static_cast<int>(std::min<unsigned>(inputs.strips.solver_id(body), inputs.static_id));
    };
    return {&manifold, &inputs.cache.find(pair, std::max(a.solved, b.solved)), solver_id(pair.a), solver_id(pair.b),
            pair};
}

// Two lanes of one batch that wrote to one body would lose an impulse.
bool lanes_are_independent(std::span<const ContactRef> refs, int lanes, int static_id) {
    for (std::size_t lane = 0; lane < refs.size(); ++lane) {
        for (std::size_t other = lane - lane % lanes; other < lane; ++other) {
            for (const int id : {refs[lane].solver_a, refs[lane].solver_b}) {
                if (id != static_id && (id == refs[other].solver_a || id == refs[other].solver_b)) return false;
            }
        }
    }
    return true;
}

}  // namespace

void GraphColouring::build(const Inputs inputs, Room& room) {
    const std::span<const Pair> pairs = inputs.contacts.pairs;
    room.refs.resize(std::max(room.refs.size(), pairs.size()));
    room.groups.resize(room.refs.size());
    std::array<int, (kColours + 1) * kKinds> next{};
    int last_group = 0;
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        inputs.cache.prefetch(pairs[std::min(i + 2 * kLookAhead, pairs.size() - 1)].b);
        if (i < refs_.size()) simd::prefetch(&refs_[i]);
        const ContactRef contact = contact_of(inputs, pairs[i], inputs.contacts.manifolds[i]);
        DC_ASSERT(contact.solver_a != contact.solver_b);
        prefetch(*contact.cached);
        const int group = take_colour(contact, inputs.colours, inputs.static_id) * kKinds + kind_of(contact);
        room.refs[i] = contact;
        room.groups[i] = group;
        ++next[group];
        last_group = std::max(last_group, group);
    }

    const int lanes = inputs.kernels.lanes;
    const auto stride = [lanes](int group) { return group < kColours * kKinds ? 1 : lanes; };
    const ContactRef empty{&kEmptyManifold, &kNoImpulses, inputs.static_id, inputs.static_id};
    int end = 0;
    for (int first = 0; first <= last_group; first += kKinds) {
        const int start = end;
        for (int group = first; group < first + kKinds; ++group) end += std::exchange(next[group], end) * stride(first);
        const int filled = stride(first) == 1 ? end : start;
        end = (end + lanes - 1) & -lanes;
        if (std::ssize(refs_) < end) refs_.resize(end);
        std::fill(refs_.begin() + filled, refs_.begin() + end, empty);
    }
    batch_count_ = end / lanes;
    batches_.resize(std::max(batches_.size(), (batch_count_ + 3) * inputs.kernels.batch_bytes / sizeof(Block) + 1));

    for (std::size_t i = 0; i < pairs.size(); ++i) {
        const int group = room.groups[i];
        refs_[next[group]] = room.refs[i];
        next[group] += stride(group);
    }
    DC_ASSERT(lanes_are_independent(std::span(refs_).first(end), lanes, inputs.static_id));
}

BatchRun GraphColouring::run(SolverBody* bodies, const InverseMass* masses) {
    return {refs_.data(), batches_.data(), batch_count_, bodies, masses};
}

}  // namespace dc::physics
