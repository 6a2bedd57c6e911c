#include "pictures/colour_profile.h"

#include <lcms2.h>

#include "pictures/encode.h"
#include "pictures/load.h"
#include "support/catch.h"
#include "support/sample_metadata.h"
#include "support/sample_pictures.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

// By the matrix of CSS Color 4, this in Display P3 is that in sRGB.
constexpr Pixel kInP3 = rgb(200, 100, 50);
constexpr Pixel kInSrgb = rgb(215, 93, 31);

std::string saved_profile(cmsHPROFILE profile) {
    cmsUInt32Number length = 0;
    cmsSaveProfileToMem(profile, nullptr, &length);
    std::string bytes(length, '\0');
    cmsSaveProfileToMem(profile, bytes.data(), &length);
    cmsCloseProfile(profile);
    return bytes;
}

std::string display_p3() {
    const cmsCIExyY white{0.3127, 0.3290, 1};
    const cmsCIExyYTRIPLE primaries{{0.680, 0.320, 1}, {0.265, 0.690, 1}, {0.150, 0.060, 1}};
    const std::array<double, 5> srgb_curve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    cmsToneCurve* curve = cmsBuildParametricToneCurve(nullptr, 4, srgb_curve.data());
    const std::array curves{curve, curve, curve};
    std::string bytes = saved_profile(cmsCreateRGBProfile(&white, &primaries, curves.data()));
    cmsFreeToneCurve(curve);
    return bytes;
}

// In two parts, the second first.
std::string jpeg_with(const std::string& profile) {
    const std::string mark("ICC_PROFILE\0", 12);
    const std::string first =
        with_jpeg_segment(encode_jpeg(Image({8, 8}, kInP3)), '\xE2', mark + "\1\2" + profile.substr(0, 99));
    return with_jpeg_segment(first, '\xE2', mark + "\2\2" + profile.substr(99));
}

std::string png_with(const std::string& profile) {
    const std::int64_t length = std::ssize(profile);
    const std::string stored =
        std::string("P3\0\0\x78\1\1", 7) + packed(length, 2) + packed(~length, 2) + profile + "sum.";
    return encode_png(Image({8, 8}, kInP3))
        .insert(33, packed(std::ssize(stored), 4, std::endian::big) + "iCCP" + stored + "crc.");
}

std::string bmp_with(const std::string& profile) {
    std::string file = bmp_header({1, 1}, 24, 0, 84, 4) + std::string(84, '\0') + packed(kInP3 & 0xFFFFFF, 4) + profile;
    file.replace(14, 4, packed(124, 4)).replace(70, 4, "DEBM");
    return file.replace(126, 8, packed(128, 4) + packed(std::ssize(profile), 4));
}

std::string gif_with(const std::string& profile) {
    std::string file = "GIF89a" + packed(1, 2) + packed(1, 2) + packed(0x80, 3) + packed(kInP3, 3, std::endian::big) +
                       "...!\xFF\x0BICCRGBG1012";
    for (std::size_t at = 0; at < profile.size(); at += 255)
        file += packed(std::ssize(profile.substr(at, 255)), 1) + profile.substr(at, 255);
    return file + '\0' + "," + packed(0, 4) + packed(1, 2) + packed(1, 2) + std::string("\0\2\2\x44\1\0;", 7);
}

std::string webp_with(const std::string& profile) {
    return webp_file(webp_header({1, 1}, 0x20) + riff_chunk("ICCP", profile) + flat_webp_pixels({1, 1}, kInP3));
}

std::string tiff_with(const std::string& profile) {
    const std::string directory = tiff_directory({{256, 1}, {257, 1}, {34675, 0}}, std::endian::little);
    return (directory + profile)
        .replace(36, 10, packed(7, 2) + packed(std::ssize(profile), 4) + packed(std::ssize(directory), 4));
}

Raster one_pixel(std::initializer_list<std::uint8_t> channels, const std::string& profile = {}) {
    Raster raster = Raster::allocate(1, 1, static_cast<int>(channels.size()));
    std::ranges::copy(channels, raster.row(0));
    raster.profile = profile;
    return raster;
}

Pixel shown_colour(const std::string& file, int x = 0) {
    const ScratchFolder folder;
    write_bytes(folder.path() / "photo", file);
    const Size size = probe_picture(folder.path() / "photo", ProbeDepth::whole).size;
    return load_picture(folder.path() / "photo", size, Crop::centred).at(x, 0);
}

int colour_distance(Pixel a, Pixel b) {
    return largest_difference(Image({1, 1}, a), Image({1, 1}, b));
}

// One row of 16-bit RGB samples, in a deflate block that is not compressed.
std::string deep_png(const std::vector<int>& samples, const std::string& chunks) {
    std::string row(1, '\0');
    for (const int sample : samples) row += packed(sample, 2, std::endian::big);
    const std::string header =
        packed(std::ssize(samples) / 3, 4, std::endian::big) + packed(1, 4, std::endian::big) + packed(0x0210, 5);
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR", header) + chunks + png_chunk("IDAT", stored_zlib(row)) +
           png_chunk("IEND", "");
}

// The inverse of the curve that the product has, from SMPTE ST 2084.
int pq_sample(double nits) {
    const double power = std::pow(nits / 10'000, 2610.0 / 16384);
    return static_cast<int>(65535 *
                            std::pow((3424.0 / 4096 + 2413.0 / 128 * power) / (1 + 2392.0 / 128 * power), 2523.0 / 32));
}

std::string cicp_chunk(int primaries, int transfer, int full_range = 1) {
    return png_chunk("cICP", packed(primaries, 1) + packed(transfer, 2) + packed(full_range, 1));
}

}  // namespace

TEST_CASE("every format's profile is applied, and a broken one is ignored") {
    const ScratchFolder folder;
    const LoadSystem system{.decode = [](const std::filesystem::path&) { return one_pixel({200, 100, 50}); }};
    const auto difference = [&](const std::string& file, Pixel expected) {
        write_bytes(folder.path() / "photo", file);
        CAPTURE(file.substr(0, 4));
        return largest_difference(load_picture(folder.path() / "photo", {2, 2}, Crop::centred, system),
                                  Image({2, 2}, expected));
    };
    const std::string profile = display_p3();
    for (const auto with : {jpeg_with, png_with, bmp_with, gif_with, webp_with, tiff_with}) {
        CHECK(difference(with(profile), kInSrgb) <= 2);
        CHECK(difference(with(profile.substr(0, 200)), kInP3) <= 2);
        CHECK(difference(with(std::string(500, 'x')), kInP3) <= 2);
    }
}

TEST_CASE("a profile leaves alpha alone, applies to greys, and is ignored if it is for other channels") {
    CHECK(to_srgb(one_pixel({200, 100, 50, 77}, display_p3())).row(0)[3] == 77);
    cmsToneCurve* linear = cmsBuildGamma(nullptr, 1);
    const std::string grey = saved_profile(cmsCreateGrayProfile(cmsD50_xyY(), linear));
    cmsFreeToneCurve(linear);
    CHECK(largest_difference(fit_picture(one_pixel({128}, grey), {1, 1}), Image({1, 1}, rgb(188, 188, 188))) <= 1);
    CHECK(fit_picture(one_pixel({200, 100, 50}, grey), {1, 1}).at(0, 0) == kInP3);

    Raster inks = one_pixel({255, 0, 0, 51}, display_p3());
    inks.cmyk = true;
    CHECK(fit_picture(inks, {1, 1}).at(0, 0) == rgb(0, 204, 204));
}

TEST_CASE("Adobe RGB that only EXIF states is converted, unless there is a profile") {
    // By the matrices of CSS Color 4.
    constexpr Pixel kFromAdobe = rgb(227, 100, 42);
    const std::string jpeg = encode_jpeg(Image({8, 8}, kInP3));
    const std::string option_file = exif_data({}, {{40961, 0xFFFF}}, {{1, "R03"}});
    CHECK(colour_distance(shown_colour(with_exif(jpeg, option_file)), kFromAdobe) <= 2);
    CHECK(colour_distance(shown_colour(with_exif(jpeg, exif_data({}, {{40961, 2}}))), kFromAdobe) <= 2);
    CHECK(shown_colour(with_exif(jpeg, exif_data({}, {{40961, 0xFFFF}}, {{1, "R98"}}))) == shown_colour(jpeg));
    CHECK(shown_colour(with_exif(jpeg, exif_data({}, {{40961, 0xFFFF}}))) == shown_colour(jpeg));
    CHECK(colour_distance(shown_colour(with_exif(jpeg_with(display_p3()), option_file)), kInSrgb) <= 2);
}

TEST_CASE("a PNG's cICP, gAMA and cHRM are applied, in the order of precedence of its standard") {
    const auto gamma = [](int exponent) { return png_chunk("gAMA", packed(exponent, 4, std::endian::big)); };
    const auto flat = [](Pixel colour, const std::string& chunks) {
        return shown_colour(with_png_chunks(encode_png(Image({1, 1}, colour)), chunks));
    };
    std::string p3;
    for (const int value : {31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000})
        p3 += packed(value, 4, std::endian::big);
    CHECK(colour_distance(flat(kInP3, cicp_chunk(12, 13)), kInSrgb) <= 1);
    CHECK(colour_distance(flat(kInP3, png_chunk("cHRM", p3)), kInSrgb) <= 1);
    CHECK(colour_distance(flat(rgb(128, 128, 128), gamma(100'000)), rgb(188, 188, 188)) <= 1);
    CHECK(colour_distance(flat(rgb(16, 235, 16), cicp_chunk(1, 13, 0)), rgb(0, 255, 0)) <= 1);
    for (const std::string& plain : {gamma(45455), gamma(0), gamma(100'000) + png_chunk("sRGB", "0"),
                                     gamma(100'000) + cicp_chunk(1, 13), png_chunk("cHRM", std::string(32, '\0'))}) {
        CHECK(flat(kInP3, plain) == kInP3);
    }
    CHECK(shown_colour(with_png_chunks(png_with(display_p3()), cicp_chunk(1, 13))) == kInP3);
}

TEST_CASE("HDR keeps its colours below paper white, and its highlights apart") {
    // sRGB's (200, 40, 40) in BT.2020's primaries, with paper white at 203 nits; then its grey of 128.
    std::vector samples{pq_sample(75.2), pq_sample(12.1), pq_sample(6.2),
                        pq_sample(43.8), pq_sample(43.8), pq_sample(43.8)};
    for (const double nits : {203, 400, 2000}) samples.insert(samples.end(), 3, pq_sample(nits));
    const std::string png = deep_png(samples, cicp_chunk(9, 16));
    CHECK(colour_distance(shown_colour(png, 0), rgb(200, 40, 40)) <= 1);
    CHECK(colour_distance(shown_colour(png, 1), rgb(128, 128, 128)) <= 1);
    CHECK(red(shown_colour(png, 2)) >= 235);
    CHECK(red(shown_colour(png, 3)) > red(shown_colour(png, 2)) + 5);
    CHECK(red(shown_colour(png, 4)) > red(shown_colour(png, 3)));

    // BT.2408 puts HLG's paper white at 75%, and a grey card of 26 nits, which is sRGB's 100, at 38%.
    const std::string hlg = deep_png({49151, 49151, 49151, 24903, 24903, 24903}, cicp_chunk(9, 18));
    CHECK(colour_distance(shown_colour(hlg, 0), rgb(255, 255, 255)) <= 1);
    CHECK(colour_distance(shown_colour(hlg, 1), rgb(100, 100, 100)) <= 2);
}

TEST_CASE("a HEIF's nclx is applied to what the system's decoder gives") {
    const ScratchFolder folder;
    const auto shown = [&](int primaries, int transfer, std::initializer_list<std::uint8_t> stored) {
        const std::string nclx =
            "nclx" + packed(primaries, 2, std::endian::big) + packed(transfer, 2, std::endian::big) + "..\x80";
        write_bytes(folder.path() / "photo", heif_file(heif_box("colr", nclx)));
        const LoadSystem system{.decode = [&](const std::filesystem::path&) { return one_pixel(stored); }};
        return load_picture(folder.path() / "photo", {1, 1}, Crop::centred, system).at(0, 0);
    };
    CHECK(colour_distance(shown(12, 13, {200, 100, 50}), kInSrgb) <= 1);
    CHECK(shown(2, 2, {200, 100, 50}) == kInP3);
    const auto grey = static_cast<std::uint8_t>((pq_sample(43.8) + 128) / 257);
    CHECK(colour_distance(shown(9, 16, {grey, grey, grey}), rgb(128, 128, 128)) <= 2);
}
