#include "scenery/occlusion.h"

#include "base/random.h"
#include "support/catch.h"
#include "support/scenery.h"

using namespace dc;

namespace {

Frame cubes_at(const std::vector<vec3>& places, float edge) {
    Frame frame{.stage = cached_stage("terrace"),
                .cut = std::make_shared<const Cut>(Cut{std::vector<Piece>(places.size(), {{}, vec3(edge / 2)}), edge})};
    for (const vec3& place : places) frame.cuboids.push_back({.pose = {place}});
    return frame;
}

}  // namespace

TEST_CASE("an occlusion grid that is used again equals a new one, and says which rows changed") {
    Random random(3);
    OcclusionGrid used;
    for (int round = 0; round < 30; ++round) {
        const float top = random.between(0, 2);
        std::vector<vec3> places(random.below(4) * 10);
        for (vec3& place : places) place = random.in_ball() * vec3(1, top, 1) / 2.0F + vec3(0, top / 2, 0);
        const Frame frame = cubes_at(places, round / 10 == 1 ? 0.2F : 0.06F);

        std::vector<std::uint8_t> copy(used.cells().begin(), used.cells().end());
        used.fill(frame);
        copy.resize(used.cells().size(), 9);
        for (int cell = 0; cell < std::ssize(copy); ++cell) {
            if (cell / used.extent().x % used.extent().y < used.changed_rows()) copy[cell] = used.cells()[cell];
        }
        OcclusionGrid fresh;
        fresh.fill(frame);
        CHECK(std::ranges::equal(used.cells(), fresh.cells()));
        CHECK(std::ranges::equal(copy, fresh.cells()));
    }
}

TEST_CASE("a cuboid on the floor darkens a round patch of any size, and never the rim") {
    const float edge = GENERATE(0.03F, 0.2F);
    Frame frame = cubes_at({{0, edge / 2, 0}, {0, edge / 2, 0}}, edge);
    frame.cuboids[1].pose.position.x = frame.stage->desc.clearing * 0.9F;
    frame.cut = std::make_shared<const Cut>(Cut{frame.cut->pieces, 0.03F});
    ContactMap map;
    map.fill(frame, 100);
    const int middle = map.edge() / 2;
    const auto at = [&](int x, int y) { return int{map.texels()[(middle + y) * map.edge() + middle + x]}; };

    CHECK(at(0, 0) == Approx(150).margin(1));
    const int reach = map.patches()[0].width / 2 + 1;
    for (int step = 1; step <= reach; ++step) {
        CHECK(at(step, 0) <= at(step - 1, 0));
        CHECK(at(-step, 0) == at(step, 0));
        CHECK(at(0, step) == Approx(at(step, 0)).margin(1));
    }
    CHECK(at(reach, 0) == 0);
    CHECK(at(middle - 10, 0) == 0);
}
