#include "player/play_window.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/thread_pool.h"
#include "platform/text_renderer.h"
#include "player/player.h"
#include "player/window_surface.h"

namespace dc {
namespace {

constexpr double kResizeSettles = 0.25;  // seconds without a change of size before the show starts again
constexpr double kPollGap = 0.15;        // seconds between looks for changed settings

bool asks_to_quit(const WindowEvents& events) {
    const auto quits = [](const UserInput& input) { return input.presses(Key::escape) || input.presses(Key::q); };
    return events.closed || std::ranges::any_of(events.inputs, quits);
}

std::optional<PlayerCommand> command_of(const UserInput& input) {
    if (input.presses(Key::space)) return PlayerCommand::toggle_pause;
    if (input.presses(Key::right)) return PlayerCommand::next;
    if (input.presses(Key::left)) return PlayerCommand::previous;
    return std::nullopt;
}

PlayerDesc plan_play(const PlayDesc& desc, const std::shared_ptr<WindowSurface>& window, Size canvas) {
    const PictureSequence sequence = desc.pictures(canvas);
    const PlaybackDesc playback{.show = {.settings = desc.settings,
                                         .seed = desc.seed,
                                         .canvas = canvas,
                                         .pictures = feed_from(sequence, 0),
                                         .in_turn = desc.in_turn,
                                         .clock = local_hours,
                                         .twelve_hours = uses_twelve_hours(),
                                         .scripts = desc.scripts},
                                .viewports = {{window, {0, 0, canvas.width, canvas.height}}},
                                .fade_seconds = 0,
                                .threads = core_count(),
                                .sequence = sequence};
    return {desc.settings, {playback}, seconds_now()};
}

}  // namespace

void play_in_window(PlayDesc desc) {
    const auto window =
        std::make_shared<WindowSurface>(GlfwWindowDesc{.size = desc.size,
                                                       .opengl = desc.settings.renderer != RendererChoice::software,
                                                       .kind = GlfwWindowDesc::Kind::resizable});
    window->set_visible(true);
    Size canvas = window->size();
    std::optional<Player> player(plan_play(desc, window, canvas));
    Size latest = canvas;
    double resized = 0;
    double due = 0;
    double poll = 0;
    bool minimised = false;
    for (WindowEvents events; !asks_to_quit(events);) {
        const double now = seconds_now();
        if (minimised != window->minimised()) {
            minimised = !minimised;
            due = now;
        }
        if (!minimised && latest != window->size()) {
            latest = window->size();
            resized = now;
        }
        if (latest != canvas && now >= resized + kResizeSettles) {
            canvas = latest;
            player.emplace(plan_play(desc, window, canvas));
            due = now;
        }
        if (now >= poll) {
            poll = now + kPollGap;
            if (std::optional<Settings> changed = desc.changed_settings ? desc.changed_settings() : std::nullopt) {
                desc.settings = std::move(*changed);
                player.emplace(plan_play(desc, window, canvas));
                due = now;
            }
        }
        for (const UserInput& input : events.inputs) {
            const std::optional<PlayerCommand> command = command_of(input);
            if (!command) continue;
            player->command(*command, now);
            due = now;
        }
        if (events.exposed) {
            player->redraw();
            due = now;
        }
        if (now >= due) due = player->step(now, {.display_on = !minimised}).until;
        events = window->wait_for_events(std::min(due, poll) - seconds_now());
    }
}

}  // namespace dc
