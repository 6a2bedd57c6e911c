// Which picture sources a run may use, and in what order. Pure: the system reports facts and decides nothing.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/session.h"
#include "settings/settings.h"

namespace dc {

enum class SourceKind { folder, screen, composed, wallpaper, generated };

struct SourcePlan {
    // How the user's windows are taken at launch, `screen` or `composed`, if at all.
    std::optional<SourceKind> capture;
    std::string why;                // the reason for `capture`
    std::vector<SourceKind> chain;  // the first that gives a picture is shown; it ends with one that cannot fail
};

// False where the user has asked for other pictures: then not even a folder that goes away brings up their windows.
bool may_show_desktop(const Settings& settings);

// `has_own_pictures`: there are pictures beside the program.
SourcePlan plan_sources(const Settings& settings, const Launch& launch, bool has_own_pictures = false);

// Where resuming needs a password, a passer-by is shown no titles, and no names of files or folders.
Captions allowed_captions(Captions chosen, const Launch& launch);

std::string_view describe(SourceKind kind);

}  // namespace dc
