// The policy, on simulated GPUs and processors.
#include "player/governor.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <vector>

#include "base/random.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

using namespace dc;

namespace {

struct Machine {
    double high = 0;  // seconds that a frame takes at that tier
    std::array<double, 3> tiers{0.2, 0.45, 1};
    bool has_timer = true;
    int cores = 1;            // that share a frame's work
    double refresh_rate = 0;  // of its display, if that holds frames back
    double kept_busy = 0;     // the share that its driver keeps it at, by lowering its clock
    std::function<double(const RenderLevel&)> factor = [](const RenderLevel&) { return 1.0; };

    double busy(const RenderLevel& level) const {
        const double area = level.quality.resolution * level.quality.resolution;
        return high * tiers.at(static_cast<int>(level.quality.tier)) * (0.15 + 0.85 * area) * factor(level);
    }

    double share(const RenderLevel& level) const { return busy(level) * level.fps; }

    // The levels that one collapse of ten seconds went through.
    std::vector<RenderLevel> play_cycle(Governor& governor) const {
        std::vector levels{governor.level()};
        for (double time = 0; time < 10;) {
            const double cost = busy(levels.back());
            const double interval =
                std::max({cost / cores, 1.0 / levels.back().fps, refresh_rate > 0 ? 1 / refresh_rate : 0});
            const double measured = std::max(cost, kept_busy * interval);
            governor.observe({interval, has_timer ? std::optional(measured) : std::nullopt});
            if (governor.level() != levels.back()) levels.push_back(governor.level());
            time += interval;
        }
        governor.review();
        return levels;
    }

    // The level that it spends the most cycles at.
    RenderLevel settle(Governor& governor) const {
        std::vector<RenderLevel> ends(12);
        for (RenderLevel& end : ends) end = play_cycle(governor).back();
        return std::ranges::max(ends, {}, [&](const RenderLevel& level) { return std::ranges::count(ends, level); });
    }

    std::string settle_under(const GovernorDesc& desc) const {
        Governor governor(desc);
        return describe(settle(governor));
    }
};

constexpr GovernorDesc kSoftware{.gpu = false, .pixels = std::size_t{1920} * 1080};

Machine processor(double high) {
    return {.high = high, .tiers = {0.7, 0.85, 1}, .cores = 4};
}

}  // namespace

TEST_CASE("a GPU gets the highest tier that keeps it busy half of the time, and a quarter on battery") {
    const double high = GENERATE(0.002, 0.007, 0.009, 0.015, 0.02, 0.04);
    const bool on_battery = GENERATE(false, true);
    const Machine gpu{high};
    Governor governor({.fps = on_battery ? 30 : 60, .on_battery = on_battery});
    const RenderLevel level = gpu.settle(governor);
    CHECK(level.quality.tier == (high < 0.008 ? Tier::high : high < 0.018 ? Tier::medium : Tier::low));
    CHECK(level.quality.resolution == 1);
    CHECK(gpu.share(level) <= (on_battery ? 0.25 : 0.5));
}

TEST_CASE("a GPU that sets its clock so as to stay 80% busy keeps its quality, in this run and in the next") {
    const bool on_battery = GENERATE(false, true);
    const GovernorDesc desc{.fps = on_battery ? 30 : 60, .on_battery = on_battery};
    const Machine gpu{.high = 0.004, .refresh_rate = GENERATE(30.0, 60.0), .kept_busy = 0.8};
    Governor governor(desc);
    const RenderLevel first = governor.level();
    int lowered = 0;
    for (int cycle = 0; cycle < 30; ++cycle) {
        const std::vector<RenderLevel> levels = gpu.play_cycle(governor);
        REQUIRE(levels.size() == 1);
        REQUIRE(levels[0].quality.resolution == 1);
        REQUIRE(Governor(desc, governor.memory()).level() == first);
        lowered += levels[0] != first ? 1 : 0;
    }
    CHECK(lowered == 1);  // the trial

    Governor next(desc, governor.memory());
    for (int cycle = 0; cycle < 5; ++cycle) CHECK(gpu.play_cycle(next) == std::vector{first});
}

TEST_CASE("a GPU that sets its own clock still gives way to late frames, and is trusted once it reads idle") {
    CHECK(Machine{.high = 0.07, .kept_busy = 0.8}.settle_under({}) == "low, 60 frames a second, resolution 100%");
    Governor governor({});
    Machine{.high = 0.004, .kept_busy = 0.8}.settle(governor);
    CHECK(Machine{0.004}.settle(governor).quality.tier == Tier::high);
}

TEST_CASE("a slow GPU gives up frame rate first, and resolution only to late frames") {
    CHECK(Machine{0.07}.settle_under({}) == "low, 30 frames a second, resolution 100%");
    CHECK(Machine{0.1}.settle_under({}) == "low, 30 frames a second, resolution 100%");
    CHECK(Machine{0.2}.settle_under({}) == "low, 30 frames a second, resolution 100%");
    CHECK(Machine{0.35}.settle_under({}) == "low, 30 frames a second, resolution 67%");
    CHECK(Machine{0.03}.settle_under({.fps = 144}) == "low, 60 frames a second, resolution 100%");
}

TEST_CASE("the level changes in mid-collapse only if frames run late, and a crawl ends within three frames") {
    Governor loud({});
    CHECK(Machine{0.03}.play_cycle(loud).size() == 1);
    CHECK(loud.level().quality.tier == Tier::low);

    int frame = 0;
    Governor hitching({});
    CHECK(
        Machine{.high = 0.004, .factor = [&](auto) { return ++frame % 7 < 2 ? 50 : 1; }}.play_cycle(hitching).size() ==
        1);

    Governor crawling({});
    for (int i = 0; i < 3; ++i) crawling.observe({0.5, 0.5});
    CHECK(crawling.level().quality.resolution < 0.5F);
}

TEST_CASE("on a GPU the tier changes only between falls, and until then a lower resolution stands in") {
    Governor governor({});
    const std::vector<RenderLevel> levels = Machine{0.07}.play_cycle(governor);
    for (const RenderLevel& level : levels) CHECK(level.quality.tier == Tier::medium);
    CHECK(Machine{0.07}.busy(levels.back()) < 1.4 / levels.back().fps);
    CHECK(governor.level().quality == Quality{Tier::low});
}

TEST_CASE("a display that refreshes at 30 Hz costs no quality") {
    CHECK(Machine{.high = 0.004, .refresh_rate = 30}.settle_under({}) == "high, 60 frames a second, resolution 100%");
}

TEST_CASE("a GPU that throttles is followed down, is tried ever more rarely, and gets its tier back once it is cool") {
    double heat = 0;
    Machine gpu{0.006};
    gpu.factor = [&](const RenderLevel& level) {
        heat += ((level.quality.tier == Tier::high ? 1 : 0) - heat) / 100;
        return 1 + heat;
    };
    Governor governor({});
    std::array<int, 2> hot_cycles{};
    for (int cycle = 0; cycle < 80; ++cycle) {
        hot_cycles.at(cycle / 40) += gpu.play_cycle(governor).front().quality.tier == Tier::high ? 1 : 0;
    }
    CHECK((hot_cycles[0] >= 3 && hot_cycles[0] <= 5));
    CHECK(hot_cycles[1] <= 2);

    for (int cycle = 0; cycle < 32; ++cycle) Machine{0.006}.play_cycle(governor);
    CHECK(governor.level().quality.tier == Tier::high);
}

TEST_CASE("a GPU whose timer returns nothing is judged by late frames, and never gets the top tier") {
    const auto untimed = [](double high) { return Machine{.high = high, .has_timer = false}; };
    CHECK(untimed(0.002).settle_under({}) == "medium, 60 frames a second, resolution 100%");
    CHECK(untimed(0.07).settle_under({}) == "low, 60 frames a second, resolution 100%");
    CHECK(untimed(0.35).settle_under({}) == "low, 30 frames a second, resolution 67%");

    Governor governor({});
    untimed(2).play_cycle(governor);
    for (int cycle = 0; cycle < 8; ++cycle) untimed(0.002).play_cycle(governor);
    CHECK(describe(governor.level()) == "medium, 60 frames a second, resolution 100%");

    Governor reading_zero({});
    for (int frame = 0; frame < 600; ++frame) reading_zero.observe({1.0 / 60, 0.0});
    reading_zero.review();
    CHECK(reading_zero.level().quality.tier == Tier::medium);
}

TEST_CASE("quality does not pump on a GPU of any speed with uneven frames") {
    Random random(7);
    for (int trial = 0; trial < 12; ++trial) {
        const Machine gpu{.high = random.between(0.004F, 0.1F),
                          .factor = [&](auto) { return random.between(0.6F, 1.3F); }};
        Governor governor({});
        int changes = 0;
        for (int cycle = 0; cycle < 24; ++cycle) {
            const RenderLevel first = gpu.play_cycle(governor).front();
            changes += cycle >= 12 && governor.level() != first ? 1 : 0;
        }
        REQUIRE(changes <= 2);
    }
}

TEST_CASE("software keeps to 30 frames a second and under one core, with two thirds of the resolution or more") {
    const double high = GENERATE(0.01, 0.035, 0.05, 0.07);
    Governor governor(kSoftware);
    CHECK(describe(governor.level()) == "low, 30 frames a second, resolution 67%");
    const RenderLevel level = processor(high).settle(governor);
    CHECK(level.fps == 30);
    CHECK(processor(high).share(level) < 1);
    CHECK(processor(high).share(level) > std::min(0.7, high * 29));
    CHECK(processor(0.15).settle_under(kSoftware) == "low, 30 frames a second, resolution 67%");
}

TEST_CASE("a chosen tier is kept whatever it costs, and gives up resolution only to late frames") {
    CHECK(Machine{0.03}.settle_under({.tier = Tier::high}) == "high, 60 frames a second, resolution 100%");
    CHECK(Machine{0.001}.settle_under({.tier = Tier::low}) == "low, 60 frames a second, resolution 100%");
    CHECK(Machine{0.07}.settle_under({.tier = Tier::high}) == "high, 60 frames a second, resolution 67%");
    CHECK(processor(0.06).settle_under({.tier = Tier::high, .gpu = false}) ==
          "high, 60 frames a second, resolution 100%");
}

TEST_CASE("the software floor is tried before late frames cost resolution, and stays only if it is quicker") {
    const auto after_a_cycle = [](double with_software_floor, bool floor_is_free) {
        Governor governor({.floor_is_free = floor_is_free});
        const Machine gpu{.high = 0.3,
                          .factor = [=](auto level) { return level.quality.software_floor ? with_software_floor : 1; }};
        gpu.play_cycle(governor);  // which brings it to the lowest tier
        return describe(gpu.play_cycle(governor).back());
    };
    CHECK(after_a_cycle(0.5, true) == "low, 30 frames a second, resolution 100%, software floor");
    CHECK_THAT(after_a_cycle(1.2, true), !ContainsSubstring("100%") && !ContainsSubstring("floor"));
    CHECK_THAT(after_a_cycle(0.5, false), !ContainsSubstring("100%") && !ContainsSubstring("floor"));
}

TEST_CASE("the next run starts at the level that was remembered for its driver and screen") {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "quality.txt";
    remember_level(file, "A, 1920x1080", "medium, 60 frames a second, resolution 100%");
    remember_level(file, "A, 3840x2160", Machine{0.35}.settle_under({}));
    remember_level(file, "A, 1920x1080", "high, 60 frames a second, resolution 100%");

    const auto start = [&](const char* key) { return describe(Governor({}, recall_level(file, key)).level()); };
    CHECK(start("A, 1920x1080") == "high, 60 frames a second, resolution 100%");
    CHECK(start("A, 3840x2160") == "low, 30 frames a second, resolution 67%");
    CHECK(start("B, 1920x1080") == "medium, 60 frames a second, resolution 100%");
    CHECK(Governor({}, "nonsense").level() == Governor({}).level());
    for (int i = 0; i < 16; ++i) remember_level(file, std::to_string(i), "x");
    CHECK(recall_level(file, "A, 1920x1080").empty());
}

TEST_CASE("levels that release 1.0.0 stored are forgotten") {
    const ScratchFolder folder;
    const std::filesystem::path file = folder.path() / "quality.txt";
    std::ofstream(file) << "A\tlow, 30 frames a second, resolution 50%\n";
    CHECK(recall_level(file, "A").empty());
    remember_level(file, "B", "high, 60 frames a second, resolution 100%");
    CHECK(recall_level(file, "A").empty());
}
