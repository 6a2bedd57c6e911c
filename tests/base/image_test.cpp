#include "base/image.h"

#include "base/colour.h"
#include "support/catch.h"

using namespace dc;

TEST_CASE("a crop is black outside the image") {
    Image image({2, 2}, rgb(1, 2, 3));
    image.at(1, 0) = rgb(9, 9, 9);
    CHECK(crop(image, {1, -1, 2, 2}).pixels == std::vector<Pixel>{kBlack, kBlack, rgb(9, 9, 9), kBlack});
    CHECK(crop(image, {5, 0, 1, 1}).pixels == std::vector<Pixel>{kBlack});
}

TEST_CASE("every level survives the trip through linear light") {
    for (int level = 0; level < 256; ++level) {
        const Pixel pixel = rgb(level, 255 - level, level / 2);
        CHECK(to_pixel(to_linear(pixel)) == pixel);
    }
    CHECK(to_linear(rgb(188, 0, 0)).r == Approx(0.503).margin(0.001));
}
