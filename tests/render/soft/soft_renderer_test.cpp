#include "render/soft/soft_renderer.h"

#include <limits>

#include "render/soft/scenes.h"
#include "support/catch.h"

namespace dc {
namespace {

using scenes::pixel_at;

bool opaque(const Image& image) {
    return std::ranges::all_of(image.pixels, [](Pixel pixel) { return pixel >= kBlack; });
}

TEST_CASE("a whole wall is its picture, whatever the quality and the view") {
    Random random(1);
    const Image picture = scenes::noise({137, 91}, random);
    Frame frame{.canvas = picture.size(),
                .view = {0, 0, 137, 91},
                .texture = std::make_shared<const WallTexture>(WallTexture{std::make_shared<const Image>(picture)})};
    CHECK(scenes::draw(frame, {.resolution = 0.5F}) == picture);
    frame.view = {30, 11, 50, 70};
    CHECK(scenes::draw(frame) == crop(picture, frame.view));
}

TEST_CASE("just above a presence of 0, the frame is still the picture") {
    Random random(2);
    const auto [size, pixels] = GENERATE(table<Size, int>({{{341, 192}, 7}, {{91, 161}, 40}, {{700, 150}, 9}}));
    const Image picture = scenes::noise(size, random);
    Frame frame = scenes::wall(picture, pixels);
    frame.presence = 1e-4F;
    SoftRenderer renderer({});
    for (const float resolution : {1.0F, 0.5F}) {
        Image image;
        renderer.draw(frame, {.resolution = resolution}, image);
        CHECK(scenes::greatest_difference(image, picture) <= 3);
    }
}

TEST_CASE("a cuboid that is renewed wears the next picture") {
    Random random(3);
    const Image next = scenes::noise({96, 54}, random);
    Frame frame = scenes::wall(scenes::noise({96, 54}, random), 9);
    frame.next_texture = scenes::wall(next, 9).texture;
    frame.presence = 1e-4F;
    for (Cuboid& cuboid : frame.cuboids) cuboid.renewed = 1;
    CHECK(scenes::greatest_difference(scenes::draw(frame), next) <= 3);
}

TEST_CASE("the pixels are the same for any thread count and instruction set, and whatever was drawn before",
          "[threads]") {
    Random random(4);
    const Frame frame = scenes::collapse({390, 200}, random);
    const Frame other = scenes::collapse({390, 200}, random);
    const Quality quality{.resolution = GENERATE(1.0F, 0.7F)};
    const Image expected = scenes::draw(frame, quality, {.threads = 1, .simd = Simd::sse2});
    CHECK(opaque(expected));
    for (const int threads : {1, 3}) {
        SoftRenderer renderer({.threads = threads});
        Image image;
        renderer.draw(other, {}, image);
        renderer.draw(frame, quality, image);
        CHECK(scenes::greatest_difference(image, expected) == 0);
    }
}

TEST_CASE("no shadow is left behind when a few cuboids move, go or come while the others lie still") {
    Random random(5);
    Frame frame = scenes::collapse({390, 200}, random);
    SoftRenderer renderer({});
    Image image;
    for (int round = 0; round < 6; ++round) {
        renderer.draw(frame, {}, image);
        CHECK(scenes::greatest_difference(image, scenes::draw(frame)) == 0);
        if (round % 3 == 0) frame.props.push_back({.pose = {{0.4F, 0.9F, 0.6F}}, .half = vec3(0.15F)});
        if (round % 3 == 1) frame.props.pop_back();
        if (round % 3 == 2) frame.cuboids[round].pose.position += vec3(0.8F, 0.5F, 0.4F);
    }
}

TEST_CASE("a view is that part of the canvas") {
    Random random(5);
    Frame frame = scenes::wall(Image({300, 170}, rgb(40, 90, 200)), 17);
    frame.camera = {.position = {0.8F, 0.6F, 2.6F}, .yaw = 0.3F, .shift = {0, -0.1F}};
    const Image whole = scenes::draw(frame);
    frame.view = {97, 33, 180, 120};
    CHECK(scenes::greatest_difference(scenes::draw(frame), crop(whole, frame.view)) <= 12);
}

TEST_CASE("a lower resolution shows the same scene") {
    Frame frame =
        scenes::empty({200, 120}, std::make_shared<const Stage>(scenes::plain_stage()), {.shift = {-0.5F, -0.3F}});
    scenes::add_cube(frame, {{0, 0.5F, -0.1F}}, 0.1F, rgb(255, 0, 0));
    const auto centroid = [](const Image& image) {
        glm::dvec3 sum(0);
        for (int y = 0; y < image.height / 3; ++y) {
            for (int x = 0; x < image.width; ++x)
                sum += glm::dvec3(x, y, 1) * double(red(image.at(x, y)) - green(image.at(x, y)));
        }
        return glm::dvec2(sum) / sum.z;
    };
    const Image reduced = scenes::draw(frame, {.resolution = 0.45F});
    REQUIRE(reduced.size() == frame.canvas);
    CHECK(distance(centroid(reduced), centroid(scenes::draw(frame))) < 0.4);
}

TEST_CASE("a shadow falls where the sun's ray lands, on the floor alone and in the whole frame") {
    Stage stage = scenes::plain_stage();
    stage.light = {};
    Frame frame =
        scenes::empty({320, 200}, std::make_shared<const Stage>(stage), {.position = {0, 1, 2}, .shift = {0, -0.6F}});
    const vec3 landing(0.3F, 0, -0.2F);
    const vec3 caster = landing + stage.light.to_sun * 0.9F;
    if (GENERATE(true, false)) {
        scenes::add_cube(frame, {caster}, 0.06F, rgb(255, 0, 0));
    } else {
        frame.props.push_back({Prop::Form::ball, {caster}, vec3(0.07F)});
    }
    FloorLayer layer;
    SoftRenderer({}).draw_floor(frame, {}, layer);
    for (const Image& image : {scenes::draw(frame), layer.image}) {
        CHECK(green(pixel_at(image, frame, landing)) < 190);
        for (const vec3 aside : {vec3(0.22F, 0, 0), vec3(-0.22F, 0, 0), vec3(0, 0, 0.22F), vec3(0, 0, -0.22F)}) {
            CHECK(green(pixel_at(image, frame, landing + aside)) >= 253);
        }
    }
}

TEST_CASE("a cuboid shades the wall behind it, and a crack darkens its edge") {
    Frame frame = scenes::wall(Image({320, 180}, rgb(200, 200, 200)), 30);
    const vec3 landing(0, 0.4F, 0);
    const Image clear = scenes::draw(frame);
    CHECK(red(pixel_at(clear, frame, landing)) == Approx(200).margin(2));

    frame.cuboids[0].pose.position = landing + frame.stage->light.to_sun * 0.5F;
    frame.cuboids[3].cracks = {255, 0, 0, 0};
    const Image image = scenes::draw(frame);
    CHECK(green(pixel_at(image, frame, landing)) < 165);
    CHECK(green(image.at(90, 5)) < 130);
    CHECK(green(image.at(119, 5)) > 190);
}

TEST_CASE("dust veils what lies behind it, and not what lies before it") {
    Frame frame = scenes::empty({160, 90}, std::make_shared<const Stage>(scenes::plain_stage()), {});
    const vec3 before(-0.05F, 0.7F, 0.5F);
    const vec3 behind(0.15F, 0.8F, -0.6F);
    for (const vec3 centre : {before, behind}) scenes::add_cube(frame, {centre}, 0.04F, rgb(0, 0, 255));
    frame.dust.push_back({{0, 0.75F, 0}, 0.3F, 0.5F, 0});
    const Image image = scenes::draw(frame);
    CHECK(red(pixel_at(image, frame, before)) == 0);
    CHECK(red(pixel_at(image, frame, behind)) == Approx(105).margin(25));
}

TEST_CASE("a tree stands on its foot, and behind what is nearer") {
    Stage stage = scenes::plain_stage();
    const Pixel leaves = rgb(0, 200, 0);
    stage.hills.trees = {{.foot = {0, 1, -6}, .half = {1, 0.9F}, .sunlit = leaves, .shaded = leaves}};
    Frame frame = scenes::empty({320, 180}, std::make_shared<const Stage>(std::move(stage)), {});
    const vec3 crown(0, 1.9F, -6);
    CHECK(pixel_at(scenes::draw(frame), frame, crown) == leaves);
    CHECK(pixel_at(scenes::draw(frame), frame, {0, 2.8F, -6}) == kBlack);
    scenes::add_cube(frame, {mix(frame.camera.position, crown, 0.2F)}, 0.04F, rgb(255, 0, 0));
    CHECK(red(pixel_at(scenes::draw(frame), frame, crown)) > 200);
}

TEST_CASE("wild cameras and degenerate solids give an opaque frame") {
    constexpr std::array<float, 7> kOdd{0, 1e-30F, 1e-7F, kNearDepth, 50, 1e15F, -0.3F};
    Random random(6);
    const auto odd_or = [&](float usual) { return random.chance(0.25F) ? kOdd[random.below(kOdd.size())] : usual; };
    SoftRenderer wide({});
    SoftRenderer narrow({.simd = Simd::sse2});
    for (int trial = 0; trial < 60; ++trial) {
        Frame frame = scenes::collapse(
            {1 + random.below(trial % 4 == 0 ? 3 : 140), 1 + random.below(trial % 3 == 0 ? 3 : 40)}, random);
        frame.camera = scenes::camera(random);
        frame.camera.position *= vec3{odd_or(1), odd_or(1), odd_or(1)};
        frame.camera.yaw = trial % 5 == 0 ? kPi / 2 * random.below(4) : random.between(-4, 4);
        frame.camera.shift.y = odd_or(frame.camera.shift.y);
        frame.stage = cached_stage(all_stages()[trial / 10].name);
        frame.material = cached_material(all_materials()[trial / 3 % 6].name);
        Cut cut = *frame.cut;
        for (std::size_t i = 0; i < cut.pieces.size(); ++i) {
            vec3& half = cut.pieces[i].half;
            half = {odd_or(half.x), odd_or(half.y), odd_or(half.z)};
            vec3& position = frame.cuboids[i].pose.position;
            if (random.chance(0.2F)) position = frame.camera.position + half * vec3(1, 0, -1);  // edge on
            if (random.chance(0.02F)) position.x = std::numeric_limits<float>::quiet_NaN();
        }
        frame.cut = std::make_shared<const Cut>(cut);
        frame.props[0].half.x = odd_or(0.1F);
        for (Puff& puff : frame.dust) puff.radius = odd_or(puff.radius);
        for (Particle& particle : frame.particles) particle.radius = odd_or(particle.radius);
        for (Ring& ring : frame.rings) ring = {ring.centre * odd_or(1), odd_or(ring.radius), odd_or(ring.width), 0.2F};
        if (trial % 4 == 1) {
            Projection projection{scenes::camera(random)};
            for (Cuboid& cuboid : frame.cuboids) {
                cuboid.painted = random.unit();
                projection.rest_poses.push_back({random.in_ball() * odd_or(1), random.rotation()});
            }
            frame.projection = std::make_shared<const Projection>(projection);
            frame.floor_painted = 0.5F;
        }

        Image image;
        SoftRenderer& renderer = trial % 2 == 0 ? wide : narrow;
        renderer.draw(frame, {.tier = Tier(trial % 3), .resolution = odd_or(1)}, image);
        CHECK(image.size() == frame.canvas);
        CHECK(opaque(image));
    }
}

TEST_CASE("a 7680x4320 canvas draws along the horizon and at the near plane") {
    const Size canvas{7680, 4320};
    Frame frame = scenes::empty(canvas, std::make_shared<const Stage>(scenes::plain_stage()), {});
    SoftRenderer renderer({});
    Image image;
    // With the eye this low, these rows run from the sky, over the floor's far edge, to the near plane.
    frame.camera.position.y = 2e-5F;
    frame.view = {0, 2158, 7680, 8};
    renderer.draw(frame, {}, image);
    for (const int x : {0, 3840, 7679}) {
        CHECK(image.at(x, 0) == kBlack);
        CHECK(green(image.at(x, 6)) >= 253);
    }

    frame.camera = {};
    scenes::add_cube(frame, {{0, 0.5F, 1.5F - 0.2F - 1.01F * kNearDepth}}, 0.2F, rgb(0, 0, 200));
    frame.view = {7600, 0, 8, 4320};
    renderer.draw(frame, {}, image);
    CHECK(scenes::greatest_difference(image, Image(image.size(), rgb(0, 0, 200))) <= 3);
}

}  // namespace
}  // namespace dc
