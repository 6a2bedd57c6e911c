#include "physics/collision/lines.h"

#include "base/random.h"
#include "support/catch.h"

namespace dc {
namespace {

struct Meeting {
    int relation;
    float distance;
    vec3 on_a{0};
    vec3 on_b{0};
};

Meeting meet(vec3 point_a, vec3 direction_a, vec3 point_b, vec3 direction_b) {
    using namespace physics;
    const auto wide = [](vec3 a) { return Vectors{splat(a.x), splat(a.y), splat(a.z)}; };
    const LineMeetings all = relate({wide(point_a), wide(direction_a)}, {wide(point_b), wide(direction_b)});
    return {all.relation[0], all.distance[0], point_a + direction_a * all.along_a[0],
            point_b + direction_b * all.along_b[0]};
}

}  // namespace

TEST_CASE("two lines are the same, parallel, crossing or skew") {
    const vec3 x(1, 0, 0), y(0, 1, 0);
    const Meeting same = meet({1, 2, 3}, x, {7, 2, 3}, -x);
    CHECK(same.relation == physics::kSameLine);
    CHECK(same.distance == 0);
    CHECK(same.on_a == same.on_b);

    const Meeting parallel = meet({1, 2, 3}, x, {7, 5, 7}, x);
    CHECK(parallel.relation == physics::kParallelLines);
    CHECK(parallel.distance == 5);
    CHECK(parallel.on_b == vec3(1, 5, 7));

    const Meeting crossing = meet({1, 2, 3}, x, {4, 9, 3}, y);
    CHECK(crossing.relation == physics::kCrossingLines);
    CHECK(crossing.on_a == vec3(4, 2, 3));
    CHECK(crossing.on_b == vec3(4, 2, 3));

    const Meeting skew = meet({1, 2, 3}, x, {4, 9, 1}, y);
    CHECK(skew.relation == physics::kSkewLines);
    CHECK(skew.distance == 2);
    CHECK(skew.on_a == vec3(4, 2, 3));
    CHECK(skew.on_b == vec3(4, 2, 1));
}

TEST_CASE("lines agree with double precision down to a hundred-thousandth of a radian") {
    using glm::dvec3;
    Random random(1);
    for (const float angle : {1.0F, 1e-1F, 1e-2F, 1e-3F, 1e-4F, 1e-5F}) {
        for (int round = 0; round < 100; ++round) {
            const quat turn = random.rotation();
            const vec3 u = turn * vec3(1, 0, 0);
            const vec3 v = turn * vec3(std::cos(angle), std::sin(angle), 0) * random.sign();
            const vec3 closest = random.in_ball();
            const vec3 p = closest + u * random.between(-1, 1);
            const vec3 q = closest + v * random.sign() + turn * vec3(0, 0, 0.01F);

            const dvec3 normal = cross(dvec3(u), dvec3(v)), between = dvec3(q) - dvec3(p);
            const double along = dot(cross(between, dvec3(v)), normal) / dot(normal, normal);
            const Meeting found = meet(p, u, q, v);
            CAPTURE(angle, round);
            REQUIRE(found.relation == physics::kSkewLines);
            REQUIRE(found.distance == Approx(std::abs(dot(between, normalize(normal)))).margin(2e-6));
            REQUIRE(distance(found.on_a, found.on_b) == Approx(found.distance).margin(2e-6));
            // No method can beat the inputs' own rounding, which the small angle magnifies.
            REQUIRE(distance(dvec3(found.on_a), dvec3(p) + dvec3(u) * along) < 1e-6 / angle);
        }
    }
}

}  // namespace dc
