// The game with a scripted player and no window: how long its steps take, and what it grows to. It can also save the
// frames, which is how the README's clip is made.
#include <fstream>
#include <iostream>

#include "bench/commands.h"
#include "bench/timings.h"
#include "pictures/encode.h"
#include "pictures/generated.h"
#include "pictures/load.h"
#include "player/surface_renderer.h"
#include "render/gl/opengl.h"
#include "smash/players.h"

namespace dc {
namespace {

struct SmashOptions {
    Settings settings{.structures = {"wall"}, .stages = {"terrace"}, .materials = {"stone"}};
    std::string player = "hammer";
    int seconds = 20;
    int threads = 2;
    std::uint64_t seed = 1;
    std::pair<int, int> resolution{1920, 1080};
    std::string picture;
    std::string frames;
    int every = 4;
    bool opengl = false;
};

// Each line is a frame's number, `press`, `release`, `move` or `wheel`, a key or button or the wheel's notches, and the
// pointer's x and y in pixels.
std::multimap<int, UserInput> read_script(const std::string& file) {
    const std::map<std::string, UserInput::Kind> kinds{{"press", UserInput::Kind::press},
                                                       {"release", UserInput::Kind::release},
                                                       {"move", UserInput::Kind::move},
                                                       {"wheel", UserInput::Kind::wheel}};
    const std::map<std::string, Key> keys{{"-", Key::none},
                                          {"1", Key::one},
                                          {"2", Key::two},
                                          {"3", Key::three},
                                          {"4", Key::four},
                                          {"5", Key::five},
                                          {"r", Key::r},
                                          {"n", Key::n},
                                          {"space", Key::space},
                                          {"left", Key::left_button},
                                          {"right", Key::right_button}};
    std::ifstream lines(file);
    if (!lines) throw std::runtime_error("--player is hammer, wild or a script, and there is no file " + file);
    std::multimap<int, UserInput> script;
    int frame = 0;
    vec2 place{0};
    for (std::string kind, what; lines >> frame >> kind >> what >> place.x >> place.y;) {
        const bool wheel = kind == "wheel";
        script.emplace(
            frame, UserInput{kinds.at(kind), wheel ? Key::none : keys.at(what), place, wheel ? std::stof(what) : 0});
    }
    return script;
}

long resident_megabytes() {
    std::ifstream status("/proc/self/status");
    std::string word;
    while (status >> word && word != "VmRSS:") {
    }
    long kilobytes = 0;
    status >> kilobytes;
    return kilobytes / 1024;
}

void run_smash(const SmashOptions& options) {
    const Size canvas{options.resolution.first, options.resolution.second};
    const auto image = std::make_shared<const Image>(
        options.picture.empty() ? generate_picture(canvas, 1) : load_picture(options.picture, canvas, Crop::centred));
    Game game({.settings = options.settings, .seed = options.seed, .picture = {image}, .threads = options.threads});
    const bool scripted = options.player != "hammer" && options.player != "wild";
    const std::multimap<int, UserInput> script =
        scripted ? read_script(options.player) : std::multimap<int, UserInput>();
    Offscreen renderer(options.opengl ? RendererChoice::opengl : RendererChoice::software, FloorChoice::automatic,
                       open_headless_opengl, Tier::medium);

    Random random(options.seed);
    Timings steps;
    std::size_t bodies = 0;
    int overloads = 0;
    long halfway_megabytes = 0;
    const int frames = options.seconds * kPlayerRate;
    for (int frame = 0; frame < frames; ++frame) {
        const bool broken = game.round()->phase() == Round::Phase::broken;
        steps.time([&] {
            if (!scripted) (options.player == "wild" ? play_wildly : play_steadily)(game, canvas, frame, random);
            for (auto [input, last] = script.equal_range(frame); input != last; ++input) game.handle(input->second);
            game.advance(1.0 / kPlayerRate);
        });
        if (!scripted && broken && game.round()->phase() != Round::Phase::broken) ++overloads;
        bodies = std::max(bodies, game.round()->simulation().tick().bodies.size());
        if (frame == frames / 2) halfway_megabytes = resident_megabytes();
        if (options.frames.empty() || frame % options.every != 0) continue;
        const auto drawn = overlaid(std::make_shared<const Image>(renderer.render(game.frame())), game.overlays());
        std::ofstream(options.frames + "/" + std::to_string(frame) + ".png", std::ios::binary) << encode_png(*drawn);
    }
    std::cout << "{" << steps.json_fields() << ", \"pieces\": " << game.round()->simulation().structure().count()
              << ", \"simulated_seconds\": " << game.round()->simulation().time() << ", \"bodies\": " << bodies
              << ", \"overloads\": " << overloads << ", \"halfway_mb\": " << halfway_megabytes
              << ", \"end_mb\": " << resident_megabytes() << "}\n";
}

}  // namespace

void add_smash_command(CLI::App& app) {
    const auto options = std::make_shared<SmashOptions>();
    CLI::App* command =
        app.add_subcommand("smash", "Time the game's steps, each a sixtieth of a second with its inputs");
    command->add_option("--player", options->player, "hammer, wild, or a file of inputs");
    command->add_option("--seconds", options->seconds, "Of play")->check(CLI::PositiveNumber);
    command->add_option("--threads", options->threads, "For the physics")->check(CLI::PositiveNumber);
    command->add_option("--seed", options->seed, "Of the game and the player");
    command->add_option("--structures", options->settings.structures, "Names, with commas")->delimiter(',');
    command->add_option("--stages", options->settings.stages, "Likewise")->delimiter(',');
    command->add_option("--materials", options->settings.materials, "Likewise")->delimiter(',');
    command->add_option("--size", options->settings.size, "Cuboid height in 1080ths")
        ->check(CLI::Range(kMinSize, kMaxSize));
    command->add_option("--resolution", options->resolution, "In pixels")
        ->type_name("WxH")
        ->delimiter('x')
        ->check(CLI::Range(16, 8192));
    command->add_option("--picture", options->picture, "In place of a generated one");
    command->add_option("--frames", options->frames, "A folder to save frames in, named by their numbers")
        ->check(CLI::ExistingDirectory);
    command->add_option("--every", options->every, "Save one frame in this many")->check(CLI::PositiveNumber);
    command->add_flag("--opengl", options->opengl, "Draw them with OpenGL");
    command->callback([options] { run_smash(*options); });
}

}  // namespace dc
