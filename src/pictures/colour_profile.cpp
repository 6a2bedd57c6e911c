#include "pictures/colour_profile.h"

#include <lcms2.h>

#include <array>
#include <memory>

namespace dc {
namespace {

using OwnedProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using OwnedTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

// Null if the profile is of no use.
OwnedTransform transform_to_srgb(const Raster& picture) {
    constexpr std::array<cmsUInt32Number, 4> kFormats{TYPE_GRAY_8, TYPE_GRAYA_8, TYPE_RGB_8, TYPE_RGBA_8};
    const auto length = static_cast<cmsUInt32Number>(picture.profile.size());
    const OwnedProfile own(cmsOpenProfileFromMem(picture.profile.data(), length), cmsCloseProfile);
    const OwnedProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    if (!own || !srgb) return {nullptr, cmsDeleteTransform};
    return {cmsCreateTransform(own.get(), picture.cmyk ? TYPE_CMYK_8 : kFormats.at(picture.channels - 1), srgb.get(),
                               picture.has_alpha() ? TYPE_RGBA_8 : TYPE_RGB_8, INTENT_PERCEPTUAL,
                               picture.has_alpha() ? cmsFLAGS_COPY_ALPHA : 0),
            cmsDeleteTransform};
}

// As if each ink took away its share of one primary, and black of all three.
void subtract_inks(const Raster& picture, const Raster& result) {
    const std::uint8_t* inks = picture.row(0);
    std::uint8_t* levels = result.row(0);
    for (std::size_t left = picture.size.area(); left > 0; --left, inks += 4) {
        for (int i = 0; i < 3; ++i)
            *levels++ = static_cast<std::uint8_t>(((255 - inks[i]) * (255 - inks[3]) + 127) / 255);
    }
}

}  // namespace

Raster to_srgb(Raster picture) {
    const OwnedTransform transform = transform_to_srgb(picture);
    picture.profile.clear();
    if (!transform && !picture.cmyk) return picture;

    Raster result = Raster::allocate(picture.size.width, picture.size.height, picture.has_alpha() ? 4 : 3);
    result.orientation = picture.orientation;
    if (transform) {
        cmsDoTransform(transform.get(), picture.row(0), result.row(0),
                       static_cast<cmsUInt32Number>(picture.size.area()));
    } else {
        subtract_inks(picture, result);
    }
    return result;
}

std::string make_profile(const ColourEncoding& encoding, bool grey) {
    std::array<cmsUInt16Number, 256> light{};
    for (int level = 0; level < 256; ++level) {
        light[level] = static_cast<cmsUInt16Number>(std::lround(encoding.light(level / 255.0) * 65535));
    }
    const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
        cmsBuildTabulatedToneCurve16(nullptr, light.size(), light.data()), cmsFreeToneCurve);
    const std::array curves{curve.get(), curve.get(), curve.get()};
    const auto point = [&](int i) { return cmsCIExyY{encoding.primaries[i].x, encoding.primaries[i].y, 1}; };
    const cmsCIExyY white = point(0);
    const cmsCIExyYTRIPLE primaries{point(1), point(2), point(3)};
    const OwnedProfile profile(
        grey ? cmsCreateGrayProfile(cmsD50_xyY(), curve.get()) : cmsCreateRGBProfile(&white, &primaries, curves.data()),
        cmsCloseProfile);
    cmsUInt32Number length = 0;
    if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &length) == 0) return {};
    std::string bytes(length, '\0');
    cmsSaveProfileToMem(profile.get(), bytes.data(), &length);
    return bytes;
}

}  // namespace dc
