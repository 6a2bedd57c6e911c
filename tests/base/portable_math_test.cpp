#include "base/portable_math.h"

#include <limits>

#include "base/random.h"
#include "support/catch.h"

using namespace dc;

TEST_CASE("the portable functions agree with the C library") {
    Random random(3);
    double worst = 0;
    const auto compare = [&](double ours, double theirs, double scale) {
        const double error = std::abs(ours - theirs) / scale;
        if (!(error <= worst)) worst = std::isnan(error) ? 1 : error;
    };
    for (int i = 0; i < 5000; ++i) {
        const double x = random.between(-30, 30);
        const double y = random.between(-30, 30);
        compare(portable::sin(x), std::sin(x), 1);
        compare(portable::cos(x), std::cos(x), 1);
        compare(portable::atan2(y, x), std::atan2(y, x), 1);
        compare(portable::exp(x), std::exp(x), std::exp(x));
        compare(portable::log(std::exp(x)), x, 30);
        compare(portable::pow(std::abs(x), y / 9), std::pow(std::abs(x), y / 9), std::pow(std::abs(x), y / 9));
    }
    CHECK(worst < 1e-14);
}

TEST_CASE("the portable functions are exact where people expect it, and take any argument") {
    constexpr double kHuge = std::numeric_limits<double>::infinity();
    CHECK(portable::sin(0.0) == 0);
    CHECK(portable::cos(0.0) == 1);
    CHECK(portable::exp(0.0) == 1);
    CHECK(portable::log(1.0) == 0);
    CHECK(portable::pow(10.0, 3.0) == 1000);
    CHECK(portable::pow(-2.0, -3.0) == -0.125);
    CHECK(portable::pow(-1.0, 101.0) == -1);
    CHECK(portable::pow(0.0, 0.7) == 0);
    CHECK(portable::atan2(0.0, 0.0) == 0);
    CHECK(portable::atan2(0.0, -1.0) == std::numbers::pi);
    CHECK(std::abs(portable::sin(1e300)) <= 1);
    CHECK(portable::exp(1e300) == kHuge);
    CHECK(portable::exp(-kHuge) == 0);
    CHECK(portable::log(0.0) == -kHuge);
    CHECK(std::isnan(portable::sin(kHuge)));
    CHECK(std::isnan(portable::log(-1.0)));
    CHECK(std::isnan(portable::pow(-8.0, 0.3)));
}
