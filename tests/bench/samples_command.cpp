// The manual's close-ups: one still life, in each material and each kind of stone.
#include <fstream>

#include "base/path.h"
#include "bench/commands.h"
#include "pictures/encode.h"
#include "pictures/fit.h"
#include "platform/gl_context.h"
#include "render/gl/gl_renderer.h"
#include "scenery/material_list.h"
#include "scenery/stage_list.h"
#include "show/wall/wall.h"

namespace dc {
namespace {

constexpr std::uint64_t kSampleSeed = 2;
constexpr Size kPanel{640, 400};
constexpr int kGutter = 8;

// Three cuboids with their pictures turned away.
Frame still_life(const MaterialKind& kind, StoneKind stone = StoneKind::soft) {
    constexpr float kEdge = 0.1F;
    const Size canvas{2 * kPanel.width, 2 * kPanel.height};
    Image colours(canvas);
    Cut cut{.edge = kEdge};
    Frame frame{.canvas = canvas, .view = {0, 0, canvas.width, canvas.height}, .presence = 1};
    const auto add = [&](Pixel colour, vec3 position, float turn) {
        const int index = static_cast<int>(cut.pieces.size());
        colours.at(index, 0) = colour;
        cut.pieces.push_back({{index, 0, 1, 1}, vec3(kEdge / 2)});
        frame.cuboids.push_back(
            {.pose = {position, glm::angleAxis(kPi + turn, vec3(0, 1, 0))}, .loose = 1, .piece = index});
    };
    add(rgb(235, 230, 220), {0, kEdge / 2, 0}, 0.6F);
    add(rgb(40, 110, 220), {-0.135F, kEdge / 2, -0.07F}, 0.2F);
    add(rgb(240, 120, 60), {0.145F, kEdge / 2, -0.06F}, -0.9F);
    frame.camera = {.position = {0, 0.17F, 0.37F}, .shift = {0, -0.47F}};
    frame.texture = make_wall_texture(cut, std::make_shared<const Image>(std::move(colours)));
    frame.cut = std::make_shared<const Cut>(std::move(cut));
    frame.stage = make_stage({.seed = kSampleSeed});
    frame.material = make_material({kSampleSeed, stone}, kind);
    return frame;
}

// Two panels to a row.
void write_sheet(const std::filesystem::path& file, const std::vector<Image>& panels) {
    const int rows = static_cast<int>(panels.size()) / 2;
    Image sheet({2 * kPanel.width + kGutter, rows * (kPanel.height + kGutter) - kGutter}, rgb(255, 255, 255));
    for (int index = 0; const Image& panel : panels) {
        paste(sheet, fit_picture(panel, kPanel), index % 2 * (kPanel.width + kGutter),
              index / 2 * (kPanel.height + kGutter));
        ++index;
    }
    if (!(std::ofstream(file, std::ios::binary) << encode_jpeg(sheet) << std::flush)) {
        throw std::runtime_error("cannot write " + to_text(file));
    }
}

void write_samples(const std::filesystem::path& folder) {
    GlRenderer renderer(open_headless_gl());
    const auto shoot = [&](const Frame& frame) {
        renderer.draw(frame, {});
        return *renderer.image();
    };
    std::vector<Image> panels;
    for (const MaterialKind& kind : all_materials()) panels.push_back(shoot(still_life(kind)));
    write_sheet(folder / "materials.jpg", panels);

    panels.clear();
    for (const StoneKind stone : {StoneKind::soft, StoneKind::scratched, StoneKind::chiselled, StoneKind::glossy}) {
        panels.push_back(shoot(still_life(*find_material("stone"), stone)));
    }
    write_sheet(folder / "stones.jpg", panels);
}

}  // namespace

void add_samples_command(CLI::App& app) {
    const auto folder = std::make_shared<std::string>();
    CLI::App* command = app.add_subcommand("samples", "Draw the manual's materials.jpg and stones.jpg");
    command->add_option("--out", *folder, "The folder to write them to")->required()->check(CLI::ExistingDirectory);
    command->callback([folder] { write_samples(to_path(*folder)); });
}

}  // namespace dc
