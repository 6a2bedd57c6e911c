// Seeded properties of the box test, against the slow reference.
#include <optional>

#include "base/random.h"
#include "physics/rigid_body.h"
#include "physics/trial/reference.h"
#include "physics/tuning.h"
#include "support/catch.h"

namespace dc {
namespace {

using physics::Manifold;
using physics::to_vec3;

std::optional<Manifold> collide(const trial::Cuboid& a, const trial::Cuboid& b, Simd simd, vec3 travel = vec3(0)) {
    using namespace physics;
    const auto box = [](const trial::Cuboid& cuboid, vec3 way) {
        const quat& q = cuboid.pose.rotation;
        return Box{to_quad(cuboid.pose.position), {q.x, q.y, q.z, q.w}, to_quad(cuboid.half), to_quad(way)};
    };
    const Box box_a = box(a, vec3(0)), box_b = box(b, travel);
    std::array<Manifold, kMaxLanes> results;
    std::array<const Box*, kMaxLanes> all_a{}, all_b{};
    all_a.fill(&box_a);
    all_b.fill(&box_b);
    const Kernels& kernels = simd == Simd::avx2 ? kAvx2Kernels : kSse2Kernels;
    if (kernels.cull(all_a.data(), all_b.data()) == 0) return std::nullopt;
    if (kernels.collide(all_a.data(), all_b.data(), results.data()) == 0) return std::nullopt;
    return results[0];
}

std::vector<physics::Quad> used_points(const Manifold& manifold) {
    std::vector<physics::Quad> points;
    std::ranges::copy_if(manifold.points, std::back_inserter(points),
                         [](const physics::Quad& point) { return point.w < physics::kNoPoint; });
    return points;
}

vec3 any_half(Random& random) {
    return {random.between(0.1F, 1), random.between(0.1F, 0.5F), random.between(0.1F, 0.5F)};
}

// Two cuboids `gap` apart. Every other pair is nearly aligned, as in a wall.
std::pair<trial::Cuboid, trial::Cuboid> pair_with_gap(Random& random, double gap) {
    const trial::Cuboid a{{random.in_ball() * 20.0F, random.rotation()}, any_half(random)};
    const float skew = std::pow(10.0F, random.between(-7, -1));
    const quat turn =
        random.chance(0.5F) ? random.rotation() : normalize(quat(1, random.in_ball() * skew)) * a.pose.rotation;
    trial::Cuboid b{{a.pose.position, turn}, any_half(random)};
    const vec3 way = random.rotation() * vec3(1, 0, 0);
    float reach = 2;
    for (int halving = 0; halving < 16; ++halving) {
        b.pose.position += way * (trial::separation(a, b) < gap ? reach : -reach);
        reach /= 2;
    }
    return {a, b};
}

}  // namespace

TEST_CASE("the box test finds the reference's depth, with points on both cuboids") {
    constexpr double kSlack = 0.006 + physics::tuning::kLevelDepth;  // with the rim's inset and the axes' handicaps
    Random random(1);
    for (int round = 0; round < 1500; ++round) {
        const auto [a, b] = pair_with_gap(random, random.between(-0.06F, -0.005F));
        const double expected = trial::separation(a, b);
        const std::optional<Manifold> manifold = collide(a, b, best_simd());
        CAPTURE(round, expected);
        REQUIRE(manifold);
        const vec3 normal = to_vec3(manifold->normal);
        REQUIRE(length(normal) == Approx(1).margin(1e-4));
        REQUIRE(trial::gap_along(a, b, normal) == Approx(expected).margin(0.0025));
        REQUIRE(manifold->points[0].w == Approx(expected).margin(kSlack));
        for (const physics::Quad& point : used_points(*manifold)) {
            const vec3 place = b.pose.position + to_vec3(point);
            REQUIRE(std::abs(trial::distance_to_surface(a, place - normal * (point.w / 2))) < 1e-3);
            REQUIRE(std::abs(trial::distance_to_surface(b, place + normal * (point.w / 2))) < 1e-3);
        }
        REQUIRE(to_vec3(collide(a, b, Simd::sse2)->points[0]) == to_vec3(manifold->points[0]));
    }
}

TEST_CASE("cuboids that are apart have no contact, until one is about to hit the other") {
    Random random(2);
    for (int round = 0; round < 500; ++round) {
        const auto [a, b] = pair_with_gap(random, physics::tuning::kMargin + random.between(0.005F, 0.5F));
        CAPTURE(round);
        REQUIRE_FALSE(collide(a, b, best_simd()));
        const vec3 through = (a.pose.position - b.pose.position) * 2.0F;
        const std::optional<Manifold> manifold = collide(a, b, best_simd(), through);
        REQUIRE(manifold);
        REQUIRE(manifold->points[0].w + dot(through, to_vec3(manifold->normal)) < 0);
    }
}

TEST_CASE("a face contact is clipped to where the faces overlap") {
    const std::optional<Manifold> manifold = collide({}, {{{0.6F, 0.99F, 0.25F}}}, best_simd());
    REQUIRE(manifold);
    const std::vector<physics::Quad> points = used_points(*manifold);
    REQUIRE(points.size() == 4);
    for (const vec3 corner :
         {vec3(-0.5F, -0.495F, -0.5F), {-0.1F, -0.495F, -0.5F}, {-0.5F, -0.495F, 0.25F}, {-0.1F, -0.495F, 0.25F}}) {
        CHECK(std::ranges::any_of(
            points, [&](const physics::Quad& point) { return distance(to_vec3(point), corner) < 0.004F; }));
    }
}

TEST_CASE("crossed edges touch where they cross") {
    const trial::Cuboid a{{vec3(0), angleAxis(kPi / 4, vec3(1, 0, 0))}};
    const trial::Cuboid b{{{0.2F, 1.4F, 0.1F}, angleAxis(kPi / 4, vec3(0, 0, 1))}};
    const std::optional<Manifold> manifold = collide(a, b, best_simd());
    REQUIRE(manifold);
    CHECK(distance(to_vec3(manifold->normal), vec3(0, 1, 0)) < 1e-5F);
    CHECK(distance(b.pose.position + to_vec3(manifold->points[0]), vec3(0.2F, 0.7F, 0)) < 1e-5F);
    CHECK(manifold->points[0].w == Approx(1.4 - std::sqrt(2.0)).margin(1e-5));
}

}  // namespace dc
