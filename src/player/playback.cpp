#include "player/playback.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/log.h"
#include "platform/detached.h"

namespace dc {
namespace {

constexpr double kPollSeconds = 0.03;         // between looks at a worker or a driver that is being waited for
constexpr double kLongestStall = 180;         // seconds
constexpr double kLongestDriverDelay = 20;    // seconds; a still picture for longer would look like a frozen PC
constexpr std::uint64_t kSeedsAPicture = 64;  // more than there are monitors
constexpr double kLongestEndingDelay = 1;     // seconds past its end for which a hold waits for an ending
constexpr int kMinFadeFrames = 5;

}  // namespace

Playback::Screen::Screen(Viewport viewport, const PlaybackDesc& desc)
    : view(viewport.view),
      cover(std::move(viewport.cover)),
      renderer(std::move(viewport.surface), desc.show.settings, desc.driver.ban, desc.threads) {}

Playback::Playback(PlaybackDesc desc)
    : fade_seconds_(desc.fade_seconds),
      driver_(desc.driver),
      show_desc_(desc.show),
      sequence_(desc.sequence),
      show_(start_show(desc.show)) {
    for (Viewport& viewport : desc.viewports) screens_.emplace_back(std::move(viewport), desc);
}

PlaybackResult Playback::advance(const PlaybackStep& step) {
    for (Screen& screen : screens_) {
        if (step.now >= driver_.not_before) screen.renderer.request_driver();
    }
    if (show_->look_at_clock()) invalidate();
    const double ready_until = show_->ready_until();
    if (ready_until < 0) return stall();
    // The first picture's hold counts from when it is there.
    const double elapsed = started_ ? step.elapsed : 0;
    if (!std::exchange(started_, true) && fade_seconds_ > 0) find_fade_targets(step.quality);
    if (fade_in(elapsed)) return {};

    const bool waiting = wait_for_driver(step.now, elapsed) || cycle_ > step.last_cycle;
    const Preparation preparation = falling_ ? Preparation::done : prepare(step.quality);
    const bool preparing = preparation == Preparation::in_progress;
    const bool held_back = waiting || preparing;
    const int cycle = cycle_;
    const double before = clock_.time();
    const double still_until = show_->still_until(before);
    overdue_ = before >= ready_until && ready_until <= still_until && !held_back ? overdue_ + elapsed : 0;
    if (overdue_ > kLongestEndingDelay && !show_desc_.settings.seed) show_->hurry();
    if (!step.frozen)
        clock_.advance(elapsed, held_back ? std::min(ready_until, still_until) : ready_until, still_until);

    if (std::exchange(frozen_, step.frozen) != step.frozen) invalidate();
    PlaybackResult result = clock_.time() > drawn_until_ ? draw(step.quality) : PlaybackResult{};
    if (step.frozen) return {.idle = kLongestStall};
    result.idle = show_->still_until(clock_.time()) - clock_.time();
    result.preparing = preparing;
    if (result.idle == 0 && clock_.time() == before && elapsed > 0 && !held_back) return stall();
    stalled_ = 0;
    if (held_back) result.idle = kPollSeconds;
    const bool new_hold = !falling_ && cycle_ != cycle;
    if (new_hold || preparation == Preparation::waits_for_show) result.idle = std::min(result.idle, kPollSeconds);
    return result;
}

// It stops at the first screen that has more to do, so that a step stays short however many screens there are.
Playback::Preparation Playback::prepare(const Quality& quality) {
    Frame frame = show_->upcoming(clock_.time());
    prepared_tier_ = quality.tier;
    for (Screen& screen : screens_) {
        frame.view = screen.view;
        const bool had_opengl = screen.renderer.uses_opengl();
        const bool ready = screen.renderer.prepare(frame, quality);
        if (had_opengl != screen.renderer.uses_opengl()) invalidate();
        if (!ready) return Preparation::in_progress;
    }
    return frame.stage && frame.material && frame.cut ? Preparation::done : Preparation::waits_for_show;
}

void Playback::skip(int pictures, std::shared_ptr<StageShuffler> stages) {
    first_picture_ = std::max(first_picture_ + cycle_ + pictures, 0);
    ShowDesc desc = show_desc_;
    desc.seed += kSeedsAPicture * first_picture_;
    desc.pictures = feed_from(sequence_, first_picture_);
    desc.stages = std::move(stages);

    std::erase_if(ending_shows_, [](const auto& end) { return ready_within(end, {}); });
    ending_shows_.push_back(std::async(std::launch::async, [old = std::move(show_)]() mutable { old.reset(); }));
    show_ = start_show(std::move(desc));
    clock_ = {};
    cycle_ = 0;
    fade_seconds_ = stalled_ = 0;
    started_ = falling_ = false;
    invalidate();
}

PlaybackResult Playback::stall() {
    stalled_ += kPollSeconds;
    if (stalled_ > kLongestStall) throw std::runtime_error("its worker has stopped");
    return {.idle = kPollSeconds};
}

void Playback::black_out() {
    if (std::exchange(black_, true)) return;
    for (Screen& screen : screens_) screen.renderer.draw_image(std::make_shared<const Image>(screen.view.size()));
}

void Playback::invalidate() {
    drawn_until_ = kNothingDrawn;
    black_ = false;
}

const SurfaceRenderer& Playback::main_renderer() const {
    const auto gl = std::ranges::find_if(screens_, [](const Screen& screen) { return screen.renderer.uses_opengl(); });
    return (gl != screens_.end() ? *gl : screens_.front()).renderer;
}

void Playback::find_fade_targets(const Quality& quality) {
    Frame first = show_->frame(0);
    const std::shared_ptr<const Image> picture = first.texture->picture;
    bool differs = false;
    for (Screen& screen : screens_) {
        const bool all = screen.view.size() == picture->size();
        first.view = screen.view;
        if (first.whole()) {
            screen.target = all ? picture : std::make_shared<const Image>(crop(*picture, screen.view));
        } else {
            screen.target = screen.renderer.image_of(first, {.tier = quality.tier});
        }
        if (screen.cover && screen.cover->size() != screen.view.size()) screen.cover = nullptr;
        differs = differs || !screen.cover || *screen.cover != *screen.target;
    }
    if (!differs) fade_seconds_ = 0;
}

// True while it lasts.
bool Playback::fade_in(double elapsed) {
    faded_ += std::min(elapsed, fade_seconds_ / kMinFadeFrames);
    const bool fading = faded_ < fade_seconds_;
    for (Screen& screen : screens_) {
        if (fading) {
            const float share = ease(0, 1, static_cast<float>(faded_ / fade_seconds_));
            screen.renderer.draw_cross_fade(screen.cover.get(), *screen.target, share);
        } else {
            screen.cover = screen.target = nullptr;
        }
    }
    return fading;
}

// True while the first collapse should not start yet.
bool Playback::wait_for_driver(double now, double elapsed) {
    if (falling_) return false;
    bool awaited = false;
    for (Screen& screen : screens_) {
        if (screen.renderer.adopt_driver()) {
            invalidate();
        }
        awaited = awaited || screen.renderer.awaits_driver();
    }
    if (!awaited || driver_.timeout <= 0) return false;
    if (now >= driver_.not_before) driver_.timeout -= elapsed;
    if (driver_.not_before > now + kLongestDriverDelay) driver_.timeout = 0;
    if (driver_.timeout <= 0) log_line("renderer: software for now (OpenGL is not ready)");
    return true;
}

PlaybackResult Playback::draw(Quality quality) {
    Frame frame = show_->frame(clock_.time());
    drawn_until_ = show_->still_until(clock_.time());
    const int cycle = show_->cycles_before(clock_.time());
    const bool new_cycle = std::exchange(cycle_, cycle) != cycle;
    // Digits and words stand on their stage while they are still. That frame stays long, so it gets every pixel.
    const bool still = frame.whole() || drawn_until_ > clock_.time();
    if (still) quality.resolution = 1;
    falling_ = !still && !new_cycle;
    // After a very short hold the clock is already in the next fall, which has to be prepared first.
    if (new_cycle && !still) return {};

    // In OpenGL another tier means other shaders, so it waits for the next hold.
    if (main_renderer().uses_opengl()) quality.tier = prepared_tier_;
    PlaybackResult result{.moved = falling_};
    for (Screen& screen : screens_) {
        frame.view = screen.view;
        if (frozen_) {
            screen.renderer.draw_paused(frame, quality);
        } else if (const auto seconds = screen.renderer.draw(frame, quality)) {
            result.gpu_seconds = result.gpu_seconds.value_or(0) + *seconds;
        }
    }
    return result;
}

}  // namespace dc
