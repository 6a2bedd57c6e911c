#include "base/colour.h"
#include "render/soft/scenes.h"
#include "scene/glass.h"
#include "support/catch.h"
#include "support/sample_desktop.h"

namespace dc {
namespace {

constexpr std::array kTiers{Tier::low, Tier::medium, Tier::high};
constexpr Camera kAboveFloor{.position = {0.1F, 0.6F, 1.8F}, .yaw = 0.1F, .shift = {0, -0.4F}};

Frame on_stage(const Stage& stage, const Camera& camera = kAboveFloor, Size canvas = {240, 160}) {
    return scenes::empty(canvas, std::make_shared<const Stage>(stage), camera);
}

Stage black_mirror() {
    Stage stage{.floor = {.reach = 50, .mirror = {.reflectance = 0.4F, .polish = 0.9F}}};
    stage.screen = 1;
    return stage;
}

vec3 upside_down(vec3 point) {
    return point * vec3(1, -1, 1);
}

TEST_CASE("software leaves the hold without a jump, for every stage and material") {
    Random random(1);
    const Image picture = scenes::noise({96, 54}, random);
    Frame frame = scenes::wall(picture, 9);
    frame.presence = 1e-4F;
    SoftRenderer renderer({});
    int turn = 0;
    for (const StageKind& stage : all_stages()) {
        for (const MaterialKind& material : all_materials()) {
            CAPTURE(stage.name, material.name);
            frame.stage = cached_stage(stage.name);
            frame.material = cached_material(material.name);
            // The way back may end with cuboids that are still loose.
            for (Cuboid& cuboid : frame.cuboids) cuboid.loose = turn % 2 * 0.01F;
            Image image;
            renderer.draw(frame, {.tier = kTiers[turn++ / 2 % 3]}, image);
            CHECK(scenes::greatest_difference(image, picture) <= 3);
        }
    }
}

TEST_CASE("on every stage the pixels are the same with SSE2 and AVX2, and the tiers look alike") {
    const int index = GENERATE(range(0, 6));
    Random random(index);
    Frame frame = scenes::collapse({720, 405}, random);
    frame.view = {280, 120, 200, 240};
    frame.stage = cached_stage(all_stages()[index].name);
    frame.material = cached_material(all_materials()[5 - index].name);
    frame.texture = frame.next_texture = scenes::wall(Image(frame.canvas, rgb(200, 120, 60)), 40).texture;
    SoftRenderer wide({});
    SoftRenderer narrow({.simd = Simd::sse2});
    std::array<Image, 3> images;
    for (const Tier tier : kTiers) {
        Image other;
        wide.draw(frame, {.tier = tier}, images[int(tier)]);
        narrow.draw(frame, {.tier = tier}, other);
        CHECK(scenes::greatest_difference(images[int(tier)], other) == 0);
    }
    CHECK(images[0] != images[1]);
    CHECK(images[1] != images[2]);
    CHECK(rmse(images[0], images[2]) < 0.07);
    CHECK(rmse(images[1], images[2]) < 0.025);
}

TEST_CASE("a stage without parts is black, and so is the void away from the cuboids") {
    const Tier tier = GENERATE(Tier::low, Tier::high);
    CHECK(scenes::draw(on_stage({}), {.tier = tier}) == Image({240, 160}));

    Frame frame = scenes::empty({240, 160}, cached_stage("void"), kAboveFloor);
    const vec3 centre(0, 0.2F, 0);
    scenes::add_cube(frame, {centre}, 0.1F, rgb(255, 255, 255));
    const Image image = scenes::draw(frame, {.tier = tier, .resolution = 0.7F});
    CHECK(red(scenes::pixel_at(image, frame, upside_down(centre))) > 60);
    CHECK(crop(image, {0, 0, 70, 160}) == Image({70, 160}));
    CHECK(crop(image, {180, 0, 60, 160}) == Image({60, 160}));
}

TEST_CASE("a floor mirrors a cuboid where geometry says, by Fresnel's share, alone and in the whole frame") {
    Frame frame = on_stage(black_mirror(), kAboveFloor, {480, 320});
    const vec3 face(-0.2F, 0.25F, 0.1F);
    scenes::add_cube(frame, {face - vec3(0, 0, 0.1F)}, 0.1F, rgb(0, 240, 0));
    const float cosine = normalize(frame.camera.position - upside_down(face)).y;
    const int expected = green(to_pixel(to_linear(rgb(0, 240, 0)) * frame.stage->floor.mirror.mirrored(cosine)));
    const Quality quality{.tier = GENERATE(Tier::low, Tier::high)};
    FloorLayer layer;
    SoftRenderer({}).draw_floor(frame, quality, layer);
    for (const Image& image : {scenes::draw(frame, quality), layer.image}) {
        for (const vec3 within : {vec3(-0.085F, 0, 0), vec3(0, 0.085F, 0), vec3(0, -0.085F, 0)})
            CHECK(green(scenes::pixel_at(image, frame, upside_down(face + within))) == Approx(expected).margin(6));
        for (const vec3 beyond : {vec3(-0.115F, 0, 0), vec3(0, 0.115F, 0)})
            CHECK(green(scenes::pixel_at(image, frame, upside_down(face + beyond))) < 10);
    }
}

TEST_CASE("a ring ripples the water within its band, and nowhere else") {
    Stage stage = black_mirror();
    stage.sky = Image({4, 4}, rgb(150, 150, 150));
    Frame frame = on_stage(stage);
    const Image calm = scenes::draw(frame);
    const Ring ring{{-0.1F, 0.3F}, 0.3F, 0.12F, 0.2F};
    frame.rings = {ring};
    const Image image = scenes::draw(frame);
    int rippled = 0;
    int stray = 0;
    for (int y = 30; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const vec3 ray = scenes::ray(frame.camera, frame.canvas, x, y);
            const vec3 point = frame.camera.position - ray * (frame.camera.position.y / ray.y);
            const bool in_band = std::abs(distance(vec2(point.x, point.z), ring.centre) - ring.radius) < ring.width;
            (in_band ? rippled : stray) += std::abs(green(image.at(x, y)) - green(calm.at(x, y))) > 3;
        }
    }
    CHECK(rippled > 300);
    CHECK(stray == 0);
}

TEST_CASE("a picture that is a screen lights the floor before it in its own colour") {
    Stage stage = scenes::plain_stage();
    stage.light.sky = stage.light.bounce = vec3(0.05F);
    stage.floor.sunlit = Image(stage.floor.sunlit.size(), to_pixel(vec3(0.05F)));
    const auto floor_before = [&](float screen) {
        stage.screen = screen;
        Frame frame = on_stage(stage);
        scenes::add_cube(frame, {{0, 0.25F, -0.15F}}, 0.15F, rgb(255, 0, 0));
        return scenes::pixel_at(scenes::draw(frame), frame, {0, 0, 0.45F});
    };
    CHECK(red(floor_before(1)) > red(floor_before(0)) + 40);
    CHECK(blue(floor_before(1)) == Approx(blue(floor_before(0))).margin(2));
}

// A white cube whose back is turned to the camera, and the middle of that face.
struct PlainFace {
    Stage stage{.light = {.sun = vec3(0), .sky = vec3(0.05F), .bounce = vec3(0.05F)}};
    Material material;
    Cuboid cuboid{.pose = {{0, 0.5F, 0}, angleAxis(kPi, vec3(0, 1, 0))}, .loose = 1};
    Flash flash;
    vec3 point{0, 0.5F, 0.2F};

    Image draw(Tier tier = Tier::high) const {
        Frame frame = on_stage(stage, {}, {64, 64});
        frame.material = std::make_shared<const Material>(material);
        scenes::add_cube(frame, {}, 0.2F, rgb(255, 255, 255));
        frame.cuboids[0] = cuboid;
        frame.flash = flash;
        return scenes::draw(frame, {.tier = tier});
    }
    Pixel middle(Tier tier = Tier::high) const { return draw(tier).at(32, 32); }
};

void check_light(Pixel pixel, vec3 linear) {
    const Pixel expected = to_pixel(linear);
    CHECK(scenes::greatest_difference(Image({1, 1}, pixel), Image({1, 1}, expected)) <= 9);
}

TEST_CASE_METHOD(PlainFace, "in software a block glows by its heat, and a flash adds what its formula says") {
    check_light(middle(), vec3(0.05F));
    material.emission = 0.8F;
    check_light(middle(), vec3(0.85F));
    cuboid.heat = 0.25F;
    check_light(middle(), vec3(0.25F));
    cuboid.heat = 0;
    flash = {{0.2F, 0.5F, 0.7F}, 0.6F, {1, 0.5F, 0.2F}};
    check_light(middle(), 0.05F + flash.on(point, {0, 0, 1}));
}

TEST_CASE_METHOD(PlainFace, "metal shows the environment along the mirrored ray") {
    stage.light.sky = stage.light.bounce = vec3(1e-4F);
    stage.environment.colours = Grid<vec3>({32, 32});
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 32; ++x) stage.environment.colours.at(x, y) = {x / 31.0F, y / 31.0F, 0.3F};
    }
    const Tier tier = GENERATE(Tier::low, Tier::high);
    material = {.polish = 1, .metallic = 1};
    const quat turn = angleAxis(0.5F, normalize(vec3(-0.6F, 1, 0)));
    cuboid.pose.rotation = turn * cuboid.pose.rotation;
    check_light(middle(tier), stage.environment.at(reflect(vec3(0, 0, -1), turn * vec3(0, 0, 1))));
}

TEST_CASE_METHOD(PlainFace, "the middle of a glass face shows the surrounding light through its tint") {
    stage.light.sky = stage.light.bounce = vec3(0.2F, 0.1F, 0.3F);
    material.transparency = 1;
    const vec3 falling = stage.light.on({0, 0, 1});
    check_light(middle(GENERATE(Tier::low, Tier::high)),
                glass_light(0, surrounding_light(stage.light, vec3(1), 1, falling), falling));
}

TEST_CASE("in software a split changes no pixel until the parts move, and then shows fresh faces") {
    Random random(2);
    Frame frame = scenes::wall(scenes::noise({120, 80}, random), 40);
    frame.material = cached_material("wood");
    frame.camera = {.position = {1.2F, 0.7F, 1.6F}, .yaw = 0.6F};
    const Image whole = scenes::draw(frame);

    constexpr int kCorner = 2;  // at the top right
    const Piece& piece = frame.cut->pieces[kCorner];
    const vec3 home = frame.cuboids[kCorner].pose.position;
    frame.cuboids.push_back(frame.cuboids[kCorner]);
    frame.cuboids[kCorner].part.high.z = frame.cuboids.back().part.low.z = 0.3F;
    for (Cuboid* part : {&frame.cuboids[kCorner], &frame.cuboids.back()})
        part->pose.position = home + part->part.centre(piece);
    CHECK(rmse(scenes::draw(frame), whole) < 0.006);

    // The piece's body is green, and bare wood is more red than that.
    frame.cuboids.back().pose.position.y += 2;
    const Pixel fresh = scenes::pixel_at(scenes::draw(frame), frame, home + vec3(0, 0, 0.3F * piece.half.z));
    CHECK(red(fresh) > green(fresh));
    CHECK(green(fresh) > blue(fresh));
}

}  // namespace
}  // namespace dc
