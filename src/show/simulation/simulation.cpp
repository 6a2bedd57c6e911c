#include "show/simulation/simulation.h"

namespace dc {
namespace {

// What each costs, as World::work() counts it.
constexpr std::int64_t kWindWork = 70;   // for a body in a step
constexpr std::int64_t kLoosenWork = 5;  // for a piece

// So that a cuboid that falls from the top moves at most about an edge in a step.
int steps_in_a_sixtieth(float edge) {
    return std::max(static_cast<int>(std::ceil(std::sqrt(2 * kGravity) / edge / tuning::kStepRate - 0.1F)), 1);
}

// How far forwards rubble may come without reaching the camera.
float rubble_front(const Structure& structure) {
    constexpr float kMovingShare = 0.9F;  // of the camera's first distance from a wall
    constexpr float kEdgesShort = 1.5F;   // since a large cuboid fills the frame from farther away
    constexpr float kFixedFront = 0.55F;  // for a camera that cannot back away
    if (structure.wall && structure.wall->fall_side < 0) return kFixedFront;
    return kMovingShare * wall_view(structure.width()).focal - kEdgesShort * structure.cut->edge;
}

// Whether a piece that nothing holds has been moved farther than it sways or settles.
bool has_left(const Piece& piece, const Pose& pose, float edge) {
    const float turn = 2 * length(pose.rotation - piece.home.rotation) * length(piece.half);
    return distance(pose.position, piece.home.position) + turn > tuning::kLeavingDistance * edge;
}

}  // namespace

int tick_rate(const Structure& structure) {
    return structure.count() > tuning::kDenseCount ? tuning::kStepRate / 2 : tuning::kStepRate;
}

Simulation::Simulation(const SimulationDesc& desc, const Random& random)
    : structure_(desc.structure),
      random_(random),
      edge_(structure_.cut->edge),
      tick_rate_(tick_rate(structure_)),
      steps_a_tick_(std::max(steps_in_a_sixtieth(edge_), structure_.least_steps) * tuning::kStepRate / tick_rate_),
      step_(1 / static_cast<float>(tick_rate_ * steps_a_tick_)),
      liveliness_(liveliness(desc.mechanics)),
      drag_(desc.drag),
      front_(rubble_front(structure_)),
      bodies_(structure_, desc.mechanics, step_, desc.threads, desc.sleep),
      slabs_(structure_, desc.mechanics, Random(random_.next())),
      fracture_(structure_, desc.mechanics, desc.max_cuboids, Random(random_.next())),
      standing_(structure_.count(), true) {
    bodies_.report_changes(tick_);
    tick_.poses = structure_.homes();
}

bool Simulation::leave_home(int piece) {
    if (!standing_[piece] || structure_.piece(piece).fixed) return false;
    standing_[piece] = false;
    fallen_.push_back(piece);
    bodies_.release(piece);
    return true;
}

void Simulation::launch(int piece, const Motion& motion) {
    const float thrown = 1 - tuning::kToppleSpeed / std::max(length(motion.velocity), tuning::kToppleSpeed);
    const vec3 velocity = motion.velocity * (1 + thrown * (liveliness_ - 1));
    bodies_.push(piece, velocity, motion.spin * liveliness_);
    const vec3 axis = structure_.piece(piece).home.rotation * vec3(0, 0, 1);
    const float speed = dot(velocity, axis);
    if (speed != 0) ejections_.push_back({piece, axis, speed, time() + tuning::kEjectTime + 3 * edge_});
}

bool Simulation::release(int piece, vec3 velocity, vec3 spin) {
    if (!leave_home(piece)) return false;
    loosened_.push_back(piece);
    last_release_ = time();
    launch(piece, {velocity, spin});
    return true;
}

bool Simulation::upright(int piece) const {
    const Pose& home = structure_.piece(piece).home;
    const Pose& pose = tick_.poses[piece];
    return !structure_.piece(piece).fixed && 2 * length(pose.rotation - home.rotation) < tuning::kUprightTurn &&
           distance(pose.position, home.position) < tuning::kUprightShift * home.position.y + edge_;
}

void Simulation::dislodge(int piece, vec3 velocity, vec3 spin) {
    if (release(piece, velocity, spin) || !upright(piece)) return;
    last_release_ = time();
    launch(piece, {velocity, spin});
}

bool Simulation::release_slab(std::span<const int> pieces, std::span<const Motion> motions, Slabs::Origin origin,
                              float expiry) {
    std::vector<int> members;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (!leave_home(pieces[i])) continue;
        members.push_back(pieces[i]);
        if (!motions.empty()) launch(pieces[i], motions[i]);
    }
    slabs_.add(bodies_, members, origin, expiry);
    return !members.empty();
}

void Simulation::carry(int id, const Pose& target) {
    const bool chained = bodies_[id].kind == Body::Kind::chained_ball;
    bodies_.drive(id, chained ? Pose{target.position} : target);
    if (chained) tick_.poses[id] = target;
}

void Simulation::loosen(vec3 centre, float radius) {
    if (!structure_.wall && !structure_.mortared) return;
    const float reach = radius + edge_ / 2;
    work_ += kLoosenWork * structure_.count();
    for (int i = 0; i < structure_.count(); ++i) {
        const Piece& piece = structure_.piece(i);
        if (!standing_[i] || std::abs(centre.z - tick_.poses[i].position.z) > reach + piece.half.z) continue;
        const vec3 gap =
            max(abs(conjugate(piece.home.rotation) * (centre - tick_.poses[i].position)) - piece.half, 0.0F);
        if (dot(gap, gap) < square(reach)) release(i, vec3(0), random_.in_ball());
    }
}

int Simulation::add_ball(float radius, vec3 position, vec3 velocity, std::optional<int> reused) {
    (reused ? tick_.poses[*reused] : tick_.poses.emplace_back()) = {position};
    return balls_.emplace_back(bodies_.add_ball(Body::Kind::ball, radius, position, velocity, reused));
}

int Simulation::add_chained_ball(float radius, const Pose& pose, std::optional<int> reused) {
    (reused ? tick_.poses[*reused] : tick_.poses.emplace_back()) = pose;
    return bodies_.add_ball(Body::Kind::chained_ball, radius, pose.position, vec3(0), reused);
}

void Simulation::remove(int id) {
    if (id < structure_.count()) leave_home(id);
    bodies_.remove(id);
    std::erase(balls_, id);
}

void Simulation::set_gravity(float share) {
    gravity_share_ = share;
    bodies_.set_gravity(share);
}

void Simulation::settle() {
    if (std::exchange(settling_, true)) return;
    if (gravity_share_ < tuning::kWeakestGravity) set_gravity(0);
    bodies_.settle();
}

void Simulation::unsettle() {
    settling_ = false;
    bodies_.unsettle();
}

template <typename Visit>
void Simulation::for_each_free(const Visit& visit) const {
    for (int id = 0; id < bodies_.count(); ++id) {
        if (id < structure_.count() ? !standing_[id] : bodies_[id].kind == Body::Kind::cuboid) visit(id);
    }
}

const Tick& Simulation::advance(const std::function<void()>& before_step) {
    for (int i = 0; i < steps_a_tick_; ++i) {
        if (before_step) before_step();
        step();
    }
    fracture_.move_chips(bodies_, kGravity * gravity_share_, 1 / static_cast<float>(tick_rate_), front_, tick_.poses);
    if (settling_ && gravity_share_ == 0) fracture_.brake_chips(1 / static_cast<float>(tick_rate_));
    if (steps() % (tick_rate_ * steps_a_tick_ / 2) == 0) wake_unsupported();
    measure();
    const float fallen = static_cast<float>(fallen_.size()) / static_cast<float>(structure_.movable());
    fracture_.break_struck(bodies_, impacts_, fallen, tick_, events_);
    restrain();
    finish_tick();
    return tick_;
}

void Simulation::step() {
    roll_balls();
    eject();
    apply_winds();
    bodies_.step(impacts_);
    slabs_.follow(bodies_, loosened_);
}

void Simulation::roll_balls() {
    for (const int ball : balls_) {
        if (settling_ || !bodies_.awake(ball)) continue;
        const float radius = bodies_[ball].radius;
        const vec3 centre = bodies_.pose(ball).position;
        const vec3 speed = bodies_.velocity(ball);
        if (length(speed) > tuning::kHardSpeed) loosen(centre + speed * (2 * step_), radius);
        if (centre.y < 2 * radius && length(speed) > tuning::kFastSpeed / 20) {
            const float loss = tuning::kRollingDrag * step_;
            bodies_.push(ball, vec3(speed.x, 0, speed.z) * -loss, bodies_.spin(ball) * -loss);
        }
    }
}

// A single kick dies at once in a piece that is wedged between others or carries them.
void Simulation::eject() {
    std::erase_if(ejections_, [&](const Ejection& ejection) {
        const Piece& piece = structure_.piece(ejection.piece);
        const float out = std::abs(dot(bodies_.pose(ejection.piece).position - piece.home.position, ejection.axis));
        if (time() > ejection.until || out > tuning::kEjectReach * (2 * piece.half.z)) return true;
        const float lack = 1 - dot(bodies_.velocity(ejection.piece), ejection.axis) / ejection.speed;
        if (lack > 0) bodies_.push(ejection.piece, ejection.axis * (ejection.speed * std::min(lack, 1.0F)));
        return false;
    });
}

void Simulation::apply_winds() {
    std::erase_if(winds_, [&](const Wind& wind) { return time() >= wind.until; });
    for (const Wind& wind : winds_) {
        if (time() < wind.from) continue;
        work_ += kWindWork * std::ssize(fallen_);
        for_each_free([&](int id) {
            const Air air = air_at(wind, bodies_.pose(id).position, time());
            if (air.drag <= 0) return;
            const vec3 lift(0, air.lift * gravity_share_ * kGravity, 0);
            bodies_.push(id, ((air.velocity - bodies_.velocity(id)) * (air.drag * liveliness_) + lift) * step_);
        });
    }
}

// The solver wakes a sleeper only when a neighbour moves, so one with no neighbours left would hang in the air.
void Simulation::wake_unsupported() {
    for (int i = 0; i < structure_.count(); ++i) {
        if (standing_[i] && !bodies_.pinned(i) && !bodies_.awake(i) && bodies_.nothing_below(i))
            bodies_.push(i, vec3(0));
    }
}

void Simulation::measure() {
    vec3 sum(0);
    tick_.time = time();
    tick_.fast = 0;
    for (int i = 0; i < structure_.count(); ++i) {
        if (standing_[i] && bodies_.at_home(i)) {
            tick_.poses[i] = structure_.piece(i).home;
            continue;
        }
        const vec3 place = (tick_.poses[i] = bodies_.pose(i)).position;
        if (standing_[i] && !bodies_.pinned(i) && has_left(structure_.piece(i), tick_.poses[i], edge_)) {
            leave_home(i);
            loosened_.push_back(i);
            last_release_ = time();
        }
        if (standing_[i] || length(bodies_.velocity(i)) < tuning::kFastSpeed) continue;
        ++tick_.fast;
        sum += place;
    }
    for (int id = structure_.count(); id < bodies_.count(); ++id) {
        const Body::Kind kind = bodies_[id].kind;
        if (kind == Body::Kind::cuboid || kind == Body::Kind::ball) tick_.poses[id] = bodies_.pose(id);
    }
    if (tick_.fast > 0) tick_.action = sum / static_cast<float>(tick_.fast);
    tick_.weightless = gravity_share_ <= 0;
    tick_.still = slabs_.done() && fracture_.still() && bodies_.still();
}

// Slows what is too fast, what is in water, and what is about to leave the clearing or reach the camera.
void Simulation::restrain() {
    const float top_spin = tuning::kTopRimSpeed / edge_;
    const float fence = clearing_radius(structure_.width()) * tuning::kFenceShare;
    for_each_free([&](int id) {
        const vec3 motion = bodies_.velocity(id);
        if (length(motion) < tuning::kFastSpeed) return;
        const vec3 spin = bodies_.spin(id);
        if (drag_ > 0 && tick_.poses[id].position.y < tuning::kWaterDepth + edge_ / 2 && !bodies_.bonded(id)) {
            const float loss = drag_ / static_cast<float>(tick_rate_);
            bodies_.push(id, motion * -loss, spin * -loss);
        }
        if (length(spin) > top_spin) bodies_.push(id, vec3(0), spin * (top_spin / length(spin) - 1));
        if (length(motion) > tuning::kTopSpeed) bodies_.push(id, motion * (tuning::kTopSpeed / length(motion) - 1));
        const vec3 place = bodies_.pose(id).position;
        if (place.z > front_ || portable::hypot(place.x, place.z) > fence)
            bodies_.push(id, vec3(motion.x, 0, motion.z) * (-tuning::kFenceDrag / static_cast<float>(tick_rate_)));
    });
}

void Simulation::finish_tick() {
    bodies_.report_changes(tick_);
    for (const int piece : loosened_) events_.push_back({time(), event::Release{piece}});
    for (const event::Impact& impact : impacts_) events_.push_back({time(), impact});
    std::ranges::stable_sort(events_, {}, &Event::time);
    tick_.events.swap(events_);
    events_.clear();
    loosened_.clear();
    impacts_.clear();
}

}  // namespace dc
