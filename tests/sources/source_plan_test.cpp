#include "sources/source_plan.h"

#include "support/catch.h"

namespace dc {
namespace {

std::vector<LockFlags> every_set_of_flags() {
    std::vector<LockFlags> sets;
    for (int code = 0; code < 1 << 10; ++code) {
        const auto flag = [code](int place) { return static_cast<LockFlag>(code >> 2 * place & 3); };
        sets.push_back({flag(0), flag(1), flag(2), flag(3), flag(4)});
    }
    return sets;
}

bool surely_no_password(const LockFlags& c) {
    const auto harmless = [](LockFlag flag) { return flag == LockFlag::absent || flag == LockFlag::no; };
    return harmless(c.system) && harmless(c.policy) && harmless(c.user) && harmless(c.inactivity) &&
           harmless(c.session_locked) &&
           !(c.system == LockFlag::absent && c.policy == LockFlag::absent && c.user == LockFlag::absent);
}

std::vector<SourceKind> expected_chain(Source source, std::optional<SourceKind> windows) {
    std::vector<SourceKind> chain{SourceKind::wallpaper, SourceKind::generated};
    if (source == Source::wallpaper) return chain;
    if (windows) chain.insert(chain.begin(), *windows);
    if (source != Source::desktop) chain.insert(chain.begin(), SourceKind::folder);
    return chain;
}

TEST_CASE("every combination of settings and launch gets the right chain, and no capture that it may not show") {
    const Source source = GENERATE(Source::automatic, Source::desktop, Source::wallpaper, Source::folder);
    const DesktopKind desktop = GENERATE(DesktopKind::none, DesktopKind::users, DesktopKind::other);
    const bool opted_in = GENERATE(false, true);
    const auto [folder, has_own_pictures] = GENERATE(std::pair{"", false}, std::pair{"", true}, std::pair{"D:", false});
    const bool wanted = source == Source::desktop || (source == Source::automatic && *folder == 0 && !has_own_pictures);
    const Settings settings{.source = source, .folder = folder, .desktop_when_locked = opted_in};
    static const std::vector<LockFlags> sets = every_set_of_flags();
    const auto is_right = [&, own = has_own_pictures](const LockFlags& flags) {
        const SourcePlan plan = plan_sources(settings, {desktop, "", flags}, own);
        std::optional<SourceKind> windows;
        if (wanted && desktop == DesktopKind::users && flags.session_locked != LockFlag::yes) {
            windows = SourceKind::screen;
        } else if (wanted && desktop != DesktopKind::none && (opted_in || surely_no_password(flags))) {
            windows = SourceKind::composed;
        }
        return plan.capture == windows && plan.chain == expected_chain(source, windows) && !plan.why.empty();
    };
    CHECK(std::ranges::all_of(sets, is_right));
}

TEST_CASE("digits and words take their colours from the folders or the wallpaper, and nothing is captured") {
    for (const Source source : {Source::clock, Source::text}) {
        const SourcePlan plan =
            plan_sources({.source = source, .desktop_when_locked = true}, {DesktopKind::users, "", {}});
        CHECK(!plan.capture);
        CHECK(plan.chain == std::vector{SourceKind::folder, SourceKind::wallpaper, SourceKind::generated});
    }
}

TEST_CASE("where resuming needs a password, or may at idle time, only dates are captioned") {
    constexpr Captions kAll{true, true, true, true};
    for (const LockFlags& flags : every_set_of_flags()) {
        REQUIRE(allowed_captions(kAll, {DesktopKind::other, "", flags}) ==
                (surely_no_password(flags) ? kAll : Captions{.date = true}));
    }
    CHECK(allowed_captions({.name = true}, {DesktopKind::users, "", {.user = LockFlag::yes}}) == Captions{});
    CHECK(allowed_captions(kAll, {DesktopKind::users, "", {}}) == kAll);
}

}  // namespace
}  // namespace dc
