#include "base/colour.h"
#include "render/gl/gl_frames.h"
#include "support/catch.h"

using namespace dc;

namespace {

const quat kPictureAway = glm::angleAxis(kPi, vec3(0, 1, 0));

bool ray_hits_cube(vec3 from, vec3 direction, const Pose& pose, float half) {
    const vec3 start = inverse(pose.rotation) * (from - pose.position);
    const vec3 along = inverse(pose.rotation) * direction;
    const vec3 enters = (-sign(along) * half - start) / along;
    const vec3 leaves = (sign(along) * half - start) / along;
    return std::max({enters.x, enters.y, enters.z, 0.0F}) < std::min({leaves.x, leaves.y, leaves.z});
}

// The frame's last cuboid is a cube that shades the plane through the origin with the given normal.
void check_shadow(Frame frame, vec3 normal, float penumbra) {
    const Quality quality{GENERATE(Tier::low, Tier::medium, Tier::high)};
    CAPTURE(quality.tier);
    const Pose caster = frame.cuboids.back().pose;
    const float half = frame.cut->pieces.back().half.x;
    const Image shaded = draw_gl(frame, quality);
    frame.cuboids.back().pose.position.y = -5;
    const Image clear = draw_gl(frame, quality);

    const vec3 eye = frame.camera.position;
    int in_shadow = 0;
    int wrong = 0;
    for (int y = 0; y < shaded.height; ++y) {
        for (int x = 0; x < shaded.width; ++x) {
            const vec3 ray = ray_through(frame, x, y);
            if (ray_hits_cube(eye, ray, caster, half + 0.03F)) continue;
            const vec3 point = eye - ray * (dot(eye, normal) / dot(ray, normal));
            const float left = to_linear(shaded.at(x, y)).r / to_linear(clear.at(x, y)).r;
            if (ray_hits_cube(point, frame.stage->light.to_sun, caster, half - penumbra)) {
                ++in_shadow;
                // Joints that the relief shades already cannot darken much more.
                wrong += left > 0.6F && red(clear.at(x, y)) > 110;
            } else if (!ray_hits_cube(point, frame.stage->light.to_sun, caster, half + penumbra)) {
                wrong += left < 0.95F;
            }
        }
    }
    CHECK(in_shadow > 100);
    CHECK(wrong == 0);
}

}  // namespace

TEST_CASE("a shadow falls on the floor where geometry says it must, near the wall and far from it") {
    const auto [spot, penumbra] = GENERATE(std::pair{vec3(0.2F, 0, 0.4F), 0.02F}, std::pair{vec3(1.5F, 0, 2), 0.04F});
    Frame frame =
        cubes({160, 100}, 0.2F, {{spot + shared_stage()->light.to_sun * 1.3F, normalize(quat(1, 0.3F, 0.5F, 0.2F))}});
    frame.camera = {.position = spot + vec3(0, 0.9F, 0.9F), .shift = {0, -1.5F}};
    check_shadow(frame, {0, 1, 0}, penumbra);
}

TEST_CASE("a shadow falls on the standing wall where geometry says it must") {
    Frame frame = standing_wall(std::make_shared<const Image>(Size{216, 108}, rgb(200, 200, 200)), 270);
    frame.cuboids.back().pose = {vec3(0, 0.3F, 0) + shared_stage()->light.to_sun * 1.5F,
                                 normalize(quat(1, 0.4F, 0.1F, 0.6F))};
    frame.view = {0, 30, 216, 78};  // below the gap that the cube left
    check_shadow(frame, {0, 0, 1}, 0.025F);
}

TEST_CASE("the floor is dark where a cuboid meets it") {
    auto stage = std::make_shared<Stage>(*shared_stage());
    stage->light.sun = vec3(0);
    Frame frame = cubes({160, 100}, 0.1F, {{{0, 0.05F, 0}, kPictureAway}});
    frame.stage = stage;
    frame.camera = {.position = {0, 0.3F, 0.6F}, .shift = {0, -0.8F}};
    const Image with = draw_gl(frame);
    frame.cuboids[0].pose.position.y = -5;
    const Image without = draw_gl(frame);
    const auto left_at = [&](vec3 point) {
        return to_linear(pixel_at(with, frame, point)).g / to_linear(pixel_at(without, frame, point)).g;
    };
    CHECK(left_at({0, 0, 0.06F}) < 0.75F);
    CHECK(left_at({0.25F, 0, 0.1F}) > 0.95F);
}

TEST_CASE("stone takes its colour from its piece of the picture, and turns to the next picture's") {
    Frame frame = cubes({48, 48}, 0.2F, {{{0, 0.5F, 0}, kPictureAway}}, rgb(220, 20, 20));
    const Pixel before = draw_gl(frame).at(24, 24);
    CHECK(red(before) > 2 * blue(before));
    frame.next_texture = make_wall_texture(*frame.cut, std::make_shared<const Image>(Size{3, 3}, rgb(20, 20, 220)));
    CHECK(draw_gl(frame).at(24, 24) == before);
    frame.cuboids[0].renewed = 1;
    const Pixel after = draw_gl(frame).at(24, 24);
    CHECK(blue(after) > 2 * red(after));
}

TEST_CASE("glossy stone has highlights that soft stone lacks") {
    const vec3 halfway = normalize(shared_stage()->light.to_sun + vec3(0, 0, 1));
    Frame frame = cubes({400, 400}, 0.2F, {{{0, 0.5F, 0}, quat(vec3(0, 0, 1), halfway) * kPictureAway}}, kBlack);
    frame.view = {192, 184, 32, 32};
    const auto brightest = [&] { return green(std::ranges::max(draw_gl(frame).pixels, {}, green)); };
    const int matt = brightest();
    frame.material = make_material({.stone = StoneKind::glossy});
    CHECK(brightest() > matt + 60);
}

TEST_CASE("a ball and dust show before the wall, and not through it") {
    Frame frame = standing_wall(std::make_shared<const Image>(Size{160, 90}, rgb(0, 0, 250)), 120);
    const Image bare = draw_gl(frame);
    const vec3 ball(-0.4F, 0.5F, 0.2F);
    const vec3 puff(0.4F, 0.7F, 0.2F);
    frame.props = {{.pose = {ball}, .half = vec3(0.08F)}};
    frame.dust = {{.centre = puff, .radius = 0.1F, .opacity = 1}};
    const Image before = draw_gl(frame);
    CHECK(blue(pixel_at(before, frame, ball)) < 150);
    CHECK(red(pixel_at(before, frame, puff)) > 80);
    frame.props[0].pose.position.z = -0.4F;
    frame.dust[0].centre.z = -0.4F;
    CHECK(largest_difference(draw_gl(frame), bare) <= 1);
}
