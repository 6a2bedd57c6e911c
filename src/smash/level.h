// What there is to smash: the picture as a structure, on a stage and of a material.
#pragma once

#include "pictures/picture.h"
#include "show/stage_shuffler.h"
#include "show/structures/structure.h"
#include "show/structures/structure_list.h"
#include "show/tone.h"

namespace dc {

struct Level {
    Structure structure;
    std::shared_ptr<const WallTexture> texture;
    std::shared_ptr<const Stage> stage;
    std::shared_ptr<const Material> material;
    float backdrop = 0;  // the stage's luminance
};

// One thread at a time uses it.
class LevelDealer {
public:
    LevelDealer(Settings settings, std::uint64_t seed, Picture picture);

    // Structures come in the order of their list, which begins with the wall. Stages and materials are shuffled, as in
    // the show. Slow.
    std::shared_ptr<const Level> next();

private:
    Settings settings_;
    Picture picture_;
    Random random_;
    Deck<StructureKind> structures_;
    StageShuffler stages_;
    Deck<MaterialKind> materials_;
};

}  // namespace dc
