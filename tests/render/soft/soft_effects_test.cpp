#include "render/soft/scenes.h"
#include "support/catch.h"
#include "support/sample_desktop.h"

namespace dc {
namespace {

Frame in_the_dark(const Stage& stage = {.screen = 1}) {
    return scenes::empty({320, 320}, std::make_shared<const Stage>(stage), {});
}

TEST_CASE("bloom spreads from what is above its threshold, and ends") {
    const auto beside = [](int level, int pixels, Tier tier) {
        Frame frame = in_the_dark({.screen = 1, .bloom = {0.5F, 1}});
        scenes::add_cube(frame, {{0, 0.5F, -0.125F}}, 0.125F, rgb(level, 0, 0));  // 40 pixels to each side
        return scenes::draw(frame, {.tier = tier}).at(200 + pixels, 160);
    };
    const Tier tier = GENERATE(Tier::low, Tier::high);
    // At its edge, half of the blur lies over the cube.
    CHECK(red(beside(255, 1, tier)) == Approx(0.4 * 127).margin(12));
    CHECK(red(beside(255, 8, tier)) == Approx(10).margin(7));
    CHECK(green(beside(255, 1, tier)) == 0);
    CHECK(beside(255, 24, tier) == kBlack);
    CHECK(beside(120, 1, tier) == kBlack);
}

TEST_CASE("a frame's brightness scales its levels, at any resolution") {
    Random random(1);
    Frame frame = scenes::collapse({101, 60}, random);
    const Quality quality{.resolution = GENERATE(1.0F, 0.7F)};
    Image expected = scenes::draw(frame, quality);
    for (Pixel& pixel : expected.pixels) pixel = rgb(red(pixel) * 0.6, green(pixel) * 0.6, blue(pixel) * 0.6);
    frame.brightness = 0.6F;
    CHECK(scenes::greatest_difference(scenes::draw(frame, quality), expected) <= 1);
}

TEST_CASE("a spark adds along its streak, a flake covers, and a solid hides both and the stars") {
    Stage stage{.screen = 1, .sky = Image({4, 4}, rgb(0, 0, 100))};
    const vec3 star(0.2F, 0.2F, -1);
    stage.stars = {{star, vec3(1)}, {{0, 0, -1}, vec3(1)}};
    Frame frame = in_the_dark(stage);
    scenes::add_cube(frame, {{0, 0.5F, 0}}, 0.05F, rgb(0, 0, 0));
    frame.particles = {{{-0.3F, 0.5F, -0.2F}, 0.02F, {0.6F, 0, 0}, 0, {0.8F, 0, 0}},
                       {{0, 0.2F, 0}, 0.03F, vec3(0), 1, {0, 0.8F, 0}}};
    const Image image = scenes::draw(frame);
    for (const float x : {-0.29F, 0.2F}) CHECK(scenes::pixel_at(image, frame, {x, 0.5F, -0.2F}) == rgb(204, 0, 100));
    CHECK(scenes::pixel_at(image, frame, {0.2F, 0.53F, -0.2F}) == rgb(0, 0, 100));
    CHECK(scenes::pixel_at(image, frame, {0, 0.2F, 0}) == rgb(0, 204, 0));
    CHECK(red(scenes::pixel_at(image, frame, frame.camera.position + star)) > 15);
    CHECK(crop(image, {155, 155, 10, 10}) == Image({10, 10}));
}

TEST_CASE("a puff is brighter on the sun's side, and takes the flash's colour") {
    const float side = GENERATE(-1.0F, 1.0F);
    Stage stage{.light = {.to_sun = normalize(vec3(side, 0.1F, 0.3F))}};
    stage.puff_shape = cached_stage("terrace")->puff_shape;
    Frame frame = in_the_dark(stage);
    // So many that they hide the sky altogether, each turned its own way.
    for (int i = 0; i < 30; ++i) frame.dust.push_back({{0, 0.5F, 0}, 0.4F, 0.9F, i / 30.0F, vec3(0.4F)});
    const Image image = scenes::draw(frame);
    const auto at = [&](const Image& drawn, float x) { return scenes::pixel_at(drawn, frame, {x, 0.5F, 0}); };
    CHECK(red(at(image, 0.15F * side)) > red(at(image, -0.15F * side)) + 15);

    frame.flash = {{0, 0.5F, 0.2F}, 1, {0, 0, 2}};
    const Image flashed = scenes::draw(frame);
    CHECK(blue(at(flashed, 0)) > blue(at(image, 0)) + 40);
    CHECK(red(at(flashed, 0)) == red(at(image, 0)));
}

TEST_CASE("in software, paint makes any heap the next picture, and moves with its cuboid") {
    static const auto next = [] {
        Image stripes({480, 270});
        for (int y = 0; y < stripes.height; ++y) {
            for (int x = 0; x < stripes.width; ++x)
                stripes.at(x, y) = rgb(std::abs(x % 32 - 16) * 15, std::abs(y % 32 - 16) * 15, x / 2);
        }
        return scenes::wall(stripes, 27).texture;
    }();
    const int index = GENERATE(range(0, 6));
    Random random(index);
    Frame frame = scenes::collapse({480, 270}, random);
    frame.stage = cached_stage(all_stages()[index].name);
    frame.material = cached_material(all_materials()[index].name);
    frame.props = {};
    frame.dust = {};
    frame.particles = {};
    frame.camera = {.position = {0.2F, 2, 2.2F}, .yaw = 0.1F, .shift = {0, -1.1F}};
    frame.cuboids[0].pose = {frame.camera.position + vec3(scenes::ray(frame.camera, frame.canvas, 240, 135))};
    Projection projection{frame.camera};
    for (Cuboid& cuboid : frame.cuboids) {
        cuboid.painted = 1;
        projection.rest_poses.push_back(cuboid.pose);
    }
    frame.projection = std::make_shared<const Projection>(projection);
    frame.floor_painted = 1;
    frame.presence = 1e-4F;
    frame.next_texture = next;
    frame.view = {140, 75, 200, 120};
    const Image revealed = scenes::draw(frame, {.tier = Tier(index % 3)});
    CHECK(scenes::greatest_difference(revealed, crop(*next->picture, frame.view)) <= 4);

    // Moved together with the camera, the cuboids look as they did, and only the floor's paint is left behind.
    const vec3 shift(0.3F, 0, 0);
    frame.camera.position += shift;
    for (Cuboid& cuboid : frame.cuboids) cuboid.pose.position += shift;
    const Image moved = scenes::draw(frame);
    CHECK(blue(moved.at(100, 60)) == Approx(blue(revealed.at(100, 60))).margin(1));
    CHECK(rmse(moved, revealed) > 0.05);
}

}  // namespace
}  // namespace dc
