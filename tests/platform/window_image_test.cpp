#include "platform/window_image.h"

#include <algorithm>

#include "support/catch.h"

namespace dc {
namespace {

constexpr Pixel kLeftHalf = rgb(200, 0, 0);
constexpr Pixel kRightHalf = rgb(0, 0, 200);

Image two_halves(Size size) {
    Image image(size, kLeftHalf);
    paste(image, Image({size.width / 2, size.height}, kRightHalf), size.width / 2, 0);
    return image;
}

TEST_CASE("a window that is not made for its monitor's DPI is stretched to fill its place") {
    const Size on_screen{60, 30};
    CHECK(drawn_size(on_screen, 144, 144) == on_screen);
    CHECK(drawn_size(on_screen, 0, 144) == on_screen);
    CHECK(drawn_size(on_screen, 192, 96) == Size{120, 60});
    const Size drawn = drawn_size(on_screen, 96, 144);
    REQUIRE(drawn == Size{40, 20});

    const Image image = as_on_screen(two_halves(drawn), on_screen, {10, 0, 50, 30}, std::nullopt);
    REQUIRE(image.size() == Size{50, 30});
    CHECK((crop(image, {0, 0, 19, 30}) == Image({19, 30}, kLeftHalf)));
    CHECK((crop(image, {21, 0, 29, 30}) == Image({29, 30}, kRightHalf)));
    CHECK((red(image.at(20, 5)) > 0 && blue(image.at(20, 5)) > 0));
}

TEST_CASE("a colour key leaves holes with no fringe, stretched or not") {
    const Size drawn = GENERATE(Size{60, 30}, Size{40, 20});
    const Image image = as_on_screen(two_halves(drawn), {60, 30}, {0, 0, 60, 30}, kRightHalf);
    CHECK(std::ranges::count(image.pixels, kLeftHalf) == 900);
    CHECK(std::ranges::count(image.pixels, kTransparent) == 900);
}

}  // namespace
}  // namespace dc
