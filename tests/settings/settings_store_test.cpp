#include "settings/store.h"

#include "base/log.h"
#include "settings/sample_names.h"
#include "support/catch.h"

using namespace dc;

namespace {

using StoredValues = std::map<std::string, std::string>;

StoredText text_of(const StoredValues& values) {
    return [values](std::string_view key) -> std::optional<std::string> {
        const auto found = values.find(std::string(key));
        if (found == values.end()) return std::nullopt;
        if (found->second == "(binary)") throw std::runtime_error(found->first + " is not text");
        return found->second;
    };
}

}  // namespace

// These are on people's PCs. Later releases may add to them, but must go on reading them as they are.
TEST_CASE("the stored form of release 1.0 is read and written") {
    const StoredValues defaults{
        {"source", "auto"},      {"folder", ""},    {"subfolders", "yes"}, {"fit", "fill"},
        {"size", "30"},          {"shape", "cube"}, {"patterns", "all"},   {"stone", "random"},
        {"speed", "1"},          {"hold", "auto"},  {"camera", "moving"},  {"monitors", "each"},
        {"renderer", "auto"},    {"floor", "auto"}, {"fps", "60"},         {"desktop-when-locked", "no"},
        {"black-after", "auto"}, {"seed", "random"}};
    CHECK(read_settings(text_of(defaults), sample_names) == Settings{.fit = Fit::fill});
    CHECK(std::ranges::includes(values_to_store({.fit = Fit::fill}, text_of({}), sample_names), defaults));

    const StoredValues values{{"source", "wallpaper"},
                              {"folder", "D:\\写真"},
                              {"subfolders", "no"},
                              {"fit", "fit"},
                              {"size", "random"},
                              {"shape", "tile"},
                              {"patterns", "blast,wrecking-ball"},
                              {"stone", "chiselled"},
                              {"speed", "0.75"},
                              {"hold", "12.5"},
                              {"camera", "fixed"},
                              {"monitors", "span"},
                              {"renderer", "software"},
                              {"floor", "shader"},
                              {"fps", "144"},
                              {"desktop-when-locked", "yes"},
                              {"black-after", "30"},
                              {"seed", "4294967296"}};
    const Settings settings{.source = Source::wallpaper,
                            .folder = "D:\\写真",
                            .subfolders = false,
                            .fit = Fit::fit,
                            .size = std::nullopt,
                            .shape = Shape::tile,
                            .patterns = {"blast", "wrecking-ball"},
                            .materials = {"stone"},
                            .stone = StoneKind::chiselled,
                            .speed = 0.75,
                            .hold = 12.5,
                            .camera = CameraMode::fixed,
                            .monitors = MonitorMode::span,
                            .renderer = RendererChoice::software,
                            .floor = FloorChoice::shader,
                            .fps = 144,
                            .desktop_when_locked = true,
                            .black_after = {BlackAfter::Mode::minutes, 30},
                            .seed = 4294967296};
    CHECK(read_settings(text_of(values), sample_names) == settings);
    CHECK(std::ranges::includes(values_to_store(settings, text_of(defaults), sample_names), values));

    const StoredValues other_words{{"source", "folder"},    {"shape", "brick"},     {"stone", "scratched"},
                                   {"monitors", "primary"}, {"renderer", "opengl"}, {"floor", "software"},
                                   {"black-after", "never"}};
    CHECK(read_settings(text_of(other_words), sample_names) == Settings{.source = Source::folder,
                                                                        .shape = Shape::brick,
                                                                        .materials = {"stone"},
                                                                        .stone = StoneKind::scratched,
                                                                        .monitors = MonitorMode::primary,
                                                                        .renderer = RendererChoice::opengl,
                                                                        .floor = FloorChoice::software,
                                                                        .black_after = {BlackAfter::Mode::never}});
}

TEST_CASE("a bad stored value falls back alone, with a line in the log") {
    std::vector<std::string> log;
    set_log_sink([&](std::string_view line) { log.emplace_back(line); });
    const Settings settings = read_settings(
        text_of({{"size", "huge"}, {"speed", "2"}, {"patterns", "melt, Domino"}, {"fps", "(binary)"}}), sample_names);
    set_log_sink({});
    CHECK(settings == Settings{.patterns = {"domino"}, .speed = 2});
    REQUIRE(log.size() == 3);
    CHECK_THAT(log[0], ContainsSubstring("size") && ContainsSubstring("huge"));
    CHECK_THAT(log[1], ContainsSubstring("melt"));
    CHECK_THAT(log[2], ContainsSubstring("fps"));
    CHECK(read_settings(text_of({{"patterns", "melt"}}), sample_names) == Settings());
}

TEST_CASE("saving leaves alone what a later release stored, unless the user changed it") {
    const StoredText stored = text_of({{"shape", "hexagon"}, {"patterns", "melt,blast"}, {"stone", "marble"}});
    Settings settings = read_settings(stored, sample_names);
    settings.stone = StoneKind::soft;
    StoredValues values = values_to_store(settings, stored, sample_names);
    CHECK_FALSE(values.contains("shape"));
    CHECK_FALSE(values.contains("patterns"));
    CHECK(values.at("stone") == "soft");

    settings.patterns = {"domino"};
    CHECK(values_to_store(settings, stored, sample_names).at("patterns") == "domino,melt");
    settings.patterns = {};
    CHECK(values_to_store(settings, stored, sample_names).at("patterns") == "all");
}

TEST_CASE("a stored kind of stone means stone alone, until materials are stored too") {
    const StoredText released = text_of({{"stone", "glossy"}});
    Settings settings = read_settings(released, sample_names);
    CHECK(settings.materials == std::vector<std::string>{"stone"});
    CHECK(read_settings(text_of({{"stone", "random"}}), sample_names).materials.empty());

    settings.materials = {};
    CHECK(values_to_store(settings, released, sample_names).at("materials") == "all");
    CHECK(read_settings(text_of({{"stone", "glossy"}, {"materials", "all"}}), sample_names) == settings);
}
