// Simulates whole falls as the show does, and says what each costs.
#include <sys/resource.h>

#include <chrono>
#include <iostream>

#include "bench/commands.h"
#include "show/cycle.h"
#include "support/sample_desktop.h"

namespace dc {
namespace {

struct FallOptions {
    std::vector<std::string> structures{"wall"};
    std::vector<std::string> patterns;
    int size = *Settings().size;
    int threads = 1;
};

// One line of JSON. The fall begins to play once the shortest hold is over, and needs kLookAhead to be recorded.
void time_simulation(const Pattern& pattern, const StructureKind& kind, const FallOptions& options) {
    using Clock = std::chrono::steady_clock;
    Cycle cycle({.pattern = &pattern, .size = options.size, .seed = 1, .structure = &kind},
                {sample_desktop({1920, 1080})}, CameraMode::moving, options.threads);
    const Clock::time_point start = Clock::now();
    const std::clock_t processor = std::clock();
    double seconds = 0;
    double behind = 0;
    for (; !cycle.fall().recorded(); cycle.record()) {
        cycle.simulate();
        seconds = std::chrono::duration<double>(Clock::now() - start).count();
        behind = std::max(behind, seconds - kDesktopHold - std::max(cycle.fall().stop() - kLookAhead, 0.0F));
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    const double length = cycle.fall().stop();
    std::cout << R"({"structure": ")" << kind.name << R"(", "pattern": ")" << pattern.name << R"(", "pieces": )"
              << cycle.fall().structure().count() << R"(, "seconds": )" << length << R"(, "load": )" << seconds / length
              << R"(, "processor": )" << static_cast<double>(std::clock() - processor) / CLOCKS_PER_SEC / length
              << R"(, "behind": )" << behind << R"(, "budget": )" << cycle.budget_used() << R"(, "peak_mb": )"
              << usage.ru_maxrss / 1000 << "}\n"
              << std::flush;
}

void run_falls(const FallOptions& options) {
    const std::vector<Pattern> patterns = with_traits(available_patterns(options.patterns), options.patterns);
    for (const std::string& name : options.structures) {
        const StructureKind* kind = find_structure(name);
        if (kind == nullptr) throw std::runtime_error("there is no structure " + name);
        for (const Pattern& pattern : patterns) {
            const bool chosen = options.patterns.empty() || std::ranges::count(options.patterns, pattern.name) > 0;
            if (chosen && pattern.suits(name)) time_simulation(pattern, *kind, options);
        }
    }
}

}  // namespace

void add_fall_command(CLI::App& app) {
    const auto options = std::make_shared<FallOptions>();
    CLI::App* command = app.add_subcommand("fall", "Time the simulation of whole falls at 1920x1080, a line for each");
    command->add_option("--structures", options->structures, "Names with commas")->delimiter(',');
    command->add_option("--patterns", options->patterns, "Names or Lua files; all that suit by default")
        ->delimiter(',');
    command->add_option("--size", options->size, "Cuboid height in 1080ths")->check(CLI::Range(kMinSize, kMaxSize));
    command->add_option("--threads", options->threads, "Threads for the solver")->check(CLI::Range(1, 32));
    command->callback([options] { run_falls(*options); });
}

}  // namespace dc
