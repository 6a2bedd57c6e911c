#include "show/simulation/cue_player.h"

#include <utility>

namespace dc {
namespace {

// What each costs in a step, as World::work() counts it.
constexpr std::int64_t kCueWork = 4;
constexpr std::int64_t kMoveWork = 30;

// Takes out the items before `time`, in order.
template <typename Item, typename Use>
void take_before(float time, std::multimap<float, Item>& items, const Use& use) {
    while (!items.empty() && items.begin()->first < time) use(items.extract(items.begin()).mapped());
}

}  // namespace

CuePlayer::CuePlayer(Simulation& simulation, const Cues& cues, const Random& random)
    : simulation_(simulation), cues_(cues), end_(cues.end()), end_but_releases_(cues.end_but_releases()) {
    if (simulation.structure().wall) failure_.emplace(simulation, random);
    for (const WreckingBall& ball : cues.wrecking_balls)
        wrecking_balls_.push_back(simulation.add_chained_ball(ball.radius, ball.path.at(0)));
    for (const Wind& wind : cues.winds) simulation.add_wind(wind);
    for (const Follower& cue : cues.followers) followers_.emplace(cue.leader, cue.release);
    add(cues);
}

void CuePlayer::add(const Cues& cues) {
    for (const Release& cue : cues.releases) releases_.emplace(cue.time, cue);
    for (const Release& cue : cues.nudges) nudges_.emplace(cue.time, cue);

    const auto announce = [&](const Event& event) { announcements_.emplace(event.time, event); };
    for (const Crack& cue : cues.cracks) announce({cue.time, event::Crack{cue.cuboid, cue.side}});
    for (const Explosion& cue : cues.explosions) announce({cue.time, event::Explosion{cue.centre, cue.radius}});
    for (const DustCloud& cue : cues.clouds)
        announce({cue.time, event::Dust{cue.centre, cue.velocity, cue.radius, cue.opacity}});
}

const Tick& CuePlayer::advance(const std::function<void()>& before_step) {
    return simulation_.advance([&] {
        if (before_step) before_step();
        play_step();
    });
}

CueProgress CuePlayer::progress() {
    const auto applies = [&](const Release& cue) {
        return simulation_.standing(cue.cuboid) || (cue.if_upright && simulation_.upright(cue.cuboid));
    };
    while (!releases_.empty() && !applies(releases_.rbegin()->second)) releases_.erase(std::prev(releases_.end()));
    return {
        std::max({end_but_releases_, simulation_.last_release(), releases_.empty() ? 0 : releases_.rbegin()->first}),
        failure_ && failure_->giving_way()};
}

void CuePlayer::play_step() {
    if (failure_ && simulation_.time() >= cues_.floats_until) failure_->check();
    simulation_.add_work(kCueWork * (std::ssize(cues_.slabs) + std::ssize(cues_.moves)));
    schedule_followers();
    play_due_cues();
    if (failure_) failure_->drop([this](const Release& failing) { return postpone_if_carried(failing); });
    carry_pieces();
    carry_balls();
}

void CuePlayer::schedule_followers() {
    const std::span<const int> fallen = simulation_.fallen();
    for (const int leader : fallen.subspan(std::exchange(leaders_seen_, fallen.size()))) {
        while (const auto follower = followers_.extract(leader))
            releases_.emplace(simulation_.time() + follower.mapped().time, follower.mapped());
    }
}

void CuePlayer::play_due_cues() {
    const float next = static_cast<float>(simulation_.steps() + 1) * simulation_.step_length();
    const auto due = [&](float time) { return std::max(time, 0.0F) >= simulation_.time() && time < next; };
    const Slabs::Origin origin = failure_ ? Slabs::Origin::cue : Slabs::Origin::failure;
    for (const Slab& slab : cues_.slabs) {
        if (due(slab.time)) simulation_.release_slab(slab.cuboids, {}, origin, end_ + tuning::kSlabLife);
    }
    take_before(next, releases_, [&](const Release& cue) {
        if (cue.if_upright) return simulation_.dislodge(cue.cuboid, cue.velocity, cue.spin);
        simulation_.release(cue.cuboid, cue.velocity, cue.spin);
    });
    take_before(next, nudges_, [&](const Release& cue) { simulation_.push(cue.cuboid, cue.velocity, cue.spin); });
    take_before(next, announcements_, [&](const Event& event) { simulation_.announce(event); });
    for (const GravityChange& change : cues_.gravity) {
        if (due(change.time)) simulation_.set_gravity(change.share);
    }
    for (const Cannonball& ball : cues_.cannonballs) {
        if (due(ball.time)) simulation_.add_ball(ball.radius, ball.position, ball.velocity);
    }
}

// A piece that is on its way somewhere is left to its cues for as long as there are any.
bool CuePlayer::postpone_if_carried(const Release& failing) {
    const Pose& pose = simulation_.tick().poses[failing.cuboid];
    const Pose& home = simulation_.structure().piece(failing.cuboid).home;
    const bool carried =
        pose.rotation != home.rotation || distance(pose.position, home.position) > tuning::kCarriedDistance;
    if (!carried || simulation_.time() >= end_) return false;
    releases_.emplace(end_, failing);
    return true;
}

void CuePlayer::carry_pieces() {
    const float now = simulation_.time();
    const float next = now + simulation_.step_length();
    const auto running = [&](const Move& move) { return next > move.path.from && now < move.path.until; };
    if (std::ranges::none_of(cues_.moves, running)) return;

    const Structure& structure = simulation_.structure();
    std::vector<Pose> targets = structure.homes();
    std::vector<bool> carried(targets.size());
    for (const Move& move : cues_.moves) {
        if (next <= move.path.from) continue;
        simulation_.add_work(kMoveWork * (1 + std::ssize(move.cuboids)));
        const Pose change = move.path.at(next);
        for (const int piece : move.cuboids) {
            if (!simulation_.standing(piece)) continue;
            Pose& target = targets[piece];
            target = {move.pivot + change.rotation * (target.position - move.pivot) + change.position,
                      change.rotation * target.rotation};
            if (running(move)) carried[piece] = true;
        }
    }
    for (int i = 0; i < structure.count(); ++i) {
        if (carried[i]) simulation_.carry(i, targets[i]);
    }
}

void CuePlayer::carry_balls() {
    const float now = simulation_.time();
    const float step = simulation_.step_length();
    for (std::size_t i = 0; i < wrecking_balls_.size(); ++i) {
        const WreckingBall& ball = cues_.wrecking_balls[i];
        if (now >= ball.path.until) {
            if (!simulation_.tick().bodies[wrecking_balls_[i]].removed) simulation_.remove(wrecking_balls_[i]);
            continue;
        }
        simulation_.carry(wrecking_balls_[i], ball.path.at(now + step));
        simulation_.loosen(ball.path.at(now + 2 * step).position, ball.radius);
    }
}

}  // namespace dc
