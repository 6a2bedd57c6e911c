#include "base/random.h"
#include "render/gl/gl_frames.h"
#include "support/catch.h"

using namespace dc;

namespace {

std::shared_ptr<const Image> noise_picture(Size size) {
    Image image(size);
    Random random(5);
    for (Pixel& pixel : image.pixels) pixel = kBlack | random.next();
    return std::make_shared<const Image>(std::move(image));
}

}  // namespace

TEST_CASE("a whole wall is the picture, to the pixel") {
    const Size size = GENERATE(Size{1366, 768}, Size{901, 1601}, Size{1, 1});
    const auto picture = noise_picture(size);
    Frame frame{.canvas = size,
                .view = {0, 0, size.width, size.height},
                .texture = std::make_shared<const WallTexture>(WallTexture{picture})};
    CHECK(draw_gl(frame, {.resolution = 0.5F}) == *picture);
    frame.view = {size.width / 3, size.height / 4, size.width / 2 + 1, size.height / 2 + 1};
    CHECK(draw_gl(frame) == crop(*picture, frame.view));
}

TEST_CASE("the wall that has just come to life cannot be told from the picture") {
    const auto [canvas, size, shape] = GENERATE(table<Size, int, Shape>({{{171, 97}, 75, Shape::cube},
                                                                         {{91, 161}, 270, Shape::brick},
                                                                         {{480, 90}, 120, Shape::tile},
                                                                         {{1366, 768}, 30, Shape::cube}}));
    const auto picture = noise_picture(canvas);
    Frame frame = standing_wall(picture, size, shape);
    frame.presence = 1e-4F;
    if (canvas.width > 1000) frame.view = {canvas.width - 200, canvas.height - 120, 200, 120};
    const Tier tier = GENERATE(Tier::low, Tier::medium, Tier::high);
    CAPTURE(canvas.width, size, tier);
    // The picture is noise, in which the filter's rounding shows most.
    CHECK(largest_difference(draw_gl(frame, {tier}), crop(*picture, frame.view)) <= (tier == Tier::high ? 2 : 3));
}

TEST_CASE("the standing wall stays seamless and vivid from any side") {
    const float yaw = GENERATE(-0.7F, 0.1F, 0.5F);
    const Pixel colour = rgb(240, 120, 30);
    Frame frame = standing_wall(std::make_shared<const Image>(Size{1920, 1080}, colour), 30, Shape::brick);
    frame.camera = {.position = {1.7F * std::sin(yaw), 0.8F, 1.7F * std::cos(yaw)}, .yaw = yaw, .shift = {0, -0.2F}};
    frame.view = {880, 490, 160, 100};
    auto stage = std::make_shared<Stage>(*shared_stage());
    stage->bloom = {};
    // White light, since the picture takes on the colour of any other.
    for (vec3* colour : {&stage->light.sun, &stage->light.sky, &stage->light.bounce}) *colour = vec3(colour->g);
    frame.stage = stage;
    for (const Tier tier : {Tier::low, Tier::medium, Tier::high}) {
        CAPTURE(yaw, tier);
        CHECK(largest_difference(draw_gl(frame, {tier}), Image(frame.view.size(), colour)) <= 1);
    }
}

TEST_CASE("a view is that part of the canvas, at any quality") {
    Frame frame = standing_wall(sample_desktop({192, 108}), 120);
    frame.camera = {.position = {1.5F, 0.4F, 2.5F}, .yaw = 0.6F, .focal = 1.1F};
    const Image all = draw_gl(frame);
    frame.view = {100, 20, 90, 70};
    CHECK(rmse(draw_gl(frame), crop(all, frame.view)) < 0.01);
    const Image cheap = draw_gl(frame, {Tier::low, 0.6F});
    REQUIRE(cheap.size() == frame.view.size());
    CHECK(rmse(cheap, crop(all, frame.view)) < 0.07);
}

TEST_CASE("the way out of the hold has no jump, for every stage and material") {
    const auto picture = noise_picture({96, 54});
    Frame frame = standing_wall(picture, 120);
    frame.presence = 1e-4F;
    for (std::size_t i = 0; i < all_stages().size(); ++i) {
        frame.stage = cached_stage(all_stages()[i].name);
        for (const MaterialKind& material : all_materials()) {
            CAPTURE(all_stages()[i].name, material.name);
            frame.material = cached_material(material.name);
            CHECK(largest_difference(draw_gl(frame, {static_cast<Tier>(i % 3)}), *picture) <= 2);
        }
    }
}

TEST_CASE("a piece that has split looks as it did until its parts move") {
    Frame frame = cubes({96, 96}, 0.4F, {{{0, 0.5F, 0}, glm::angleAxis(0.7F, vec3(0, 1, 0))}});
    frame.cut = std::make_shared<const Cut>(Cut{{{{0, 0, 96, 96}, vec3(0.2F)}}, 0.4F});
    frame.texture = make_wall_texture(*frame.cut, sample_desktop({96, 96}));
    frame.cuboids[0].loose = 0;
    const Image before = draw_gl(frame);

    frame.cuboids.push_back(frame.cuboids[0]);
    frame.cuboids[0].part.high.y = frame.cuboids[1].part.low.y = 0.25F;
    for (Cuboid& cuboid : frame.cuboids) cuboid.pose.position += cuboid.part.centre(frame.cut->pieces[0]);
    CHECK(rmse(draw_gl(frame), before) < 0.005);
    frame.cuboids[1].pose.position.y += 0.1F;
    CHECK(rmse(draw_gl(frame), before) > 0.03);
}

TEST_CASE("a painted heap becomes the next picture from the projection's camera, and its paint moves with it") {
    const Quality quality{GENERATE(Tier::low, Tier::medium, Tier::high)};
    const auto next = noise_picture({120, 80});
    Random random(3);
    std::vector<Pose> poses(30);
    for (Pose& pose : poses) pose = {random.in_ball() * vec3(0.5F, 0.1F, 0.4F) + vec3(0, 0.1F, 0), random.rotation()};
    Frame frame = cubes(next->size(), 0.15F, poses);
    frame.camera = {.position = {0.2F, 1.3F, 1.2F}, .yaw = 0.2F, .shift = {0, -1.5F}};
    frame.next_texture = make_wall_texture(*frame.cut, next);
    frame.projection = std::make_shared<const Projection>(Projection{frame.camera, poses});
    for (Cuboid& cuboid : frame.cuboids) cuboid.painted = 1;
    frame.floor_painted = 1;
    CHECK(rmse(draw_gl(frame, quality), *next) > 0.05);

    frame.presence = 1e-4F;
    CHECK(rmse(draw_gl(frame, quality), *next) < 0.004);
    for (Cuboid& cuboid : frame.cuboids) cuboid.pose.position.x += 0.05F;
    CHECK(rmse(draw_gl(frame, quality), *next) > 0.05);
}
