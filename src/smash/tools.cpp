#include "smash/tools.h"

#include "show/patterns/cue_helpers.h"

namespace dc {
namespace {

// Lengths are in wall heights, and times in seconds.
constexpr float kAimShare = 0.6F;  // of the clearing, beyond which the floor is not aimed at
constexpr float kHeapTop = 0.2F;   // a drag passes over loose pieces that are higher
constexpr float kLargestScale = 1.5F;
constexpr float kWedgedDepth = 2;       // edges; what lies deeper behind a blow is driven away from the viewer
constexpr float kLift = 0.6F;           // the share of a blow's speed that goes upwards
constexpr float kSpin = 8;              // radians a second
constexpr float kSpallShare = 0.6F;     // of a wall's pieces, which fly back at the viewer
constexpr float kSlowestSpall = 0.35F;  // against those that fly on
constexpr float kWidestSpread = 1.6F;   // how much more they fan out than in the show, where nobody waits for them
constexpr float kScatter = 0.2F;        // the share of a blow's speed that goes any way

constexpr float kHammerRadius = 0.095F;
constexpr float kHammerSpeed = 0.65F;
constexpr float kHammerImpact = 2.5F;  // the speed that counts for breaking and for the sound
constexpr float kHammerCore = 0.35F;   // the share of the radius in which it does
constexpr std::size_t kHammerClouds = 2;
constexpr float kRecoilTime = 0.35F;
constexpr float kRecoilAngle = 0.9F;
constexpr vec3 kHammerHead{0.026F, 0.026F, 0.05F};  // half of each, as seen from the first view of a wall
constexpr vec3 kHammerHandle{0.008F, 0.1F, 0.008F};

constexpr float kBallRadius = 0.06F;
constexpr float kBallSpeed = 3;
constexpr float kThrowLength = 0.95F;
constexpr float kThrowShare = 0.6F;  // of the way to the eye, at most
constexpr float kThrowDrop = 0.14F;  // below the line of sight, for each length
constexpr float kBallHole = 0.13F;
constexpr float kBallHoleSpeed = 0.7F;

constexpr float kBombRadius = 0.27F;
constexpr float kBombSpeed = 1.15F;
constexpr float kBombReach = 1.4F;  // radii, for what is loose

constexpr float kWreckerRadius = 0.115F;
constexpr float kWreckerBite = 1.2F;     // radii
constexpr float kWreckerSpring = 9;      // radians a second
constexpr float kWreckerDamping = 0.5F;  // of the critical one
constexpr float kWreckerTopSpeed = 2.2F;
constexpr float kWreckerChain = 1.2F;  // for how far it leans
constexpr float kWreckerSway = 0.09F;  // to and fro through the wall
constexpr float kWreckerSwayRate = 5;  // radians a second
constexpr float kHoistTime = 1.3F;
constexpr float kHoistHeight = 3;
constexpr float kHoistBack = 0.45F;  // it first comes clear of the wall
constexpr float kShortestDrag = 0.5F;

constexpr float kWhirlRadius = 0.26F;
constexpr float kWhirlSpeed = 1;
constexpr float kWhirlDrag = 4.5F;
constexpr float kWhirlFollowRate = 5;  // a second
constexpr float kWhirlBite = 0.03F;    // beyond its radius
constexpr float kWhirlTearRate = 9;    // the chance in a second that it tears a piece loose
constexpr float kWhirlCloudRate = 22;  // a second
constexpr float kWhirlGrip = 0.8F;     // its foot leaves the floor when it is held higher than this
constexpr int kStreaks = 260;
constexpr float kStreakRise = 0.3F;     // funnels a second
constexpr float kStreakTurn = 7;        // radians a second
constexpr float kStreakLength = 0.45F;  // radians
constexpr float kStreakWidth = 0.0028F;
constexpr float kStreakOpacity = 0.7F;

vec3 level_direction(vec3 direction) {
    return normalize(direction * vec3(1, 0, 1));
}

}  // namespace

Tools::Tools(Simulation& simulation, CuePlayer& player, const Random& random)
    : simulation_(simulation),
      player_(player),
      structure_(simulation.structure()),
      random_(random),
      cracked_(structure_.cut->pieces.size() * Cuboid().cracks.size()) {
    for (int id = 0; id < structure_.movable(); ++id)
        middle_ += structure_.piece(id).home.position / static_cast<float>(structure_.movable());
    if (!structure_.wall) scale_ = std::clamp(structure_.height(), 1.0F, kLargestScale);
}

Aim Tools::aim(const Camera& camera, vec2 pixel) const {
    const vec2 canvas(structure_.canvas.width, structure_.canvas.height);
    const vec2 offset = (pixel - canvas / 2.0F) * vec2(1, -1) / canvas.y + camera.shift;
    const vec3 direction = normalize(camera.forward() * camera.focal + camera.right() * offset.x + kUp * offset.y);
    const std::optional<RayHit> hit = simulation_.cast_ray(camera.position, direction);
    const bool on_floor = hit && hit->body == event::kFloor;
    if (hit && !on_floor) {
        const bool flying = hit->point.y > kHeapTop + structure_.wall_foot &&
                            (hit->body >= structure_.count() || !simulation_.standing(hit->body));
        if (!flying || !busy()) return {hit->point, direction, camera.position, hit->body};
    }

    // Through a hole or at the sky, it aims at where the structure stands.
    constexpr float kEdgeOn = 0.3F;
    const vec3 normal = structure_.wall && std::abs(direction.z) > kEdgeOn ? vec3(0, 0, 1) : camera.forward();
    const float along = dot(middle_ - camera.position, normal) / dot(direction, normal);
    vec3 point = camera.position + direction * std::max(along, kNearDepth);
    const bool open_floor =
        on_floor && !structure_.wall && length(hit->point) < kAimShare * clearing_radius(structure_.width());
    if (open_floor || (on_floor && point.y < 0)) point = hit->point;
    return {point, direction, camera.position};
}

void Tools::use(Tool tool, const Aim& aim) {
    // Their ids cannot be used again until the next tick.
    if (removed_.size() >= kMaxBalls && (tool == Tool::ball || tool == Tool::wrecking_ball)) return;
    switch (tool) {
        case Tool::hammer:
            return swing_hammer(aim);
        case Tool::ball:
            return throw_ball(aim);
        case Tool::bomb:
            return set_off_bomb(aim);
        case Tool::wrecking_ball:
            return lower_wrecker(aim);
        case Tool::whirlwind:
            whirl_ = {.place = aim.point, .goal = aim.point, .from = simulation_.time()};
            player_.add(breach(aim, {kHammerRadius, kHammerSpeed}, 0));
            return scatter(aim, {kHammerRadius * scale_, kHammerSpeed});
    }
}

void Tools::follow(const Aim& aim) {
    for (std::optional<Dragged>* tool : {&wrecker_, &whirl_}) {
        if (*tool && std::isinf((*tool)->until)) (*tool)->goal = aim.point;
    }
}

void Tools::let_go() {
    for (std::optional<Dragged>* tool : {&wrecker_, &whirl_}) {
        if (*tool)
            (*tool)->until = std::min((*tool)->until, std::max(simulation_.time(), (*tool)->from + kShortestDrag));
    }
}

// Calls visit(id, share) for each body that can move, where `share` is how far out in the sphere its nearest point is.
template <typename Visit>
void Tools::for_each_near(vec3 centre, float radius, const Visit& visit) const {
    const Tick& tick = simulation_.tick();
    for (int id = 0; id < std::ssize(tick.bodies); ++id) {
        const Body& body = tick.bodies[id];
        if (body.removed || (body.kind != Body::Kind::cuboid && body.kind != Body::Kind::ball)) continue;
        const vec3 half = body.is_ball() ? vec3(body.radius) : body.part.half(structure_.piece(body.piece));
        const vec3 offset = centre - tick.poses[id].position;
        if (dot(offset, offset) > square(radius + half.x + half.y + half.z)) continue;
        const float gap = length(max(abs(conjugate(tick.poses[id].rotation) * offset) - half, 0.0F));
        if (gap < radius && (body.is_ball() || !structure_.piece(body.piece).fixed)) visit(id, gap / radius);
    }
}

// The show's own burst, for what still stands of a wall. No joint cracks twice, so the cracks are bounded.
Cues Tools::breach(const Aim& aim, const Blow& blow, float delay) {
    Cues cues;
    if (!structure_.wall || std::abs(aim.point.z - middle_.z) >= blow.radius) return cues;
    const float radius = std::sqrt(square(blow.radius) - square(aim.point.z - middle_.z));
    const vec2 centre(aim.point.x, aim.point.y - structure_.wall_foot);
    burst(cues, *structure_.wall, centre, radius, 0, std::copysign(blow.speed, aim.direction.z), random_);
    std::erase_if(cues.releases, [&](const Release& cue) { return !simulation_.standing(cue.cuboid); });
    if (cues.releases.empty()) return {};

    for (Release& cue : cues.releases) {
        cue.time = 0;
        cue.velocity += vec3(vec2(cue.velocity) * random_.between(0, kWidestSpread), 0) +
                        random_.in_ball() * (kScatter * blow.speed);
        if (random_.chance(1 - blow.drive)) cue.velocity.z *= -random_.between(kSlowestSpall, 1);
    }
    std::erase_if(cues.cracks, [&](const Crack& crack) {
        auto cracked = cracked_[crack.cuboid * Cuboid().cracks.size() + static_cast<std::size_t>(crack.side)];
        const bool before = cracked;
        cracked = true;
        return before;
    });
    cues.shift(simulation_.time() + delay, structure_.wall_foot);
    return cues;
}

// Throws all but what stands of a wall.
void Tools::scatter(const Aim& aim, const Blow& blow) {
    for_each_near(aim.point, blow.radius, [&](int id, float share) {
        const bool standing = id < structure_.count() && simulation_.standing(id);
        if (standing && structure_.wall) return;
        const vec3 outward = simulation_.tick().poses[id].position - aim.point;
        const vec3 ahead = level_direction(aim.direction);
        const vec3 way = outward / (length(outward) + structure_.cut->edge) + kUp * kLift;
        const float force = (1 - square(share)) * random_.between(0.7F, 1.1F);
        const vec3 spin = random_.in_ball() * (kSpin * force);
        if (!standing) return simulation_.push(id, (way + ahead * blow.drive) * (blow.speed * force), spin);
        // One that bears others is wedged, and leaves only if it is driven out to the front or the back.
        const float side =
            dot(outward, ahead) > kWedgedDepth * structure_.cut->edge || random_.chance(blow.drive) ? 1 : -1;
        simulation_.release(id, (way * (force / 2) + ahead * side) * blow.speed, spin);
    });
}

void Tools::swing_hammer(const Aim& aim) {
    const float edge = structure_.cut->edge;
    const Blow blow{std::max(kHammerRadius * scale_, 1.5F * edge), kHammerSpeed, 1 - kSpallShare};
    Cues cues = breach(aim, blow, 0);
    cues.clouds.resize(std::min(cues.clouds.size(), kHammerClouds));
    player_.add(cues);
    scatter(aim, blow);
    swing_ = {simulation_.time(), aim};

    event::Impact impact{.body = std::max(aim.body, 0),
                         .other = aim.body,
                         .point = aim.point,
                         .normal = -aim.direction,
                         .speed = kHammerImpact,
                         .mass = edge * edge * edge,
                         .size = edge,
                         .iron = true};
    if (aim.body != event::kFloor || aim.point.y < edge) simulation_.announce({simulation_.time(), impact});
    impact.iron = false;
    for_each_near(aim.point, kHammerCore * blow.radius, [&](int id, float /*share*/) {
        impact.body = impact.other = id;
        simulation_.strike(impact);
    });
}

// It has just struck, from the lower right, and springs back about the end of its handle.
void Tools::show_hammer(float time, std::vector<Prop>& props) const {
    if (!swing_ || time - swing_->time >= kRecoilTime) return;
    const Aim& aim = swing_->aim;
    const float age = ramp(0, kRecoilTime, time - swing_->time);
    const float scale = distance(aim.point, aim.eye) / kUsualFocal * ease(1, 0.7F, age);
    const vec3 ahead = level_direction(aim.direction);
    const vec3 right = cross(ahead, kUp);
    const vec3 back = normalize(right + kUp * 0.5F - ahead * 0.8F);
    const vec3 across = normalize(cross(kUp - right * 0.8F + ahead * 0.2F, back));
    const quat struck(mat3(across, cross(back, across), back));
    const vec3 hand = aim.point + struck * vec3(0, -2 * kHammerHandle.y, kHammerHead.z) * scale;
    const quat rotation = struck * glm::angleAxis(kRecoilAngle * age * (2 - age), kRight);
    const vec3 along = rotation * kUp * (kHammerHandle.y * scale);
    props.push_back({Prop::Form::bar, {hand + along, rotation}, kHammerHandle * scale});
    props.push_back({Prop::Form::bar, {hand + 2.0F * along, rotation}, kHammerHead * scale});
}

std::optional<int> Tools::take_spare_id() {
    if (spare_ids_.empty()) return std::nullopt;
    const int id = spare_ids_.back();
    spare_ids_.pop_back();
    return id;
}

void Tools::remove_ball(int id) {
    simulation_.remove(id);
    removed_.push_back(id);
    std::erase(balls_, id);
}

void Tools::throw_ball(const Aim& aim) {
    if (balls_.size() == kMaxBalls) remove_ball(balls_.front());
    const float length = std::min(kThrowLength, kThrowShare * distance(aim.point, aim.eye));
    const float radius = kBallRadius * scale_;
    vec3 start = aim.point - (aim.direction + kUp * kThrowDrop) * length;
    start.y = std::max(start.y, radius);
    const float flight = kThrowLength / kBallSpeed;
    const vec3 velocity = (aim.point - start) / flight + kUp * (kGravity * flight / 2);
    // Balls that began within each other would burst apart.
    for (const int other : std::deque(balls_)) {
        if (distance(simulation_.tick().poses[other].position, start) < 2 * radius) remove_ball(other);
    }
    balls_.push_back(simulation_.add_ball(radius, start, velocity, take_spare_id()));
    player_.add(breach(aim, {kBallHole, kBallHoleSpeed, 1 - kSpallShare / 2}, flight * (1 - radius / length)));
}

void Tools::set_off_bomb(const Aim& aim) {
    player_.add(breach(aim, {kBombRadius, kBombSpeed, 1 - kSpallShare}, 0));
    scatter(aim, {kBombReach * kBombRadius * scale_, kBombSpeed});
    simulation_.announce({simulation_.time(), event::Explosion{aim.point, kBombRadius * scale_}});
}

void Tools::lower_wrecker(const Aim& aim) {
    if (wrecker_) remove_ball(wrecker_->ball);
    const vec3 ahead = level_direction(aim.direction);
    const float radius = kWreckerRadius * scale_;
    vec3 start = aim.point - aim.direction * (kWreckerBite * radius);
    start.y = std::max(start.y, radius);
    // Nothing gives way to it, so it must not begin within a heap.
    for_each_near(start, radius, [&](int id, float /*share*/) {
        if (id >= structure_.count() || !simulation_.standing(id))
            start.y = std::max(start.y, simulation_.tick().poses[id].position.y + radius);
    });
    wrecker_ = {.place = start,
                .velocity = ahead,
                .goal = aim.point,
                .ahead = ahead,
                .from = simulation_.time(),
                .ball = simulation_.add_chained_ball(radius, {start}, take_spare_id())};
}

// It hangs from a crane that follows the pointer, so it lags and overshoots.
void Tools::move_wrecker() {
    Dragged& ball = *wrecker_;
    const float now = simulation_.time();
    const float step = simulation_.step_length();
    const float radius = kWreckerRadius * scale_;
    const float hoisted = std::max(now - ball.until, 0.0F) / kHoistTime;
    const float sway = kWreckerSway * std::sin(kWreckerSwayRate * (now - ball.from));
    const vec3 goal =
        ball.goal + ball.ahead * (sway - kHoistBack * ramp(0, 0.1F, hoisted)) + kUp * (kHoistHeight * square(hoisted));
    ball.velocity +=
        ((goal - ball.place) * kWreckerSpring - ball.velocity * (2 * kWreckerDamping)) * (kWreckerSpring * step);
    if (hoisted == 0) ball.velocity *= kWreckerTopSpeed / std::max(length(ball.velocity), kWreckerTopSpeed);
    ball.place += ball.velocity * step;
    ball.place.y = std::max(ball.place.y, radius + structure_.cut->edge);
    const vec3 chain = (goal - ball.place) * vec3(1, 0, 1) + kUp * kWreckerChain;
    simulation_.carry(ball.ball, {ball.place, quat(kUp, normalize(chain))});
    if (!structure_.wall) return;

    // A piece that was only freed would be crushed against its neighbours, so each is thrown out of the wall.
    for_each_near(ball.place, kWreckerBite * radius, [&](int id, float /*share*/) {
        if (id >= structure_.count() || !simulation_.standing(id)) return;
        const float side = std::copysign(1.0F, middle_.z - ball.place.z + random_.between(-1, 1) * radius);
        simulation_.release(id, vec3(vec2(ball.velocity) / 2.0F, side * kHammerSpeed), random_.in_ball() * kSpin);
    });
}

Wind Tools::wind_of(const Dragged& whirl) const {
    return {.kind = Wind::Kind::whirl,
            .from = whirl.from - tuning::kWindOnset / 2,
            .until = whirl.until + tuning::kWindOnset,
            .centre = {whirl.place.x, std::max(whirl.place.y - kWhirlGrip, 0.0F), whirl.place.z},
            .radius = kWhirlRadius * scale_,
            .speed = kWhirlSpeed,
            .drag = kWhirlDrag};
}

// Streaks of grit that spiral up the funnel, so that it is seen even while it carries nothing.
void Tools::show_whirl(float time, std::vector<Particle>& particles) const {
    if (!whirl_) return;
    const Wind wind = wind_of(*whirl_);
    Random random(0);
    for (int i = 0; i < kStreaks && std::ssize(particles) < kMaxParticles; ++i) {
        const float share = glm::fract(random.unit() + kStreakRise * time);
        const float height = share * tuning::kFunnelTop;
        const float radius = funnel_radius(wind, height) * random.between(0.8F, 1.2F);
        const float angle = random.between(0, 2 * kPi) + kStreakTurn * time;
        const vec3 out(std::sin(angle), 0, std::cos(angle));
        const float opacity = kStreakOpacity * ramp(1, 0.8F, share) * ramp(0, tuning::kWindOnset, wind.until - time);
        particles.push_back({.centre = wind.centre + out * radius + kUp * height,
                             .radius = kStreakWidth * random.between(0.5F, 1.5F),
                             .streak = cross(out, kUp) * (kStreakLength * radius),
                             .opacity = opacity,
                             .levels = vec3(opacity * random.between(0.35F, 0.9F))});
    }
}

void Tools::move_whirl() {
    Dragged& whirl = *whirl_;
    const float now = simulation_.time();
    const float tick = 1 / static_cast<float>(tick_rate(structure_));
    whirl.place = mix(whirl.place, whirl.goal, kWhirlFollowRate * tick);
    const Wind wind = wind_of(whirl);
    simulation_.clear_winds();
    if (now >= wind.until) return whirl_.reset();
    simulation_.add_wind(wind);
    if (now >= whirl.until) return;

    for (int id = 0; id < structure_.movable(); ++id) {
        const vec3 offset = structure_.piece(id).home.position - wind.centre;
        if (!simulation_.standing(id) || offset.y < 0 || offset.y > tuning::kFunnelTop) continue;
        const float reach = funnel_radius(wind, offset.y) + kWhirlBite;
        if (square(offset.x) + square(offset.z) < square(reach) && random_.chance(kWhirlTearRate * tick))
            simulation_.release(id, vec3(0, 0, std::copysign(kHammerSpeed / 2, -offset.x)), random_.in_ball() * kSpin);
    }
    if (!random_.chance(kWhirlCloudRate * tick)) return;
    const float height = square(random_.unit());
    simulation_.announce({now, event::Dust{.centre = wind.centre + kUp * height,
                                           .velocity = random_.in_ball() * 0.15F + kUp * 0.25F,
                                           .radius = 0.06F + funnel_radius(wind, height) * 0.6F,
                                           .opacity = 0.2F}});
}

const Tick& Tools::advance() {
    if (whirl_) move_whirl();
    if (wrecker_ && simulation_.time() > wrecker_->until + kHoistTime) {
        remove_ball(wrecker_->ball);
        wrecker_.reset();
    }
    for (const int ball : std::deque(balls_)) {
        if (length(simulation_.tick().poses[ball].position) > clearing_radius(structure_.width())) remove_ball(ball);
    }
    const Tick& tick = player_.advance([this] {
        if (wrecker_) move_wrecker();
    });
    spare_ids_.insert(spare_ids_.end(), removed_.begin(), removed_.end());
    removed_.clear();
    return tick;
}

}  // namespace dc
