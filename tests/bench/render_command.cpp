// Times whole frames, spread evenly over one fixed collapse that is simulated beforehand.
#include <iostream>
#include <map>

#include "base/thread_pool.h"
#include "bench/commands.h"
#include "bench/released_camera.h"
#include "bench/timings.h"
#include "platform/gl_context.h"
#include "render/gl/gl_renderer.h"
#include "render/soft/soft_renderer.h"
#include "scenery/material_list.h"
#include "scenery/stage_list.h"
#include "show/show.h"
#include "show/structures/structure_list.h"
#include "support/sample_desktop.h"
#include "support/software_floor.h"

namespace dc {
namespace {

struct RenderOptions {
    std::string renderer;
    std::array<int, 2> resolution{1920, 1080};
    std::string floor = "shader";
    Tier tier = Tier::high;
    std::vector<std::string> structures{"wall"};
    std::vector<std::string> stages{std::string(all_stages().front().name)};
    std::vector<std::string> materials{std::string(all_materials().front().name)};
    int size = *Settings().size;
    int frames = 30;
    bool compare = false;
};

// Draws at the full resolution, and returns when the frame is finished.
class Drawer {
public:
    Drawer(bool opengl, bool software_floor, Tier tier) : quality_{.tier = tier, .software_floor = software_floor} {
        if (opengl) {
            gl_ = std::make_unique<GlRenderer>(open_headless_gl(), make_software_floor);
        } else {
            soft_ = std::make_unique<SoftRenderer>(SoftDesc{.threads = core_count()});
        }
    }

    std::string name() const { return gl_ ? gl_->name() : "software, " + std::to_string(core_count()) + " threads"; }

    void draw(const Frame& frame) {
        if (gl_) {
            gl_->draw(frame, quality_);
            gl_->finish();
        } else {
            soft_->draw(frame, quality_, image_);
        }
    }

    void prepare(const Frame& frame) {
        while (gl_ && !gl_->prepare(frame, quality_)) {
        }
        draw(frame);
    }

    Image read() { return gl_ ? *gl_->image() : image_; }

private:
    Quality quality_;
    std::unique_ptr<GlRenderer> gl_;
    std::unique_ptr<SoftRenderer> soft_;
    Image image_;
};

// The show is gone before the first frame is drawn, so that its worker takes no time from the renderer.
std::vector<Frame> collapse_frames(const RenderOptions& options, const std::string& structure, const std::string& stage,
                                   const std::string& material) {
    const Size canvas{options.resolution[0], options.resolution[1]};
    Settings settings{.size = options.size, .patterns = {"blast"}, .stone = StoneKind::soft, .hold = 0};
    settings.structures = {structure};
    if (!find_pattern("blast")->suits(structure))
        settings.patterns = {std::ranges::find_if(all_patterns(), [&](const Pattern& pattern) {
                                 return pattern.suits(structure);
                             })->name};
    settings.stages = {stage};
    settings.materials = {material};
    settings.endings = {"rebuild"};
    Show show({.settings = settings,
               .seed = 1,
               .canvas = canvas,
               .pictures = [image = sample_desktop(canvas)] { return Picture{.image = image}; },
               .threads = core_count(),
               .slow_motion = false});
    const double duration = show.fall_end(0);
    std::vector<Frame> frames(options.frames);
    for (double index = 0.5; Frame & frame : frames) {
        const double time = duration * index++ / options.frames;
        frame = show.frame(time);
        frame.focus = {};
        if (structure != "wall") continue;
        frame.camera = released_camera(static_cast<float>(canvas.width) / static_cast<float>(canvas.height),
                                       static_cast<float>(time));
    }
    return frames;
}

// The largest RMSE against plain OpenGL, early, midway and late.
double worst_difference(Drawer& drawer, const std::vector<Frame>& frames) {
    Drawer reference(true, false, Tier::high);
    double worst = 0;
    for (const std::size_t sixths : {1, 3, 5}) {
        const Frame& frame = frames[frames.size() * sixths / 6];
        drawer.draw(frame);
        reference.draw(frame);
        worst = std::max(worst, rmse(drawer.read(), reference.read()));
    }
    return worst;
}

// One line of JSON.
void time_fall(Drawer& drawer, const RenderOptions& options, const std::string& structure, const std::string& stage,
               const std::string& material) {
    const std::vector<Frame> frames = collapse_frames(options, structure, stage, material);
    // Untimed, as it is done in the hold: compiling shaders, and taking in the stage and the picture.
    drawer.prepare(frames[frames.size() / 2]);

    Timings all;
    Timings middle;
    for (int i = 0; i < options.frames; ++i) {
        const auto draw = [&] { all.time([&] { drawer.draw(frames[i]); }); };
        if (std::min(i, options.frames - 1 - i) >= options.frames / 3) {
            middle.time(draw);
        } else {
            draw();
        }
    }
    const std::string compared =
        options.compare ? ", \"rmse\": " + std::to_string(worst_difference(drawer, frames)) : "";
    std::cout << "{" << all.json_fields() << ", \"cuboids\": " << frames[0].cuboids.size() << ", \"mid_collapse\": {"
              << middle.json_fields() << "}" << compared << ", \"stage\": \"" << stage << "\", \"material\": \""
              << material << "\", \"structure\": \"" << structure << "\"}\n"
              << std::flush;
}

void run_render(const RenderOptions& options) {
    Drawer drawer(options.renderer == "opengl", options.floor == "software", options.tier);
    std::cout << "renderer: " << drawer.name() << '\n' << std::flush;
    for (const std::string& material : options.materials) {
        for (const std::string& stage : options.stages) {
            for (const std::string& structure : options.structures)
                time_fall(drawer, options, structure, stage, material);
        }
    }
}

// Names with commas, or `all`.
template <typename Kind>
void add_list_option(CLI::App& command, const std::string& flag, std::vector<std::string>& chosen,
                     std::span<const Kind> kinds) {
    std::vector<std::string> names;
    for (const Kind& kind : kinds) names.emplace_back(kind.name);
    const auto choose = [&chosen, names](const std::vector<std::string>& given) {
        chosen = std::ranges::count(given, "all") > 0 ? names : given;
    };
    names.emplace_back("all");
    command.add_option_function<std::vector<std::string>>(flag, choose, "Each combination gets a line")
        ->delimiter(',')
        ->check(CLI::IsMember(names));
}

}  // namespace

void add_render_command(CLI::App& app) {
    const auto options = std::make_shared<RenderOptions>();
    CLI::App* command = app.add_subcommand("render", "Time frames spread evenly over a fixed collapse");
    command->add_option("--renderer", options->renderer, "Who draws")
        ->required()
        ->check(CLI::IsMember({"opengl", "software"}));
    command->add_option("--resolution", options->resolution, "In pixels")
        ->type_name("WxH")
        ->delimiter('x')
        ->check(CLI::Range(16, 16384));
    command->add_option("--size", options->size, "Cuboid height in 1080ths")->check(CLI::Range(kMinSize, kMaxSize));
    command->add_option("--frames", options->frames, "How many to time")->check(CLI::Range(1, 1000));
    command->add_option("--floor", options->floor, "Who draws the floor under OpenGL")
        ->check(CLI::IsMember({"shader", "software"}));
    const std::map<std::string, Tier> tiers{
        {"auto", Tier::high}, {"low", Tier::low}, {"medium", Tier::medium}, {"high", Tier::high}};
    command->add_option("--quality", options->tier, "The tier")->transform(CLI::CheckedTransformer(tiers));
    add_list_option(*command, "--structures", options->structures, all_structures());
    add_list_option(*command, "--stages", options->stages, all_stages());
    add_list_option(*command, "--materials", options->materials, all_materials());
    command->add_flag("--compare", options->compare, "Also give the largest RMSE of three frames against plain OpenGL");
    command->callback([options] { run_render(*options); });
}

}  // namespace dc
