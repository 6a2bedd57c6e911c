// The two renderers read one description, and must make the same of it.
#include <functional>
#include <ranges>

#include "base/random.h"
#include "render/gl/gl_frames.h"
#include "render/soft/soft_renderer.h"
#include "scene/cracks.h"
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
    static const auto stage = std::make_shared<const Stage>(
        Stage{.light = {.to_sun = normalize(vec3(-0.3F, 0.4F, 0.9F))}, .environment = shared_stage()->environment});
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

Material matte() {
    return {.dye = {.variety = 0.13F},
            .bevel = {.width = 0.15F, .wear = 0.4F},
            .relief = {Grid<Relief>({4, 4}, {.height = 140})},
            .gloss = 0.04F};
}

struct Term {
    const char* name;
    float factor;  // the drift that must show
    std::function<float&(Material&)> of;
};

// `largest_error` is in levels. OpenGL's highest tier will not do, since its boxes are rounded.
void check_terms(const Material& base, double largest_error, std::initializer_list<Term> terms,
                 Tier tier = Tier::medium) {
    const Image reference = draw_gl(cubes_in_the_sun(base), {.tier = tier});
    const double error = error_within(draw_in_software(cubes_in_the_sun(base)), reference);
    CHECK(error < largest_error);
    for (const Term& term : terms) {
        for (const float factor : {1 / term.factor, term.factor}) {
            CAPTURE(term.name, factor);
            Material drifted = base;
            term.of(drifted) *= factor;
            CHECK(error_within(draw_in_software(cubes_in_the_sun(drifted)), reference) > error);
        }
    }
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
    check_terms(matte(), 3.2,
                {{"bevel's tilt", 1.2F, [](Material& m) -> float& { return m.bevel.tilt; }},
                 {"bevel's width", 1.2F, [](Material& m) -> float& { return m.bevel.width; }},
                 {"wear", 2, [](Material& m) -> float& { return m.bevel.wear; }},
                 {"matte highlight", 2, [](Material& m) -> float& { return m.gloss; }},
                 {"variety", 1.5F, [](Material& m) -> float& { return m.dye.variety; }}});
}

TEST_CASE("metal has the same strength in both renderers") {
    Material metal = matte();
    metal.reflectance = 0.2F;
    metal.polish = 0.7F;
    metal.metallic = 0.7F;
    check_terms(metal, 4.5,
                {{"metallic", 1.2F, [](Material& m) -> float& { return m.metallic; }},
                 {"polish", 1.3F, [](Material& m) -> float& { return m.polish; }},
                 {"reflectance", 1.5F, [](Material& m) -> float& { return m.reflectance; }}});
}

TEST_CASE("glow has the same strength in both renderers") {
    Material glow = matte();
    glow.emission = 0.7F;
    check_terms(glow, 3.5, {{"emission", 1.3F, [](Material& m) -> float& { return m.emission; }}});
}

// In OpenGL's lowest tier, which like software has no picture of what is behind the glass.
TEST_CASE("glass has the same strength in both renderers") {
    Material glass = matte();
    glass.transparency = 0.75F;
    check_terms(glass, 4,
                {{"transparency", 1.3F, [](Material& m) -> float& { return m.transparency; }},
                 {"tint", 1.2F, [](Material& m) -> float& { return m.dye.saturation; }},
                 {"width of bevels and far edges", 1.2F, [](Material& m) -> float& { return m.bevel.width; }}},
                Tier::low);
}

TEST_CASE("cracks have the same width and course in both renderers, and it is the one that the scene defines") {
    Frame frame = standing_wall(std::make_shared<const Image>(Size{320, 180}, rgb(180, 180, 180)), 270);
    const auto opened = [&](int open) {
        for (Cuboid& cuboid : frame.cuboids) cuboid.cracks.fill(static_cast<std::uint8_t>(open));
        return frame;
    };
    frame.material = std::make_shared<const Material>(matte());
    const Image reference = draw_gl(opened(190), {.tier = Tier::medium});
    const double error = error_within(draw_in_software(opened(190)), reference);
    CHECK(error < 2);
    for (const int open : {150, 240}) CHECK(error_within(draw_in_software(opened(open)), reference) > error);

    // Along an upright joint, the darkest pixel of each row.
    const Rect piece = frame.cut->pieces[frame.cut->pieces.size() / 2 + 2].pixels;
    const auto side = static_cast<float>(piece.height);
    for (int y = piece.y + 6; y < piece.bottom() - 6; ++y) {
        const auto joint = static_cast<float>(piece.right());
        const auto row = static_cast<float>(y) + 0.5F;
        const auto apart = [&](int x) {
            const vec2 pixel(static_cast<float>(x) + 0.5F, row);
            const vec2 point = (pixel - vec2(joint, piece.y)) / side * vec2(2, -2) + vec2(0, 1);
            return std::abs(point.x + crack_wander({1, point.y}, pixel * vec2(1, -1) / side).x);
        };
        const int nearest = std::ranges::min(std::views::iota(piece.right() - 6, piece.right() + 6), {}, apart);
        CHECK(green(reference.at(nearest, y)) < 130);
    }
}
