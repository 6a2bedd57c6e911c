#include "physics/collision/narrow_phase.h"

#include "physics/tuning.h"

namespace dc::physics {
namespace {

// A ball's one contact point. Its radius is its box's half.x.
struct BallPoint {
    vec3 normal{0};
    vec3 offset{0};
    vec3 point{0};
    float gap = 0;
};

// A ball's turning never changes a gap, and `a` is always a ball or the floor.
bool keep_if_near(const BallPoint& touch, const Quad& travel_a, const Box& b, Manifold& manifold) {
    const float from_a = glm::dot(to_vec3(travel_a), touch.normal);
    const float from_b = -glm::dot(to_vec3(b.travel) + glm::cross(to_vec3(b.turn), touch.point), touch.normal);
    const float reach = std::max(from_a, 0.0F) + std::max(from_b, 0.0F) + b.travel.w;
    const Quad unused = to_quad(touch.point, kNoPoint);
    manifold = {to_quad(touch.normal, from_a + from_b),
                to_quad(touch.offset),
                {to_quad(touch.point, touch.gap), unused, unused, unused}};
    return touch.gap < reach + tuning::kMargin;
}

vec3 direction_or_up(vec3 a) {
    const float length = glm::length(a);
    return length > 1e-6F ? a / length : vec3(0, 1, 0);
}

// Each of these three is false if the two cannot touch within the step. The first named is the manifold's `a`.
bool collide_floor_ball(const Box& ball, Manifold& manifold) {
    const float radius = ball.half.x;
    return keep_if_near({{0, 1, 0}, {0, radius, 0}, {0, -radius, 0}, ball.position.y - radius}, {}, ball, manifold);
}

bool collide_ball_ball(const Box& a, const Box& b, Manifold& manifold) {
    const vec3 offset = to_vec3(b.position) - to_vec3(a.position);
    const vec3 normal = direction_or_up(offset);
    return keep_if_near({normal, offset, normal * -b.half.x, glm::length(offset) - a.half.x - b.half.x}, a.travel, b,
                        manifold);
}

bool collide_ball_cuboid(const Box& ball, const Box& cuboid, Manifold& manifold) {
    const quat rotation(cuboid.rotation.w, to_vec3(cuboid.rotation));
    const vec3 half = to_vec3(cuboid.half);
    const vec3 offset = to_vec3(cuboid.position) - to_vec3(ball.position);
    const vec3 centre = glm::conjugate(rotation) * -offset;
    const vec3 nearest = glm::clamp(centre, -half, half);
    const float distance = glm::distance(nearest, centre);
    // A cuboid that has the ball's centre inside it leaves along the line between their centres.
    const vec3 normal = direction_or_up(distance > 1e-4F ? rotation * (nearest - centre) : offset);
    return keep_if_near({normal, offset, rotation * nearest, distance - ball.half.x}, ball.travel, cuboid, manifold);
}

// To the box test the floor is a cuboid under the body, larger than the body can reach in a step.
Box floor_under(const Box& box) {
    const float half = 2 * (box.half.x + box.half.y + box.half.z) + std::abs(box.travel.x) + std::abs(box.travel.y) +
                       std::abs(box.travel.z);
    return {{box.position.x, -half, box.position.z}, {0, 0, 0, 1}, {half, half, half}, {}, {}};
}

// From the centre of a body's slab to its own.
vec3 lever_in_slab(const Bodies& bodies, int id) {
    if (id == kFloor || bodies[id].slab == kNoSlab) return vec3(0);
    return bodies[id].pose.position - bodies.slabs()[bodies[id].slab].pose.position;
}

void measure_from_slabs(const Bodies& bodies, Pair pair, Manifold& manifold) {
    const vec3 lever_b = lever_in_slab(bodies, pair.b);
    manifold.offset = to_quad(to_vec3(manifold.offset) + lever_in_slab(bodies, pair.a) - lever_b);
    for (Quad& point : manifold.points) point = to_quad(to_vec3(point) + lever_b, point.w);
}

// The sweeps cannot hold up a ball that outweighs a cuboid hundreds of times, so it sinks into the rubble. Pushing the
// two apart would only keep the rubble churning.
bool crushes(const Bodies& bodies, Pair pair, float step) {
    if (pair.a == kFloor || !bodies[pair.a].ball) return false;
    const Body& ball = bodies[pair.a];
    return ball.mass > tuning::kCrushingMass * bodies[pair.b].mass &&
           glm::length(ball.motion.velocity) * step < tuning::kFastTravel;
}

bool breaks(const Bodies& bodies, int id, const Manifold& manifold, float step) {
    if (id == kFloor || bodies[id].slab == kNoSlab) return false;
    const float approach = manifold.normal.w;
    // The solver's last sweep looks a substep past the step's end, and would stop the slab whole.
    const float reach = approach * (1 + 1.0F / tuning::kSubsteps) + tuning::kMargin;
    return approach > bodies.slabs()[bodies[id].slab].break_speed * step && manifold.points[0].w < reach;
}

// Tests the pairs from `first` on, and removes those that fail. test(pairs, kept) is given as many as the kernels have
// lanes, and the number in the list so far. It returns a bit for each pair that passes.
template <typename Test>
void keep_pairs(std::vector<Pair>& pairs, std::size_t first, int lanes, const Test& test) {
    const std::size_t end = pairs.size();
    if (first == end) return;
    pairs.resize(end + kMaxLanes, pairs.back());
    std::size_t kept = first;
    for (std::size_t next = first; next < end; next += lanes) {
        const unsigned wanted = (1U << std::min<std::size_t>(end - next, lanes)) - 1;
        const unsigned passed = test(&pairs[next], kept) & wanted;
        // Without a branch on each bit, which could not be predicted.
        Pair* const all = pairs.data();
        DC_UNROLL
        for (int lane = 0; lane < kMaxLanes && lane < lanes; ++lane) {
            all[kept] = all[next + lane];
            kept += passed >> lane & 1;
        }
    }
    pairs.resize(kept);
}

struct Lanes {
    const Box* a[kMaxLanes];
    const Box* b[kMaxLanes];
};

DC_INLINE Lanes lanes_of(const Shape* shapes, const Pair* pairs) {
    Lanes lanes;
    DC_UNROLL
    for (int lane = 0; lane < kMaxLanes; ++lane) {
        lanes.a[lane] = &shapes[pairs[lane].a].box;
        lanes.b[lane] = &shapes[pairs[lane].b].box;
    }
    return lanes;
}

bool collide_ball(std::span<const Shape> shapes, Pair pair, Manifold& manifold) {
    const Shape& b = shapes[pair.b];
    return pair.a == kFloor ? collide_floor_ball(b.box, manifold)
           : b.ball         ? collide_ball_ball(shapes[pair.a].box, b.box, manifold)
                            : collide_ball_cuboid(shapes[pair.a].box, b.box, manifold);
}

}  // namespace

void NarrowPhase::JobPairs::fill(const Inputs& inputs, std::span<const Pair> pairs) {
    const int last = inputs.strips.count();
    for (int job = 0; job <= last; ++job) {
        cuboids[job].clear();
        floors[job].clear();
    }
    balls.clear();
    // The broad phase lists neighbours together, so most pairs have the job of the one before.
    const std::span<const Shape> shapes = inputs.broad.shapes();
    std::vector<Pair>* list = &balls;
    const Pair* run = pairs.data();
    for (const Pair& pair : pairs) {
        const int job = inputs.strips.job_of(pair, shapes);
        std::vector<Pair>* const own = job == last && shapes[pair.a == kFloor ? pair.b : pair.a].ball ? &balls
                                       : pair.a == kFloor                                             ? &floors[job]
                                                                                                      : &cuboids[job];
        if (own == list) continue;
        list->insert(list->end(), run, &pair);
        list = own;
        run = &pair;
    }
    list->insert(list->end(), run, pairs.data() + pairs.size());
}

void NarrowPhase::begin(const Inputs& inputs, ThreadPool& pool) {
    run_jobs(pool, inputs.broad.list_count(), [&](int list) { lists_[list].fill(inputs, inputs.broad.pairs(list)); });
    contact_count_ = 0;
    run_jobs(pool, 1, [&](int) { collide(inputs, inputs.strips.count(), last_); });
    for (Manifold* manifold = last_.manifolds.data(); const Pair pair : last_.pairs) {
        if (crushes(inputs.bodies, pair, inputs.step)) manifold->points[0].w = std::max(manifold->points[0].w, 0.0F);
        measure_from_slabs(inputs.bodies, pair, *manifold++);
    }
}

std::vector<int> NarrowPhase::breaking(const Inputs& inputs) const {
    std::vector<int> found;
    for (std::size_t i = 0; i < last_.pairs.size(); ++i) {
        for (const int id : {last_.pairs[i].a, last_.pairs[i].b}) {
            if (breaks(inputs.bodies, id, last_.manifolds[i], inputs.step)) found.push_back(id);
        }
    }
    return found;
}

ContactList& NarrowPhase::contacts(const Inputs& inputs, int job, ContactList& room) {
    if (job == inputs.strips.count()) return last_;
    collide(inputs, job, room);
    return room;
}

void NarrowPhase::collide(const Inputs& inputs, int job, ContactList& list) {
    const std::span<const Shape> shapes = inputs.broad.shapes();
    const std::span<const JobPairs> lists = std::span(lists_).first(inputs.broad.list_count());
    const Kernels& kernels = inputs.kernels;
    std::vector<Pair>& pairs = list.pairs;
    const auto append = [&](const std::vector<Pair>& more) { pairs.insert(pairs.end(), more.begin(), more.end()); };
    const auto make_room = [&] { list.manifolds.resize(std::max(list.manifolds.size(), pairs.size() + kMaxLanes)); };

    pairs.clear();
    for (const JobPairs& found : lists) append(found.cuboids[job]);
    // The shapes of its strip are fetched meanwhile, in about the order in which they are needed.
    const int end = inputs.strips.first_solver_id(job + 1);
    int fetched = inputs.strips.first_solver_id(job);
    keep_pairs(pairs, 0, kernels.lanes, [&](const Pair* some, std::size_t) {
        for (const int until = std::min(fetched + 4, end); fetched < until; ++fetched)
            prefetch(shapes[inputs.strips.owner(fetched)]);
        const Lanes lanes = lanes_of(shapes.data(), some);
        return kernels.cull(lanes.a, lanes.b);
    });
    make_room();
    keep_pairs(pairs, 0, kernels.lanes, [&](const Pair* some, std::size_t kept) {
        const Lanes lanes = lanes_of(shapes.data(), some);
        return kernels.collide(lanes.a, lanes.b, &list.manifolds[kept]);
    });

    const std::size_t first_floor = pairs.size();
    for (const JobPairs& found : lists) append(found.floors[job]);
    make_room();
    keep_pairs(pairs, first_floor, kernels.lanes, [&](const Pair* some, std::size_t kept) {
        std::array<Box, kMaxLanes> under;
        Lanes lanes;
        for (int lane = 0; lane < kernels.lanes; ++lane) {
            lanes.b[lane] = &shapes[some[lane].b].box;
            lanes.a[lane] = &(under[lane] = floor_under(*lanes.b[lane]));
        }
        return kernels.collide(lanes.a, lanes.b, &list.manifolds[kept]);
    });

    for (const JobPairs& found : lists.first(job == inputs.strips.count() ? lists.size() : 0)) {
        for (const Pair pair : found.balls) {
            make_room();
            if (collide_ball(shapes, pair, list.manifolds[pairs.size()])) pairs.push_back(pair);
        }
    }
    require_within(contact_count_ += static_cast<int>(pairs.size()), inputs.max_contacts);
}

}  // namespace dc::physics
