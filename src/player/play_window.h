// The show in an ordinary window.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "pictures/picture.h"
#include "settings/settings.h"
#include "show/patterns/user_patterns.h"

namespace dc {

struct PlayDesc {
    Settings settings;  // its seed is not read
    std::uint64_t seed = 0;
    Size size{1280, 720};
    bool in_turn = false;                                  // see ShowDesc
    std::function<PictureSequence(Size canvas)> pictures;  // called again when the window has been resized
    ScriptPolicy scripts;
    // Asked a few times a second. When it gives settings, the show starts again with them.
    std::function<std::optional<Settings>()> changed_settings;
};

// Returns when the window is closed, or on Esc or Q. Call it on the main thread. Throws if there is no display or the
// show fails; where OpenGL fails it goes on in software, and logs why.
void play_in_window(PlayDesc desc);

}  // namespace dc
