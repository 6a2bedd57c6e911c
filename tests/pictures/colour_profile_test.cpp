#include "pictures/colour_profile.h"

#include <lcms2.h>

#include "pictures/encode.h"
#include "pictures/load.h"
#include "support/catch.h"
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
    return "RIFF" + packed(std::ssize(profile) + 12, 4) + "WEBPICCP" + packed(std::ssize(profile), 4) + profile;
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
