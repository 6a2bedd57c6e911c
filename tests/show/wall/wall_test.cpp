#include "show/wall/wall.h"

#include "base/colour.h"
#include "base/random.h"
#include "show/wall/wall_layout.h"
#include "support/catch.h"

using namespace dc;

namespace {

// Plain on the left, and noise on the right.
Image half_noise(Size canvas, Random& random) {
    Image picture(canvas, rgb(40, 90, 160));
    for (int y = 0; y < canvas.height; ++y) {
        for (int x = canvas.width / 2; x < canvas.width; ++x) picture.row(y)[x] = rgb(random.below(256), 90, 160);
    }
    return picture;
}

}  // namespace

TEST_CASE("the cut covers the picture exactly once, with no slivers") {
    Random random(11);
    for (int trial = 0; trial < 80; ++trial) {
        const Size canvas{1 + random.below(200), 1 + random.below(200)};
        const int size = kMinSize + random.below(kMaxSize - kMinSize + 1);
        const auto shape = static_cast<Shape>(trial % 4);
        CAPTURE(canvas.width, canvas.height, size, trial);
        const Structure wall = cut_wall(half_noise(canvas, random), size, shape);
        REQUIRE(wall.count() <= count_cuboids(canvas, size, shape));
        if (shape != Shape::mixed) REQUIRE(wall.count() == count_cuboids(canvas, size, shape));

        std::vector<int> covers(canvas.area());
        float thinnest = 1e9F;
        for (const Piece& piece : wall.cut->pieces) {
            thinnest = std::min({thinnest, piece.half.x, piece.half.y});
            for (int y = piece.pixels.y; y < piece.pixels.bottom(); ++y) {
                for (int x = piece.pixels.x; x < piece.pixels.right(); ++x) ++covers.at(y * canvas.width + x);
            }
        }
        REQUIRE(std::ranges::count(covers, 1) == std::ssize(covers));
        REQUIRE(thinnest >= wall.cut->edge * (shape == Shape::mixed ? 0.199F : 0.249F));
    }
}

TEST_CASE("mixed blocks are large where the picture is plain, and small where it has detail") {
    Random random(1);
    const Structure wall = cut_wall(half_noise({384, 216}, random), 60, Shape::mixed);
    std::array<int, 25> plain{}, detailed{};
    for (const Piece& piece : wall.cut->pieces) ++(piece.pixels.x < 192 ? plain : detailed).at(piece.pixels.width);
    CHECK(plain[24] > 60);
    CHECK(plain[6] == 0);
    CHECK(detailed[6] > 200);
    CHECK(detailed[24] <= 3);
}

TEST_CASE("joints are where two blocks share a side, as trying all pairs finds") {
    Random random(2);
    for (int trial = 0; trial < 16; ++trial) {
        const Size canvas{90 + random.below(60), 90 + random.below(60)};
        const Structure wall =
            cut_wall(half_noise(canvas, random), 70 + random.below(50), static_cast<Shape>(trial % 4));
        std::vector<std::tuple<int, int, bool>> expected, found;
        for (int i = 0; i < wall.count(); ++i) {
            for (int j = 0; j < wall.count(); ++j) {
                const Rect a = wall.cut->pieces[i].pixels, b = wall.cut->pieces[j].pixels;
                if (a.right() == b.x && a.y < b.bottom() && b.y < a.bottom()) expected.emplace_back(i, j, false);
                if (a.y == b.bottom() && a.x < b.right() && b.x < a.right()) expected.emplace_back(i, j, true);
            }
        }
        for (const auto& [i, j, stacked] : find_joints(describe_wall(wall, {}, {}))) found.emplace_back(i, j, stacked);
        std::ranges::sort(found);
        CAPTURE(trial);
        REQUIRE((found == expected));
    }
}

TEST_CASE("size is in 1080ths of the shorter side") {
    CHECK(count_cuboids({1920, 1080}, 30, Shape::cube) == 2304);
    CHECK(count_cuboids({3840, 2160}, 30, Shape::cube) == 2304);
    CHECK(count_cuboids({1080, 1920}, 30, Shape::tile) == 2304);
    CHECK(count_cuboids({1920, 1080}, 8, Shape::cube) == 32400);
    CHECK(count_cuboids({1920, 1080}, 30, Shape::brick) == 18 * 32 + 18 * 33);
}

TEST_CASE("the size is raised no further than the limit needs") {
    CHECK(size_within({1920, 1080}, 8, Shape::cube, kMaxCuboids) == 8);
    CHECK(size_within({5760, 1080}, 8, Shape::cube, kMaxCuboids) == 13);
}

TEST_CASE("screens keep the default size, and no other shape has many more rows or cuboids") {
    for (const Size canvas : {Size{1080, 1920}, Size{5760, 1080}, Size{1920, 3240}, Size{5120, 1440}, Size{94, 53}}) {
        CHECK(size_within(canvas, 30, Shape::cube, kMaxCuboids) == 30);
    }
    CHECK(size_within({8192, 1080}, 90, Shape::cube, kMaxCuboids) == 90);
    for (const int side : {1, 2, 7, 53, 125, 400, 1080, 2500}) {
        for (const Size canvas : {Size{side, 8192}, Size{8192, side}, Size{side, 4000}}) {
            CAPTURE(canvas.width, canvas.height);
            const Structure wall = cut_wall(canvas, size_within(canvas, 30, Shape::cube, kMaxCuboids), Shape::cube);
            const float rows = 1 / wall.cut->edge;
            CHECK(rows <= 3 * 36);
            CHECK(static_cast<float>(wall.count()) * std::max(rows / 36, 1.0F) < 3.6F * 2304);
        }
    }
}

TEST_CASE("a tint is its piece's mean colour in linear light") {
    const Structure wall = cut_wall({16, 16}, 270, Shape::cube);
    Image picture({16, 16}, rgb(0, 0, 255));
    paste(picture, Image({2, 4}, rgb(255, 0, 0)), 0, 12);
    const auto texture = make_wall_texture(*wall.cut, std::make_shared<const Image>(picture));
    CHECK(distance(texture->tints[0], vec3(0.5F, 0, 0.5F)) < 1e-4F);
    CHECK(distance(texture->tints[1], vec3(0, 0, 1)) < 1e-4F);
}
