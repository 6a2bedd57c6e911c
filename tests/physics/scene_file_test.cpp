#include "physics/trial/scene_file.h"

#include <sstream>

#include "support/catch.h"

namespace dc {
namespace {

std::vector<BodyDesc> scene_from(const std::string& text) {
    std::istringstream csv(text);
    return trial::read_scene(csv);
}

}  // namespace

TEST_CASE("a scene reads the same however it was saved") {
    const std::string text = GENERATE(as<std::string>(), "x,y,z,vx,vy,vz,wx,wy,wz\n1,2,3,4,5,6,7,8,-0.5\n",
                                      "\xEF\xBB\xBFx,y,z,vx,vy,vz,wx,wy,wz\r\n1,2,3,4,5,6,7,8,-5e-1\r\n\r\n",
                                      "\"x\", y, z, vx, vy, vz, wx, wy, wz\n\n\"1\", +2, 3.0, 4, 5, 6, 7, 8, -.5");
    const std::vector<BodyDesc> cubes = scene_from(text);
    REQUIRE(cubes.size() == 1);
    CHECK(cubes[0].pose.position == vec3(1, 2, 3));
    CHECK(cubes[0].motion.velocity == vec3(4, 5, 6));
    CHECK(cubes[0].motion.spin == vec3(7, 8, -0.5F));
}

TEST_CASE("a bad scene gets one line that names the row") {
    const std::string good = "x,y,z,vx,vy,vz,wx,wy,wz\n0,1,0,0,0,0,0,0,0\n";
    for (const std::string value : {"nan", "inf", "1e999", "", "1x", "one"}) {
        CHECK_THROWS_WITH(scene_from((good + "0,1,0,0,").append(value).append(",0,0,0,0")),
                          "row 3: vy is not a finite number");
    }
    CHECK_THROWS_WITH(scene_from(good + "1e9,1,0,0,0,0,0,0,0"), StartsWith("row 3: x is beyond"));
    CHECK_THROWS_WITH(scene_from(good + "\n0,1,0\n"), StartsWith("row 4: expected 9 values"));
    CHECK_THROWS_WITH(scene_from(good + std::string(5000, '1')), StartsWith("row 3: longer than"));
    CHECK_THROWS_WITH(scene_from("x;y;z\n"), StartsWith("row 1: expected the header"));
    CHECK_THROWS_WITH(scene_from(""), StartsWith("row 1: the file ends"));
}

}  // namespace dc
