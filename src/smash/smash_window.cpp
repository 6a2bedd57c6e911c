#include "smash/smash_window.h"

#include "base/thread_pool.h"
#include "platform/clock.h"
#include "player/governor.h"
#include "player/pacing.h"
#include "player/surface_renderer.h"
#include "player/window_surface.h"
#include "smash/live_sound.h"

namespace dc {
namespace {

constexpr double kLongestWait = 3600;    // seconds
constexpr double kLongestHeldEsc = 0.7;  // likewise

// In software the governor would spare the processor by drawing at half the rate, which would be felt in the hand. With
// its tier chosen, it only gives up resolution.
Governor make_governor(const Settings& settings, bool gpu, Size canvas) {
    return Governor({.tier = gpu ? settings.quality : settings.quality.value_or(Tier::low),
                     .fps = settings.fps,
                     .gpu = gpu,
                     .floor_is_free = gpu && settings.floor == FloorChoice::automatic,
                     .pixels = canvas.area()});
}

class SmashWindow {
public:
    SmashWindow(const GameDesc& desc, const GlfwWindowDesc& window)
        : settings_(desc.settings),
          window_(std::make_shared<WindowSurface>(window)),
          game_(desc),
          sound_(desc.seed),
          renderer_(window_, settings_, {}, core_count()),
          governor_(make_governor(settings_, false, window.size)) {
        renderer_.request_driver();
        renderer_.adopt_driver();
    }

    void run() {
        draw();
        window_->set_visible(true);
        WindowEvents events = window_->wait_for_events(0);
        while (!events.closed) {
            for (const UserInput& input : events.inputs) game_.handle(input);
            if (game_.leaving()) break;
            events = window_->wait_for_events(std::min(step(events) - seconds_now(), kLongestWait));
        }
        wait_for_escape_to_rise(std::move(events));
        window_->set_visible(false);  // a level that is being made is waited for unseen
    }

private:
    // Returns when the next step is due. A moving pointer does not bring that forward while the game is in motion.
    double step(const WindowEvents& events) {
        const double now = seconds_now();
        exposed_ = exposed_ || events.exposed;
        if (window_->minimised()) {
            sound_.set_playing(false);
            last_moving_frame_.reset();
            return now + kLongestWait;
        }
        if (now < next_frame_ && game_.idle_seconds() == 0) return next_frame_;

        const bool changed = game_.advance(now - std::exchange(last_step_, now));
        sound_.set_playing(game_.attended());
        sound_.play(game_.sounds());
        simulating_ = seconds_now() - now;
        const bool stopped = last_moving_frame_ && game_.idle_seconds() > 0;
        if (changed || stopped || exposed_) draw();
        next_frame_ = pacer_.next_due(now, governor_.level().fps);
        if (game_.idle_seconds() == 0) return next_frame_;
        last_moving_frame_.reset();
        return prepare() ? now + game_.idle_seconds() : now;
    }

    // While the picture is whole, a piece at a time. True when the first blow will find the renderer ready.
    bool prepare() {
        if (game_.round() == nullptr || game_.round()->phase() != Round::Phase::whole) return true;
        governor_.review();
        return renderer_.prepare(game_.frame(), governor_.level().quality);
    }

    void draw() {
        exposed_ = false;
        const Frame frame = game_.frame();
        if (governor_.desc().gpu != renderer_.uses_opengl())
            governor_ = make_governor(settings_, renderer_.uses_opengl(), frame.canvas);
        const bool still = game_.idle_seconds() > 0;
        Quality quality = governor_.level().quality;
        if (still) quality.resolution = 1;  // it will be looked at for long
        const double start = seconds_now();
        const std::optional<double> gpu_seconds = renderer_.draw(frame, quality, game_.overlays());
        const double end = seconds_now();
        if (still) return;
        // A slow simulation is no reason to draw less well.
        if (const std::optional<double> last = std::exchange(last_moving_frame_, end))
            governor_.observe({end - *last - simulating_, renderer_.uses_opengl() ? gpu_seconds : end - start});
    }

    // A key that is still down would repeat in the program beneath. Meanwhile the picture stands in for the desktop.
    void wait_for_escape_to_rise(WindowEvents events) {
        const auto has = [&](auto test) {
            return std::ranges::any_of(events.inputs,
                                       [&](const UserInput& input) { return (input.*test)(Key::escape); });
        };
        if (!has(&UserInput::presses)) return;
        sound_.set_playing(false);
        renderer_.draw_image(game_.frame().texture->picture);
        for (const double end = seconds_now() + kLongestHeldEsc; !has(&UserInput::releases) && seconds_now() < end;)
            events = window_->wait_for_events(end - seconds_now());
    }

    Settings settings_;
    std::shared_ptr<WindowSurface> window_;
    Game game_;
    LiveSound sound_;
    SurfaceRenderer renderer_;
    Governor governor_;
    Pacer pacer_;
    bool exposed_ = false;
    double last_step_ = seconds_now();
    double next_frame_ = 0;
    double simulating_ = 0;  // seconds, in the last step
    std::optional<double> last_moving_frame_;
};

}  // namespace

void smash_in_window(GameDesc desc, std::optional<Rect> monitor) {
    desc.threads = core_count();
    desc.real_time = true;
    const GlfwWindowDesc window{.size = desc.picture.image->size(),
                                .opengl = desc.settings.renderer != RendererChoice::software,
                                .kind = monitor ? GlfwWindowDesc::Kind::full_screen : GlfwWindowDesc::Kind::fixed,
                                .left = monitor ? monitor->x : 0,
                                .top = monitor ? monitor->y : 0,
                                .ends_on_lock = true};
    SmashWindow(desc, window).run();
}

}  // namespace dc
