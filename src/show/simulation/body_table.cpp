#include "show/simulation/body_table.h"

#include "base/log.h"
#include "show/tuning.h"

namespace dc {
namespace {

vec3 with_clearance(vec3 half) {
    return half - vec3(tuning::kClearance, tuning::kClearance, 0);
}

}  // namespace

float liveliness(const Mechanics& mechanics) {
    return portable::pow(mechanics.density, tuning::kLivelinessPower);
}

BodyTable::BodyTable(const Structure& structure, const Mechanics& mechanics, float step, int threads, bool sleep)
    : structure_(structure),
      edge_(structure.cut->edge),
      density_(mechanics.density),
      step_(step),
      world_({.gravity = {0, -kGravity / edge_, 0},
              .step = step,
              .friction = WorldDesc().friction * mechanics.friction,
              .restitution = WorldDesc().restitution + mechanics.restitution,
              .max_pairs = tuning::kMaxPairs * std::max(structure.count(), tuning::kLeastBudget),
              .max_contacts = tuning::kMaxContacts * std::max(structure.count(), tuning::kLeastBudget),
              .sleep = sleep,
              .threads = threads}) {
    for (const Piece& piece : structure.cut->pieces) {
        // Pieces that bear each other's weight have no room between their courses.
        const bool pinned = structure.wall || structure.mortared || piece.fixed;
        const vec3 half =
            pinned ? with_clearance(piece.half / edge_) : piece.half / edge_ - vec3(1, 0, 1) * tuning::kClearance;
        const int id = world_.add({.half = {pinned ? std::max(half.x, tuning::kMinHalfWidth) : half.x, half.y, half.z},
                                   .pose = {piece.home.position / edge_, piece.home.rotation},
                                   .density = density_,
                                   .pinned = pinned,
                                   .asleep = sleep});
        rows_.push_back({.piece = id});
    }
}

vec3 BodyTable::half(int id) const {
    const Body& row = rows_[id];
    return row.is_ball() ? vec3(row.radius) : row.part.half(structure_.piece(row.piece));
}

void BodyTable::set_row(int id, const Body& row) {
    rows_.resize(std::max(count(), id + 1));
    rows_[id] = row;
    changed_.push_back(id);
}

Body BodyTable::row_of(Body::Kind kind, int piece, const Part& part) const {
    return {.kind = kind, .piece = piece, .part = part, .offset = part.centre(structure_.piece(piece)), .born = time()};
}

int BodyTable::add_ball(Body::Kind kind, float radius, vec3 position, vec3 velocity, std::optional<int> reused) {
    const int id = world_.add({.form = BodyDesc::Form::ball,
                               .half = vec3(radius / edge_),
                               .pose = {position / edge_},
                               .motion = {.velocity = velocity / edge_},
                               .density = kind == Body::Kind::ball ? tuning::kIronDensity : 1,
                               .pinned = kind == Body::Kind::chained_ball},
                              reused);
    set_row(id, {.kind = kind, .radius = radius, .born = time()});
    return id;
}

int BodyTable::add_chip(int piece, const Part& part) {
    const int id = world_.add({.pinned = true});
    world_.remove(id);
    set_row(id, row_of(Body::Kind::chip, piece, part));
    return id;
}

int BodyTable::split(int piece, std::span<const Part> parts) {
    const Piece& whole = structure_.piece(piece);
    const int second = count();
    std::vector<BodyPart> bodies;
    for (const Part& part : parts) {
        const vec3 share = (part.high - part.low) / 2.0F;
        set_row(bodies.empty() ? piece : count(), row_of(Body::Kind::cuboid, piece, part));
        bodies.push_back(
            {part.centre(whole) / edge_, with_clearance(part.half(whole) / edge_), share.x * share.y * share.z});
    }
    world_.split(piece, bodies);
    return second;
}

void BodyTable::remove(int id) {
    world_.remove(id);
    rows_[id].removed = true;
    changed_.push_back(id);
}

void BodyTable::report_changes(Tick& tick) {
    tick.bodies.insert(tick.bodies.end(), rows_.begin() + std::ssize(tick.bodies), rows_.end());
    for (const int id : changed_) tick.bodies[id] = rows_[id];
    tick.changed = std::exchange(changed_, {});
}

void BodyTable::drive(int id, const Pose& target) {
    if (!pinned(id)) world_.pin(id);
    world_.drive(id, {target.position / edge_, target.rotation});
}

void BodyTable::set_gravity(float share) {
    world_.set_gravity({0, -kGravity * share / edge_, 0});
}

void BodyTable::step(std::vector<event::Impact>& impacts) {
    world_.step();
    ++steps_;
    for (const Impact& impact : world_.impacts()) {
        const vec3 size = 2.0F * half(impact.body);
        const bool iron = rows_[impact.body].is_ball();
        impacts.push_back({.body = impact.body,
                           .other = impact.other,
                           .point = impact.point * edge_,
                           .normal = impact.normal,
                           .speed = impact.speed * edge_,
                           .mass = size.x * size.y * size.z * (iron ? tuning::kIronDensity * kPi / 6 : density_),
                           .size = std::max({size.x, size.y, size.z}),
                           .iron = iron});
    }
    for (const int id : world_.failures())
        log_line("physics: body " + std::to_string(id) + " stopped being finite and was put to rest");
}

Pose BodyTable::pose(int id) const {
    const Pose inside = world_.pose(id);
    return {inside.position * edge_, inside.rotation};
}

bool BodyTable::at_home(int piece) const {
    const Pose& home = structure_.piece(piece).home;
    return world_.pose(piece) == Pose{home.position / edge_, home.rotation};
}

bool BodyTable::nothing_below(int id) const {
    const vec3 centre = world_.pose(id).position;
    const float reach = length(half(id)) / edge_;
    const auto lower = [&](int other) { return world_.pose(other).position.y < centre.y; };
    return centre.y > reach && std::ranges::none_of(world_.bodies_near(centre, reach), lower);
}

std::optional<FacePlane> BodyTable::face_near(vec3 from, vec3 to, float reach) const {
    std::optional<FacePlane> nearest;
    for (const int id : world_.bodies_near(to / edge_, reach / edge_)) {
        if (rows_[id].kind != Body::Kind::cuboid || rows_[id].removed) continue;
        if (awake(id) && length(velocity(id)) > tuning::kFastSpeed) continue;
        const auto [centre, rotation] = pose(id);
        const vec3 start = conjugate(rotation) * (from - centre);
        const vec3 outside = abs(start) - half(id);
        const int axis = outside.x > std::max(outside.y, outside.z) ? 0 : outside.y > outside.z ? 1 : 2;
        vec3 beside = abs(conjugate(rotation) * (to - centre)) - half(id);
        beside[axis] = 0;
        if (outside[axis] <= 0 || std::max({beside.x, beside.y, beside.z}) > tuning::kClearance * edge_) continue;
        vec3 normal(0);
        normal[axis] = start[axis] < 0 ? -1.0F : 1.0F;
        normal = rotation * normal;
        const FacePlane face{id, normal, dot(centre, normal) + half(id)[axis]};
        if (!nearest || face.height_of(to) < nearest->height_of(to)) nearest = face;
    }
    return nearest;
}

std::optional<RayHit> BodyTable::cast_ray(vec3 origin, vec3 direction) const {
    float nearest = direction.y < 0 ? -origin.y / direction.y : INFINITY;
    int body = event::kFloor;
    for (int id = 0; id < count(); ++id) {
        if (rows_[id].kind != Body::Kind::cuboid || rows_[id].removed) continue;
        // In the box's own axes, the ray is inside it where it is between all three pairs of faces.
        const auto [centre, rotation] = pose(id);
        const vec3 start = conjugate(rotation) * (origin - centre);
        const vec3 way = conjugate(rotation) * direction;
        const vec3 low = (-half(id) - start) / way;
        const vec3 high = (half(id) - start) / way;
        const vec3 enters = min(low, high);
        const vec3 leaves = max(low, high);
        const float distance = std::max({enters.x, enters.y, enters.z, 0.0F});
        if (distance >= nearest || distance > std::min({leaves.x, leaves.y, leaves.z})) continue;
        nearest = distance;
        body = id;
    }
    return std::isfinite(nearest) ? std::optional(RayHit{body, origin + direction * nearest}) : std::nullopt;
}

}  // namespace dc
