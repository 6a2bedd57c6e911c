#include "sources/picture_source.h"

#include <algorithm>
#include <mutex>

#include "base/log.h"
#include "base/path.h"
#include "base/random.h"
#include "pictures/generated.h"
#include "platform/detached.h"
#include "sources/capture.h"
#include "sources/folder_reader.h"
#include "sources/picture_folder.h"
#include "sources/source_plan.h"
#include "sources/wallpapers.h"

namespace dc {
namespace {

using PendingCapture = std::shared_future<std::shared_ptr<const Capture>>;

constexpr Size kReportCanvas{160, 90};

std::shared_ptr<const Capture> take_capture(const std::function<Capture()>& take) {
    auto capture = std::make_shared<Capture>();
    try {
        *capture = take();
    } catch (const std::exception& error) {
        capture->outcome = error.what();
    }
    log_line("capture: " + capture->outcome);
    return capture;
}

std::string describe_capture(const SourcePlan& plan) {
    const std::string what = plan.capture ? "taking " + std::string(describe(*plan.capture)) : "none";
    return "capture: " + what + ", because " + plan.why;
}

Crop wallpaper_crop(Fit fit) {
    return fit == Fit::fit ? Crop::none : Crop::centred;
}

// False also if the folder is slow to answer. A feed then finds its pictures, and keeps the capture from being shown.
bool finds_own_pictures(const Settings& settings, const Desktop& desktop) {
    if (settings.source != Source::automatic || !plan_sources(settings, desktop.launch).capture) return false;
    std::future<bool> answer = start_detached([places = desktop.places] {
        try {
            std::optional<FolderDesc> own = picture_folders({}, places());
            if (!own) return false;
            std::stop_source stop;
            own->stop = stop.get_token();
            const ScanReport report = scan_folders(*own, Random(0), [&](const FoundPictures& part) {
                if (!part.files.empty()) stop.request_stop();
            });
            return report.pictures + report.online_only > 0;
        } catch (const std::exception&) {
            return false;
        }
    });
    return ready_within(answer, desktop.timeouts.own_folder) && answer.get();
}

}  // namespace

struct PictureSource::State {
    Desktop desktop;
    Settings settings;  // at launch
    std::vector<Rect> monitors;
    std::shared_ptr<Wallpapers> wallpapers = std::make_shared<Wallpapers>(desktop.wallpapers);
    bool has_own_pictures = false;  // as far as was known at launch
    std::mutex mutex;
    PendingCapture pending;  // not valid if none was taken, or it was dropped
    bool locked = false;
    bool names_given = false;  // in captions
    NamedAlbum shared_album;
    Settings shared_album_settings;

    // With a fixed seed each monitor has an album of its own, since the order of their draws depends on their speed.
    NamedAlbum open_album(const FeedDesc& desc) {
        const Places places = desktop.places();
        const std::optional<FolderDesc> folders = picture_folders(desc.settings, places);
        if (!folders) return {};
        std::string name;
        for (const std::filesystem::path& path : folders->paths) name += (name.empty() ? "" : " | ") + to_text(path);
        AlbumDesc album = album_desc(*folders, desc.settings);
        album.seed = desc.seed;
        album.repeatable = desc.settings.seed.has_value();
        if (album.repeatable || desc.use == FeedUse::preview) {
            const auto monitor = std::ranges::find(monitors, desc.area);
            if (desc.use == FeedUse::saver && monitor != monitors.end()) {
                album.share = static_cast<int>(monitor - monitors.begin());
                album.shares = static_cast<int>(monitors.size());
            }
            return {std::make_shared<Album>(album), name};
        }
        album.history = places.history;
        const std::lock_guard lock(mutex);
        if (!shared_album.album || shared_album_settings != desc.settings)
            shared_album = {std::make_shared<Album>(album), name};
        shared_album_settings = desc.settings;
        return shared_album;
    }

    Captions captions_for(const FeedDesc& desc) {
        if (desc.use == FeedUse::window) return desc.settings.captions;
        const std::lock_guard lock(mutex);
        Launch launch = desktop.launch;
        if (locked) launch.lock.session_locked = LockFlag::yes;
        const Captions captions = allowed_captions(desc.settings.captions, launch);
        names_given |= captions != Captions{.date = captions.date};
        return captions;
    }

    void grab() {
        std::promise<std::shared_ptr<const Capture>> taken;
        taken.set_value(take_capture([this] { return capture_screens(desktop, monitors); }));
        pending = taken.get_future();
    }

    void compose() {
        const auto ground = [found = wallpapers, timeout = desktop.timeouts.wallpaper](Rect monitor) {
            const auto wallpaper = found->get({monitor, monitor.size()}, timeout);
            return wallpaper ? wallpaper : std::make_shared<const Image>(generate_picture(monitor.size(), 0));
        };
        pending = start_detached([system = desktop, areas = monitors, ground] {
            return take_capture([&] { return compose_screens(system, areas, ground); });
        });
        for (const Rect monitor : monitors) wallpapers->get({monitor, monitor.size()}, {});
        pending.wait_for(desktop.timeouts.cover);
    }

    void fetch_wallpapers() {
        const auto deadline = std::chrono::steady_clock::now() + desktop.timeouts.cover;
        for (const Rect monitor : monitors) wallpaper(monitor, {});
        for (const Rect monitor : monitors) wallpaper(monitor, deadline - std::chrono::steady_clock::now());
    }

    std::shared_ptr<const Image> wallpaper(Rect area, std::chrono::steady_clock::duration timeout) const {
        return wallpapers->get({area, area.size(), wallpaper_crop(settings.fit)}, timeout);
    }

    PendingCapture held() {
        const std::lock_guard lock(mutex);
        return pending;
    }

    // Composing keeps to deadlines of its own.
    std::shared_ptr<const Capture> finished_capture() {
        if (const PendingCapture capture = held(); capture.valid()) capture.wait();
        return ready_capture();
    }

    std::shared_ptr<const Capture> ready_capture() {
        const PendingCapture capture = held();
        return capture.valid() && ready_within(capture, {}) ? capture.get() : nullptr;
    }
};

// Walks the chain anew for each picture, since a folder can vanish or come back and a capture can be dropped.
class PictureSource::Feed {
public:
    Feed(std::shared_ptr<State> source, const FeedDesc& desc)
        : source_(std::move(source)),
          desc_(desc),
          chain_(plan_sources(desc.settings, source_->desktop.launch, source_->has_own_pictures).chain),
          folder_([state = source_, desc] { return state->open_album(desc); }, desc, source_->desktop.timeouts) {}

    Picture picture_at(int number) {
        const std::lock_guard lock(mutex_);
        std::string notes;
        Picture picture;
        SourceKind kind{};
        for (std::size_t i = 0; !picture.image; ++i) {
            kind = chain_.at(i);
            const Attempt attempt = try_source(kind, number);
            picture = attempt.picture;
            if (!attempt.note.empty()) notes += (notes.empty() ? " (" : "; ") + attempt.note;
        }
        const std::string choice =
            "picture source: " + std::string(describe(kind)) + notes + (notes.empty() ? "" : ")");
        if (std::exchange(choice_, choice) != choice) log_line(choice);
        return picture;
    }

    const std::string& choice() const { return choice_; }

private:
    struct Attempt {
        Picture picture;  // without an image if the source has none
        std::string note;
    };

    Attempt try_source(SourceKind kind, int number) {
        if (kind == SourceKind::generated) {
            return {{std::make_shared<const Image>(generate_picture(desc_.canvas, Random(desc_.seed, number).next()))}};
        }
        try {
            if (kind == SourceKind::folder) return from_folder(number);
            return kind == SourceKind::wallpaper ? from_wallpaper() : from_capture();
        } catch (const std::exception& error) {
            return {.note = std::string(describe(kind)) + " failed: " + error.what()};
        }
    }

    Attempt from_folder(int number) {
        folder_rules_out_capture_ = true;  // also if reading it throws
        const FolderReader::Result result = folder_.picture(number, source_->captions_for(desc_));
        folder_rules_out_capture_ = !result.never_had_pictures;
        return {result.picture, result.note};
    }

    Attempt from_capture() {
        if (folder_rules_out_capture_) return {};
        const auto capture = source_->finished_capture();
        if (!capture) return {.note = "no capture is held"};
        const std::optional<Picture> picture = captured_picture(*capture, desc_.area, desc_.canvas);
        if (!picture) return {.note = "this monitor was not captured"};
        if (is_flat(*picture->image)) return {.note = "the capture is one flat colour"};
        return {*picture};
    }

    Attempt from_wallpaper() {
        const Wallpapers::Request request{desc_.area, desc_.canvas, wallpaper_crop(desc_.settings.fit)};
        const auto image = source_->wallpapers->get(request, source_->desktop.timeouts.wallpaper);
        if (!image) return {.note = "found no wallpaper"};
        if (is_flat(*image)) return {.note = "the wallpaper is one flat colour"};
        return {{image}};
    }

    std::shared_ptr<State> source_;
    FeedDesc desc_;
    std::vector<SourceKind> chain_;
    FolderReader folder_;
    std::mutex mutex_;
    std::string choice_;
    bool folder_rules_out_capture_ = false;  // it has or had pictures, or has not answered
};

PictureSource::PictureSource(const Settings& settings, const std::vector<Rect>& monitors)
    : PictureSource(settings, monitors, system_desktop()) {}

PictureSource::PictureSource(const Settings& settings, const std::vector<Rect>& monitors, const Desktop& desktop)
    : state_(new State{.desktop = desktop, .settings = settings, .monitors = monitors}) {
    if (monitors.empty()) state_->desktop.launch.desktop = DesktopKind::none;
    state_->has_own_pictures = finds_own_pictures(settings, state_->desktop);
    const SourcePlan plan = plan_sources(settings, state_->desktop.launch, state_->has_own_pictures);
    log_line(describe(state_->desktop.launch));
    log_line(describe_capture(plan));
    if (plan.capture == SourceKind::screen) {
        state_->grab();
    } else if (plan.capture == SourceKind::composed) {
        state_->compose();
    } else {
        state_->fetch_wallpapers();
    }
}

std::shared_ptr<const Image> PictureSource::cover(Rect area) const {
    if (const auto capture = state_->ready_capture()) {
        if (const auto picture = captured_picture(*capture, area, area.size())) return picture->image;
    }
    return state_->wallpaper(area, {});
}

PictureSequence PictureSource::sequence(const FeedDesc& desc) const {
    FeedDesc wanted = desc;
    wanted.settings = for_pictures(desc.settings);
    return [feed = std::make_shared<Feed>(state_, wanted)](int number) { return feed->picture_at(number); };
}

bool PictureSource::drop_capture() {
    const std::lock_guard lock(state_->mutex);
    state_->locked = true;
    const bool names_given = std::exchange(state_->names_given, false);
    if (state_->settings.desktop_when_locked || !state_->pending.valid()) return names_given;
    state_->pending = {};
    log_line("capture: dropped, because the session was locked");
    return true;
}

std::vector<std::string> PictureSource::report(const Settings& settings) const {
    const Launch& launch = state_->desktop.launch;
    std::vector lines{describe(launch), describe_capture(plan_sources(settings, launch, state_->has_own_pictures))};
    if (const auto capture = state_->finished_capture()) lines.push_back("capture: " + capture->outcome);

    const Rect area = state_->monitors.empty() ? Rect{} : state_->monitors.front();
    Feed trial(state_, {.settings = settings, .area = area, .canvas = kReportCanvas, .use = FeedUse::preview});
    trial.picture_at(0);
    lines.push_back(trial.choice());
    const bool uses_folders = plan_sources(settings, launch).chain.front() == SourceKind::folder;
    if (const auto folders = uses_folders ? picture_folders(settings, state_->desktop.places()) : std::nullopt) {
        for (const std::string& note : count_pictures(*folders).notes()) lines.push_back(note);
    }

    if (launch.desktop == DesktopKind::users) {
        const SourcePlan idle =
            plan_sources(settings, {.desktop = DesktopKind::other, .lock = launch.lock}, state_->has_own_pictures);
        lines.push_back("at idle time, " + describe_capture(idle));
    }
    return lines;
}

}  // namespace dc
