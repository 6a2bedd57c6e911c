#include "pictures/shape.h"

#include "pictures/fit.h"
#include "support/catch.h"

using namespace dc;

namespace {

// Blue where it is opaque, and a transparent green elsewhere.
template <typename Opaque>
Raster cut_out(Opaque opaque) {
    Raster raster = Raster::allocate(100, 100, 4);
    for (int y = 0; y < 100; ++y) {
        for (int x = 0; x < 100; ++x) {
            const std::array<std::uint8_t, 4> solid{0, 0, 200, 255};
            const std::array<std::uint8_t, 4> clear{0, 255, 0, 0};
            std::ranges::copy(opaque(x, y) ? solid : clear, raster.row(y) + 4 * x);
        }
    }
    return raster;
}

int count_lines(const Image& shape) {
    int lines = 0;
    bool inked = false;
    for (int y = 0; y < shape.height; ++y) {
        const bool now = !solid_bounds(crop(shape, {0, y, shape.width, 1})).empty();
        lines += int{now && !std::exchange(inked, now)};
        inked = now;
    }
    return lines;
}

}  // namespace

TEST_CASE("a picture is a logo if a tenth of it is transparent and reaches the border") {
    const auto is_logo = [](auto opaque) { return fit_logo(cut_out(opaque), {160, 90}).has_value(); };
    CHECK(is_logo([](int x, int /*y*/) { return x >= 12; }));
    CHECK(!is_logo([](int x, int /*y*/) { return x >= 8; }));
    CHECK(!is_logo([](int x, int y) { return std::min(x, y) < 10 || std::max(x, y) >= 90; }));
    CHECK(!is_logo([](int /*x*/, int /*y*/) { return false; }));
}

TEST_CASE("a logo is cut free of its margins, turned upright, and has no fringe") {
    Raster raster = cut_out([](int x, int y) { return x >= 10 && x < 50 && y >= 60 && y < 80; });
    raster.orientation = 6;
    const Picture logo = fit_logo(raster, {320, 180}).value_or(Picture{});
    REQUIRE(logo.shape);
    const Rect box = solid_bounds(*logo.shape);
    CHECK(box.height > 165);
    CHECK(box.width == Approx(box.height / 2.0).margin(2));
    CHECK(std::ranges::all_of(logo.image->pixels, [](Pixel pixel) { return green(pixel) < 5 && blue(pixel) > 190; }));
}

TEST_CASE("words fill the canvas, in the lines that were given or in those that make them largest") {
    const Image one = draw_words({"HELLO"}, {320, 180});
    CHECK(solid_bounds(one).width > 310);
    CHECK(count_lines(one) == 1);
    CHECK(count_lines(draw_words({"HAPPY BIRTHDAY"}, {320, 180})) == 2);
    CHECK(count_lines(draw_words({"ONE TWO SIX"}, {180, 320})) == 3);
    CHECK(count_lines(draw_words({"A LONG LINE OF WORDS", "B"}, {320, 180})) == 2);
    CHECK(count_lines(draw_words({std::string(60, 'W')}, {320, 180})) == 3);
    CHECK(solid_bounds(draw_words({" "}, {320, 180})).empty());
}

TEST_CASE("no character of the words has a meaning") {
    const auto height = [](const std::string& line) { return solid_bounds(draw_words({line}, {320, 180})).height; };
    CHECK(height("<b>H</b>") < height("H") / 2);
    CHECK(height("HH&H") < height("HHH"));
}
