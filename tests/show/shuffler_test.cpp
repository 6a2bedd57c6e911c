#include "show/shuffler.h"

#include <set>

#include "base/log.h"
#include "settings/table.h"
#include "show/wall/wall.h"
#include "support/catch.h"

using namespace dc;

TEST_CASE("the fixed pattern names exist") {
    for (const char* name : {"crumble", "blast", "wrecking-ball", "cannonade", "topple", "domino", "implode",
                             "earthquake", "vortex", "hourglass", "zero-gravity", "windows"}) {
        CHECK(find_pattern(name) != nullptr);
    }
    CHECK(find_pattern("melt") == nullptr);
}

TEST_CASE("every list setting has names, and takes each of them") {
    for (const Setting& setting : all_settings()) {
        if (setting.list == nullptr) continue;
        REQUIRE(!list_names(setting.key).empty());
        for (const std::string& name : list_names(setting.key)) {
            Settings settings;
            set_setting(settings, setting.key, name, list_names);
            CHECK(get_setting(settings, setting.key) == name);
        }
    }
}

TEST_CASE("chosen patterns are shuffled without repeats") {
    Shuffler shuffler({.patterns = {"blast", "vortex", "domino"}, .structures = {"wall"}}, 3, {1920, 1080},
                      kMaxCuboids);
    std::string_view last;
    std::set<std::string_view> openers;
    for (int round = 0; round < 20; ++round) {
        std::set<std::string_view> played;
        for (int i = 0; i < 3; ++i) {
            const std::string_view name = shuffler.next().pattern->name;
            CHECK(std::exchange(last, name) != name);
            played.insert(name);
            if (i == 0) openers.insert(name);
        }
        CHECK(played == std::set<std::string_view>{"blast", "domino", "vortex"});
    }
    CHECK(openers.size() == 3);
}

TEST_CASE("random size, shape and stone vary from cycle to cycle") {
    Shuffler shuffler({.size = std::nullopt, .shape = std::nullopt}, 1, {1920, 1080}, kMaxCuboids);
    std::set<int> sizes;
    std::set<Shape> shapes;
    std::set<StoneKind> stones;
    for (int i = 0; i < 40; ++i) {
        const FallPlan plan = shuffler.next();
        sizes.insert(plan.size);
        shapes.insert(plan.shape);
        stones.insert(plan.stone);
    }
    CHECK(sizes.size() > 15);
    CHECK(shapes.size() == 4);
    CHECK(stones.size() == 4);
}

TEST_CASE("a size that makes too many cuboids is raised, and logged once") {
    std::vector<std::string> lines;
    set_log_sink([&](std::string_view line) { lines.emplace_back(line); });
    Shuffler shuffler({.size = 8, .patterns = {"blast"}}, 1, {5760, 1080}, kMaxCuboids);
    CHECK(shuffler.next().size == 13);
    CHECK(shuffler.next().size == 13);
    set_log_sink({});
    CHECK(lines == std::vector<std::string>{"size raised from 8 to 13 to stay within 40000 cuboids"});
}
