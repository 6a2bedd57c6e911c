#include "sources/album.h"

#include <atomic>
#include <set>
#include <thread>

#include "base/log.h"
#include "base/path.h"
#include "fake_desktop.h"
#include "pictures/encode.h"
#include "platform/text_renderer.h"
#include "sources/slideshow.h"
#include "support/catch.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

using Names = std::vector<std::string>;

struct AlbumScene {
    ScratchFolder disk;
    std::filesystem::path folder = disk.path() / "photos";
    AlbumDesc desc{.folders = {{folder}}, .seed = 1, .repeatable = true};

    void add(const std::string& name, Size size = {4, 3}, Pixel colour = kBlack) const {
        write_bytes(folder / to_path(name), bmp_file(Image(size, colour)));
    }

    // The names on each wall, without their extensions and with + between them.
    static Names show(Album& album, int walls, std::optional<Size> canvas = std::nullopt) {
        Names names(walls);
        for (std::string& name : names) {
            const std::vector<Photo> photos = album.draw(canvas);
            album.mark_shown(photos);
            for (const Photo& photo : photos) name += (name.empty() ? "" : "+") + to_text(photo.file.stem());
        }
        return names;
    }

    Names run(int walls, std::optional<Size> canvas = std::nullopt) const {
        Album album(desc);
        return show(album, walls, canvas);
    }

    // The listing of a folder whose name starts with `prefix` calls `before` first.
    void intercept(const std::string& prefix, const std::function<void()>& before) {
        desc.folders.list = [=](const std::filesystem::path& path) {
            if (to_text(path.filename()).starts_with(prefix)) before();
            return list_folder(path);
        };
    }
};

std::set<std::string> as_set(const Names& names) {
    return {names.begin(), names.end()};
}

}  // namespace

TEST_CASE_METHOD(AlbumScene, "nothing repeats until all have been shown, nor across the turn of a round") {
    for (const char* name : {"a", "b", "c", "d", "旅行/e", "旅行/deep/f"}) add(name);
    if (GENERATE(false, true)) desc.history = disk.path() / "history.bin";
    Album album(desc);
    std::set<Names> orders;
    std::string last;
    for (int round = 0; round < 20; ++round) {
        desc.seed = round;
        const Names names = desc.history.empty() ? show(album, 6) : run(6);
        REQUIRE(as_set(names) == std::set<std::string>{"a", "b", "c", "d", "e", "f"});
        REQUIRE(names.front() != std::exchange(last, names.back()));
        orders.insert(names);
    }
    CHECK(orders.size() > 12);
    CHECK(read_bytes(desc.history).find("deep") == std::string::npos);
}

TEST_CASE_METHOD(AlbumScene, "a seed gives one order, whether or not has_pictures() was asked") {
    for (int i = 0; i < 9; ++i) add(std::to_string(i % 3) + "/" + std::to_string(i) + ".bmp");
    const Names order = run(20);
    Album album(desc);
    CHECK(album.has_pictures());
    CHECK(show(album, 20) == order);
    desc.seed = 8;
    CHECK(run(20) != order);
}

TEST_CASE_METHOD(AlbumScene, "the first picture is a fair draw from all the folders") {
    add("small/lone.bmp");
    for (int i = 0; i < 9; ++i) add("large/" + std::to_string(i) + ".bmp");
    int lone = 0;
    for (desc.seed = 0; desc.seed < 150; ++desc.seed) lone += run(1).front() == "lone" ? 1 : 0;
    CHECK((lone >= 5 && lone <= 28));
}

TEST_CASE_METHOD(AlbumScene, "the order by name counts as people do, and carries on where the last run stopped") {
    for (const char* name : {"2/b.bmp", "10/a.bmp", "IMG9.bmp", "img10.bmp", "IMG011.bmp", "apple.bmp"}) add(name);
    desc.order = Order::name;
    desc.history = disk.path() / "history.bin";
    CHECK(run(3) == Names{"apple", "IMG9", "img10"});
    std::filesystem::remove(folder / "img10.bmp");
    Album(desc).draw();  // fetched, but never shown
    CHECK(run(5) == Names{"IMG011", "b", "a", "apple", "IMG9"});
}

TEST_CASE_METHOD(AlbumScene, "the order by date goes by the date taken, else the date modified") {
    const auto add_taken = [&](const char* name, const char* date) {
        write_bytes(folder / name, with_jpeg_segment(encode_jpeg(Image({4, 3})), '\xE1',
                                                     std::string("Exif\0\0", 6) + exif_with_date(date)));
    };
    add_taken("a.jpg", "2003:01:01 10:00:01");
    add_taken("z/b.jpg", "1965:07:14 09:00:00");
    add_taken("c.jpg", "2003:01:01 10:00:00");
    add("d.bmp");
    add("e.bmp");
    last_write_time(folder / "e.bmp", last_write_time(folder / "e.bmp") - std::chrono::hours(48));
    desc.order = Order::date;
    CHECK(run(5) == Names{"b", "c", "a", "e", "d"});

    const Photo photo = Album(desc).draw().at(0);
    CHECK(caption_lines(photo, {true, true, true}) == Names{"b", "z", format_date(std::chrono::year(1965) / 7 / 14)});
}

TEST_CASE_METHOD(AlbumScene, "icons and thumbnails are left out while there are larger pictures") {
    add("icon.bmp", {32, 32});
    add("other.bmp", {48, 48});
    CHECK(as_set(run(2)) == std::set<std::string>{"icon", "other"});
    add("thumbnail.bmp", {160, 12});
    CHECK(run(3) == Names(3, "thumbnail"));
    add("old camera.bmp", {640, 4});
    add("new camera.bmp", {4000, 4});
    CHECK(as_set(run(6)) == std::set<std::string>{"old camera", "new camera"});
}

TEST_CASE_METHOD(AlbumScene, "upright photos find partners, and in a fixed order only their neighbours") {
    for (const char* name : {"a.bmp", "b.bmp", "d.bmp", "f.bmp"}) add(name, {3, 4});
    for (const char* name : {"c.bmp", "e.bmp"}) add(name, {4, 3});
    const Names shuffled = run(8, Size{160, 90});
    CHECK(std::ranges::count(shuffled, 3U, &std::string::size) == 4);
    CHECK(std::ranges::count(run(5, Size{90, 160}), 3U, &std::string::size) == 1);
    desc.order = Order::name;
    CHECK(run(6, Size{160, 90}) == Names{"a+b", "c", "d", "e", "f", "a+b"});
}

TEST_CASE_METHOD(AlbumScene, "a pair stands side by side, and a photo whose partner cannot be read is shown whole") {
    constexpr Pixel kLeft = rgb(200, 0, 0);
    constexpr Pixel kRight = rgb(0, 0, 200);
    add("a.bmp", {30, 40}, kLeft);
    add("b.bmp", {30, 40}, kRight);
    desc.order = Order::name;
    const auto album = std::make_shared<Album>(desc);
    Slideshow slideshow({[&] { return draw_slide(album, Fit::automatic, Size{160, 90}); }, {160, 90}});
    const auto shows = [&](int number, int x, Pixel colour) {
        return largest_difference(crop(*slideshow.picture(number, {}).value().image, {x, 0, 1, 90}),
                                  Image({1, 90}, colour)) <= 1;
    };
    CHECK((shows(0, 0, kLeft) && shows(0, 77, kLeft) && shows(0, 82, kRight) && shows(0, 159, kRight)));
    write_bytes(folder / "b.bmp", "damaged");
    CHECK((shows(1, 50, kLeft) && shows(1, 110, kLeft) && !shows(1, 20, kLeft)));
}

TEST_CASE_METHOD(AlbumScene, "an unreadable file is logged once and skipped") {
    add("good.bmp");
    write_bytes(folder / "bad.jpg", "");
    std::vector<std::string> log;
    set_log_sink([&](std::string_view line) { log.emplace_back(line); });
    const Names names = run(5);
    set_log_sink({});
    CHECK(names == Names(5, "good"));
    REQUIRE(log.size() == 1);
    CHECK_THAT(log[0], ContainsSubstring("bad.jpg: the file is empty"));
}

TEST_CASE_METHOD(AlbumScene, "a folder may be missing, fill, vanish and come back") {
    const auto album = std::make_shared<Album>(desc);
    Slideshow slideshow({[&] { return draw_slide(album, Fit::fill, {}); }, {4, 3}});
    int number = 0;
    CHECK_FALSE(album->has_pictures());
    write_bytes(folder / "0.bmp", "still being copied");
    CHECK_FALSE(slideshow.picture(number++, {}));
    for (int visit = 0; visit < 2; ++visit) {
        for (int i = 0; i < 30; ++i) add(std::to_string(i) + ".bmp");
        CHECK(slideshow.picture(number++, {}));
        std::filesystem::remove_all(folder);
        CHECK_FALSE(slideshow.picture(number++, {}));
    }
}

TEST_CASE_METHOD(AlbumScene, "a slow disk is drawn from as far as it has been read", "[threads]") {
    add("quick.bmp");
    add("slow/late.bmp");
    auto gate = std::make_unique<Gate>();
    intercept("slow", gate->waiter());
    desc.repeatable = false;
    Album album(desc);
    CHECK(show(album, 2) == Names(2, "quick"));
    gate.reset();
    while (album.files().size() < 2) std::this_thread::yield();
    CHECK(show(album, 1) == Names{"late"});
}

TEST_CASE_METHOD(AlbumScene, "what is known is shown while the folder is scanned again, and then what is new") {
    add("old.bmp");
    auto gate = std::make_unique<Gate>();
    const auto scans = std::make_shared<std::atomic<int>>(0);
    intercept("photos", [scans, wait = gate->waiter()] {
        if (++*scans > 1) wait();
    });
    Album album(desc);
    while (*scans < 2) {
        REQUIRE(show(album, 1) == Names{"old"});
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    add("new.bmp");
    CHECK(show(album, 3) == Names(3, "old"));
    gate.reset();
    while (album.files().size() < 2) std::this_thread::yield();
    CHECK(show(album, 1) == Names{"new"});
}
