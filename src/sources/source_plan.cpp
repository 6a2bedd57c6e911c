#include "sources/source_plan.h"

#include <array>

#include "settings/text.h"

namespace dc {
namespace {

SourcePlan plan_capture(const Settings& settings, const Launch& launch, bool has_own_pictures) {
    if (launch.desktop == DesktopKind::none) return {.why = "there is no desktop to capture"};
    if (settings.source == Source::wallpaper) return {.why = "the source is the wallpaper"};
    if (lends_colours(settings.source)) return {.why = "digits and words never take their colours from the desktop"};
    if (!may_show_desktop(settings)) return {.why = "the source is the folder"};
    if (settings.source == Source::automatic && has_own_pictures)
        return {.why = "there are pictures beside the program"};
    const bool on_screen = launch.desktop == DesktopKind::users && launch.lock.session_locked != LockFlag::yes;
    if (on_screen && !password_applies(launch)) {
        return {.capture = SourceKind::screen, .why = "it was started on the user's own desktop"};
    }
    const SourceKind capture = on_screen ? SourceKind::screen : SourceKind::composed;
    const Password password = password_on_resume(launch.lock);
    if (password == Password::not_needed) return {.capture = capture, .why = "resuming needs no password"};
    if (settings.desktop_when_locked) return {.capture = capture, .why = "desktop-when-locked is set"};
    return {.why = password == Password::needed ? "resuming needs a password" : "resuming may need a password"};
}

}  // namespace

bool may_show_desktop(const Settings& settings) {
    return settings.source == Source::desktop ||
           (settings.source == Source::automatic && split_paths(settings.folder).empty());
}

SourcePlan plan_sources(const Settings& settings, const Launch& launch, bool has_own_pictures) {
    SourcePlan plan = plan_capture(settings, launch, has_own_pictures);
    if (settings.source != Source::desktop && settings.source != Source::wallpaper)
        plan.chain.push_back(SourceKind::folder);
    if (plan.capture) plan.chain.push_back(*plan.capture);
    plan.chain.push_back(SourceKind::wallpaper);
    plan.chain.push_back(SourceKind::generated);
    return plan;
}

Captions allowed_captions(Captions chosen, const Launch& launch) {
    return passer_by_rule_applies(launch) ? Captions{.date = chosen.date} : chosen;
}

std::string_view describe(SourceKind kind) {
    constexpr std::array kNames{"the folder", "the screen", "the desktop composed from its windows", "the wallpaper",
                                "a generated picture"};
    return kNames.at(static_cast<std::size_t>(kind));
}

}  // namespace dc
