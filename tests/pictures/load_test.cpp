#include "pictures/load.h"

#include <atomic>
#include <cmath>
#include <thread>

#include "base/path.h"
#include "pictures/encode.h"
#include "pictures/probe.h"
#include "support/catch.h"
#include "support/sample_metadata.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

Image load_bytes(const std::string& bytes, const LoadSystem& system = {.decode = {}}, std::optional<Size> canvas = {},
                 Crop crop = Crop::centred) {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / to_path("写真 🙂.TXT");
    write_bytes(file, bytes);
    const Size own = probe_picture(file, ProbeDepth::whole).upright_size();
    return load_picture(file, canvas.value_or(own), crop, system);
}

ImageInfo probe_bytes(const std::string& bytes) {
    std::stringbuf source(bytes);
    return probe_image(source);
}

std::string with_segment(const std::string& jpeg, const std::string& app1) {
    return with_jpeg_segment(jpeg, '\xE1', app1);
}

std::string exif_segment(int orientation) {
    return std::string("Exif\0\0", 6) + tiff_directory({{274, orientation}}, std::endian::big);
}

// One red pixel, and then a blue one as a second frame.
std::string two_frame_gif() {
    const std::string frame = "," + packed(0, 4) + packed(1, 2) + packed(1, 2) + std::string("\0\2\2", 3);
    return "GIF89a" + packed(1, 2) + packed(1, 2) + packed(0x80, 3) + packed(0xFF00000000FF, 6) + "!\xFE\2hi" + '\0' +
           frame + std::string("\x44\1\0", 3) + frame + std::string("\x4C\1\0;", 4);
}

}  // namespace

TEST_CASE("a picture is told by its content, whatever its name") {
    const Image image = speckled_image({13, 7});
    CHECK(load_bytes(encode_png(image)) == image);
    CHECK(load_bytes(bmp_file(image)) == image);
    CHECK(load_bytes(two_frame_gif()) == Image({1, 1}, rgb(255, 0, 0)));
    CHECK(load_bytes(encode_jpeg(Image({9, 5}, rgb(128, 128, 128)))) == Image({9, 5}, rgb(128, 128, 128)));
}

TEST_CASE("a BMP may have any of its headers, and a gap or an unused palette before its pixels") {
    const std::vector<Pixel> red_and_blue{rgb(255, 0, 0), rgb(0, 0, 255)};
    const std::string masks = packed(0xF800, 4) + packed(0x07E0, 4) + packed(0x001F, 4);
    for (const int header_bytes : {40, 52, 56, 108, 124}) {
        std::string file = bmp_header({2, 1}, 16, 3, 200, 4) + masks + std::string(188, '\0') + packed(0x001FF800, 4);
        CHECK(load_bytes(file.replace(14, 4, packed(header_bytes, 4))).pixels == red_and_blue);
    }
    CHECK(load_bytes(bmp_header({2, -1}, 24, 0, 8, 8) + "palette." + packed(0x0000FFFF0000, 8)).pixels == red_and_blue);
    const std::string os2 = "BM" + packed(36, 8) + packed(32, 4) + packed(12, 4) + packed(0x0001000100010002, 8);
    CHECK(load_bytes(os2 + packed(0x0000FFFF0000, 6) + packed(0x40, 4)).pixels == red_and_blue);
}

TEST_CASE("a JPEG is turned by its first EXIF segment alone") {
    const std::string jpeg = encode_jpeg(speckled_image({16, 8}));
    const Image stored = load_bytes(jpeg);
    const std::string twice = with_segment(with_segment(jpeg, exif_segment(3)), exif_segment(6));
    const Image turned = load_bytes(with_segment(twice, "http://ns.adobe.com/xap/1.0/"));
    REQUIRE(turned.size() == Size{8, 16});
    CHECK(turned.at(7, 0) == stored.at(0, 0));
}

TEST_CASE("a PNG or a WebP has its EXIF in a chunk") {
    const std::string exif = tiff_directory({{274, 8}}, std::endian::little);
    std::string png = encode_png(speckled_image({4, 2}));
    png.insert(png.size() - 12, packed(std::ssize(exif), 4, std::endian::big) + "eXIf" + exif + "crc.");
    CHECK(load_bytes(png).size() == Size{2, 4});

    const std::string chunks = "WEBPVP8 " + packed(3, 4) + "odd." + "EXIF" + packed(std::ssize(exif), 4) + exif;
    CHECK(probe_bytes("RIFF" + packed(std::ssize(chunks), 4) + chunks).orientation == 8);
}

TEST_CASE("a file cut off anywhere is refused") {
    const Image image = speckled_image({5, 3});
    const std::string gif = two_frame_gif();
    const std::string heic = packed(20, 4, std::endian::big) + "ftypheic12345678";
    const std::vector<std::pair<std::string, std::size_t>> files_and_shortest{
        {encode_png(image), 4},
        {bmp_file(image), 18},
        {rle_bmp_file(), 18},
        {gif.substr(0, gif.size() - 16), 6},
        {tiff_file(image, 1, std::endian::big), 4},
        {"RIFF" + packed(16, 4) + "WEBPVP8 " + packed(4, 4) + "data", 12},
        {heic + packed(12, 4, std::endian::big) + "mdatdata", 21}};
    for (const auto& [file, shortest] : files_and_shortest) {
        CHECK_NOTHROW(probe_bytes(file));
        for (std::size_t length = shortest; length < file.size(); ++length) {
            CAPTURE(file.substr(0, 2), length);
            REQUIRE_THROWS_WITH(probe_bytes(file.substr(0, length)), "the file is cut off");
        }
    }
}

TEST_CASE("a JPEG is shown if every pixel is there, whatever follows, and refused if one is not") {
    // The thumbnail has an end marker of its own.
    const std::string jpeg =
        with_segment(encode_jpeg(speckled_image({8, 16})), exif_segment(1) + encode_jpeg(Image({1, 1})));
    const Image whole = load_bytes(jpeg);
    const std::string unmarked = jpeg.substr(0, jpeg.size() - 2);
    const std::string video = "ftypmp42\xFF\xC0\xFF\xFF\xFF\xDA" + jpeg;
    for (const std::string& rest : {std::string(), std::string("\xFF"), std::string(99, '\0'), video, jpeg}) {
        CHECK(load_bytes(unmarked + rest) == whole);
    }
    const std::size_t scan = jpeg.rfind("\xFF\xDA");
    for (std::size_t length = 3; length < scan + 14; ++length) {
        REQUIRE_THROWS_WITH(probe_bytes(jpeg.substr(0, length)), "the file is cut off");
    }
    // Also where the missing rows would be cropped away.
    const ScratchFolder folder;
    for (const std::size_t length : {scan + 14, (scan + unmarked.size()) / 2, unmarked.size() - 2}) {
        write_bytes(folder.path() / "cut", jpeg.substr(0, length));
        CHECK_THROWS_WITH(probe_picture(folder.path() / "cut", ProbeDepth::whole), EndsWith("the file is cut off"));
        CHECK_THROWS_WITH(load_picture(folder.path() / "cut", {4, 1}, Crop::keep_top), EndsWith("the file is cut off"));
    }
}

TEST_CASE("a WebP is read without the system's help, and of an animation its first frame") {
    const auto frame = [](Pixel colour) {
        return riff_chunk(
            "ANMF", packed(0, 6) + packed(2, 3) + packed(1, 3) + packed(100, 4) + flat_webp_pixels({3, 2}, colour));
    };
    const Image orange({3, 2}, rgb(250, 120, 10));
    CHECK(load_bytes(webp_file(flat_webp_pixels({3, 2}, orange.at(0, 0)))) == orange);
    CHECK(load_bytes(webp_file(webp_header({3, 2}, 2) + riff_chunk("ANIM", packed(0, 6)) + frame(orange.at(0, 0)) +
                               frame(kBlack))) == orange);
    CHECK_THROWS_WITH(load_bytes(webp_file(riff_chunk("VP8L", "/" + packed(0, 4) + "damaged"))),
                      EndsWith("the WebP is damaged"));
}

TEST_CASE("a download that stopped, and left zeros for the rest, is refused") {
    const Image image = speckled_image({5, 3});
    for (const std::string& file : {encode_png(image), encode_jpeg(image), two_frame_gif().substr(0, 50)}) {
        CAPTURE(file.substr(0, 4));
        const std::string start = file.substr(0, file.size() - 14);
        CHECK_THROWS_WITH(load_bytes(start + std::string(50, '\0')), EndsWith("the file is cut off"));
    }
}

TEST_CASE("a JPEG with a header and no pixels is refused") {
    const std::string jpeg = encode_jpeg(speckled_image({5, 3}));
    CHECK_THROWS_WITH(load_bytes(jpeg.substr(0, jpeg.find("\xFF\xDA")) + "\xFF\xD9"), ContainsSubstring("first pixel"));
}

TEST_CASE("what follows a picture's end does no harm") {
    const Image image = speckled_image({5, 3});
    CHECK(load_bytes(encode_png(image) + "more") == image);
    CHECK(load_bytes(encode_jpeg(image) + "a phone's motion clip") == load_bytes(encode_jpeg(image)));
}

TEST_CASE("a refusal names the file and the cause") {
    CHECK_THROWS_WITH(load_bytes(""), ContainsSubstring("写真 🙂.TXT: the file is empty"));
    CHECK_THROWS_WITH(load_bytes("BMW service notes, second page"), ContainsSubstring("not a picture"));
    CHECK_THROWS_WITH(load_bytes(bmp_header({0, 5}, 24, 0, 0, 0)), ContainsSubstring("no pixels"));
    CHECK_THROWS_WITH(load_bytes(rle_bmp_file()), ContainsSubstring("BMP") && ContainsSubstring("RLE"));
    CHECK_THROWS_WITH(load_bytes(tiff_file(Image({1, 1}), 1, std::endian::big)),
                      ContainsSubstring("TIFF can only be read on Windows"));
    CHECK_THROWS_WITH(load_bytes(tiff_directory({{254, 1}, {256, 160}, {257, 120}}, std::endian::big)),
                      ContainsSubstring("RAW"));
    const ScratchFolder folder;
    CHECK_THROWS_WITH(probe_picture(folder.path() / "gone.png", ProbeDepth::whole),
                      ContainsSubstring("gone.png: No such file"));
    CHECK_THROWS_WITH(probe_picture(folder.path(), ProbeDepth::whole), ContainsSubstring("not a picture file"));
}

TEST_CASE("the limit admits a 200-megapixel photo, and is checked in the header") {
    CHECK_NOTHROW(check_picture_size(16384, 12288));
    CHECK_THROWS_WITH(load_bytes(bmp_header({15000, -15000}, 24, 0, 0, 0)),
                      ContainsSubstring("15000x15000") && ContainsSubstring("210 megapixels"));
    std::string png = encode_png(Image({1, 1}));
    CHECK_THROWS_WITH(load_bytes(png.replace(16, 8, 8, '\xFF')), ContainsSubstring("too large"));
    std::string gif = two_frame_gif();
    CHECK_THROWS_WITH(load_bytes(gif.replace(6, 4, 4, '\xFF')), ContainsSubstring("too large"));
    std::string jpeg = encode_jpeg(Image({1, 1}));
    CHECK_THROWS_WITH(load_bytes(jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, 4, '\xFF')),
                      ContainsSubstring("too large"));
}

TEST_CASE("the system's decoder gets only whole files that stb_image cannot read") {
    int calls = 0;
    const LoadSystem system{.decode = [&](const std::filesystem::path&) {
        ++calls;
        Raster raster = Raster::allocate(2, 1, 1);
        raster.row(0)[0] = 10;
        raster.row(0)[1] = 20;
        return raster;
    }};
    load_bytes(bmp_file(Image({2, 1})), system);
    CHECK_THROWS(load_bytes(rle_bmp_file().substr(0, 66), system));
    CHECK(calls == 0);
    CHECK(load_bytes(rle_bmp_file(), system, Size{2, 1}).pixels == std::vector{rgb(10, 10, 10), rgb(20, 20, 20)});
    CHECK(load_bytes(tiff_file(Image({2, 1}), 2, std::endian::little), system).pixels ==
          std::vector{rgb(20, 20, 20), rgb(10, 10, 10)});
}

TEST_CASE("lack of memory is a refusal like any other") {
    const LoadSystem system{.decode = [](const std::filesystem::path&) -> Raster { throw std::bad_alloc(); }};
    CHECK_THROWS_WITH(load_bytes(rle_bmp_file(), system), ContainsSubstring(".TXT: not enough memory"));
}

TEST_CASE("a JPEG is decoded at the scale that the canvas needs, and only the part that is seen") {
    Image image({800, 640});
    for (int y = 0; y < 640; ++y) {
        for (int x = 0; x < 800; ++x) image.at(x, y) = rgb(x / 4, y / 3, 90);
    }
    const std::string jpeg = with_segment(encode_jpeg(image), exif_segment(GENERATE(1, 3, 6, 8)));
    const Image whole = load_bytes(jpeg);
    // The whole picture has 1.5 MB.
    const LoadSystem little_memory{.free_bytes = [] { return 200'000; }};
    for (const Crop crop : {Crop::centred, Crop::keep_top, Crop::none}) {
        const Image small = load_bytes(jpeg, little_memory, Size{96, 54}, crop);
        CHECK(largest_difference(small, fit_picture(whole, {96, 54}, crop)) <= 6);
    }
    CHECK_NOTHROW(load_bytes(jpeg, little_memory, Size{600, 20}));
    CHECK_THROWS_WITH(load_bytes(jpeg, little_memory), ContainsSubstring(".TXT: not enough memory: it needs 2 MB"));

    // A progressive one needs all its coefficients at once, at any scale.
    std::string progressive = jpeg;
    progressive[progressive.find("\xFF\xC0") + 1] = '\xC2';
    CHECK_THROWS_WITH(load_bytes(progressive, little_memory, Size{96, 54}), ContainsSubstring("over half"));
}

TEST_CASE("scaling in the decoder shifts a JPEG by no part of a pixel") {
    Image waves({403, 301});
    const auto wave = [](int at) { return static_cast<int>(128 + 60 * std::sin(at / 9.0)); };
    for (int y = 0; y < waves.height; ++y) {
        for (int x = 0; x < waves.width; ++x) waves.at(x, y) = kBlack | 0x010101 * ((wave(x) + wave(y)) / 2);
    }
    const std::string jpeg = encode_jpeg(waves);
    const Image whole = load_bytes(jpeg);
    for (const Size canvas : {Size{90, 41}, {47, 70}, {140, 75}}) {
        for (const Crop crop : {Crop::centred, Crop::keep_top, Crop::none}) {
            CAPTURE(canvas.width, crop);
            CHECK(largest_difference(load_bytes(jpeg, {}, canvas, crop), fit_picture(whole, canvas, crop)) <= 6);
        }
    }
}

TEST_CASE("a JPEG that has lost the middle of its data is refused, not shown half grey") {
    std::string jpeg = encode_jpeg(speckled_image({64, 64}));
    CHECK_THROWS_WITH(load_bytes(jpeg.erase(jpeg.size() / 2, jpeg.size() / 3)),
                      ContainsSubstring("the JPEG is damaged"));
}

TEST_CASE("pictures are decoded one at a time", "[threads]") {
    std::atomic<int> decoding = 0;
    std::atomic<int> overlaps = 0;
    const LoadSystem system{.decode = [&](const std::filesystem::path&) {
        overlaps += decoding++;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        --decoding;
        Raster raster = Raster::allocate(1, 1, 1);
        *raster.row(0) = 0;
        return raster;
    }};
    {
        std::array<std::jthread, 3> monitors;
        for (std::jthread& monitor : monitors) monitor = std::jthread([&] { load_bytes(rle_bmp_file(), system); });
    }
    CHECK(overlaps == 0);
}

TEST_CASE("the size of a WebP is read from each of its headers") {
    for (const std::string& chunk : {"VP8X" + packed(10, 4) + packed(0, 4) + packed(299, 3) + packed(399, 3),
                                     "VP8L" + packed(10, 4) + "/" + packed(299 | 399 << 14, 8) + ".",
                                     "VP8 " + packed(10, 4) + "header" + packed(300, 2) + packed(400, 2)}) {
        CHECK(probe_bytes("RIFF" + packed(22, 4) + "WEBP" + chunk).size == Size{300, 400});
    }
}

TEST_CASE("a HEIC gives the turned size, the profile and the date of its main picture") {
    const auto big = [](std::int64_t value, int bytes) { return packed(value, bytes, std::endian::big); };
    const auto box = [&](const char* type, const std::string& data) {
        return big(std::ssize(data) + 8, 4) + type + data;
    };
    const auto extent = [&](int width, int height) { return box("ispe", big(0, 4) + big(width, 4) + big(height, 4)); };
    const std::string exif = big(6, 4) + std::string("Exif\0\0", 6) + exif_with_date("1970:01:02 00:00:00");
    const std::string properties = extent(512, 512) + extent(4032, 3024) + box("irot", "\3") + box("colr", "profP3");
    const std::string uses = big(2, 8) + big(1, 2) + "\1\1" + big(7, 2) + "\3\2\x83\x84";
    const std::string items = box("infe", big(2 << 24, 4) + big(7, 2) + big(0, 2) + "grid") +
                              box("infe", big(2 << 24, 4) + big(9, 2) + big(0, 2) + "Exif");
    const auto place = [&](int item, int at) {
        return big(item, 2) + big(1, 6) + big(at, 4) + big(std::ssize(exif), 4);
    };
    const auto head = [&](int at) {
        return box("ftyp", "heic12345678") +
               box("meta", big(0, 4) + box("pitm", big(7, 6)) + box("iinf", big(2, 6) + items) +
                               box("iprp", box("ipco", properties) + box("ipma", uses)) +
                               box("iloc", big(1 << 24, 4) + big(0x4400, 2) + big(2, 2) + place(7, 0) + place(9, at)));
    };
    const ImageInfo info = probe_bytes(head(static_cast<int>(head(0).size()) + 8) + box("mdat", exif));
    CHECK(info.upright_size() == Size{3024, 4032});
    CHECK(info.profile == "P3");
    CHECK(info.metadata.taken.value().time_since_epoch().count() == 86400);
}
