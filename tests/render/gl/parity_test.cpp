// The two renderers read one description, and must make the same of it.
#include <functional>

#include "base/random.h"
#include "render/gl/gl_frames.h"
#include "render/soft/soft_renderer.h"
#include "support/catch.h"

using namespace dc;

namespace {

Image draw_in_software(const Frame& frame) {
    static SoftRenderer renderer({});
    Image image;
    renderer.draw(frame, {}, image);
    return image;
}

// A wall whose upper half has come down, with dust, a flash, particles and a ring.
Frame half_fallen_wall() {
    Frame frame = standing_wall(sample_desktop({256, 144}), 150);
    Random random(3);
    for (Cuboid& cuboid : frame.cuboids) {
        if (cuboid.pose.position.y < 0.45F) continue;
        cuboid.pose = {abs(random.in_ball()) * vec3(2, 0.3F, 0.7F) + vec3(-0.9F, 0.1F, 0.15F), random.rotation()};
        cuboid.loose = 1;
    }
    frame.dust = {{{0.5F, 0.3F, 0.5F}, 0.3F, 0.5F, 0.2F}};
    frame.flash = {{-0.5F, 0.5F, 0.6F}, 0.4F, {0.8F, 0.5F, 0.2F}};
    frame.particles = {{{-0.6F, 0.6F, 0.5F}, 0.012F, {0.2F, 0.1F, 0}, 0, {1, 0.7F, 0.3F}}};
    frame.rings = {{{-0.3F, 1}, 0.25F, 0.1F, 0.1F}};
    frame.camera = {.position = {0.7F, 0.65F, 2.5F}, .yaw = 0.3F, .shift = {0, -0.27F}};
    return frame;
}

// Large cubes in the air, turned every way, with nothing behind them.
Frame cubes_in_the_sun(const Material& material) {
    Random random(5);
    std::vector<Pose> poses(12);
    for (int i = 0; i < 12; ++i) poses[i] = {vec3(i % 4, i / 4, 0) * 0.33F + vec3(-0.5F, 0.17F, 0), random.rotation()};
    Frame frame = cubes({320, 240}, 0.19F, poses, rgb(150, 110, 90));
    static const auto stage =
        std::make_shared<const Stage>(Stage{.light = {.to_sun = normalize(vec3(-0.3F, 0.4F, 0.9F))}});
    frame.stage = stage;
    frame.material = std::make_shared<const Material>(material);
    return frame;
}

// The mean difference in levels, away from the outlines, which the renderers smooth differently.
double error_within(const Image& image, const Image& reference) {
    double sum = 0;
    int count = 0;
    for (int y = 1; y + 1 < image.height; ++y) {
        for (int x = 1; x + 1 < image.width; ++x) {
            const auto covered = [&](int dx, int dy) { return reference.at(x + dx, y + dy) != kBlack; };
            if (!(covered(-1, -1) && covered(1, -1) && covered(-1, 1) && covered(1, 1))) continue;
            sum += dot(abs(levels_of(image.at(x, y)) - levels_of(reference.at(x, y))), vec3(1.0F / 3));
            ++count;
        }
    }
    return sum / count;
}

}  // namespace

TEST_CASE("software, and OpenGL over the software floor, draw every stage and material as OpenGL does") {
    const auto [stage, material] = GENERATE(table<const char*, const char*>({{"terrace", "stone"},
                                                                             {"night", "glow"},
                                                                             {"void", "metal"},
                                                                             {"lake", "plastic"},
                                                                             {"snow", "glass"},
                                                                             {"desert", "wood"}}));
    CAPTURE(stage, material);
    Frame frame = half_fallen_wall();
    frame.stage = cached_stage(stage);
    frame.material = cached_material(material);
    const Image reference = draw_gl(frame);
    CHECK(rmse(draw_in_software(frame), reference) < 0.07);

    const Image over_software_floor = draw_gl(frame, {.software_floor = true});
    CHECK(rmse(over_software_floor, reference) < 0.04);
    CHECK(over_software_floor != reference);
}

// A whole frame's error hides a small drift in one term. So software is also given less and more of each term than
// OpenGL is, and must come closest with the same.
TEST_CASE("each term of a material has the same strength in both renderers") {
    struct Term {
        const char* name;
        float factor;  // the drift that must show
        std::function<float&(Material&)> of;
    };
    const Material base{.dye = {.variety = 0.13F},
                        .bevel = {.width = 0.15F, .wear = 0.4F},
                        .relief = {Grid<Relief>({4, 4}, {.height = 140})},
                        .gloss = 0.04F};
    const Image reference = draw_gl(cubes_in_the_sun(base), {.tier = Tier::medium});  // whose boxes are not rounded
    const double error = error_within(draw_in_software(cubes_in_the_sun(base)), reference);
    CHECK(error < 3.2);
    for (const Term& term : {Term{"bevel's tilt", 1.2F, [](Material& m) -> float& { return m.bevel.tilt; }},
                             Term{"bevel's width", 1.2F, [](Material& m) -> float& { return m.bevel.width; }},
                             Term{"wear", 2, [](Material& m) -> float& { return m.bevel.wear; }},
                             Term{"matte highlight", 2, [](Material& m) -> float& { return m.gloss; }},
                             Term{"variety", 1.5F, [](Material& m) -> float& { return m.dye.variety; }}}) {
        for (const float factor : {1 / term.factor, term.factor}) {
            CAPTURE(term.name, factor);
            Material drifted = base;
            term.of(drifted) *= factor;
            CHECK(error_within(draw_in_software(cubes_in_the_sun(drifted)), reference) > error);
        }
    }
}
