#include "base/path.h"
#include "base/random.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/playlist.h"
#include "cli/terminal.h"
#include "platform/desktop.h"
#include "platform/monitors.h"
#include "player/play_window.h"
#include "settings/stored_settings.h"
#include "show/patterns/user_patterns.h"
#include "show/shuffler.h"
#include "sources/picture_source.h"

namespace dc {
namespace {

constexpr double kHoldAfterSave = 0.5;  // seconds

using SequenceMaker = std::function<PictureSequence(Size canvas)>;

// A bad name is refused before a window shows.
SequenceMaker named_pictures(const std::vector<std::string>& names, const PlayDesc& desc) {
    PlaylistDesc list{.settings = desc.settings, .seed = desc.seed, .repeatable = desc.settings.seed.has_value()};
    for (const std::string& name : names) list.names.push_back(to_path(name));
    if (!list.repeatable) list.history = system_places().history;
    return [playlist = Playlist(list)](Size canvas) { return playlist.sequence(canvas); };
}

SequenceMaker saver_pictures(const PlayDesc& desc) {
    const std::vector<Rect> monitors = areas_of(list_monitors());
    const Rect area = monitors.empty() ? Rect{0, 0, desc.size.width, desc.size.height} : monitors.front();
    return [source = PictureSource(desc.settings, monitors), settings = desc.settings, seed = desc.seed,
            area](Size canvas) { return source.sequence({settings, seed, area, canvas, FeedUse::window}); };
}

void play(const Arguments& args) {
    PlayDesc desc{.settings = with_flags(load_settings(list_names), args)};
    desc.seed = desc.settings.seed.value_or(fresh_seed());
    desc.size = resolution_flag(args).value_or(desc.size);
    desc.in_turn = args.has("in-turn");
    desc.pictures = args.names.empty() ? saver_pictures(desc) : named_pictures(args.names, desc);
    desc.scripts = {.print = print_line, .on_error = warn};
    desc.changed_settings = [watch = ScriptWatch(chosen_scripts(desc.settings.patterns)),
                             settings = desc.settings]() mutable -> std::optional<Settings> {
        const std::optional<std::string> saved = watch.saved();
        if (!saved) return std::nullopt;
        settings.patterns = {*saved};
        settings.hold = std::min(settings.hold.value_or(kHoldAfterSave), kHoldAfterSave);
        return settings;
    };
    play_in_window(desc);
}

}  // namespace

Command play_command() {
    return {.name = "play",
            .usage = "[PICTURE|FOLDER...] [--KEY VALUE...]",
            .summary =
                "Play the show in a window, until Esc or Q. It starts from the screensaver's stored settings. Saving a "
                "script that it plays starts that fall again.",
            .flags = {{"resolution", "WxH", "The window's size at the start. Default: 1280x720."},
                      in_turn_flag(),
                      {"verbose", "", "Print what is chosen, and why."}},
            .takes_settings = true,
            .takes_names = true,
            .run = play};
}

}  // namespace dc
