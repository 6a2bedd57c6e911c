// Frames are drawn one by one at their own times, so a clip plays at true speed however slow the machine is.
#include <algorithm>
#include <cmath>

#include "base/path.h"
#include "base/random.h"
#include "base/thread_pool.h"
#include "cli/commands.h"
#include "cli/frame_writer.h"
#include "cli/motion_blur.h"
#include "cli/options.h"
#include "cli/playlist.h"
#include "cli/terminal.h"
#include "pictures/fit.h"
#include "platform/clock.h"
#include "platform/text_renderer.h"
#include "player/fallback_renderer.h"
#include "render/gl/opengl.h"
#include "settings/text.h"
#include "show/clock/face.h"
#include "show/patterns/user_patterns.h"
#include "show/show.h"
#include "show/timing.h"
#include "sources/picture_folder.h"

namespace dc {
namespace {

// A still with no --time is this long after the hold, at normal speed.
constexpr double kSecondsIntoCollapse = 3;
constexpr double kMomentIntoCollapse = 0.001;

// About what a fall, the rest and the rebuild take at normal speed.
constexpr double kTypicalCycleSeconds = 22;

std::vector<std::filesystem::path> names_to_render(const Arguments& args, const RenderPlan& plan) {
    std::vector<std::filesystem::path> names(args.names.size());
    std::ranges::transform(args.names, names.begin(), to_path);
    if (names.empty()) names = listed_paths(plan.settings.folder);
    if (names.empty() && plan.settings.source != Source::automatic && !lends_colours(plan.settings.source)) {
        warn("render does not use --source, and no picture is named, so it generates one");
    }
    return names;
}

Size choose_canvas(Playlist& playlist, const RenderPlan& plan) {
    if (plan.resolution) return *plan.resolution;
    const Size own = playlist.plan_first_picture();
    const int side = plan.longest_side();
    return plan.encodable(own.width <= side && own.height <= side ? own : scaled_within(own, {side, side}));
}

int plan_loop(Playlist& playlist, const RenderPlan& plan, Size canvas) {
    const double seconds = plan.settings.hold.value_or(kPhotoHold) + kTypicalCycleSeconds / plan.settings.speed;
    const int max_walls = static_cast<int>(kMaxClipSeconds / seconds);
    if (const std::optional<int> walls = playlist.plan_round(canvas, max_walls)) return *walls;
    throw UsageError("going once through these pictures would pass the limit of " + format_number(kMaxClipSeconds) +
                     " seconds, which is about " + std::to_string(max_walls) +
                     " falls; name fewer, or give --duration");
}

// After `walls` pictures the first one comes back, so that the clip loops.
PictureFeed looping_feed(const PictureSequence& pictures, int walls) {
    return feed_from([pictures, walls](int number) { return pictures(number < walls ? number : 0); }, 0);
}

void write_still(Timeline& show, Offscreen& offscreen, const RenderPlan& plan, FrameWriter& writer) {
    if (plan.motion_blur) warn("--motion-blur is for clips; a still is drawn sharp");
    if (!plan.time) show.frame(0);
    const double time = plan.time ? *plan.time : show.still_until(0) + kSecondsIntoCollapse / plan.settings.speed;
    writer.add(offscreen.render(show.frame(time)));
}

// `frame` is the show's at `time`.
Image blurred(const Frame& frame, double time, Timeline& show, Offscreen& offscreen, const RenderPlan& plan) {
    Exposure exposure;
    for (const double delay : shutter_moments(plan.settings.fps, plan.settings.speed))
        exposure.add(offscreen.render(delay == 0 ? frame : show.frame(time + delay)));
    return exposure.mean();
}

// Returns the number of frames. A loop's length becomes known one cycle at a time, and it ends on the whole picture.
int write_clip(Timeline& show, Offscreen& offscreen, const RenderPlan& plan, int cycles, FrameWriter& writer) {
    const double fps = plan.settings.fps;
    Progress progress;
    int done = 0;
    Image image;
    double drawn_until = -1;
    const auto write = [&](double time, int total) {
        bool moving = false;
        if (time >= drawn_until) {
            const Frame frame = show.frame(time);
            drawn_until = show.still_until(time);
            moving = !frame.whole() && drawn_until <= time;
            image = plan.motion_blur && moving ? blurred(frame, time, show, offscreen, plan) : offscreen.render(frame);
        }
        writer.add(image);
        if (SoundTrack* sound = writer.sound_track()) sound->add(show.events(time, time + 1 / fps), 1 / fps);
        progress.step(++done, total, moving);
    };
    if (plan.frames) {
        while (done < *plan.frames) write(plan.time.value_or(0) + done / fps, *plan.frames);
        return done;
    }
    double end = 0;
    for (int cycle = 1; cycle <= cycles; ++cycle) {
        end = show.cycle_end(end);
        const int expected = static_cast<int>(std::ceil(end * fps * cycles / cycle)) + 1;
        while (done / fps < end) write(done / fps, expected);
    }
    write(end, done + 1);
    return done;
}

void render(const Arguments& args) {
    const RenderPlan plan = plan_render(args);
    const std::uint64_t seed = plan.settings.seed.value_or(fresh_seed());
    Playlist playlist({names_to_render(args, plan), plan.settings, seed});
    const std::vector<Pattern> scripts = chosen_scripts(plan.settings.patterns);
    std::vector<std::filesystem::path> inputs = playlist.files();
    for (const Pattern& script : scripts) inputs.push_back(script.file);
    refuse_to_replace(inputs, plan);
    const Size canvas = choose_canvas(playlist, plan);
    const int walls = plan.loops() ? plan_loop(playlist, plan, canvas) : 0;
    const bool video = plan.format != OutputFormat::png && plan.format != OutputFormat::jpeg;
    const std::unique_ptr<FrameWriter> writer =
        video ? open_video_writer(plan, walls, seed) : open_picture_writer(plan);
    const PictureSequence pictures = playlist.sequence(canvas);

    const std::unique_ptr<Timeline> started =
        start_show({.settings = plan.settings,
                    .seed = seed,
                    .canvas = canvas,
                    .pictures = plan.loops() ? looping_feed(pictures, walls) : feed_from(pictures, 0),
                    .threads = core_count(),
                    .in_turn = args.has("in-turn"),
                    .start_time = !plan.at && shows_time(plan.settings) ? local_hours() * kSecondsAnHour : plan.at,
                    .twelve_hours = uses_twelve_hours(),
                    .scripts = {.print = print_line, .errors_end_show = true}});
    Timeline& show = *started;
    // Run the first fall's script now, so that its error is reported even if the output ends before the fall.
    if (!scripts.empty()) {
        show.frame(0);
        show.frame(show.still_until(0) + kMomentIntoCollapse);
    }
    Offscreen offscreen(plan.settings.renderer, plan.settings.floor, open_headless_opengl,
                        plan.settings.quality.value_or(Tier::high));
    std::string facts;
    if (plan.clip) {
        const int frames = write_clip(show, offscreen, plan, walls, *writer);
        facts += ", " + std::to_string(frames) + " frames at " + std::to_string(plan.settings.fps) + " a second";
    } else {
        write_still(show, offscreen, plan, *writer);
    }
    const WrittenOutput output = writer->finish();
    print_line("Wrote " + output.name + ": " + describe_size(output.size) + facts + ", seed " + std::to_string(seed) +
               ", " + offscreen.name());
}

}  // namespace

Command render_command() {
    return {
        .name = "render",
        .usage = "[PICTURE|FOLDER...] --out FILE [--resolution WxH] [--time S] [--duration S] [--KEY VALUE...]",
        .summary = "Make a still or a clip. With no picture it generates one; it never captures the desktop.",
        .flags = {{"out", "FILE",
                   "A .png or .jpg is a still, or with --duration numbered pictures: a-0001.png and so on for a.png. "
                   "An .mp4, .webm or .gif is a clip, and needs ffmpeg on the PATH."},
                  {"resolution", "WxH",
                   "The size in pixels; an MP4 needs even sides. Default: the first picture's own size, up to 8192 a "
                   "side for a still, 1920 for a clip and 480 for "
                   "a GIF."},
                  {"time", "S",
                   "A still's moment or a clip's start, in seconds from the start of the show. Default: mid-collapse "
                   "for a still, 0 for a clip."},
                  {"at", "HH:MM:SS",
                   "The time of day at the start of the show, for the clock and the night hours. Default: the present, "
                   "if a clock is shown."},
                  {"duration", "S",
                   "A clip's length in seconds. Default: cycle, which loops: it goes once "
                   "through the pictures and ends on the first. A GIF that loops is brisk, and under 10 MB a picture: "
                   "see the manual."},
                  {"sound", "", "Give an .mp4 or .webm the sound of the fall, in stereo."},
                  {"motion-blur", "",
                   "Blur what moves in a clip, as a film camera does. Drawing takes 4 to 16 times as long."},
                  in_turn_flag(),
                  {"verbose", "", "Print what is chosen, and why."}},
        .takes_settings = true,
        .takes_names = true,
        .run = render};
}

}  // namespace dc
