#include "smash/level.h"

#include "base/log.h"
#include "show/shuffler.h"

namespace dc {
namespace {

constexpr int kMaxLivePieces = 12'000;  // more could not be simulated as they are watched

}  // namespace

LevelDealer::LevelDealer(Settings settings, std::uint64_t seed, Picture picture)
    : settings_(std::move(settings)),
      picture_(std::move(picture)),
      random_(seed),
      structures_(
          all_structures(),
          has_room_for_structures(picture_.image->size()) ? settings_.structures : std::vector<std::string>{"wall"},
          Random(seed), true),
      stages_(settings_, seed),
      materials_(all_materials(), settings_.materials, Random(seed, 1), false) {}

std::shared_ptr<const Level> LevelDealer::next() {
    const Image& image = *picture_.image;
    const Tone tone = measure_tone(image);
    const StructureKind& structure = *structures_.draw();
    const StageChoice stage = stages_.next({tone.brightness}).value_or(StageChoice());
    const MaterialKind& material =
        *materials_.draw([&](const MaterialKind& kind) { return suits(kind, *stage.kind, tone); });

    const Shape shape = draw_shape(settings_, random_);
    const int size = size_within(image.size(), draw_size(settings_, random_), shape, kMaxLivePieces);
    const MaterialDesc look{random_.next(), draw_stone(settings_, random_)};
    Level level{structure.build({image, picture_.windows, size, shape, CameraMode::moving, kMaxLivePieces}, random_)};
    level.structure.kind = structure.name;
    level.texture = make_wall_texture(*level.structure.cut, picture_.image);
    const float width = level.structure.width();
    level.stage =
        stages_.make(*stage.kind, {.seed = stage.seed, .clearing = clearing_radius(width), .wall_width = width});
    level.backdrop = square(stage.kind->brightness);
    level.material = make_material(look, material);

    std::string line = "smash: size " + std::to_string(size);
    for (const std::string_view name : {structure.name, material.name, stage.kind->name})
        line.append(", ").append(name);
    log_line(line);
    return std::make_shared<const Level>(std::move(level));
}

}  // namespace dc
