#include "scenery/hidden_faces.h"

#include "support/catch.h"

using namespace dc;

namespace {

constexpr FaceBits kLeft = face_bit(0, false);
constexpr FaceBits kRight = face_bit(0, true);
constexpr FaceBits kBottom = face_bit(1, false);
constexpr FaceBits kTop = face_bit(1, true);

// Two bricks end to end, and a third across their joint, all turned about the vertical.
struct Bricks {
    quat turn = angleAxis(0.7F, vec3(0, 1, 0));
    Cut cut{.edge = 0.1F, .flat = false};
    Frame frame;
    HiddenFaces hidden;

    Bricks() {
        for (const vec3 place : {vec3(-0.1F, 0.05F, 0), vec3(0.1F, 0.05F, 0), vec3(0, 0.15F, 0)}) {
            cut.pieces.push_back({.half = {0.1F, 0.05F, 0.05F}, .home = {turn * place, turn}});
        }
    }

    void stand() {
        frame.cut = std::make_shared<const Cut>(cut);
        frame.cuboids.clear();
        for (int i = 0; i < 3; ++i) frame.cuboids.push_back({.pose = cut.pieces[i].home, .loose = 0.5F, .piece = i});
    }

    std::vector<int> faces(float loosest = 0.9F) {
        hidden.update(frame, loosest);
        return {hidden.of(0), hidden.of(1), hidden.of(2)};
    }
};

}  // namespace

TEST_CASE_METHOD(Bricks, "a face is hidden only while neighbours cover all of it") {
    stand();
    CHECK(faces() == std::vector<int>{kRight, kLeft, kBottom});
    CHECK(faces(0.4F) == std::vector<int>{0, 0, 0});

    SECTION("they stay hidden in a slab that moves as one") {
        const quat tip = angleAxis(0.4F, vec3(1, 0, 0));
        for (Cuboid& cuboid : frame.cuboids) cuboid.pose = {tip * cuboid.pose.position + 0.3F, tip * turn};
        CHECK(faces() == std::vector<int>{kRight, kLeft, kBottom});
    }
    SECTION("a neighbour moves") {
        frame.cuboids[1].pose.position.z += 0.001F;
        CHECK(faces() == std::vector<int>{0, 0, 0});
    }
    SECTION("a neighbour splits") {
        frame.cuboids[0].part.high.z = 0;
        CHECK(faces() == std::vector<int>{0, 0, 0});
    }
}

TEST_CASE_METHOD(Bricks, "a neighbour covers a face if it is square to it, whichever way it points") {
    cut.pieces[2].half = {0.05F, 0.05F, 0.2F};
    cut.pieces[2].home.rotation = turn * angleAxis(kPi / 2, vec3(0, 1, 0));
    stand();
    CHECK(faces() == std::vector<int>{kRight | kTop, kLeft | kTop, kBottom});

    cut.pieces[2].home.rotation = turn * angleAxis(1.5F, vec3(0, 1, 0));
    stand();
    CHECK(faces() == std::vector<int>{kRight, kLeft, 0});
}
