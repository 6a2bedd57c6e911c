#include "player/play_window.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/thread_pool.h"
#include "platform/glfw_window.h"
#include "player/player.h"
#include "render/gl/opengl.h"

namespace dc {
namespace {

constexpr double kResizeSettles = 0.25;  // seconds without a change of size before the show starts again
constexpr double kPollGap = 0.15;        // seconds between looks for changed settings

class PlayWindow final : public Surface {
public:
    PlayWindow(Size size, bool opengl) {
        try {
            open(size, opengl);
        } catch (const DriverError&) {
            no_gl_ = std::current_exception();
            open(size, false);
        }
    }

    void show(std::shared_ptr<const Image> image) override {
        lost_gl_ = window_->has_swapped();
        window_->blit(*image);
    }

    std::future<RendererOpener> load_driver() override {
        std::promise<RendererOpener> opened;
        if (no_gl_) {
            opened.set_exception(no_gl_);
        } else {
            opened.set_value(opengl_in(window_));
        }
        return opened.get_future();
    }

    WindowEvents wait_for_events(double seconds) {
        if (std::exchange(lost_gl_, false)) {
            no_gl_ = std::make_exception_ptr(DriverError("OpenGL failed earlier"));
            open(size(), false);
        }
        return window_->wait_for_events(seconds);
    }

    bool minimised() const { return window_->minimised(); }
    Size size() const { return window_->size(); }

private:
    void open(Size size, bool opengl) {
        window_ = std::make_shared<GlfwWindow>(GlfwWindowDesc{.size = size, .opengl = opengl, .framed = true});
        window_->show();
    }

    std::shared_ptr<GlfwWindow> window_;
    std::exception_ptr no_gl_;
    bool lost_gl_ = false;  // software frames need a new window
};

bool asks_to_quit(const WindowEvents& events) {
    return events.closed ||
           std::ranges::any_of(events.keys, [](Key key) { return key == Key::escape || key == Key::q; });
}

// The command for any key that does not quit.
PlayerCommand command_of(Key key) {
    if (key == Key::space) return PlayerCommand::toggle_pause;
    return key == Key::right ? PlayerCommand::next : PlayerCommand::previous;
}

PlayerDesc plan_play(const PlayDesc& desc, const std::shared_ptr<PlayWindow>& window, Size canvas) {
    const PictureSequence sequence = desc.pictures(canvas);
    const PlaybackDesc playback{.show = {.settings = desc.settings,
                                         .seed = desc.seed,
                                         .canvas = canvas,
                                         .pictures = feed_from(sequence, 0),
                                         .in_turn = desc.in_turn,
                                         .clock = local_hours,
                                         .scripts = desc.scripts},
                                .viewports = {{window, {0, 0, canvas.width, canvas.height}}},
                                .fade_seconds = 0,
                                .threads = core_count(),
                                .sequence = sequence};
    return {desc.settings, {playback}, seconds_now()};
}

}  // namespace

void play_in_window(PlayDesc desc) {
    const auto window = std::make_shared<PlayWindow>(desc.size, desc.settings.renderer != RendererChoice::software);
    Size canvas = window->size();
    std::optional<Player> player(plan_play(desc, window, canvas));
    Size latest = canvas;
    double resized = 0;
    double due = 0;
    double poll = 0;
    bool minimised = false;
    for (WindowEvents events; !asks_to_quit(events);) {
        const double now = seconds_now();
        if (minimised != window->minimised()) {
            minimised = !minimised;
            due = now;
        }
        if (!minimised && latest != window->size()) {
            latest = window->size();
            resized = now;
        }
        if (latest != canvas && now >= resized + kResizeSettles) {
            canvas = latest;
            player.emplace(plan_play(desc, window, canvas));
            due = now;
        }
        if (now >= poll) {
            poll = now + kPollGap;
            if (std::optional<Settings> changed = desc.changed_settings ? desc.changed_settings() : std::nullopt) {
                desc.settings = std::move(*changed);
                player.emplace(plan_play(desc, window, canvas));
                due = now;
            }
        }
        for (const Key key : events.keys) {
            player->command(command_of(key), now);
            due = now;
        }
        if (events.exposed) {
            player->redraw();
            due = now;
        }
        if (now >= due) due = player->step(now, {.display_on = !minimised}).until;
        events = window->wait_for_events(std::min(due, poll) - seconds_now());
    }
}

}  // namespace dc
