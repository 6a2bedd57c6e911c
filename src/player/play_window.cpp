#include "player/play_window.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/thread_pool.h"
#include "platform/glfw_window.h"
#include "player/player.h"
#include "render/gl/gl_renderer.h"

namespace dc {
namespace {

constexpr double kResizeSettles = 0.25;  // seconds without a change of size before the show starts again
constexpr double kPollGap = 0.15;        // seconds between looks for changed settings

class PlayContext final : public GlWindow {
public:
    PlayContext(GlfwWindow& window, bool& presented) : window_(window), presented_(presented) {}
    ~PlayContext() override { window_.release_context(); }

    void make_current() override { window_.make_current(); }
    Function find(const char* name) override { return window_.find(name); }

    void present(GlRenderer& renderer) override {
        renderer.present(window_.size());
        window_.swap_buffers();
        presented_ = true;
    }

private:
    GlfwWindow& window_;
    bool& presented_;
};

class PlayWindow final : public Surface {
public:
    PlayWindow(Size size, bool opengl) {
        try {
            open(size, opengl);
        } catch (const GlError&) {
            no_gl_ = std::current_exception();
            open(size, false);
        }
    }

    void show(std::shared_ptr<const Image> image) override {
        lost_gl_ = presented_;
        window_->blit(*image);
    }

    PendingGl open_gl() override {
        std::promise<std::unique_ptr<GlWindow>> opened;
        if (no_gl_) {
            opened.set_exception(no_gl_);
        } else {
            opened.set_value(std::make_unique<PlayContext>(*window_, presented_));
        }
        return opened.get_future();
    }

    WindowEvents wait_for_events(double seconds) {
        // Once OpenGL has drawn in a window, the system's own drawing may no longer show there.
        if (std::exchange(lost_gl_, false)) {
            no_gl_ = std::make_exception_ptr(GlError("OpenGL failed earlier"));
            open(size(), false);
        }
        return window_->wait_for_events(seconds);
    }

    bool minimised() const { return window_->minimised(); }
    Size size() const { return window_->size(); }

private:
    void open(Size size, bool opengl) {
        window_ = std::make_unique<GlfwWindow>(GlfwWindowDesc{.size = size, .opengl = opengl, .framed = true});
        presented_ = false;
        window_->show();
    }

    std::unique_ptr<GlfwWindow> window_;
    std::exception_ptr no_gl_;
    bool presented_ = false;
    bool lost_gl_ = false;
};

bool asks_to_quit(const WindowEvents& events) {
    return events.closed ||
           std::ranges::any_of(events.keys, [](Key key) { return key == Key::escape || key == Key::q; });
}

// Of a key that does not quit.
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
