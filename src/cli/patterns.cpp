#include <set>

#include "base/path.h"
#include "base/thread_pool.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "settings/name_list.h"
#include "settings/text.h"
#include "show/cycle.h"
#include "show/patterns/lua/trial.h"
#include "show/patterns/pattern_lister.h"

namespace dc {
namespace {

void print_patterns() {
    for (const Pattern& untried : available_patterns()) {
        const auto [pattern, error] = try_pattern(untried);
        print_line(padded(pattern.name, 15) + (error.empty() ? pattern.summary : "BROKEN: " + error));
    }
}

void print_source(const std::string& name) {
    std::vector<std::string> names{"example"};
    std::string_view source = same_name(name, "example") ? example_script() : "";
    for (const Pattern& pattern : all_patterns()) {
        if (pattern.source.empty()) continue;
        names.push_back(pattern.name);
        if (same_name(name, pattern.name) || same_name(name, pattern.name + ".lua")) source = pattern.source;
    }
    if (source.empty()) {
        throw UsageError("--source: no script " + cited(name) + " ships; use one of " + join_names(names, ", "));
    }
    print_line(source.substr(0, source.find_last_not_of('\n') + 1));
}

// Others may follow, when they lose their support or are hit.
std::size_t count_freed(const Cues& cues) {
    std::set<int> freed;
    for (const Release& release : cues.releases) freed.insert(release.cuboid);
    for (const Slab& slab : cues.slabs) freed.insert(slab.cuboids.begin(), slab.cuboids.end());
    return freed.size();
}

// Says how much of its budget the fall takes. A wall with more cuboids than this would take minutes.
std::string simulate(const Script& script, const Cues& cues, const TrialWall& trial) {
    constexpr int kMostSimulated = 10000;
    if (count_cuboids(trial.canvas, trial.size, trial.shape) > kMostSimulated) return "not simulated";
    const Pattern planned{
        .plan = [&](const Structure& /*structure*/, Random& /*random*/) { return cues; },
        .traits = {.builds = true},
        .build = [&](const Site& /*site*/, Random& /*random*/) { return trial_structure(trial, &script); }};
    Cycle cycle({.pattern = &planned}, {std::make_shared<const Image>(trial.canvas)}, trial.camera, core_count());
    try {
        for (; !cycle.fall().recorded(); cycle.record()) cycle.simulate();
    } catch (const Overload& overload) {
        throw ScriptError(script.file, 0, overload.what());
    }
    return std::to_string(std::lround(std::ceil(100 * cycle.budget_used()))) + "% of the simulation's";
}

void check_script(const std::string& name) {
    const std::vector<Pattern> listed = chosen_scripts({&name, 1});
    const Script script = read_script(listed.empty() ? to_path(name) : listed.front().file);
    for (const TrialWall& trial : trial_walls()) {
        const std::string wall = std::string(trial.name) + " (" +
                                 std::to_string(count_cuboids(trial.canvas, trial.size, trial.shape)) + " cuboids)";
        try {
            const ScriptResult result = try_script(script, trial, print_line);
            print_line(wall + ": frees " + std::to_string(count_freed(result.cues)) + " in " +
                       format_number(std::round(result.cues.end() * 10.0) / 10) + " s, with " +
                       std::to_string(1 + 100 * result.steps / (kScriptSteps + 1)) + "% of the work budget; " +
                       simulate(script, result.cues, trial));
        } catch (const ScriptError& error) {
            if (&trial == trial_walls().data()) throw;
            throw std::runtime_error(error.what() + (", on " + wall));
        }
    }
    print_line("It works on every wall.");
}

void run_patterns(const Arguments& args) {
    if (args.has("check") && args.has("source")) throw UsageError("give --check or --source, not both");
    if (args.has("check")) {
        check_script(std::string(unwrapped(args.flags.at("check"))));
    } else if (args.has("source")) {
        print_source(args.flags.at("source"));
    } else {
        print_patterns();
    }
}

}  // namespace

Command patterns_command() {
    return {.name = "patterns",
            .usage = "[--check FILE | --source NAME]",
            .summary = "List the ways in which the wall can fall, your own scripts among them.",
            .flags = {{"check", "FILE", "Run and simulate a Lua script on walls of several sizes and shapes."},
                      {"source", "NAME", "Print a shipped script to start from. The simplest is example."}},
            .run = run_patterns};
}

}  // namespace dc
