#include "settings/presets.h"

#include "settings/table.h"
#include "support/catch.h"

using namespace dc;

namespace {

// The dialog's tests check the presets' names against the real patterns.
std::vector<std::string> preset_names(std::string_view /*key*/) {
    return {"blast", "cannonade", "crumble",      "domino", "hourglass", "layers",
            "peel",  "ripple",    "zero-gravity", "wall",   "dominoes",  "steps"};
}

}  // namespace

TEST_CASE("the first preset undoes every other, and none touches the folders, privacy or the screens") {
    const Settings own{
        .folder = "D:", .exclude = "Work", .min_rating = 2, .monitors = MonitorMode::span, .desktop_when_locked = true};
    for (const Preset& preset : all_presets()) {
        Settings changed = own;
        changed.size = 99;
        const Settings chosen = with_preset(changed, preset, preset_names);
        CHECK(with_preset(chosen, all_presets().front(), preset_names) == own);
        for (const Preset& other : all_presets())
            CHECK(matches_preset(chosen, other, preset_names) == (&other == &preset));
        CHECK_FALSE(matches_preset(changed, preset, preset_names));
    }
}

TEST_CASE("the photo frame holds each photo long, with its date, and fires at nobody") {
    const Settings frame = with_preset({}, all_presets()[1], preset_names);
    CHECK(frame.hold >= 30);
    CHECK(frame.captions.date);
    CHECK_FALSE((is_chosen(frame.patterns, "cannonade") || is_chosen(frame.patterns, "blast")));
}
