// What the stages and materials add, and what every tier keeps.

#include "render/gl/gl_frames.h"
#include "support/catch.h"
#include "support/sample_desktop.h"

using namespace dc;

namespace {

// One white cube whose picture faces the camera, against nothing.
Frame lone_cube(quat rotation = {1, 0, 0, 0}) {
    Frame frame = cubes({96, 96}, 0.4F, {{{0, 0.5F, 0}, rotation}});
    frame.stage = std::make_shared<const Stage>();
    frame.cuboids[0].loose = 0;
    return frame;
}

// The pixels that are neither near black nor near white.
std::ptrdiff_t greys_in(const Image& image) {
    return std::ranges::count_if(image.pixels, [](Pixel pixel) { return green(pixel) > 25 && green(pixel) < 200; });
}

}  // namespace

TEST_CASE("every tier smooths edges, on a stage that has no parts at all") {
    const Quality quality{GENERATE(Tier::low, Tier::medium, Tier::high)};
    const Image image = draw_gl(lone_cube(glm::angleAxis(0.15F, vec3(0, 0, 1))), quality);
    CHECK(image.at(2, 2) == kBlack);
    CHECK(green(image.at(48, 48)) > 240);
    // Its outline is about 180 pixels long.
    CHECK(greys_in(image) > 70);
    CHECK(greys_in(image) < 220);
}

TEST_CASE("depth of field blurs what is out of focus, except in the lowest tier") {
    const Quality quality{GENERATE(Tier::low, Tier::medium, Tier::high)};
    Frame frame = lone_cube();
    frame.canvas = {960, 960};
    frame.view = {230, 450, 60, 60};
    const Image sharp = draw_gl(frame, quality);
    frame.focus = {.distance = 0.2F, .blur = kMaxBlur};
    const Image blurred = draw_gl(frame, quality);
    CHECK((greys_in(blurred) > greys_in(sharp) + 120) == (quality.tier != Tier::low));
}

TEST_CASE("the void is true black where there is nothing, and its floor mirrors the wall") {
    const Quality quality{GENERATE(Tier::low, Tier::medium, Tier::high)};
    Frame frame = standing_wall(std::make_shared<const Image>(Size{160, 90}, rgb(250, 20, 20)), 120);
    frame.stage = cached_stage("void");
    frame.camera = {.position = {0, 0.5F, 5}};
    const Image image = draw_gl(frame, quality);
    CHECK(crop(image, {0, 0, 40, 90}) == Image({40, 90}));
    CHECK(crop(image, {0, 0, 160, 20}) == Image({160, 20}));
    const Pixel mirrored = pixel_at(image, frame, {0, -0.4F, 0});
    CHECK(red(mirrored) > 100);
    CHECK(green(mirrored) < 30);
}

TEST_CASE("at night the picture lights the floor in its own colour") {
    const auto floor_under = [](Pixel colour) {
        Frame frame = standing_wall(std::make_shared<const Image>(Size{160, 90}, colour), 120);
        auto stage = std::make_shared<Stage>(*cached_stage("night"));
        stage->floor.mirror = {};
        frame.stage = stage;
        frame.camera = {.position = {0, 1, 3}, .shift = {0, -0.4F}};
        return pixel_at(draw_gl(frame, {Tier::low}), frame, {0, 0, 0.5F});
    };
    CHECK(red(floor_under(rgb(255, 0, 0))) > red(floor_under(kBlack)) + 30);
}

TEST_CASE("glass shows what is behind it, and plastic does not") {
    const Quality quality{GENERATE(Tier::medium, Tier::high)};
    const auto change_through = [&](std::string_view material) {
        Frame frame =
            cubes({96, 96}, 0.3F, {{{0, 0.5F, 0.3F}, glm::angleAxis(kPi, vec3(0, 1, 0))}, {{0, 0.5F, -0.6F}}});
        frame.stage = std::make_shared<const Stage>();
        frame.material = cached_material(material);
        frame.cuboids[1].loose = 0;
        const int with = green(draw_gl(frame, quality).at(48, 48));
        frame.cuboids[1].pose.position.x = 3;
        return with - green(draw_gl(frame, quality).at(48, 48));
    };
    CHECK(change_through("glass") > 40);
    CHECK(std::abs(change_through("plastic")) <= 2);
}

TEST_CASE("a glowing cuboid cools, and a flash lights what is near it") {
    Frame frame = lone_cube(glm::angleAxis(kPi, vec3(0, 1, 0)));
    frame.stage =
        std::make_shared<const Stage>(Stage{.light = {.sun = vec3(0.02F), .sky = vec3(0), .bounce = vec3(0)}});
    frame.material = cached_material("glow");
    const auto level = [&] { return green(draw_gl(frame, {Tier::low}).at(48, 48)); };
    CHECK(level() > 150);
    frame.cuboids[0].heat = 0;
    CHECK(level() < 40);
    frame.flash = {.centre = {0, 0.5F, 0.6F}, .colour = vec3(1)};
    CHECK(level() > 100);
}

TEST_CASE("bright things glow, solids hide particles, and brightness scales it all") {
    Frame frame = lone_cube();
    const vec3 beside(0.26F, 0.5F, 0.2F);
    const vec3 far_beside(0.4F, 0.5F, 0);
    frame.canvas = {400, 400};
    frame.view = {180, 170, 200, 60};
    frame.particles = {{.centre = far_beside, .radius = 0.02F, .levels = {0, 0, 0.8F}},
                       {.centre = {0, 0.5F, -0.5F}, .radius = 0.05F, .opacity = 1}};
    const Image plain = draw_gl(frame, {Tier::low});
    CHECK(blue(pixel_at(plain, frame, far_beside)) == Approx(204).margin(3));
    CHECK(green(pixel_at(plain, frame, {0, 0.5F, 0})) > 240);

    frame.brightness = 0.5F;
    CHECK(blue(pixel_at(draw_gl(frame, {Tier::low}), frame, far_beside)) == Approx(102).margin(3));

    frame.brightness = 1;
    frame.stage = std::make_shared<const Stage>(Stage{.bloom = {0.5F, 1}});
    const vec3 just_outside = mix(vec3(0.2F, 0.5F, 0.2F), beside, 0.15F);
    CHECK(pixel_at(plain, frame, just_outside) == kBlack);
    CHECK(green(pixel_at(draw_gl(frame, {Tier::low}), frame, just_outside)) > 15);
}
