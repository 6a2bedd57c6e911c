#include "base/colour.h"
#include "scene/material.h"
#include "scenery/generators/bake.h"
#include "scenery/generators/sky.h"
#include "scenery/panorama.h"
#include "support/catch.h"
#include "support/scenery.h"

using namespace dc;

namespace {

const Stage& sample_stage() {
    static const std::shared_ptr<const Stage> stage = make_stage({.seed = 7, .clearing = 5.3F});
    return *stage;
}

bool is_joint(const Floor& floor, Cell cell, int x, int y) {
    const Relief texel = floor.tiles.texels.at(cell.tile_x * kTileTexels + x, cell.tile_y * kTileTexels + y);
    return texel.height < 64;
}

}  // namespace

TEST_CASE("flagstones fill the map: two cells are parts of one stone, or both have a joint between them") {
    const Floor& floor = sample_stage().floor;
    constexpr int kMiddle = kTileTexels / 2;
    int faults = 0;
    int joints = 0;
    for (int i = 0; i < kMapCells * kMapCells; ++i) {
        for (const int down : {0, 1}) {
            const int x = i % kMapCells;
            const int y = i / kMapCells;
            const Cell cell = floor.cells.at(x, y);
            const Cell next = floor.cells.at(x + 1 - down, y + down);
            const bool ends = is_joint(floor, cell, down ? kMiddle : kTileTexels - 1, down ? kTileTexels - 1 : kMiddle);
            const bool starts = is_joint(floor, next, down ? kMiddle : 0, down ? 0 : kMiddle);
            const bool continues = next.tile_x == cell.tile_x + 1 - down && next.tile_y == cell.tile_y + down &&
                                   floor.tints.at(x, y) == floor.tints.at(x + 1 - down, y + down);
            faults += ends != starts || (!ends && !continues);
            joints += ends;
        }
    }
    CHECK(faults == 0);
    CHECK(joints > kMapCells * kMapCells / 2);
}

TEST_CASE("the floor's map does not repeat within the terrace") {
    const Floor& floor = sample_stage().floor;
    REQUIRE(2 * floor.reach < kMapCells * kCellLength);
    for (int shift = 1; shift <= kMapCells / 2; ++shift) {
        int same = 0;
        for (int i = 0; i < 1024; ++i) {
            const Cell cell = floor.cells.at(i % 32, i / 32);
            const Cell other = floor.cells.at(i % 32 + shift, i / 32);
            same += cell.tile_x == other.tile_x && cell.tile_y == other.tile_y;
        }
        CHECK(same < 200);
    }
}

TEST_CASE("low walls and hills keep out of the clearing") {
    const Stage& stage = sample_stage();
    REQUIRE(stage.floor.walls.size() > 20);
    for (const LowWall& wall : stage.floor.walls) {
        CHECK(length(clamp(vec3(0), wall.low, wall.high)) >= stage.desc.clearing);
        CHECK(std::max({-wall.low.x, -wall.low.z, wall.high.x, wall.high.z}) <= stage.floor.reach + 1e-4F);
    }
    CHECK(stage.hills.inner < stage.floor.reach);
    for (int i = 0; i < 200; ++i) {
        const vec2 out = heading(static_cast<float>(i) / 200);
        const vec2 floor_edge = out * stage.floor.reach / std::max(std::abs(out.x), std::abs(out.y));
        CHECK(stage.hills.height_at(floor_edge) < 0);
    }
    CHECK(std::ranges::max(stage.hills.heights.values) > 5);
}

TEST_CASE("a seed gives the same stage") {
    const std::shared_ptr<const Stage> again = make_stage(sample_stage().desc);
    CHECK(again->floor.sunlit == sample_stage().floor.sunlit);
    CHECK(again->floor.tints.values == sample_stage().floor.tints.values);
    CHECK(again->hills.colours == sample_stage().hills.colours);
    CHECK(again->sky == sample_stage().sky);
}

TEST_CASE("every stage lights the wall's face, keeps its land out of the clearing, and varies with the seed") {
    for (const StageKind& kind : all_stages()) {
        CAPTURE(kind.name);
        const Stage& stage = *cached_stage(kind.name);
        const std::shared_ptr<const Stage> wide = make_stage({.seed = 3, .clearing = 30}, kind);
        for (const Stage* one : {&stage, wide.get()}) {
            const Light& light = one->light;
            CHECK(length(light.to_sun) == Approx(1));
            CHECK(std::min(light.to_sun.y, light.to_sun.z) > 0.25F);
            const vec3 standing = picture_light(light, light.on({0, 0, 1}), 1);
            CHECK(std::max({standing.r, standing.g, standing.b}) == Approx(1));
            CHECK(std::min({standing.r, standing.g, standing.b}) > 0.7F);
            CHECK(picture_light(light, light.on({0, 0, 1}, 0), 1).g < 0.55F);
            CHECK(one->floor.reach > one->desc.clearing);
            if (!one->hills.heights.values.empty()) CHECK(one->hills.height_at(vec2(one->floor.reach)) < 0);
        }
        CHECK(wide->light.to_sun != stage.light.to_sun);
        if (!stage.sky.empty()) CHECK(wide->sky != stage.sky);
    }
}

TEST_CASE("stars stand clear of the skyline") {
    const Stage& night = *cached_stage("night");
    const Panorama panorama = make_panorama(night, 256, 100);
    const auto too_low = std::ranges::count_if(night.stars, [&](const Star& star) {
        return star.direction.y / std::hypot(star.direction.x, star.direction.z) < panorama.top_rise - 0.01F;
    });
    CHECK(night.stars.size() > 1000);
    CHECK(too_low == 0);
}

TEST_CASE("the panorama's skyline is where the highest rise of the land is") {
    Stage stage = *cached_stage("snow");
    stage.sky = Image({4, 4}, rgb(0, 0, 255));
    stage.hills.colours = Image(stage.hills.colours.size(), rgb(255, 0, 0));
    const Panorama panorama = make_panorama(stage, 1024, 500);
    const Image& land = panorama.land;
    for (int x = 0; x < land.width; x += 37) {
        float highest = -1;
        for (float radius = stage.hills.inner; radius < stage.hills.outer; radius *= 1.001F) {
            const vec2 point = heading((static_cast<float>(x) + 0.5F) / 1024) * radius;
            highest = std::max(highest, (stage.hills.height_at(point) - kPanoramaEye) / radius);
        }
        float sky_rows = 0;
        for (int y = 0; y < land.height; ++y) sky_rows += static_cast<float>(blue(land.at(x, y))) / 255;
        CHECK(sky_rows == Approx(ramp(panorama.top_rise, panorama.bottom_rise, highest) * land.height).margin(0.3));
    }
}

TEST_CASE("the environment gives back the colour that was put in each direction") {
    const Environment environment = make_environment([](vec3 direction) { return direction; });
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const vec3 direction = normalize(random.in_ball());
        if (direction.y > -0.7F) CHECK(distance(environment.at(direction), direction) < 0.02F);
    }
}

TEST_CASE("every material keeps a picture's hues, even a dark one's, and is never black") {
    for (const MaterialKind& kind : all_materials()) {
        CAPTURE(kind.name);
        const Dye& dye = cached_material(kind.name)->dye;
        const vec3 grey = body_colour(dye, vec3(0.03F), 0);
        const vec3 dark_green = body_colour(dye, {0.008F, 0.03F, 0.008F}, 0);
        CHECK(dark_green.g / dark_green.b > 1.4F * grey.g / grey.b);
        const vec3 red_body = body_colour(dye, {0.8F, 0, 0}, 0);
        CHECK(red_body.r > 10 * red_body.b);
        CHECK(body_colour(dye, vec3(0), 0).g > 0.04F);
    }
}

TEST_CASE("a baked pixel is within one level of the exact one") {
    for (int i = -10; i < 1100; ++i) {
        const vec3 colour(square(static_cast<float>(i) / 1000) * (i < 0 ? -1.0F : 1.0F));
        CHECK(std::abs(green(bake_pixel(colour)) - green(to_pixel(colour))) <= 1);
    }
}

TEST_CASE("a puff of dust has no edge") {
    const Grid<std::uint8_t>& puff = sample_stage().puff_shape;
    for (int i = 0; i < puff.width; ++i) CHECK(puff.at(i, 0) + puff.at(0, i) + puff.at(i, -1) + puff.at(-1, i) == 0);
    CHECK(puff.at(puff.width / 2, puff.height / 2) > 100);
}
