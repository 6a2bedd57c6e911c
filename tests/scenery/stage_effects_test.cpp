#include "scenery/stage_effects.h"

#include "base/random.h"
#include "scenery/floor_light.h"
#include "scenery/occlusion.h"
#include "support/catch.h"
#include "support/scenery.h"

using namespace dc;

namespace {

constexpr float kCubeMass = 2e-5F;  // of stone, at the default size

// One red cuboid.
Frame frame_on(std::string_view stage, std::string_view material = "stone", vec3 position = {0, 0.02F, 0}) {
    return {.camera = {.position = {0, 0.5F, 6}},
            .presence = 1,
            .texture = std::make_shared<const WallTexture>(WallTexture{nullptr, {vec3(1, 0, 0)}}),
            .stage = cached_stage(stage),
            .material = cached_material(material),
            .cut = std::make_shared<const Cut>(Cut{{{{}, vec3(0.02F)}}, 0.04F}),
            .cuboids = {{.pose = {position}, .loose = 1}}};
}

Frame with_effects(const StageEffects& effects, Frame frame, float time) {
    frame.time = time;
    effects.apply(frame, time, frame.presence);
    return frame;
}

float highest(const Frame& frame) {
    float height = 0;
    for (const Particle& particle : frame.particles) height = std::max(height, particle.centre.y);
    return height;
}

}  // namespace

TEST_CASE("an impact on the lake makes a ring that spreads and spray that falls, and on the terrace neither") {
    StageEffects effects;
    effects.add_impact(1, {.point = {0.5F, 0, 0.2F}, .speed = 1, .mass = kCubeMass});
    CHECK(with_effects(effects, frame_on("lake"), 0.9F).rings.empty());
    const Frame early = with_effects(effects, frame_on("lake"), 1.2F);
    const Frame late = with_effects(effects, frame_on("lake"), 2.5F);
    CHECK(early.rings.at(0).centre == vec2(0.5F, 0.2F));
    CHECK(late.rings.at(0).radius > 2 * early.rings[0].radius);
    CHECK(late.rings[0].tilt < early.rings[0].tilt / 2);
    CHECK(early.particles.size() > 10);
    CHECK(highest(early) > 0.03F);
    CHECK(highest(late) < 0.003F);  // foam
    CHECK(with_effects(effects, frame_on("lake"), 4).particles.empty());

    const Frame dry = with_effects(effects, frame_on("terrace"), 1.2F);
    CHECK(dry.rings.size() + dry.particles.size() == 0);
}

TEST_CASE("a wall that hits the water throws more and higher than one cuboid, with mist and a wave that runs out") {
    StageEffects one;
    StageEffects wall;
    one.add_impact(1, {.speed = 1, .mass = kCubeMass});
    for (int i = 0; i < 2304; ++i) {
        const vec3 point = vec3(glm::ivec3(i % 64, 0, i / 64)) / 36.0F;
        wall.add_impact(1, {.point = point, .speed = 1, .mass = kCubeMass});
    }
    const Frame small = with_effects(one, frame_on("lake"), 1.4F);
    const Frame large = with_effects(wall, frame_on("lake"), 1.4F);
    CHECK(large.particles.size() > 20 * small.particles.size());
    CHECK(highest(large) > 2 * highest(small));
    CHECK(small.dust.empty());
    CHECK(large.dust.size() > 20);
    CHECK(with_effects(one, frame_on("lake"), 4).rings.empty());
    CHECK(with_effects(wall, frame_on("lake"), 4).rings.at(0).radius > 1.5F);
}

TEST_CASE("snow and sand keep a dent, and water and paving do not") {
    StageEffects effects;
    effects.add_dent(1, {1, 1}, 0.01F, 1);
    effects.add_dent(2, {1, 1}, 0.01F, 1);
    CHECK(with_effects(effects, frame_on("snow"), 0.9F).dents.empty());
    for (const char* stage : {"lake", "terrace"}) CHECK(with_effects(effects, frame_on(stage), 60).dents.empty());
    for (const char* stage : {"snow", "desert"}) {
        const Frame frame = with_effects(effects, frame_on(stage), 60);
        CHECK(frame.dents.size() == 1);
        ContactMap map;
        map.fill(frame, 100);
        const glm::ivec2 texel(map.texel_at({1, 1}) + 0.5F);
        CHECK(map.texels()[texel.y * map.edge() + texel.x] > 50);
    }
}

TEST_CASE("any number of impacts stays within a frame's limits") {
    StageEffects effects;
    Random random(1);
    for (int i = 0; i < 5000; ++i) {
        const vec3 point = random.in_ball() * vec3(3, 0, 3);
        effects.add_impact(static_cast<float>(i) / 1000, {.point = point, .speed = 1, .mass = 10 * kCubeMass});
        effects.add_dent(static_cast<float>(i) / 1000, {point.x, point.z}, 0.01F, 1);
    }
    for (const float time : {0.1F, 2.3F, 4.9F}) {
        const Frame lake = with_effects(effects, frame_on("lake"), time);
        CHECK(!lake.rings.empty());
        CHECK(lake.rings.size() <= kMaxRings);
        CHECK(lake.dust.size() <= kMaxPuffs);
        CHECK(lake.particles.size() <= kMaxParticles);
        const Frame snow = with_effects(effects, frame_on("snow"), time);
        CHECK(snow.particles.size() < kMaxParticles);
        CHECK(snow.dents.size() <= kMaxDents);
    }
}

TEST_CASE("flakes fall, and one that wraps round is not seen to jump") {
    const Frame before = with_effects({}, frame_on("snow"), 7);
    const Frame after = with_effects({}, frame_on("snow"), 7.02F);
    REQUIRE(before.particles.size() == after.particles.size());
    REQUIRE(before.particles.size() > 1000);
    int faults = 0;
    for (std::size_t i = 0; i < before.particles.size(); ++i) {
        const vec3 moved = after.particles[i].centre - before.particles[i].centre;
        faults += !(moved.y < 0 && length(moved) < 0.01F) && after.particles[i].opacity > 0.05F;
    }
    CHECK(faults == 0);
}

TEST_CASE("weather and sinking ease in with the presence") {
    Frame frame = frame_on("snow");
    CHECK(with_effects({}, frame, 1).cuboids[0].pose.position.y < 0.015F);
    frame.presence = 1e-4F;
    frame = with_effects({}, frame, 1);
    CHECK(frame.cuboids[0].pose.position.y == Approx(0.02).margin(1e-5));
    CHECK(std::ranges::max(frame.particles, {}, &Particle::opacity).opacity < 1e-3F);
}

TEST_CASE("a glowing cuboid lights the floor beneath it, and glass colours its own shadow") {
    FloorLight light;
    const auto light_at = [&](float x, float z) { return light.colours().blend(light.place({x, z})); };
    CHECK_FALSE(light.fill(frame_on("terrace")));

    const vec3 position(0.5F, 0.2F, 0.3F);
    REQUIRE(light.fill(frame_on("lake", "glow", position)));
    const vec4 beneath = light_at(0.5F, 0.3F);
    CHECK(beneath.r > 10 * beneath.b);
    CHECK(beneath.r > 10 * light_at(-1, 0.3F).r);

    const Frame frame = frame_on("snow", "glass", position);
    REQUIRE(light.fill(frame));
    const vec3 shadow = position - frame.stage->light.to_sun * (position.y / frame.stage->light.to_sun.y);
    CHECK(light.in_shadow_only());
    CHECK(light_at(shadow.x, shadow.z).r > 0.05F);
    CHECK(light_at(position.x, position.z).r == 0);
}
