#include "sources/album.h"

#include <atomic>
#include <set>
#include <thread>

#include "album_scene.h"
#include "base/log.h"
#include "fake_desktop.h"
#include "platform/text_renderer.h"
#include "sources/slideshow.h"
#include "support/catch.h"

using namespace dc;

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

TEST_CASE_METHOD(AlbumScene, "JPEG XL and RAW files that cannot be read are named, with their format") {
    const auto [name, start, format] = GENERATE(table<std::string, std::string, std::string>(
        {{"a.jxl", "\xFF\x0A", "JPEG XL"},
         {"b.jxl", packed(12, 4, std::endian::big) + "JXL \r\n\x87\n", "JPEG XL"},
         {"c.CR3", packed(24, 4, std::endian::big) + "ftypcrx ", "RAW"},
         {"d.RAF", "FUJIFILMCCD-RAW ", "RAW"},
         {"e.ORF", "IIRO" + packed(8, 4), "RAW"},
         {"f.RW2", "IIU" + packed(0, 1), "RAW"}}));
    write(name, start + std::string(20, '.'));
    Names skipped;
    desc.on_skip = [&](const std::string& message) { skipped.push_back(message); };
    const auto album = std::make_shared<Album>(desc);
    CHECK_FALSE(Slideshow({[&] { return draw_slide(album, Fit::fill, {}); }, {4, 3}}).picture(0, {}));
    REQUIRE(skipped.size() == 1);
    CHECK_THAT(skipped[0], ContainsSubstring(name + ": ") && ContainsSubstring(format));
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

TEST_CASE_METHOD(AlbumScene,
                 "a date comes from XMP, a lone DateTime, a PNG, Takeout or the name before the time modified") {
    write("9.jpg", with_exif(jpeg_photo(9), exif_data({{306, "2001:01:01 10:00:00"}})));
    write("8.jpg", with_xmp(jpeg_photo(8), "photoshop:DateCreated='2002-01-01T10:00'"));
    write("7.png", with_png_chunks(encode_png(speckled_image({8, 8})), png_chunk("tEXt", std::string("Creation Time\0"
                                                                                                     "1 Jan 2003",
                                                                                                     24))));
    write("6.jpg", jpeg_photo(6));
    write("6.jpg.json", R"({"photoTakenTime": {"timestamp": "1075000000"}})");
    write("5 IMG-20050101-WA0001.jpg", jpeg_photo(5));
    write("4 IMG_19990101.jpg", jpeg_photo(4, "2006:01:01 10:00:00"));
    write("3.jpg", jpeg_photo(3, "1990:01:01 10:00:00"));
    write("3.xmp", xmp_packet("exif:DateTimeOriginal='2007-01-01'"));
    write("2.jpg", jpeg_photo(2));
    desc.order = Order::date;
    std::string order;
    for (const std::string& name : run(8)) order += name.front();
    CHECK(order == "98765432");
}

TEST_CASE_METHOD(AlbumScene, "a title is captioned, and a name that a camera gave is not") {
    write("DCIM/100APPLE/PXL_20230612_101512345.jpg", jpeg_photo(1));
    write("Rome/Nonna.jpg", with_exif(jpeg_photo(2), exif_data({{270, "Nonna"}})));
    write("Rome/Tea.jpg", jpeg_photo(3));
    write("Rome/Tea.jpg.json", R"({"title": "Tea.jpg", "description": "Tea at\nfive"})");
    desc.order = Order::name;
    Album album(desc);
    constexpr Captions kNames{.folder = true, .name = true, .title = true};
    CHECK(caption_lines(album.draw().at(0), kNames).empty());
    CHECK(caption_lines(album.draw().at(0), kNames) == Names{"Nonna", "Rome"});
    const Photo tea = album.draw().at(0);
    CHECK(caption_lines(tea, kNames) == Names{"Tea at five", "Tea", "Rome"});
    CHECK(caption_lines(tea, {.name = true}) == Names{"Tea"});
    CHECK(named_photo(tea.file).title == "Tea at five");
}

TEST_CASE_METHOD(AlbumScene, "min-rating keeps to photos with that many stars, and the others lose no turn by it") {
    write("none.jpg", jpeg_photo(0));
    write("rejected.jpg", with_xmp(jpeg_photo(1), "xmp:Rating='-1'"));
    write("two.jpg", with_xmp(jpeg_photo(2), "xmp:Rating='2'"));
    write("three.jpg", with_xmp(jpeg_photo(3), "xmp:Rating='3'"));
    write("four.jpg", with_exif(jpeg_photo(4), exif_data({{18246, 4}})));
    write("five.jpg", with_xmp(jpeg_photo(5), "xmp:Rating='1'"));
    write("five.jpg.xmp", xmp_packet("xmp:Rating='5'"));
    desc.history = disk.path() / "history.bin";
    desc.repeatable = GENERATE(false, true);
    desc.min_rating = 3;
    CHECK(as_set(run(9)) == std::set<std::string>{"three", "four", "five"});
    desc.min_rating = 0;
    CHECK(as_set(run(3)) == std::set<std::string>{"none", "rejected", "two"});
}

TEST_CASE_METHOD(AlbumScene, "memories come early, on one wall in three, and repeat no more than other photos") {
    using namespace std::chrono;
    write("m1.jpg", jpeg_photo(101, "2026:01:01 10:00:00"));
    write("m6.jpg", jpeg_photo(102, "2020:12:30 10:00:00"));
    write("m20.jpg", jpeg_photo(103, "2007:01:04 10:00:00"));
    write("yesterday.jpg", jpeg_photo(104, "2026:12:31 10:00:00"));
    write("undated.jpg", jpeg_photo(105));
    last_write_time(folder / "undated.jpg", file_clock::from_sys(sys_seconds(sys_days(2020y / 1 / 1) + 12h)));
    for (int i = 0; i < 10; ++i) write(std::to_string(i) + ".jpg", jpeg_photo(i, "2020:01:09 10:00:00"));
    desc.today = [] { return local_days(2027y / 1 / 1); };
    desc.favour = Favour::memories;
    desc.repeatable = false;
    const auto memories_in = [](const Names& names) {
        std::string marks;
        for (const std::string& name : names) marks += name.starts_with('m') ? 'm' : '.';
        return marks;
    };
    SECTION("within a run") {
        const Names names = run(15);
        CHECK(memories_in(names) == "m..m..m........");
        CHECK(as_set(names).size() == 15);
    }
    SECTION("across short runs") {
        desc.history = disk.path() / "history.bin";
        CHECK(memories_in(run(1)) == "m");
        CHECK(memories_in(run(3)) == "..m");
    }
    SECTION("a new photo comes before them") {
        desc.history = disk.path() / "history.bin";
        run(15);
        write("new.jpg", jpeg_photo(106));
        CHECK(run(1) == Names{"new"});
    }
    SECTION("the date's caption says how many years ago") {
        Album album(desc);
        for (int wall = 0; wall < 15; ++wall) {
            const Photo photo = album.draw().at(0);
            const std::string name = to_text(photo.file.stem());
            const Names lines = caption_lines(photo, {.date = true});
            REQUIRE(lines.size() == (name.starts_with('m') ? 2U : 1U));
            if (name.starts_with('m')) CHECK(lines[1] == name.substr(1) + (name == "m1" ? " year ago" : " years ago"));
        }
    }
    SECTION("a repeatable album ignores the calendar") {
        desc.repeatable = true;
        const Names names = run(15);
        desc.favour = Favour::none;
        CHECK(run(15) == names);
    }
}

TEST_CASE_METHOD(AlbumScene, "a photo at a path of over 260 characters is found, and read with its sidecar") {
    std::filesystem::path deep = folder;
    add("a.bmp");
    std::filesystem::remove(folder / "a.bmp");
    const std::string name(120, 'x');
    for (int level = 0; level < 3; ++level) REQUIRE(std::filesystem::create_directory(extended_path(deep /= name)));
    std::ofstream(extended_path(deep / "a.jpg"), std::ios::binary) << jpeg_photo(1);
    std::ofstream(extended_path(deep / "a.jpg.json")) << R"({"description": "Deep"})";
    const auto album = std::make_shared<Album>(desc);
    CHECK(album->draw().at(0).title == "Deep");
    CHECK(Slideshow({[&] { return draw_slide(album, Fit::fill, {}); }, {4, 3}}).picture(0, {}));
}
