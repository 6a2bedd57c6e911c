#include "physics/bodies.h"

#include <stdexcept>
#include <utility>

#include "base/assert.h"
#include "physics/tuning.h"

namespace dc::physics {
namespace {

// A slab of the bodies as they lie and move now.
Slab make_slab(const Bodies& bodies, std::span<const int> ids) {
    Slab slab;
    glm::dvec3 moment{0}, momentum{0};
    double mass = 0;
    for (const int id : ids) {
        const Body& body = bodies[id];
        mass += body.mass;
        moment += body.pose.position * body.mass;
        momentum += body.motion.velocity * body.mass;
    }
    slab.mass = static_cast<float>(mass);
    slab.pose.position = moment / mass;
    slab.motion.velocity = momentum / mass;

    glm::dmat3 inertia{0};
    glm::dvec3 angular_momentum{0};
    for (const int id : ids) {
        const Body& body = bodies[id];
        const vec3 lever = body.pose.position - slab.pose.position;
        const mat3 own = turned(diagonal(body.inertia), body.pose.rotation);
        inertia += glm::dmat3(own + (mat3(glm::dot(lever, lever)) - glm::outerProduct(lever, lever)) * body.mass);
        angular_momentum +=
            own * body.motion.spin + glm::cross(lever, body.motion.velocity - slab.motion.velocity) * body.mass;
        slab.members.push_back({id, {lever, body.pose.rotation}});
    }
    slab.tensor = {mat3(inertia), mat3(glm::inverse(inertia))};
    slab.motion.spin = slab.tensor.inverse * vec3(angular_momentum);
    return slab;
}

vec3 cuboid_inertia(vec3 half, float mass) {
    const vec3 squares = half * half;
    return vec3(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y) * (mass / 3);
}

}  // namespace

Motion Bodies::motion(int id) const {
    const Body& body = bodies_[id];
    return body.slab == kNoSlab ? body.motion : slabs_[body.slab].motion_at(body.pose.position);
}

int Bodies::add(const BodyDesc& desc, std::optional<int> reused) {
    Body body;
    body.ball = desc.form == BodyDesc::Form::ball;
    body.half = body.ball ? vec3(desc.half.x) : desc.half;
    body.mass = desc.density * body.half.x * body.half.y * body.half.z * (body.ball ? 4 * kPi / 3 : 8);
    body.inertia = body.ball ? body.half * body.half * (0.4F * body.mass) : cuboid_inertia(body.half, body.mass);
    if (!finite(desc.pose) || !std::isnormal(body.mass) ||
        std::min({body.half.x, body.half.y, body.half.z, desc.density}) <= 0) {
        throw std::runtime_error("a body needs a finite pose, and a size and a density above zero");
    }
    body.pose = desc.pose;
    DC_ASSERT(!reused || bodies_[*reused].state == BodyState::removed);
    const int id = reused.value_or(count());
    bodies_.resize(std::max(count(), id + 1));
    targets_.resize(bodies_.size());
    if (bodies_[id].ball) std::erase(balls_, id);
    if (body.ball) balls_.push_back(id);
    bodies_[id] = body;
    activated_.push_back(id);
    if (desc.pinned) return id;
    release(id);
    push(id, desc.motion);
    if (desc.asleep) put_to_sleep(id);
    return id;
}

void Bodies::set_state(int id, BodyState state) {
    Body& body = bodies_[id];
    awake_ += static_cast<int>(state == BodyState::awake) - static_cast<int>(body.state == BodyState::awake);
    body.state = state;
    if (state == BodyState::awake) {
        activated_.push_back(id);
    } else {
        body.motion = {};
        body.disturbed = body.released = false;
        body.stuck = Stuck::no;
    }
}

// Sets a body free with a mass that its contacts have not known, so their impulses are forgotten.
void Bodies::restart(int id) {
    set_state(id, BodyState::awake);
    Body& body = bodies_[id];
    body.driven = false;
    body.disturbed = true;
    body.released = true;
    body.stuck = Stuck::no;
    body.sleep_pose = body.pose;
    body.sleep_progress = 0;
    body.solved = step_number_;
}

void Bodies::remove(int id) {
    pin(id);
    set_state(id, BodyState::removed);
}

void Bodies::pin(int id) {
    if (bodies_[id].state == BodyState::removed) return;
    unbond(id);
    set_state(id, BodyState::pinned);
    bodies_[id].driven = false;
    activated_.push_back(id);
}

void Bodies::release(int id) {
    if (bodies_[id].state == BodyState::pinned) restart(id);
}

void Bodies::drive(int id, const Pose& target, float step) {
    Body& body = bodies_[id];
    if (body.state != BodyState::pinned) return;
    if (!finite(target)) return fail(id);
    body.motion = motion_between(body.pose, target, step);
    limit(body.motion, step);
    body.driven = target != body.pose;
    targets_[id] = target;
    driven_.push_back(id);
    activated_.push_back(id);
}

void Bodies::push(int id, const Motion& change) {
    Body& body = bodies_[id];
    if (body.state == BodyState::pinned || body.state == BodyState::removed) return;
    if (!finite(Motion{body.motion.velocity + change.velocity, body.motion.spin + change.spin})) return fail(id);
    wake(id);
    body.sleep_progress = 0;
    if (body.slab == kNoSlab) {
        body.motion.velocity += change.velocity;
        body.motion.spin += change.spin;
        return;
    }
    Slab& slab = slabs_[body.slab];
    const vec3 impulse = change.velocity * body.mass;
    const vec3 own = body.pose.rotation * (body.inertia * (glm::conjugate(body.pose.rotation) * change.spin));
    const vec3 angular = own + glm::cross(body.pose.position - slab.pose.position, impulse);
    slab.motion.velocity += impulse / slab.mass;
    slab.motion.spin += slab.pose.rotation * (slab.tensor.inverse * (glm::conjugate(slab.pose.rotation) * angular));
}

void Bodies::bond(std::span<const int> ids, float break_speed) {
    if (ids.empty()) return;
    for (const int id : ids) unbond(id);
    Slab slab = make_slab(*this, ids);
    slab.break_speed = break_speed;
    auto place = std::ranges::find_if(slabs_, [](const Slab& other) { return other.members.empty(); });
    if (place == slabs_.end()) place = slabs_.emplace(place);
    *place = std::move(slab);
    for (const int id : ids) {
        restart(id);
        bodies_[id].slab = static_cast<int>(place - slabs_.begin());
    }
}

void Bodies::unbond(int id) {
    if (bodies_[id].slab == kNoSlab) return;
    Slab& slab = slabs_[bodies_[id].slab];
    for (const Slab::Member& member : std::exchange(slab.members, {})) {
        Body& body = bodies_[member.body];
        body.slab = kNoSlab;
        body.motion = slab.motion_at(body.pose.position);
        if (!finite(body.motion)) body.motion = {};
        restart(member.body);
    }
}

void Bodies::split(int id, std::span<const BodyPart> parts) {
    const Body whole = bodies_[id];
    DC_ASSERT(whole.state != BodyState::pinned && !whole.many_contacts());
    for (const BodyPart& part : parts) {
        const int number = &part == parts.data() ? id : add({.pinned = true});
        const vec3 lever = whole.pose.rotation * part.centre;
        Body& body = bodies_[number];
        body.half = part.half;
        body.mass = whole.mass * part.share;
        body.inertia = cuboid_inertia(body.half, body.mass);
        body.pose = {whole.pose.position + lever, whole.pose.rotation};
        body.motion = {whole.motion.velocity + glm::cross(whole.motion.spin, lever), whole.motion.spin};
        restart(number);
    }
}

void Bodies::wake(int id) {
    if (bodies_[id].state != BodyState::asleep) return;
    const auto wake_one = [this](int one) {
        set_state(one, BodyState::awake);
        bodies_[one].sleep_progress = 1 - tuning::kWokenSleepTime;
    };
    if (bodies_[id].slab == kNoSlab) return wake_one(id);
    for (const Slab::Member& member : slabs_[bodies_[id].slab].members) wake_one(member.body);
}

void Bodies::put_to_sleep(int id) {
    if (bodies_[id].slab == kNoSlab) return set_state(id, BodyState::asleep);
    Slab& slab = slabs_[bodies_[id].slab];
    slab.motion = {};
    for (const Slab::Member& member : slab.members) set_state(member.body, BodyState::asleep);
}

void Bodies::fail(int id) {
    pin(id);
    failing_.push_back(id);
}

void Bodies::begin_step() {
    // A pinned body keeps the motion of its drive until the next step, in case it is released.
    for (const int id : driven_before_) {
        if (bodies_[id].state == BodyState::pinned && !bodies_[id].driven) bodies_[id].motion = {};
    }
}

void Bodies::end_step() {
    DC_ASSERT(awake_ == std::ranges::count(bodies_, BodyState::awake, &Body::state));
    for (const int id : driven_) bodies_[id].driven = false;
    driven_before_.swap(driven_);
    driven_.clear();
    failures_.swap(failing_);
    failing_.clear();
    ++step_number_;
}

}  // namespace dc::physics
