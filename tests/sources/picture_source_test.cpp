#include "sources/picture_source.h"

#include <atomic>
#include <fstream>
#include <set>

#include "base/path.h"
#include "base/random.h"
#include "fake_desktop.h"
#include "pictures/encode.h"
#include "platform/text_renderer.h"
#include "sources/capture.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

namespace dc {
namespace {

constexpr Rect kMonitor{0, 0, 48, 32};

struct SourceScene {
    ScratchFolder disk;
    std::filesystem::path folder = disk.path() / "photos";
    Image screen = screen_pixels(kMonitor);
    Image photo = screen_pixels({100, 0, 48, 32});
    Image wallpaper = screen_pixels({0, 100, 48, 32});
    Settings settings;
    Desktop desktop = fake_desktop(DesktopKind::users, {{kMonitor, false, [] { return screen_pixels(kMonitor); }}});

    SourceScene() {
        desktop.places = [own = folder] { return Places{.program = own}; };
        save(wallpaper, disk.path() / "TranscodedWallpaper");
        desktop.wallpapers = [root = disk.path()](Rect) {
            return std::vector{root / "gone.jpg", root / "TranscodedWallpaper"};
        };
    }

    static void save(const Image& image, const std::filesystem::path& file) {
        std::filesystem::create_directories(file.parent_path());

        std::ofstream(file, std::ios::binary) << encode_png(image);
    }

    PictureSource launch() const { return {settings, {kMonitor}, desktop}; }
    PictureFeed feed_of(const PictureSource& source) const {
        return source.feed({settings, 1, kMonitor, kMonitor.size()});
    }
    bool begins_with(const Image& image) const { return *feed_of(launch())().image == image; }
};

TEST_CASE_METHOD(SourceScene, "with no pictures in the folder, the cover and the show are the one capture") {
    const PictureSource source = launch();
    const Picture picture = feed_of(source)();
    CHECK((*picture.image == screen));
    CHECK(picture.image == source.cover(kMonitor));
    CHECK(picture.is_desktop);
    CHECK(picture.windows == std::vector{kMonitor});
    CHECK(source.report(settings).at(3) == "picture source: the screen (found no pictures in " + to_text(folder) + ")");
}

TEST_CASE_METHOD(SourceScene, "each value of source shows what it names, and only the desktop is captured") {
    save(photo, folder / "a.png");
    const auto grabs = std::make_shared<std::atomic<int>>(0);
    desktop.grab = [grabs](Rect area) { return ++*grabs, screen_pixels(area); };
    for (const auto& [choice, expected] : {std::pair{Source::automatic, photo},
                                           {Source::folder, photo},
                                           {Source::wallpaper, wallpaper},
                                           {Source::desktop, screen}}) {
        settings.source = choice;
        CHECK(begins_with(expected));
        CHECK((*launch().cover(kMonitor) == (choice == Source::desktop ? screen : wallpaper)));
        CHECK((*grabs > 0) == (choice == Source::desktop));
    }
}

TEST_CASE_METHOD(SourceScene, "under auto, a folder that is named or has pictures never gives way to the windows") {
    SECTION("it is named, and gone") {
        settings.folder = to_text(disk.path() / "gone");
    }
    SECTION("all its pictures are left out") {
        save(photo, folder / "a.png");
        settings.exclude = GENERATE("", "*.png");
        settings.min_rating = 3;
    }
    CHECK(begins_with(wallpaper));
    CHECK((*launch().cover(kMonitor) == wallpaper));
}

TEST_CASE_METHOD(SourceScene, "pictures that arrive beside the program rule out the capture, even once they are gone") {
    const PictureFeed feed = feed_of(launch());
    CHECK((*feed().image == screen));
    save(photo, folder / "a.png");
    CHECK((*feed().image == photo));
    std::filesystem::remove_all(folder);
    for (int wall = 0; wall < 3; ++wall) CHECK((*feed().image == wallpaper));
}

TEST_CASE_METHOD(SourceScene, "the report names an exclusion that matches nothing") {
    save(photo, folder / "a.png");
    settings.exclude = "Privat";
    CHECK(std::ranges::count(launch().report(settings), "exclude: \"Privat\" matches nothing") == 1);
}

TEST_CASE_METHOD(SourceScene, "a folder that vanishes, or holds nothing readable, falls back until it is mended") {
    settings.source = Source::folder;
    save(photo, folder / "a.png");
    const PictureFeed feed = feed_of(launch());
    CHECK((*feed().image == photo));
    std::filesystem::remove_all(folder);
    CHECK((*feed().image == wallpaper));
    save(photo, folder / "b.png");
    std::filesystem::resize_file(folder / "b.png", 40);
    CHECK((*feed().image == wallpaper));
    save(photo, folder / "b.png");
    CHECK((*feed().image == photo));
}

TEST_CASE_METHOD(SourceScene, "a folder that does not answer delays neither the cover, the show nor the end") {
    const Gate gate;
    desktop.places = [wait = gate.waiter()]() -> Places {
        wait();
        throw std::runtime_error("gone");
    };
    desktop.timeouts.folder = desktop.timeouts.own_folder = std::chrono::milliseconds(10);
    CHECK(begins_with(wallpaper));
}

TEST_CASE_METHOD(SourceScene, "a flat or failed capture gives the wallpaper, and no wallpaper a generated picture") {
    desktop.grab = [](Rect area) { return Image(area.size(), rgb(0, 90, 160)); };
    CHECK(begins_with(wallpaper));
    desktop.grab = [](Rect) -> Image { throw std::bad_alloc(); };
    CHECK(begins_with(wallpaper));

    std::filesystem::remove(disk.path() / "TranscodedWallpaper");
    const PictureFeed feed = feed_of(launch());
    const Picture first = feed();
    CHECK(first.image->size() == kMonitor.size());
    CHECK_FALSE(is_flat(*first.image));
    CHECK((*first.image != *feed().image));
}

TEST_CASE_METHOD(SourceScene, "at idle time with a password, the windows are not even looked at") {
    desktop.launch = {
        DesktopKind::other, "Screen-saver", {.user = GENERATE(LockFlag::yes, LockFlag::absent, LockFlag::unreadable)}};
    const auto looks = std::make_shared<std::atomic<int>>(0);
    desktop.grab = [looks](Rect area) { return ++*looks, screen_pixels(area); };
    desktop.windows = [looks, list = desktop.windows] { return ++*looks, list(); };
    settings.source = GENERATE(Source::automatic, Source::desktop, Source::folder);

    const PictureSource source = launch();
    CHECK((*source.cover(kMonitor) == wallpaper));
    const Picture picture = feed_of(source)();
    CHECK((*picture.image == wallpaper));
    CHECK(picture.windows.empty());
    CHECK(*looks == 0);

    settings.desktop_when_locked = true;
    CHECK(begins_with(settings.source == Source::folder ? wallpaper : screen));
}

TEST_CASE_METHOD(SourceScene, "locking the session drops the capture, also for feeds that are running") {
    desktop.launch.desktop = GENERATE(DesktopKind::users, DesktopKind::other);
    settings.desktop_when_locked = GENERATE(false, true);
    PictureSource source = launch();
    const PictureFeed feed = feed_of(source);
    const std::weak_ptr<const Image> captured = feed().image;
    CHECK((*captured.lock() == screen));

    CHECK(source.drop_capture() == !settings.desktop_when_locked);
    const Image& expected = settings.desktop_when_locked ? screen : wallpaper;
    CHECK((*feed().image == expected));
    CHECK((*source.cover(kMonitor) == expected));
    CHECK_FALSE(source.drop_capture());
}

TEST_CASE_METHOD(SourceScene, "a capture that is still being composed delays no cover, and can be dropped too") {
    auto gate = std::make_unique<Gate>();
    desktop.launch.desktop = DesktopKind::other;
    desktop.windows = [wait = gate->waiter(), list = desktop.windows] { return wait(), list(); };
    desktop.timeouts.cover = {};
    PictureSource source = launch();
    const auto cover = source.cover(kMonitor);
    CHECK((!cover || *cover == wallpaper));
    const bool locked = GENERATE(false, true);
    if (locked) CHECK(source.drop_capture());
    gate.reset();
    CHECK((*feed_of(source)().image == (locked ? wallpaper : screen)));
}

TEST_CASE_METHOD(SourceScene, "a monitor that was plugged in after the launch gets the wallpaper") {
    CHECK((*launch().feed({settings, 1, {48, 0, 48, 32}, kMonitor.size()})().image == wallpaper));
}

TEST_CASE_METHOD(SourceScene, "the wallpaper fills the screen under fit auto") {
    const Image upright = screen_pixels({0, 0, 48, 64});
    save(upright, disk.path() / "TranscodedWallpaper");
    settings.source = Source::wallpaper;
    CHECK(begins_with(crop(upright, {0, 16, 48, 32})));
}

// Twelve photos that are told apart by their blue, and two monitors.
struct LibraryScene : SourceScene {
    static constexpr Rect kSecond{48, 0, 48, 32};
    std::filesystem::path history = disk.path() / "data/history.bin";

    LibraryScene() {
        for (int i = 0; i < 12; ++i) save(Image(kMonitor.size(), rgb(0, 0, i)), folder / (std::to_string(i) + ".png"));
        settings.folder = to_text(folder);
        desktop.places = [file = history] { return Places{.history = file}; };
    }

    // Each monitor shows `count` pictures, and has fetched one more when the run ends.
    std::vector<int> run(int count, FeedUse use = FeedUse::saver) const {
        const PictureSource source(settings, {kMonitor, kSecond}, desktop);
        const std::uint64_t seed = settings.seed.value_or(fresh_seed());
        const std::array feeds{source.feed({settings, seed, kMonitor, kMonitor.size(), use}),
                               source.feed({settings, seed + 1, kSecond, kMonitor.size(), use})};
        std::vector<int> shown;
        for (int i = 0; i < 2 * count; ++i) {
            const Picture picture = feeds[i % 2]();
            picture.on_shown();
            shown.push_back(blue(picture.image->at(0, 0)));
        }
        for (const PictureFeed& feed : feeds) feed();
        return shown;
    }
};

TEST_CASE_METHOD(LibraryScene, "no photo repeats across monitors and runs until all have been shown") {
    std::set<int> shown;
    for (int i = 0; i < 3; ++i) std::ranges::copy(run(2), std::inserter(shown, shown.end()));
    CHECK(shown.size() == 12);
}

TEST_CASE_METHOD(LibraryScene, "a fixed seed and the preview neither read nor write the history") {
    settings.order = Order::name;
    run(1, FeedUse::preview);
    CHECK_FALSE(exists(history));
    CHECK(run(1) == std::vector{0, 1});
    const auto length = file_size(history);
    CHECK(run(1, FeedUse::preview).front() == 0);
    settings.seed = 5;
    CHECK(run(2) == std::vector{0, 1, 2, 3});
    CHECK(file_size(history) == length);
    settings.seed.reset();
    CHECK(run(1) == std::vector{2, 3});
}

TEST_CASE_METHOD(LibraryScene, "a viewer can go back and forth without losing a photo") {
    const PictureSequence pictures = launch().sequence({settings, 1, kMonitor, kMonitor.size()});
    std::vector<int> blues;
    for (const int number : {0, 1, 2, 1, 0, 1, 2, 3}) blues.push_back(blue(pictures(number).image->at(0, 0)));
    CHECK(std::vector(blues.begin() + 3, blues.end() - 1) == std::vector{blues[1], blues[0], blues[1], blues[2]});
    CHECK(std::set(blues.begin(), blues.end()).size() == 4);
}

TEST_CASE_METHOD(LibraryScene, "locking the session takes back the pictures that may bear titles") {
    settings.captions = {.date = true, .title = GENERATE(false, true)};
    PictureSource source = launch();
    feed_of(source)();
    CHECK(source.drop_capture() == settings.captions.title);
}

TEST_CASE_METHOD(LibraryScene, "monitors with a fixed seed do not each show a copy of one photo") {
    std::filesystem::copy_file(folder / "0.png", folder / "0b.png");
    save(Image(kMonitor.size(), rgb(0, 0, 12)), folder / "12.png");
    settings.order = Order::name;
    settings.seed = 5;
    CHECK(std::ranges::count(run(3), 0) == 1);
}

TEST_CASE_METHOD(LibraryScene, "locking the session takes back the pictures that bear names") {
    settings.captions.folder = true;
    settings.desktop_when_locked = true;
    PictureSource source = launch();
    const PictureFeed feed = feed_of(source);
    CHECK_FALSE(is_flat(*feed().image));
    CHECK(source.drop_capture());
    CHECK(is_flat(*feed().image));
    CHECK_FALSE(source.drop_capture());
    settings.source = Source::desktop;
    CHECK(begins_with(screen));
}

}  // namespace
}  // namespace dc
