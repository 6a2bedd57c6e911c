#include "pictures/fit.h"

#include <algorithm>

#include "support/catch.h"
#include "support/sample_pictures.h"

using namespace dc;

namespace {

Raster raster_of(Size size, int channels, const std::vector<std::uint8_t>& bytes, int orientation = 1) {
    Raster raster = Raster::allocate(size.width, size.height, channels);
    std::ranges::copy(bytes, raster.bytes.get());
    raster.orientation = orientation;
    return raster;
}

int distance_between(Pixel a, Pixel b) {
    return std::max({std::abs(red(a) - red(b)), std::abs(green(a) - green(b)), std::abs(blue(a) - blue(b))});
}

}  // namespace

TEST_CASE("a picture of the canvas's size comes back exactly") {
    const Image image = speckled_image({31, 17});
    CHECK(fit_picture(image, image.size(), Crop::centred) == image);
    CHECK(fit_picture(image, image.size(), Crop::none) == image);
}

TEST_CASE("where only cropping or framing is needed, no pixel is filtered") {
    const Image image = speckled_image({40, 30});
    CHECK(fit_picture(image, {40, 21}, Crop::centred) == crop(image, {0, 4, 40, 21}));
    CHECK(crop(fit_picture(image, {60, 30}, Crop::none), {10, 0, 40, 30}) == image);
}

TEST_CASE("each of the eight orientations comes out upright") {
    // How the upright rows 123, 456 are stored.
    const std::vector<std::vector<std::uint8_t>> stored{{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                                        {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {3, 6, 2, 5, 1, 4},
                                                        {6, 3, 5, 2, 4, 1}, {4, 1, 5, 2, 6, 3}};
    for (int turn = 1; turn <= 8; ++turn) {
        const Raster raster = raster_of(turn >= 5 ? Size{2, 3} : Size{3, 2}, 1, stored[turn - 1], turn);
        const Image image = fit_picture(raster, {3, 2}, Crop::centred);
        for (int i = 0; i < 6; ++i) CHECK(red(image.pixels[i]) == i + 1);
        CHECK(crop(fit_picture(raster, {9, 2}, Crop::none), {3, 0, 3, 2}) == image);
    }
}

TEST_CASE("a crop that keeps the top does so however the rows are stored") {
    const int turn = GENERATE(range(1, 9));
    Raster raster = Raster::allocate(20, 20, 1);
    for (int i = 0; i < 400; ++i) raster.bytes.get()[i] = static_cast<std::uint8_t>(i * 7);
    raster.orientation = turn;
    const Image upright = fit_picture(raster, {20, 20});
    CHECK(fit_picture(raster, {20, 15}, Crop::keep_top) == crop(upright, {0, 1, 20, 15}));
    CHECK(fit_picture(raster, {16, 20}, Crop::keep_top) == crop(upright, {2, 0, 16, 20}));
}

TEST_CASE("fine detail is averaged in linear light, not aliased") {
    Image checks({300, 300});
    for (int y = 0; y < 300; ++y) {
        for (int x = y % 2; x < 300; x += 2) checks.at(x, y) = rgb(255, 255, 255);
    }
    for (const Pixel pixel : fit_picture(checks, {23, 23}, Crop::centred).pixels) {
        REQUIRE(distance_between(pixel, rgb(188, 188, 188)) <= 2);
    }
}

TEST_CASE("an enlarged icon keeps its proportions and its centre") {
    Image icon({8, 8});
    paste(icon, Image({2, 2}, rgb(255, 255, 255)), 3, 3);
    const Image large = fit_picture(icon, {160, 90}, Crop::centred);
    int wide = 0;
    int high = 0;
    for (int x = 0; x < 160; ++x) wide += red(large.at(x, 45)) > 128 ? 1 : 0;
    for (int y = 0; y < 90; ++y) high += red(large.at(80, y)) > 128 ? 1 : 0;
    CHECK(wide == high);
    CHECK(std::abs(wide - 40) <= 4);
    CHECK(distance_between(large.at(80, 25), large.at(80, 64)) <= 1);
}

TEST_CASE("what is transparent shows the ground, and its colour does not bleed") {
    const Raster clear_red = raster_of({2, 1}, 4, {255, 0, 0, 0, 0, 0, 255, 255});
    const Image same = fit_picture(clear_red, {2, 1}, Crop::centred);
    const Pixel ground = same.at(0, 0);
    CHECK(same.at(1, 0) == rgb(0, 0, 255));
    CHECK(ground == fit_picture(raster_of({1, 1}, 2, {9, 0}), {1, 1}, Crop::centred).at(0, 0));
    for (const Pixel pixel : fit_picture(clear_red, {20, 10}, Crop::centred).pixels) REQUIRE(red(pixel) <= red(ground));
}

TEST_CASE("the bars beside a fitted picture are a dimmed blur of it") {
    const Image result = fit_picture(Image({10, 20}, rgb(200, 100, 0)), {80, 40}, Crop::none);
    CHECK(distance_between(result.at(40, 20), rgb(200, 100, 0)) <= 1);
    CHECK(distance_between(result.at(3, 20), rgb(124, 62, 0)) <= 1);
}

TEST_CASE("any picture fills any canvas, and a flat colour stays flat") {
    Random random(5);
    const auto side = [&] { return 1 + static_cast<int>(std::pow(random.between(0, 3.7F), 4.0F)); };
    for (int trial = 0; trial < 300; ++trial) {
        const Size from{side(), side()};
        const Size to{side(), side()};
        CAPTURE(from.width, from.height, to.width, to.height);
        const Image flat(from, rgb(250, 120, 7));
        const Image filled = fit_picture(flat, to, Crop::centred);
        REQUIRE(filled.size() == to);
        const auto [lowest, highest] = std::minmax_element(filled.pixels.data(), filled.pixels.data() + to.area());
        REQUIRE(distance_between(*lowest, flat.at(0, 0)) <= 1);
        REQUIRE(distance_between(*highest, flat.at(0, 0)) <= 1);
        REQUIRE(distance_between(fit_picture(flat, to, Crop::none).at((to.width - 1) / 2, (to.height - 1) / 2),
                                 flat.at(0, 0)) <= 1);
    }
}
