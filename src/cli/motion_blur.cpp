#include "cli/motion_blur.h"

#include "base/colour.h"

namespace dc {
namespace {

constexpr double kOpenShare = 0.5;
constexpr double kMomentsASecond = 960;  // of an open shutter at normal speed: 8 for each frame at 60 frames a second
constexpr int kFewestMoments = 4;
constexpr int kMostMoments = 16;

// Between sRGB levels and linear light in 16 bits, which is enough to tell the darkest levels apart.
struct LightTables {
    static constexpr int kWhite = 0xFFFF;

    LightTables() {
        for (int i = 0; i < 256; ++i)
            light[i] = static_cast<std::uint16_t>(std::lround(to_linear(rgb(i, i, i)).r * kWhite));
        for (int i = 0; i <= kWhite; ++i)
            level[i] = static_cast<std::uint8_t>(red(to_pixel(vec3(static_cast<float>(i) / kWhite))));
    }

    std::array<std::uint16_t, 256> light{};
    std::array<std::uint8_t, kWhite + 1> level{};
};

const LightTables& light_tables() {
    static const LightTables tables;
    return tables;
}

}  // namespace

std::vector<double> shutter_moments(int fps, double speed) {
    const double open = kOpenShare / fps;
    const int count =
        std::clamp(static_cast<int>(std::lround(kMomentsASecond * open * speed)), kFewestMoments, kMostMoments);
    std::vector<double> moments(count);
    for (int i = 0; i < count; ++i) moments[i] = open * i / count;
    return moments;
}

void Exposure::add(const Image& image) {
    const LightTables& tables = light_tables();
    size_ = image.size();
    sums_.resize(3 * image.pixels.size());
    ++count_;
    for (auto sum = sums_.begin(); const Pixel pixel : image.pixels) {
        *sum++ += tables.light[red(pixel)];
        *sum++ += tables.light[green(pixel)];
        *sum++ += tables.light[blue(pixel)];
    }
}

Image Exposure::mean() const {
    const LightTables& tables = light_tables();
    const auto level = [&](std::uint32_t sum) { return tables.level[(sum + count_ / 2) / count_]; };
    Image image(size_);
    for (auto sum = sums_.begin(); Pixel & pixel : image.pixels) {
        pixel = rgb(level(sum[0]), level(sum[1]), level(sum[2]));
        sum += 3;
    }
    return image;
}

}  // namespace dc
