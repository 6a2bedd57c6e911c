#include "saver/full_screen_plan.h"

#include <algorithm>

#include "base/log.h"
#include "base/thread_pool.h"
#include "platform/log_file.h"
#include "platform/session.h"
#include "platform/text_renderer.h"
#include "player/driver_history.h"
#include "saver/cover.h"
#include "saver/rules/layout.h"

namespace dc {
namespace {

constexpr int kMaxDrawingThreads = 8;
constexpr int kMaxPhysicsThreads = 4;
constexpr double kChosenDriverTimeout = 30;  // seconds, where the setting asks for OpenGL by name
constexpr double kLongestPause = 300;        // seconds; a picture must not stand for a night
constexpr double kGraceMargin = 0.5;         // seconds

// A driver can end the process with no handler running, and within the grace period that leaves the PC unlocked.
DriverSchedule schedule_driver(RendererChoice renderer, const Launch& launch, double began) {
    if (renderer == RendererChoice::software) return {};
    DriverSchedule schedule{.ban = opengl_ban_or_watch()};
    if (renderer == RendererChoice::opengl) schedule.timeout = kChosenDriverTimeout;
    if (schedule.ban.empty() && password_applies(launch)) {
        schedule.not_before = began + read_grace_period() + kGraceMargin;
        if (seconds_now() < schedule.not_before) log_line("OpenGL waits until the password's grace period is over");
    }
    return schedule;
}

// Pictures are fetched on the show's worker, which has a whole cycle in hand and so should yield to the drawing.
PictureSequence at_low_priority(PictureSequence sequence) {
    return [sequence = std::move(sequence)](int number) {
        SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
        return sequence(number);
    };
}

std::vector<Rect> areas_shown(const std::vector<WallPlan>& walls, const std::vector<Monitor>& monitors) {
    std::vector<Rect> areas;
    for (const WallPlan& wall : walls) {
        for (const std::size_t index : wall.monitors) areas.push_back(monitors[index].area);
    }
    return areas;
}

}  // namespace

PlayerDesc FullScreenPlan::operator()(const Attempt& attempt) const {
    // Claim the windows before taking any picture from the source, so that a lock of the session can take them away
    // again.
    for (const auto& content : contents) content->claim(attempt.run);

    PlayerDesc player{
        .settings = settings, .began = began, .level_file = state_file("quality.txt"), .longest_pause = kLongestPause};
    if (attempt.in_software) player.settings.renderer = RendererChoice::software;
    const std::vector<WallPlan> walls = plan_walls(monitors, player.settings);
    log_line("monitors: " + describe_monitors(monitors));
    log_line("seed: " + std::to_string(seed + attempt.retries));
    const std::shared_ptr<PictureSource> pictures = source->get(settings, areas_shown(walls, monitors));

    const Launch launch = read_launch();
    const DriverSchedule driver = schedule_driver(player.settings.renderer, launch, began);

    std::vector<std::shared_ptr<const Image>> covers(monitors.size());
    for (const WallPlan& wall : walls) {
        const std::uint64_t wall_seed = seed + attempt.retries + player.playbacks.size();
        const Size canvas = wall.area.size();
        const PictureSequence sequence = at_low_priority(pictures->sequence({settings, wall_seed, wall.area, canvas}));
        PlaybackDesc playback{
            .show = {.settings = wall.settings,
                     .seed = wall_seed,
                     .canvas = canvas,
                     .pictures = feed_from(sequence, 0),
                     .max_cuboids = wall.max_cuboids,
                     .threads = std::clamp(core_count() / 2 / static_cast<int>(walls.size()), 1, kMaxPhysicsThreads),
                     .clock = local_hours,
                     .twelve_hours = uses_twelve_hours()},
            .driver = driver,
            .threads = std::min(core_count(), kMaxDrawingThreads),
            .sequence = sequence};
        for (const std::size_t index : wall.monitors) {
            const Rect area = monitors[index].area;
            covers[index] = pictures->cover(area);
            playback.viewports.push_back(
                {make_cover_surface({contents[index], attempt.run, owner, area, overlay_area(area, monitors)}),
                 {area.x - wall.area.x, area.y - wall.area.y, area.width, area.height},
                 covers[index]});
        }
        player.playbacks.push_back(std::move(playback));
    }
    for (std::size_t i = 0; i < contents.size(); ++i) contents[i]->show(attempt.run, covers[i]);
    PostMessageW(owner, kContentReadyMessage, settings.arrow_keys && !passer_by_rule_applies(launch), 0);
    return player;
}

}  // namespace dc
