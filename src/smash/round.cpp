#include "smash/round.h"

#include "base/log.h"
#include "platform/clock.h"

namespace dc {
namespace {

// In seconds.
constexpr float kLightingTime = 0.6F;  // in which light and relief ease in
constexpr float kSettleDelay = 6;      // after the last use of a tool, the heap is told to settle
constexpr float kAfterglow = 4;        // after the last motion, for dust and sparks to clear
constexpr float kWeatherFade = 1;      // at the end of that, so that no snowflake is left hanging
constexpr float kKeptEffects = 20;     // no effect of an event lasts longer, but for what stays for good
constexpr float kTickSlack = 0.001F;   // so that rounding does not give one frame two ticks and the next none
constexpr float kFlightSpeed = 2.4F;   // against the show's own rebuild
constexpr float kDustShare = 0.18F;    // of the show's dust, which would hide what the player aims at. Fire stays whole

// The show delays the frames that would flash too often, but nobody knows what a player will do next. So time slows as
// any part of the screen nears the limit: this is its rate by the transitions that the part has lately made.
constexpr std::array<float, FlashCounter::kTransitions + 1> kRateByTransitions{1, 1, 1, 0.6F, 0.3F, 0.12F, 0.05F};
// Below WCAG's, since the estimate of the luminance misses some swings among tumbling cuboids.
constexpr float kWatchedTransition = 0.07F;
constexpr float kWatchGap = 1.0F / 40;  // seconds
constexpr float kRateRecovery = 1;      // a second

}  // namespace

Round::Round(std::shared_ptr<const Level> level, std::uint64_t seed, int threads)
    : level_(std::move(level)),
      scene_{.structure = level_->structure,
             .texture = level_->texture,
             .stage = level_->stage,
             .material = level_->material},
      random_(seed),
      simulation_({scene_.structure, scene_.material->mechanics, threads}, Random(seed, 1)),
      player_(simulation_, no_cues_, Random(seed, 2)),
      effects_(scene_.structure, *scene_.material, 1, Random(seed, 3)),
      tools_(simulation_, player_, Random(seed, 4)),
      orbit_(scene_.structure),
      sounds_{.material = scene_.material, .stage = scene_.stage},
      flashes_(kWatchedTransition) {}

void Round::use(Tool tool, vec2 place) {
    if (phase_ > Phase::broken) return;
    phase_ = Phase::broken;
    last_used_ = last_moved_ = simulation_.time();
    simulation_.unsettle();
    tools_.use(tool, aim_at(place));
    struck_ = true;
}

void Round::follow(vec2 place) {
    if (phase_ == Phase::broken && tools_.busy()) tools_.follow(aim_at(place));
}

void Round::turn(vec2 drag) {
    if (phase_ == Phase::broken) orbit_.turn(drag / static_cast<float>(scene_.structure.canvas.height));
}

void Round::approach(float notches, vec2 place) {
    if (phase_ == Phase::broken) orbit_.approach(notches, aim_at(place).point);
}

void Round::fly_home() {
    if (phase_ != Phase::broken) return;
    phase_ = Phase::flying_home;
    effects_.finish();
    rebuild_ = find_ending("rebuild")->make(Fall(scene_.structure, {}, 0), random_);
}

bool Round::at_rest() const {
    return shown_ >= last_moved_ + kAfterglow && weather_ == 0;
}

bool Round::advance(float seconds, float rate, double deadline) {
    sounds_.events.clear();
    if (phase_ == Phase::flying_home) {
        flown_ += seconds * kFlightSpeed;
        if (flown_ >= rebuild_->outline().duration) phase_ = Phase::over;
        return true;
    }
    if (phase_ != Phase::broken) return false;

    broken_for_ += seconds;
    const bool turned = orbit_.advance(seconds);
    if (at_rest()) return turned;
    const bool fading = shown_ > last_moved_ + kAfterglow - kWeatherFade;
    weather_ = std::clamp(weather_ + (fading ? -seconds : seconds) / kWeatherFade, 0.0F, 1.0F);
    try {
        simulate(seconds, std::min(rate, calming_), deadline);
        limit_flashes(seconds);
    } catch (const Overload& overload) {
        log_line(std::string("smash: ") + overload.what());
        fly_home();
    }
    return true;
}

void Round::simulate(float seconds, float rate, double deadline) {
    const float repaid = std::min(borrowed_, seconds * rate / 2);
    borrowed_ -= repaid;
    shown_ += seconds * rate - repaid;
    // A blow is in the next tick, so all of that is shown at once. The time is paid back, so none is ever gained.
    if (std::exchange(struck_, false) && borrowed_ == 0) {
        borrowed_ = std::max(simulation_.time() + 1 / static_cast<float>(tick_rate(scene_.structure)) - shown_, 0.0F);
        shown_ += borrowed_;
    }
    sounds_.camera = orbit_.view().camera();
    sounds_.rate = rate;
    const float from = simulation_.time();
    while (simulation_.time() + kTickSlack < shown_) {
        if (simulation_.time() > from && seconds_now() > deadline) {
            shown_ = simulation_.time();
            break;
        }
        const float delay = (simulation_.time() - from) / rate;
        tick();
        for (const Event& event : without_faint_impacts(simulation_.tick().events))
            sounds_.events.push_back({delay, event.what});
    }
}

void Round::limit_flashes(float seconds) {
    if (broken_for_ >= watched_ + kWatchGap) flashes_.watch(frame(), level_->backdrop, watched_ = broken_for_);
    const float allowed = kRateByTransitions[flashes_.most_since(broken_for_ - flashes_.window())];
    calming_ = std::min(allowed, calming_ + kRateRecovery * seconds);
}

void Round::tick() {
    if (tools_.busy()) last_used_ = simulation_.time();
    if (simulation_.time() > last_used_ + kSettleDelay) simulation_.settle();
    earlier_poses_ = simulation_.tick().poses;
    const Tick& tick = tools_.advance();
    effects_.record(tick);
    effects_.forget_before(tick.time - kKeptEffects);
    if (!tick.still || tools_.busy() || player_.progress().giving_way) last_moved_ = tick.time;
}

// Between the last two ticks.
Snapshot Round::poses() const {
    const Tick& tick = simulation_.tick();
    const float behind = ramp(0, 1, (tick.time - shown_) * static_cast<float>(tick_rate(scene_.structure)));
    std::vector<Pose> poses = tick.poses;
    for (std::size_t id = 0; id < earlier_poses_.size(); ++id) {
        const auto& [position, rotation] = earlier_poses_[id];
        Pose& pose = poses[id];
        if (pose == earlier_poses_[id]) continue;
        pose = {mix(pose.position, position, behind),
                normalize(lerp(pose.rotation, dot(pose.rotation, rotation) < 0 ? -rotation : rotation, behind))};
    }
    // A piece that has just split has another centre than before.
    for (const int id : tick.changed) {
        if (!tick.bodies[id].is_ball()) poses[id] = tick.poses[id];
    }
    Snapshot snapshot;
    for (int id = 0; id < std::ssize(tick.bodies); ++id) snapshot.add(id, tick.bodies[id], poses[id]);
    for (Snapshot::Ball& ball : snapshot.balls) ball.body.born = -INFINITY;  // it is whole as it leaves the hand
    return snapshot;
}

Frame Round::frame() const {
    if (phase_ == Phase::whole || phase_ == Phase::over) return whole_frame(scene_);
    const float time = shown_ + flown_ / kFlightSpeed;
    Moment moment{orbit_.view(), 1 - square(ramp(kLightingTime, 0, broken_for_)), time, time};
    if (rebuild_) {
        moment.view.yaw = std::remainder(moment.view.yaw, 2 * kPi);  // the short way round
        rebuild_->steer(flown_, moment);
    }
    Frame frame = compose(scene_, poses(), effects_, moment, [&](Frame& composed) {
        if (!rebuild_) {
            tools_.show_hammer(time, composed.props);
            return tools_.show_whirl(time, composed.particles);
        }
        rebuild_->apply(flown_, moment, composed);
        for (Cuboid& cuboid : composed.cuboids) cuboid.renewed = 0;  // it comes back as the same picture
    });
    for (Puff& puff : frame.dust) puff.opacity *= glm::mix(kDustShare, 1.0F, std::min(puff.glow.r, 1.0F));
    for (Particle& particle : frame.particles) {
        particle.opacity *= weather_;
        particle.levels *= weather_;
    }
    return frame;
}

}  // namespace dc
