#include "album_scene.h"
#include "sources/photo_names.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr const char* kMay = "2020:05:01 10:00:00";
constexpr const char* kJune = "2021:06:01 10:00:00";

}  // namespace

TEST_CASE_METHOD(AlbumScene, "a photo and its copies are shown once, under any names and with other metadata") {
    write("2020/IMG_0001.jpg", jpeg_photo(1));
    write("Trip/IMG_0001.jpg", jpeg_photo(1));
    write("Trip/beach.jpg", jpeg_photo(1));
    write("Tagged/IMG_0001.JPG", with_xmp(jpeg_photo(1), "xmp:Rating='2'"));
    write("other.jpg", jpeg_photo(2));
    desc.order = GENERATE(Order::shuffle, Order::name, Order::date);
    CHECK(round() == Files{"2020/IMG_0001.jpg", "other.jpg"});
}

TEST_CASE_METHOD(AlbumScene, "an edit is shown in place of its original and of that one's copies") {
    const auto [original, edit] = GENERATE(table<std::string, std::string>({{"IMG_0002.jpg", "IMG_0002-edited.jpg"},
                                                                            {"a(1).jpg", "a-bearbeitet(1).jpg"},
                                                                            {"a.JPG", "a-編集済み.jpg"},
                                                                            {"IMG_0002.JPG", "IMG_E0002.JPG"}}));
    write("2020/" + original, jpeg_photo(1, kMay));
    write("2020/" + edit, jpeg_photo(2, GENERATE("", kMay)));
    write("0 Trip/" + original, jpeg_photo(1, kMay));
    desc.order = Order::name;
    CHECK(round() == Files{"2020/" + edit});
}

TEST_CASE_METHOD(AlbumScene, "one photo in two formats is shown once") {
    const Image grey({8, 8}, rgb(90, 90, 90));
    write("scan.jpg", encode_jpeg(grey));
    write("scan.png", encode_png(grey));
    write("scan.tif", tiff_file(grey, 1, std::endian::little));
    write("scan.nef", tiff_directory({{254, 1}, {256, 160}, {257, 120}}, std::endian::big));
    write("jpeg/DSC_1.jpg", jpeg_photo(1, kMay));
    write("masters/DSC_1.png",
          with_png_chunks(encode_png(speckled_image({8, 8})), png_chunk("eXIf", exif_with_date(kMay))));
    CHECK(round() == Files{"scan.jpg", "jpeg/DSC_1.jpg"});
}

TEST_CASE_METHOD(AlbumScene, "different photos are all shown, whatever their names share") {
    const Files names{"2020/IMG_0001.jpg", "2021/IMG_0001.jpg", "2020/IMG_E0001.jpg", "twin/IMG_0001.jpg",
                      "a/1.jpg",           "b/1.jpg",           "c/1-edited.jpg",     "a/1(1).jpg",
                      "a/1.png",           "unset/7.jpg",       "unset too/7.jpeg"};
    int number = 0;
    for (const std::string& name : names) {
        const bool later = name == "2021/IMG_0001.jpg" || name == "2020/IMG_E0001.jpg";
        const char* taken = name.starts_with("unset") ? "2000:01:01 00:00:00" : name.size() < 15 ? "" : kMay;
        write(name, jpeg_photo(++number, later ? (name[3] == '1' ? kJune : "2022:01:01 09:00:00") : taken));
    }
    CHECK(round() == names);
}

TEST_CASE_METHOD(AlbumScene, "a photo is not paired with itself, nor shown again for a copy in a later run") {
    for (const char* name : {"a.jpg", "album/a.jpg"}) write(name, jpeg_photo(1, "", {6, 8}));
    desc.order = GENERATE(Order::shuffle, Order::name);
    CHECK(run(2, Size{160, 90}) == Names{"a", "a"});

    write("b.jpg", jpeg_photo(2));
    write("c.jpg", jpeg_photo(3));
    desc.history = disk.path() / "history.bin";
    const std::string first = run(1).front();
    std::filesystem::copy_file(folder / (first + ".jpg"), folder / "0 late copy.jpg");
    const std::set<std::string> rest = as_set(run(2));
    CHECK(rest.size() == 2);
    CHECK((!rest.contains(first) && !rest.contains("0 late copy")));
}

TEST_CASE_METHOD(AlbumScene, "more copies than one search finds are one photo, and hide no other of their length") {
    for (int copy = 0; copy < 560; ++copy) add("copy " + std::to_string(copy) + ".bmp", {4, 3}, Pixel{0x336699});
    add("other.bmp");
    add("third.bmp");
    const Files files = round();
    CHECK(files.size() == 3);
    CHECK(files.count("other.bmp") + files.count("third.bmp") == 2);

    write("copy 0.bmp.json", R"({"archived": true})");
    CHECK(round() == Files{"other.bmp", "third.bmp"});
}

TEST_CASE_METHOD(AlbumScene, "what Takeout marks as put away stays out, with its edits and copies, in any language") {
    write("Google Fotos/Koš/1.jpg", jpeg_photo(1));
    write("Google Fotos/Koš/1.jpg.supplemental-metadata.json", R"({"trashed": true})");
    write("Google Fotos/2020/2-edited.jpg", jpeg_photo(2));
    write("Google Fotos/2020/2.HEIC.json", R"({"archived": true})");
    write("Google Fotos/2020/3.jpg", jpeg_photo(3));
    write("Google Fotos/2020/3.jpg.suppl.json", R"({"inLockedFolder": true})");
    write("Google Fotos/Trip/copy.jpg", jpeg_photo(3));
    write("Google Fotos/Trash/no sidecar.jpg", jpeg_photo(4));
    write("Google Fotos/2020/3(1).jpg", jpeg_photo(5));
    write("Google Fotos/2020/3.jpg(1).json", R"({"archived": false})");
    write("Archive/6.jpg", jpeg_photo(6));
    write("Archive/6.jpg.json", "{{{ damaged");
    CHECK(round() == Files{"Google Fotos/2020/3(1).jpg", "Archive/6.jpg"});
}

TEST_CASE_METHOD(AlbumScene, "a copy of an excluded photo stays out, but another version of it does not") {
    write("2020/Private/1.jpg", jpeg_photo(1));
    write("Best/renamed.jpg", jpeg_photo(1));
    write("Best/renamed-edited.jpg", jpeg_photo(2));
    write("Tagged/1.jpg", with_xmp(jpeg_photo(1), "xmp:Rating='2'"));
    write_bytes(disk.path() / "outside/3.jpg", jpeg_photo(3));
    write("3.jpg", jpeg_photo(3));
    write("4.jpg", jpeg_photo(4, kMay));
    write("4-edited.jpg", jpeg_photo(5, kMay));
    write("1.jpg", jpeg_photo(6));
    desc.folders.excluded = {"private", disk.path() / "outside", "*-edited.*"};
    CHECK(round() == Files{"4.jpg", "1.jpg"});
    desc.folders.excluded.pop_back();
    CHECK(round() == Files{"4-edited.jpg", "1.jpg"});
}

TEST_CASE("Takeout's sidecar is found under each of the names that it may have") {
    const std::string long_name = "Sommerferien an der Nordsee mit Großmutter und Opa.jpg";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"a.jpg", "a.jpg.json"},
        {"a.jpg", "a.json"},
        {"a.jpg", "a.jpg.supplemental-me.json"},
        {"a.jpg", "a.jpg..json"},
        {"a(2).jpg", "a.jpg.supplemental-metadata(2).json"},
        {"a(2).jpg", "a(2).jpg.json"},
        {"a-edited(2).jpg", "a.jpg(2).json"},
        {"a(2)-edited.jpg", "a(2).jpg.supplemental-metadata.json"},
        {long_name, "Sommerferien an der Nordsee mit Großmutter und.json"}};
    const auto is_found = [](const std::string& photo, const std::string& sidecar) {
        const FileName wanted = to_path(sidecar).native();
        return find_takeout_sidecar(to_path(photo).native(), [&](const FileName& name) { return name == wanted; }) ==
               wanted;
    };
    for (const auto& [photo, sidecar] : cases) {
        CAPTURE(photo, sidecar);
        CHECK(is_found(photo, sidecar));
    }
    CHECK_FALSE(is_found("a(2).jpg", "a.jpg.json"));
    CHECK_FALSE(is_found("a.jpg", "a.jpg(1).json"));
    CHECK_FALSE(is_found("a.jpg", "a.png.json"));
}
