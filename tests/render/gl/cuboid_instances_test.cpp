// Which cuboids each pass is given.
#include "render/gl/cuboid_instances.h"

#include "render/gl/gl_frames.h"
#include "support/catch.h"

using namespace dc;

namespace {

// Three cubes each way, with the picture on their fronts. The sun is to the left, above and in front.
Frame block_of_27() {
    Cut cut{.edge = 0.1F, .flat = false};
    for (int i = 0; i < 27; ++i) {
        const vec3 place = vec3(glm::ivec3(i % 3 - 1, i / 3 % 3 + 4, i / 9 - 1)) * cut.edge;
        cut.pieces.push_back({.pixels = {0, 0, 1, 1}, .half = vec3(cut.edge / 2), .home = {place}});
    }
    Frame frame{.canvas = {64, 36},
                .view = {0, 0, 64, 36},
                .camera = {.position = {0, 0.5F, 3}},
                .presence = 1,
                .texture = make_wall_texture(cut, std::make_shared<const Image>(Size{3, 3})),
                .stage = std::make_shared<const Stage>(),
                .material = shared_material(),
                .cut = std::make_shared<const Cut>(std::move(cut))};
    for (const Piece& piece : frame.cut->pieces)
        frame.cuboids.push_back({.pose = piece.home, .piece = static_cast<int>(frame.cuboids.size())});
    return frame;
}

// Those that are exposed, in view and plain.
std::array<int, 3> counts_of(const Frame& frame) {
    CuboidInstances instances;
    instances.update(frame, false);
    return {instances.exposed().count, instances.in_view().count, instances.plain().count};
}

}  // namespace

TEST_CASE("a pass is not given the cuboids that their neighbours cover from it") {
    Frame frame = block_of_27();
    CHECK(counts_of(frame) == std::array{19, 9, 0});

    SECTION("the right side comes into view") {
        frame.camera.position.x = 0.5F;
        CHECK(counts_of(frame) == std::array{23, 15, 9});
    }
    SECTION("the floor mirrors the underside") {
        frame.stage = cached_stage("lake");
        CHECK(counts_of(frame) == std::array{23, 9, 0});
    }
    SECTION("every cuboid shows through glass") {
        frame.material = cached_material("glass");
        CHECK(counts_of(frame) == std::array{27, 27, 27});
    }
    SECTION("what is behind the camera still casts its shadow") {
        frame.camera.position.z = -3;
        CHECK(counts_of(frame) == std::array{19, 0, 0});
    }
}
