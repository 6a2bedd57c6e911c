#include "pictures/collage.h"

#include "base/random.h"
#include "support/catch.h"

using namespace dc;

TEST_CASE("a photo is cropped only where a quarter or less is lost") {
    for (const Size photo : {Size{4032, 3024}, {4080, 3072}, {3000, 2000}, {2100, 900}})
        CHECK(automatic_crop(photo, {1920, 1080}) == Crop::keep_top);
    CHECK(automatic_crop({640, 480}, {1366, 768}) == Crop::keep_top);
    for (const Size photo : {Size{1300, 1000}, {1000, 1000}, {3024, 4032}, {8000, 2000}, {}})
        CHECK(automatic_crop(photo, {1920, 1080}) == Crop::none);
}

TEST_CASE("upright photos pair on a wide canvas and wide ones on an upright, but no panorama does") {
    CHECK(wants_partner({3, 4}, {1920, 1080}));
    CHECK(wants_partner({4, 3}, {1080, 1920}));
    CHECK_FALSE(wants_partner({4, 3}, {3440, 1440}));
    CHECK_FALSE(wants_partner({3, 4}, {1080, 1920}));
    CHECK_FALSE(wants_partner({1, 4}, {1920, 1080}));
    CHECK_FALSE(wants_partner({4, 1}, {1080, 1920}));
}

TEST_CASE("two or three share a wall, whichever crops less and leaves none alone") {
    const auto count = [](int photos, Size size) { return collage_count(std::vector(photos, size), {1920, 1080}); };
    CHECK(count(5, {3, 4}) == 2);
    CHECK(count(5, {2, 3}) == 3);
    CHECK(count(4, {2, 3}) == 2);
    CHECK(count(3, {3, 4}) == 3);
}

TEST_CASE("the cells of a collage lie apart within the canvas, and crop no photo by more than a quarter") {
    Random random(3);
    for (int trial = 0; trial < 300; ++trial) {
        const bool stacked = trial % 2 == 1;
        const auto turned = [&](Size size) { return stacked ? Size{size.height, size.width} : size; };
        const Size canvas = turned({1200 + random.below(4000), 1080});
        std::vector<Size> photos(2 + random.below(2));
        for (Size& photo : photos) photo = turned({420 + random.below(570), 1000});
        const Collage collage = lay_out_collage(photos, canvas);
        REQUIRE((collage.size.width <= canvas.width && collage.size.height <= canvas.height));
        REQUIRE(Size{collage.cells.back().right(), collage.cells.back().bottom()} == collage.size);
        for (std::size_t i = 0; i < photos.size(); ++i) {
            const Rect cell = collage.cells[i];
            const double ratio = 1.0 * cell.width * photos[i].height / cell.height / photos[i].width;
            REQUIRE(std::min(ratio, 1 / ratio) > 0.745);
            if (i > 0) REQUIRE(intersection(cell, collage.cells[i - 1]).empty());
        }
    }
}
