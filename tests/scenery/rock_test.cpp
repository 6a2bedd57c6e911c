#include "scenery/generators/rock.h"

#include "scene/relief.h"
#include "scenery/generators/bake.h"
#include "support/catch.h"

using namespace dc;

namespace {

Grid<float> stone_heights(std::uint64_t seed, StoneKind kind) {
    const ReliefMap map = make_rock(seed, kind);
    Grid<float> heights(map.texels.size());
    for (std::size_t i = 0; i < heights.values.size(); ++i) heights.values[i] = map.texels.values[i].height;
    return heights;
}

double correlation(const Grid<float>& a, const Grid<float>& b) {
    double sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0, count = 0;
    for (std::size_t i = 0; i < a.values.size(); i += 7, ++count) {
        const double x = a.values[i];
        const double y = b.values[i];
        sum_a += x, sum_b += y, aa += x * x, bb += y * y, ab += x * y;
    }
    return (ab * count - sum_a * sum_b) / std::sqrt((aa * count - sum_a * sum_a) * (bb * count - sum_b * sum_b));
}

Grid<float> fine_detail(Grid<float> heights) {
    const Grid<float> broad = blurred(heights, {2, 2});
    for (std::size_t i = 0; i < heights.values.size(); ++i) heights.values[i] -= broad.values[i];
    return heights;
}

// The mean change in height from the line before `at` to that line.
float step_at(const Grid<float>& heights, int at, bool rows) {
    float sum = 0;
    for (int i = 0; i < heights.width; ++i) {
        sum += std::abs(rows ? heights.at(i, at) - heights.at(i, at - 1) : heights.at(at, i) - heights.at(at - 1, i));
    }
    return sum / static_cast<float>(heights.width);
}

}  // namespace

TEST_CASE("stone tiles without a seam") {
    const auto kind = GENERATE(StoneKind::soft, StoneKind::scratched, StoneKind::chiselled);
    const Grid<float> heights = stone_heights(11, kind);
    for (const bool rows : {false, true}) {
        float largest_within = 0;
        for (int at = 5; at < heights.width; at += 9)
            largest_within = std::max(largest_within, step_at(heights, at, rows));
        CHECK(step_at(heights, 0, rows) < 1.2F * largest_within);
    }
}

TEST_CASE("the kinds of stone differ in detail and share their large relief") {
    const std::uint64_t seed = GENERATE(1, 2);
    const std::array kinds{stone_heights(seed, StoneKind::soft), stone_heights(seed, StoneKind::scratched),
                           stone_heights(seed, StoneKind::chiselled)};
    for (int i = 0; i < 3; ++i) {
        const Grid<float>& other = kinds[(i + 1) % 3];
        CHECK(correlation(blurred(kinds[i], {12, 12}), blurred(other, {12, 12})) > 0.75);
        CHECK(correlation(fine_detail(kinds[i]), fine_detail(other)) < 0.65);
    }
    // Glossy stone differs in its highlights, which the renderers' tests see.
    CHECK(stone_heights(seed, StoneKind::glossy).values == kinds[0].values);
    CHECK(std::abs(correlation(kinds[0], stone_heights(seed + 10, StoneKind::soft))) < 0.3);
}

TEST_CASE("a relief's tilt points down its slope") {
    Grid<float> heights({16, 16});
    for (int i = 0; i < 256; ++i) {
        const int rise = i % 16 + 2 * (15 - i / 16);
        heights.values[i] = static_cast<float>(rise) / 64;
    }
    const ReliefMap map = pack_relief(heights, Grid<float>(heights.size(), 1), 1);
    const Relief texel = map.texels.at(8, 8);
    CHECK(map.tilt_of(texel).x == Approx(-0.25).margin(0.01));
    CHECK(map.tilt_of(texel).y == Approx(0.5).margin(0.01));
    CHECK(texel.shade == 128);
}
