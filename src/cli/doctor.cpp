#include <utility>

#include "base/log.h"
#include "base/path.h"
#include "base/simd.h"
#include "base/thread_pool.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "platform/graphics_driver.h"
#include "platform/idle_test.h"
#include "platform/log_file.h"
#include "platform/monitors.h"
#include "platform/process.h"
#include "platform/start_conditions.h"
#include "player/driver_history.h"
#include "player/fallback_renderer.h"
#include "render/gl/opengl.h"
#include "settings/stored_settings.h"
#include "settings/table.h"
#include "show/shuffler.h"
#include "sources/picture_source.h"

namespace dc {
namespace {

void print_section(std::string title, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) print_line(padded(std::exchange(title, ""), 16) + line);
}

// What is wrong with them is only ever said to the log.
Settings stored_settings(std::vector<std::string>& problems) {
    set_log_sink([&](std::string_view line) { problems.emplace_back(line); });
    Settings settings = load_settings(list_names);
    set_log_sink({});
    return settings;
}

std::vector<std::string> renderer_lines(RendererChoice choice) {
    if (const std::string ban = opengl_ban(); !ban.empty()) return {"software", "why: " + ban};
    try {
        FallbackRenderer renderer({.choice = choice, .strict = true});
        renderer.choose(open_headless_opengl);
        return {renderer.name(), "why: " + renderer.reason()};
    } catch (const DriverError& error) {
        return {"OpenGL is asked for, but cannot be had", std::string("why: ") + error.what()};
    }
}

std::vector<std::string> setting_lines(const Settings& settings, const Arguments& args) {
    std::vector<std::string> lines;
    for (const Setting& setting : all_settings()) {
        const std::string value = get_setting(settings, setting.key);
        std::string origin = value == get_setting({}, setting.key) ? "" : " (stored)";
        if (args.has(std::string(setting.key))) origin = " (flag)";
        lines.push_back(padded(setting.key, 21).append(value.empty() ? "(none)" : value).append(origin));
    }
    return lines;
}

void print_last_run() {
    const std::filesystem::path log = saver_log_path();
    if (log.empty()) return;
    print_section("Log", {to_text(log)});
    LoggedRun run = last_logged_run(log, "saver");
    run.lines.insert(run.lines.begin(), run.lines.empty() ? "the screensaver has not run yet" : run.started);
    print_section("Last run", run.lines);
}

void doctor(const Arguments& args) {
    if (args.has("idle-test")) {
        run_idle_test(print_line);
        return;
    }
    std::vector<std::string> problems;
    const Settings settings = with_flags(stored_settings(problems), args);
    const std::vector<Monitor> monitors = list_monitors();
    const std::optional<std::filesystem::path> ffmpeg = find_program("ffmpeg");

    print_section("Version", {"Desktop Crash " DC_VERSION});
    if (const auto conditions = start_conditions()) print_section("Start", {describe(*conditions)});
    print_section("Processor",
                  {std::to_string(core_count()) + " threads, " + (best_simd() == Simd::avx2 ? "AVX2" : "SSE2")});
    print_section("Monitors", {describe_monitors(monitors)});
    print_section("Picture source", PictureSource(settings, areas_of(monitors)).report(settings));
    print_section("Renderer", renderer_lines(settings.renderer));
    print_section("ffmpeg", {ffmpeg ? to_text(*ffmpeg) : "not on the PATH; only video needs it"});
    print_section("Settings", setting_lines(settings, args));
    print_section("Problems", problems);
    print_last_run();
}

}  // namespace

Command doctor_command() {
    return {.name = "doctor",
            .usage = "[--idle-test] [--KEY VALUE...]",
            .summary = "Say which renderer, monitors, picture source and settings the screensaver would use, and why.",
            .flags = {{"idle-test", "",
                       "Have Windows start the screensaver as the idle timer does, and say what it captured."}},
            .takes_settings = true,
            .run = doctor};
}

}  // namespace dc
