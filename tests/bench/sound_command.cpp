// The mixer as it would run live, with as many hits as a show ever records, in every tick.
#include <ctime>
#include <iostream>

#include "bench/commands.h"
#include "scene/stage.h"
#include "scenery/material_list.h"
#include "sound/mixer.h"

namespace dc {
namespace {

void run_sound(const std::string& material) {
    constexpr int kSeconds = 20;
    constexpr int kTicksASecond = 60;
    constexpr int kHitsATick = 48;
    constexpr float kEdge = 1.0F / 36;
    const MaterialKind* kind = find_material(material);
    if (kind == nullptr) throw std::runtime_error("there is no material " + material);
    Soundscape scape{.material = make_material({}, *kind),
                     .stage = std::make_shared<const Stage>(Stage{.ground = {.sink = 0.3F, .water = true}}),
                     .rate = 1};
    Mixer mixer(1);
    Random random(1);
    std::vector<StereoSample> samples(kSampleRate / kTicksASecond);
    const std::clock_t start = std::clock();
    for (int tick = 0; tick < kSeconds * kTicksASecond; ++tick) {
        scape.events.assign(kHitsATick, {0, event::Split{.size = kEdge}});
        if (tick % kTicksASecond == 0) scape.events.push_back({0, event::Explosion{.radius = 0.3F}});
        for (int i = 0; i < kHitsATick; ++i) {
            scape.events.push_back({0, event::Impact{.other = i % 2 == 0 ? event::kFloor : 0,
                                                     .point = random.in_ball(),
                                                     .speed = random.between(0.2F, 1.3F),
                                                     .mass = kEdge * kEdge * kEdge,
                                                     .size = kEdge}});
        }
        mixer.add(scape, mixer.time());
        mixer.mix(samples);
    }
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    std::cout << R"({"core_percent": )" << 100 * seconds / kSeconds << "}\n";
}

}  // namespace

void add_sound_command(CLI::App& app) {
    const auto material = std::make_shared<std::string>("metal");
    CLI::App* command =
        app.add_subcommand("sound", "Mix 2,880 hits and as many splits a second, half of the hits on water");
    command->add_option("--materials", *material, "What falls");
    command->callback([material] { run_sound(*material); });
}

}  // namespace dc
