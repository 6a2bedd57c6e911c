#include "base/path.h"
#include "base/random.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/playlist.h"
#include "cli/terminal.h"
#include "platform/monitors.h"
#include "platform/text_renderer.h"
#include "settings/stored_settings.h"
#include "show/shuffler.h"
#include "smash/smash_window.h"
#include "sources/capture.h"

namespace dc {
namespace {

// What suits a screensaver, such as the finest cuboids or a single stage, need not suit a game. So of the stored
// settings it takes only those that are about the PC.
Settings smash_settings(const Arguments& args) {
    const Settings stored = load_settings(list_names);
    return with_flags({.renderer = stored.renderer, .quality = stored.quality, .floor = stored.floor}, args);
}

Rect pointer_monitor() {
    const std::vector<Rect> monitors = areas_of(list_monitors());
    if (monitors.empty()) throw std::runtime_error("cannot open a window: there is no display");
    const Rect pointer = pointer_pixel();
    const auto found = std::ranges::find_if(monitors, [&](Rect area) { return !intersection(area, pointer).empty(); });
    return found != monitors.end() ? *found : monitors.front();
}

std::optional<Picture> capture_monitor(Rect monitor, Size canvas) {
    const Desktop desktop = system_desktop();
    if (desktop.launch.desktop != DesktopKind::users) return std::nullopt;
    std::optional<Picture> picture = captured_picture(capture_screens(desktop, {monitor}), monitor, canvas);
    if (!picture) warn("the desktop cannot be captured, so a generated picture stands in");
    return picture;
}

void smash(const Arguments& args) {
    if (args.names.size() > 1) throw UsageError("smash takes one picture");
    GameDesc desc{.settings = smash_settings(args), .japanese = uses_japanese()};
    desc.seed = desc.settings.seed.value_or(fresh_seed());
    const std::optional<Size> resolution = resolution_flag(args);
    PlaylistDesc list{.settings = desc.settings, .seed = desc.seed};
    for (const std::string& name : args.names) list.names.push_back(to_path(name));
    const Playlist playlist(list);

    const Rect monitor = pointer_monitor();
    const Size canvas = resolution.value_or(monitor.size());
    const std::optional<Picture> captured = args.names.empty() ? capture_monitor(monitor, canvas) : std::nullopt;
    desc.picture = captured ? *captured : playlist.sequence(canvas)(0);
    // The game has no figures, so a logo is a wall like any other picture.
    if (desc.picture.is_logo) {
        list.settings.fit = Fit::fit;
        desc.picture = Playlist(list).sequence(canvas)(0);
    }
    smash_in_window(desc, resolution ? std::nullopt : std::optional(monitor));
}

}  // namespace

Command smash_command() {
    constexpr std::array<std::string_view, 12> kSettings{"fit",     "size",      "shape", "structures",
                                                         "stages",  "materials", "stone", "renderer",
                                                         "quality", "floor",     "fps",   "seed"};
    std::vector<Flag> flags{{"resolution", "WxH", "Play in a window of this size. Default: the whole monitor."},
                            {"verbose", "", "Print what is chosen, and why."}};
    std::ranges::copy_if(setting_flags(), std::back_inserter(flags),
                         [&](const Flag& flag) { return std::ranges::count(kSettings, flag.name) > 0; });
    return {
        .name = "smash",
        .usage = "[PICTURE] [--resolution WxH]",
        .summary =
            "Smash the desktop, or a picture, yourself. Click to hit it. 1 to 5 choose a tool, a right drag and the "
            "wheel move the camera, Space is slow motion, R rebuilds, N changes the structure, M mutes, and Esc "
            "leaves.",
        .flags = flags,
        .takes_names = true,
        .run = smash};
}

}  // namespace dc
