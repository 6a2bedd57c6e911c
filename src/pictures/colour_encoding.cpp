// The curves, and the level of paper white, are those of ITU-R BT.2100 and BT.2408.
#include "pictures/colour_encoding.h"

#include <vector>

#include "base/colour.h"

namespace dc {
namespace {

constexpr float kPaperNits = 203;
constexpr float kPqPeakNits = 10'000;
constexpr float kHlgPeakNits = 1000;
// Light up to this share of paper white is never dimmed. The rest of the range is for the highlights.
constexpr float kLowestKnee = 0.75F;
constexpr int kDeepLevels = 1 << 16;

// To CIE XYZ, with white at a luminance of 1.
mat3 matrix_of(const Chromaticities& primaries) {
    const auto xyz = [](vec2 point) { return vec3(point, 1 - point.x - point.y); };
    mat3 columns(xyz(primaries[1]), xyz(primaries[2]), xyz(primaries[3]));
    const vec3 weights = inverse(columns) * (xyz(primaries[0]) / primaries[0].y);
    for (int i = 0; i < 3; ++i) columns[i] *= weights[i];
    return columns;
}

// The extended Reinhard curve above a knee: it leaves the knee at slope 1, and brings `peak` to exactly 1.
float compress_highlight(float light, float peak) {
    const float knee = std::max(1 / peak, kLowestKnee);
    if (peak <= 1 || light <= knee) return light;
    const float over = (light - knee) / (1 - knee);
    const float most = (peak - knee) / (1 - knee);
    return knee + (1 - knee) * over * (1 + over / (most * most)) / (1 + over);
}

float brightest_channel(vec3 light) {
    return std::max({light.r, light.g, light.b});
}

}  // namespace

bool ColourEncoding::is_srgb() const {
    const auto close = [](vec2 a, vec2 b) { return distance(a, b) < 0.002F; };
    return (transfer == Transfer::srgb || (transfer == Transfer::gamma && std::abs(gamma - 2.2) < 0.03)) &&
           !narrow_range && std::ranges::equal(primaries, ColourEncoding{}.primaries, close);
}

double ColourEncoding::light(double level) const {
    if (narrow_range) level = std::clamp((level * 255 - 16) / 219, 0.0, 1.0);
    if (transfer == Transfer::gamma) return std::pow(level, gamma);
    if (transfer == Transfer::pq) {
        const double root = std::pow(level, 1 / 78.84375);
        return std::pow(std::max(root - 0.8359375, 0.0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125);
    }
    if (transfer == Transfer::hlg) {
        return level <= 0.5 ? level * level / 3 : (std::exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    }
    return level <= 0.04045 ? level / 12.92 : std::pow((level + 0.055) / 1.055, 2.4);
}

ColourEncoding adobe_rgb() {
    ColourEncoding encoding{.transfer = Transfer::gamma, .gamma = 563.0 / 256};
    encoding.primaries[2] = {0.21F, 0.71F};
    return encoding;
}

ColourEncoding encoding_of_codes(int primaries, int transfer) {
    ColourEncoding encoding;
    const auto set = [&](vec2 r, vec2 g, vec2 b) { encoding.primaries = {encoding.primaries[0], r, g, b}; };
    if (primaries == 5) set({0.64F, 0.33F}, {0.29F, 0.60F}, {0.15F, 0.06F});                       // PAL
    if (primaries == 6 || primaries == 7) set({0.63F, 0.34F}, {0.31F, 0.595F}, {0.155F, 0.07F});   // NTSC
    if (primaries == 9) set({0.708F, 0.292F}, {0.17F, 0.797F}, {0.131F, 0.046F});                  // BT.2020
    if (primaries == 11 || primaries == 12) set({0.68F, 0.32F}, {0.265F, 0.69F}, {0.15F, 0.06F});  // P3
    if (primaries == 11) encoding.primaries[0] = {0.314F, 0.351F};                                 // a cinema's white

    // The curves of BT.709 and its kin are shown as sRGB's, as a computer's screen shows video.
    if (transfer == 4 || transfer == 5 || transfer == 8) {
        encoding.transfer = Transfer::gamma;
        encoding.gamma = transfer == 4 ? 2.2 : transfer == 5 ? 2.8 : 1;
    }
    if (transfer == 16) encoding.transfer = Transfer::pq;
    if (transfer == 18) encoding.transfer = Transfer::hlg;
    return encoding;
}

void tone_map(Raster& picture, const ColourEncoding& encoding, std::span<const std::uint16_t> deep) {
    const bool hlg = encoding.transfer == Transfer::hlg;
    std::vector<float> light_of(deep.empty() ? 256 : kDeepLevels);
    for (std::size_t level = 0; level < light_of.size(); ++level) {
        const double share = static_cast<double>(level) / static_cast<double>(light_of.size() - 1);
        light_of[level] = static_cast<float>(encoding.light(share));
    }
    std::vector<std::uint8_t> level_of(kDeepLevels);
    for (int i = 0; i < kDeepLevels; ++i)
        level_of[i] = static_cast<std::uint8_t>(red(to_pixel(vec3(static_cast<float>(i) / (kDeepLevels - 1)))));
    const mat3 to_xyz = matrix_of(encoding.primaries);
    const mat3 to_screen = inverse(matrix_of(ColourEncoding{}.primaries)) * to_xyz;

    std::uint8_t* bytes = picture.row(0);
    const int colours = picture.channels >= 3 ? 3 : 1;
    // In sRGB's primaries, with paper white at 1.
    const auto light_at = [&](std::size_t at) {
        vec3 light{0};
        for (int i = 0; i < 3; ++i)
            light[i] = light_of[deep.empty() ? bytes[at + i % colours] : deep[at + i % colours]];
        // HLG stores the scene's light, and leaves a gamma of 1.2 to the display.
        if (hlg) light *= std::pow((to_xyz * light).y, 0.2F);
        return max(to_screen * light, 0.0F) * ((hlg ? kHlgPeakNits : kPqPeakNits) / kPaperNits);
    };
    const std::size_t end = picture.size.area() * picture.channels;
    float peak = 1;
    for (std::size_t at = 0; at < end; at += picture.channels) peak = std::max(peak, brightest_channel(light_at(at)));
    for (std::size_t at = 0; at < end; at += picture.channels) {
        vec3 light = light_at(at);
        // All channels are dimmed alike, which keeps the hue.
        if (const float most = brightest_channel(light); most > kLowestKnee)
            light *= compress_highlight(most, peak) / most;
        for (int i = 0; i < colours; ++i) {
            bytes[at + i] = level_of[static_cast<int>(std::min(light[i], 1.0F) * (kDeepLevels - 1))];
        }
        const std::size_t alpha = at + colours;
        if (picture.has_alpha() && !deep.empty()) bytes[alpha] = static_cast<std::uint8_t>(deep[alpha] >> 8);
    }
}

}  // namespace dc
