#include "pictures/generated.h"

#include <set>

#include "pictures/fit.h"
#include "support/catch.h"

using namespace dc;

namespace {

// From 0 to 255.
double mean_difference(const Image& a, const Image& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        for (const auto channel : {red, green, blue}) sum += std::abs(channel(a.pixels[i]) - channel(b.pixels[i]));
    }
    return sum / 3 / static_cast<double>(a.pixels.size());
}

}  // namespace

TEST_CASE("a seed gives one picture, and the next seed another") {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Image picture = generate_picture({96, 54}, seed);
        CHECK(generate_picture({96, 54}, seed) == picture);
        CHECK(mean_difference(generate_picture({96, 54}, seed + 1), picture) > 20);
        CHECK(std::set(picture.pixels.begin(), picture.pixels.end()).size() > picture.pixels.size() / 2);
    }
}

TEST_CASE("it is the same scene at another size") {
    // Blades of grass are finer than either canvas, so the two are compared as thumbnails.
    const auto thumbnail = [](Size canvas) { return fit_picture(generate_picture(canvas, 1), {48, 27}); };
    CHECK(mean_difference(thumbnail({320, 180}), thumbnail({160, 90})) < 5);
}

TEST_CASE("it can be painted on any canvas") {
    for (const Size canvas : {Size{1, 1}, {2, 3}, {1, 700}, {700, 1}, {500, 9}, {9, 500}, {51, 90}}) {
        for (const std::uint64_t seed : {std::uint64_t{1}, ~std::uint64_t{0}}) {
            const Image picture = generate_picture(canvas, seed);
            CHECK(picture.size() == canvas);
            CHECK(picture != Image(canvas));
        }
    }
}
