#include "saver/preview.h"

#include <algorithm>
#include <utility>

#include "base/log.h"
#include "base/random.h"
#include "base/thread_pool.h"
#include "pictures/fit.h"
#include "platform/detached.h"
#include "platform/monitors.h"
#include "platform/text_renderer.h"
#include "platform/windows/driver_thread.h"
#include "platform/windows/gdi_blit.h"
#include "platform/windows/power.h"
#include "player/driver_history.h"
#include "render/gl/opengl.h"
#include "saver/lazy_source.h"
#include "saver/rules/layout.h"
#include "saver/supervisor.h"
#include "saver/window.h"
#include "saver/window_content.h"

namespace dc {
namespace {

constexpr int kPanelCuboids = 300;
constexpr int kTinyHeight = 200;  // pixels; a lower preview is drawn at twice its size, or its cuboids would shimmer
constexpr int kPreviewThreads = 2;
constexpr double kPreviewDriverTimeout = 0.7;  // seconds
constexpr UINT kParentWatchMs = 200;

// Frames this small are cheap to read back, so no OpenGL window has to live inside another program's.
class PreviewSurface final : public Surface {
public:
    // `size` is the child window's.
    PreviewSurface(std::shared_ptr<WindowContent> content, int run, Size size)
        : content_(std::move(content)), run_(run), size_(size) {}

    void show(std::shared_ptr<const Image> image) override {
        if (image->size() != size_) image = std::make_shared<const Image>(fit_picture(*image, size_));
        content_->show(run_, std::move(image));
    }

    std::future<RendererOpener> load_driver() override {
        return call_on_driver_thread([] { return opengl_in(std::make_shared<DriverThreadWindow>(Size{1, 1})); });
    }

private:
    std::shared_ptr<WindowContent> content_;
    int run_;
    Size size_;
};

}  // namespace

// A RunPlan.
struct PreviewPlan {
    Settings settings;
    int max_cuboids = 0;
    std::shared_ptr<LazySource> source;
    std::shared_ptr<WindowContent> content;
    Size size;

    PlayerDesc operator()(const Attempt& attempt) const {
        content->claim(attempt.run);
        if (size.area() == 0) return {};
        Settings small = preview_settings(settings);
        if (attempt.in_software) small.renderer = RendererChoice::software;
        const std::uint64_t seed = settings.seed.value_or(fresh_seed()) + attempt.retries;
        const int scale = size.height < kTinyHeight ? 2 : 1;
        const Size canvas{size.width * scale, size.height * scale};

        std::vector<Rect> primary = areas_of(list_monitors());
        primary.resize(std::min<std::size_t>(primary.size(), 1));
        const FeedDesc feed{settings, seed, primary.empty() ? Rect{} : primary.front(), canvas, FeedUse::preview};

        PlaybackDesc playback{.show = {small, seed, canvas, source->get(settings, primary)->feed(feed), max_cuboids},
                              .viewports = {{std::make_shared<PreviewSurface>(content, attempt.run, size),
                                             {0, 0, canvas.width, canvas.height}}},
                              .fade_seconds = 0,
                              .driver = {.ban = opengl_ban(), .timeout = kPreviewDriverTimeout},
                              .threads = std::min(core_count(), kPreviewThreads)};
        if (shows_time(settings)) playback.show.clock = local_hours;
        playback.show.twelve_hours = uses_twelve_hours();
        return {small, {playback}};
    }
};

struct Preview::State {
    State(HWND host, const Settings& settings, int max_cuboids, std::shared_ptr<PictureSource> source)
        : parent(host),
          // Disabled, so that it takes no focus and its parent gets the mouse.
          child({L"DesktopCrashPreview", WS_CHILD | WS_VISIBLE | WS_DISABLED, WS_EX_NOPARENTNOTIFY, {}, host},
                [this](const Message& message) { return handle(message); }),
          plan{settings, max_cuboids, std::make_shared<LazySource>(std::move(source)),
               std::make_shared<WindowContent>(child.get())},
          supervisor([content = plan.content] { content->blank(); }) {
        // Only now: a parent in another process can change our DPI awareness, and with it every size.
        follow_parent();
        SetTimer(child.get(), 1, kParentWatchMs, nullptr);
        run_detached([window = child.get()] { subscribe_to_power(window); });
    }

    Reply handle(const Message& message) {
        if (message.id == WM_TIMER) {
            follow_parent();
        } else if (message.id == WM_PAINT) {
            plan.content->repaint();
            supervisor.redraw();
        } else if (message.id == WM_POWERBROADCAST) {
            // It keeps its quality on a battery, since it is there to show how the saver looks.
            display.display_on = after_power_message(display, message.w, message.l).display_on;
            supervisor.set_power(display);
            return TRUE;
        } else {
            return std::nullopt;
        }
        return 0;
    }

    void follow_parent() {
        const Size size = client_size(parent);
        if (std::exchange(plan.size, size) == size) return;
        MoveWindow(child.get(), 0, 0, size.width, size.height, TRUE);
        supervisor.play(plan);
    }

    HWND parent;
    Power display;
    Window child;
    PreviewPlan plan;
    Supervisor supervisor;
};

Preview::Preview(HWND parent, const Settings& settings, int max_cuboids, std::shared_ptr<PictureSource> source)
    : state_(std::make_unique<State>(parent, settings, max_cuboids, std::move(source))) {}

Preview::~Preview() {
    state_->plan.content->blank();
}

void Preview::restart(const Settings& settings) {
    state_->plan.settings = settings;
    state_->supervisor.play(state_->plan);
}

HWND Preview::window() const {
    return state_->child.get();
}

void run_preview(HWND parent, const Settings& settings) {
    if (!IsWindow(parent)) return;
    const Preview preview(parent, settings, kPanelCuboids);
    // The child's end comes as a sent message, which does not make GetMessage() return; nor does a killed parent.
    SetTimer(nullptr, 0, kParentWatchMs, nullptr);
    pump_messages([&] { return IsWindow(parent) && IsWindow(preview.window()); });
}

}  // namespace dc
