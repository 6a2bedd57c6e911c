#include "player/player.h"

#include <algorithm>
#include <utility>

#include "base/log.h"
#include "show/stage_shuffler.h"

namespace dc {
namespace {

constexpr double kLongestIdle = 5;  // seconds

}  // namespace

Player::Player(PlayerDesc desc)
    : settings_(std::move(desc.settings)),
      began_(desc.began),
      level_file_(std::move(desc.level_file)),
      longest_pause_(desc.longest_pause) {
    if (!desc.playbacks.empty()) stage_seed_ = desc.playbacks.front().show.seed;
    const std::shared_ptr<StageShuffler> stages = share_stages(desc.playbacks.size());
    for (PlaybackDesc& playback : desc.playbacks) {
        for (const Viewport& viewport : playback.viewports) {
            screen_sizes_ += ", " + std::to_string(viewport.view.width) + "x" + std::to_string(viewport.view.height);
            pixels_ += viewport.view.size().area();
        }
        playback.show.stages = stages;
        playbacks_.emplace_back(std::move(playback));
    }
}

Wait Player::step(double now, Power power) {
    if (std::exchange(power_, power) != power) log_line("power: " + describe(power));
    const PowerLimits limits = limits_for(settings_, power);
    const double black_at = began_ + limits.black_after;
    const double elapsed = suspended_ ? 0 : now - last_step_.value_or(now);
    last_step_ = now;

    set_suspended(!power.display_on || now >= black_at);
    if (!suspended_ && !playbacks_.empty()) {
        const Wait wait = play(now, elapsed, limits);
        return {std::min(wait.until, black_at), wait.to_refresh};
    }
    if (power.display_on) std::ranges::for_each(playbacks_, &Playback::black_out);
    return {now + kLongestIdle};
}

void Player::command(PlayerCommand command, double now) {
    const bool toggle = command == PlayerCommand::toggle_pause;
    paused_until_ = (now < paused_until_) != toggle ? now + longest_pause_ : 0;
    if (paused_until_ == 0) last_step_ = now;  // the pause is not caught up on
    moving_ = false;
    if (toggle) return;
    const std::shared_ptr<StageShuffler> stages = share_stages(playbacks_.size());
    for (Playback& playback : playbacks_) {
        playback.skip(command == PlayerCommand::next ? 1 : -1, stages);
        playback.set_suspended(suspended_);
    }
}

void Player::redraw() {
    std::ranges::for_each(playbacks_, &Playback::invalidate);
}

void Player::set_suspended(bool suspended) {
    if (std::exchange(suspended_, suspended) == suspended) return;
    for (Playback& playback : playbacks_) playback.set_suspended(suspended);
    if (suspended && power_.display_on) log_line("power: black from now on, as black-after asks");
    moving_ = false;
    processor_counted_ = processor_seconds();
    redraw();
}

Wait Player::play(double now, double elapsed, const PowerLimits& limits) {
    const RenderLevel level = governor_for(limits).level();
    const double start = seconds_now();
    const int cycle = slowest_cycle();
    PlaybackResult all{.idle = kLongestIdle};
    for (Playback& playback : playbacks_) {
        const PlaybackResult result = playback.advance({now, elapsed, level.quality, cycle, now < paused_until_});
        all.idle = std::min(all.idle, result.idle);
        all.preparing = all.preparing || result.preparing;
        all.moved = all.moved || result.moved;
        if (result.gpu_seconds) all.gpu_seconds = all.gpu_seconds.value_or(0) + *result.gpu_seconds;
    }
    const bool on_time = (seconds_now() - start) * level.fps < 1;
    if (all.moved && std::exchange(logged_level_, level) != level) log_line("quality: " + describe(level));

    Governor& governor = governor_for(limits);  // the renderer may just have changed
    const std::string before = governor.memory();
    if (std::exchange(moving_, all.moved) && all.moved) measure(elapsed, all.gpu_seconds, governor);
    if (slowest_cycle() != cycle) governor.review();
    if (governor.memory() != before && !settings_.quality) {
        remember_level(level_file_, level_key_, governor.memory());
    }

    if (all.preparing && !all.moved) return {now};
    return {std::max(pacer_.next_due(now, level.fps), now + all.idle), all.idle == 0 && on_time};
}

std::shared_ptr<StageShuffler> Player::share_stages(std::size_t shows) {
    return shows > 1 ? std::make_shared<StageShuffler>(settings_, stage_seed_++, static_cast<int>(shows)) : nullptr;
}

int Player::slowest_cycle() const {
    return std::ranges::min_element(playbacks_, {}, &Playback::cycle)->cycle();
}

// Each renderer and state of power starts a governor of its own, where the last of its kind left off.
Governor& Player::governor_for(const PowerLimits& limits) {
    const auto gl = std::ranges::find_if(playbacks_, [](const Playback& p) { return p.main_renderer().uses_opengl(); });
    const bool gpu = gl != playbacks_.end();
    const GovernorDesc desc{.tier = settings_.quality,
                            .fps = limits.fps,
                            .gpu = gpu,
                            .on_battery = limits.frugal,
                            .floor_is_free = gpu && settings_.floor == FloorChoice::automatic,
                            .pixels = pixels_};
    if (governor_ && governor_->desc() == desc) return *governor_;
    level_key_ = (gpu ? gl->main_renderer().name() : "software") + screen_sizes_ +
                 (limits.frugal ? ", battery, " : ", mains, ") + std::to_string(limits.fps) + " fps";
    moving_ = false;
    return governor_.emplace(desc, settings_.quality ? "" : recall_level(level_file_, level_key_));
}

// In software, a frame is charged with all the processor time that the process has used since the frame before, even
// during a hold.
void Player::measure(double elapsed, std::optional<double> gpu_seconds, Governor& governor) {
    const double used = processor_seconds();
    const double since = used - std::exchange(processor_counted_, used);
    governor.observe({elapsed, governor.desc().gpu ? gpu_seconds : since});
}

}  // namespace dc
