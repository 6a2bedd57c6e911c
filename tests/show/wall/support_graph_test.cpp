#include "show/wall/support_graph.h"

#include <functional>

#include "show/patterns/sample_photo.h"
#include "show/wall/wall.h"
#include "support/catch.h"

using namespace dc;

namespace {

// The centres of all that fails once the cuboids in `hole` have gone, in a wall 1.78 wide.
std::vector<vec2> failing_around(Shape shape, int size, const std::function<bool(vec2)>& hole) {
    const WallLayout layout = describe_wall(cut_wall(*sample_photo({384, 216}).image, size, shape), {}, {});
    SupportGraph supports(layout);
    for (int i = 0; i < layout.count(); ++i) {
        if (hole(layout.cuboids[i].centre)) supports.remove(i);
    }
    std::vector<vec2> centres;
    while (!supports.holds()) {
        for (const int cuboid : supports.take_failure()) centres.push_back(layout.cuboids[cuboid].centre);
    }
    return centres;
}

}  // namespace

TEST_CASE("load decides what stands, whatever the cuboids' shape and size") {
    const Shape shape = GENERATE(Shape::cube, Shape::brick, Shape::mixed);
    const int size = GENERATE(20, 40);
    CAPTURE(shape, size);
    const auto fails_at = [&](vec2 place, const std::function<bool(vec2)>& hole) {
        return std::ranges::any_of(failing_around(shape, size, hole),
                                   [&](vec2 p) { return distance(p, place) < 0.06F; });
    };

    INFO("an arch holds");
    CHECK_FALSE(fails_at({0, 0.7F}, [](vec2 p) { return length(p - vec2(0, 0.3F)) < 0.33F; }));
    INFO("a short lintel holds, and a long thin one does not");
    CHECK_FALSE(fails_at({0, 0.95F}, [](vec2 p) { return std::abs(p.x) < 0.1F && p.y < 0.88F; }));
    CHECK(fails_at({0, 0.95F}, [](vec2 p) { return std::abs(p.x) < 0.5F && p.y < 0.88F; }));
    INFO("a ledge holds, and an overhang does not");
    CHECK_FALSE(fails_at({0.85F, 0.9F}, [](vec2 p) { return p.x > 0.82F && p.y < 0.6F; }));
    CHECK(fails_at({0.85F, 0.9F}, [](vec2 p) { return p.x > 0.55F && p.y < 0.6F; }));
    INFO("a broad pier holds its load, and a thin neck does not");
    const auto pier = [](float half) { return [=](vec2 p) { return std::abs(p.x) > (p.y > 0.4F ? 0.2F : half); }; };
    CHECK_FALSE(fails_at({0, 0.9F}, pier(0.15F)));
    CHECK(fails_at({0, 0.9F}, pier(0.04F)));
    INFO("a stump stands, and a column does not");
    CHECK_FALSE(fails_at({0, 0.1F}, [](vec2 p) { return std::abs(p.x) > 0.06F || p.y > 0.15F; }));
    CHECK(fails_at({0, 0.9F}, [](vec2 p) { return std::abs(p.x) > 0.04F; }));
    INFO("an island falls");
    CHECK(fails_at({0, 0.5F}, [](vec2 p) { return std::abs(length(p - vec2(0, 0.5F)) - 0.17F) < 0.07F; }));
}

TEST_CASE("a wall of any proportions stands with a cuboid gone from its top") {
    const Size canvas = GENERATE(Size{16, 400}, Size{90, 160}, Size{800, 20});
    const WallLayout layout = describe_wall(cut_wall(canvas, 200, Shape::brick), {}, {});
    SupportGraph supports(layout);
    supports.remove(layout.count() - 1);
    CHECK(supports.take_failure().empty());
}
