#include "cli/motion_blur.h"

#include "support/catch.h"

using namespace dc;

TEST_CASE("the shutter is open for half of a frame, from the frame's own time") {
    for (const int fps : {15, 60, 240}) {
        const std::vector<double> moments = shutter_moments(fps, 1);
        REQUIRE(moments.size() >= 4);
        CHECK(moments.front() == 0);
        CHECK(moments.back() + moments[1] == Approx(0.5 / fps));
    }
    CHECK(shutter_moments(60, 2).size() == 2 * shutter_moments(60, 1).size());
}

TEST_CASE("an exposure keeps every level that stands still, and averages light where it changes") {
    Image image({257, 1});
    for (int level = 0; level < 256; ++level) image.pixels[level] = rgb(level, 255 - level, level / 2);
    Exposure exposure;
    for (int moment = 0; moment < 6; ++moment) {
        image.pixels.back() = moment < 3 ? rgb(255, 0, 255) : rgb(0, 0, 255);
        exposure.add(image);
    }
    image.pixels.back() = rgb(188, 0, 255);  // half of white's light
    CHECK(exposure.mean() == image);
}
