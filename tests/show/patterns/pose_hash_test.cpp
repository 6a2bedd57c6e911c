// One seed gives one show in every build. After a change that is meant to alter the motion, store the new hashes with
//     cmake --build build/linux --target pose_hashes
#include <bit>
#include <fstream>
#include <map>

#include "show/patterns/sample_photo.h"
#include "show/simulated_cycle.h"
#include "support/catch.h"

using namespace dc;

namespace {

// FNV-1a over the bits of the camera and of every cuboid's pose, once a second through a whole cycle. The materials and
// the endings take turns.
std::uint32_t pose_hash(const Pattern& pattern, const std::string& structure) {
    const Size canvas{160, 90};
    const std::size_t turn = &pattern - all_patterns().data();
    const bool reveals = pattern.name == "blast" && structure == "wall";  // which needs a finer wall
    Cycle cycle({.pattern = &pattern,
                 .size = reveals               ? 48
                         : structure == "wall" ? 120
                                               : 270,
                 .shape = reveals ? Shape::cube : Shape::brick,
                 .seed = 7,
                 .material = &all_materials()[turn % all_materials().size()],
                 .slow_motion = turn % 5 == 0,
                 .ending = find_ending(reveals         ? "reveal"
                                       : turn % 4 == 3 ? "rewind"
                                                       : "rebuild"),
                 .structure = find_structure(structure)},
                sample_photo(canvas), CameraMode::moving);
    simulate_cycle(cycle, canvas, [] {});
    REQUIRE((cycle.ending().name == "reveal") == reveals);
    std::uint32_t hash = 2166136261;
    const auto add = [&](const auto& values) {
        for (int i = 0; i < values.length(); ++i) hash = (hash ^ std::bit_cast<std::uint32_t>(values[i])) * 16777619;
        hash ^= hash >> 15;
    };
    for (int second = 1; static_cast<float>(second) < *cycle.duration(); ++second) {
        const Frame frame = cycle.frame(static_cast<float>(second));
        add(frame.camera.position);
        for (const Cuboid& cuboid : frame.cuboids) {
            add(cuboid.pose.position);
            add(cuboid.pose.rotation);
        }
    }
    return hash;
}

// By the names of a pattern and a structure that it suits.
std::map<std::string, std::uint32_t> pose_hashes() {
    std::map<std::string, std::uint32_t> hashes;
    for (const Pattern& pattern : all_patterns()) {
        for (const std::string& structure : pattern.traits.structures)
            hashes[pattern.name + " " + structure] = pose_hash(pattern, structure);
    }
    return hashes;
}

}  // namespace

TEST_CASE("every pattern gives the stored poses") {
    std::map<std::string, std::uint32_t> stored{
#include "show/patterns/pose_hashes.inc"
    };
    const std::map<std::string, std::uint32_t> hashes = pose_hashes();
    CHECK(stored.size() == hashes.size());
    for (const auto& [name, hash] : hashes) {
        INFO(name << ": if its motion was meant to change, build the target pose_hashes");
        CHECK(hash == stored[name]);
    }
}

TEST_CASE("write pose_hashes.inc in the current folder", "[.write-hashes]") {
    std::ofstream file("pose_hashes.inc");
    file << "// Written by the target pose_hashes.\n" << std::hex;
    for (const auto& [name, hash] : pose_hashes()) file << "{\"" << name << "\", 0x" << hash << "},\n";
    CHECK(file.flush().good());
}
