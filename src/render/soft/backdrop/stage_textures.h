// A stage's maps in the form that the kernels read. What the stage lacks is empty here too.
#pragma once

#include <memory>
#include <vector>

#include "render/soft/mipmap.h"
#include "scene/stage.h"

namespace dc::soft {

struct StageTextures {
    explicit StageTextures(std::shared_ptr<const Stage> source);

    std::shared_ptr<const Stage> stage;
    FloorTexture floor{};
    // What changes smoothly over the floor, as Kernels::tint_floor wants it: its wetness, and its tint unless it is
    // paved.
    Image floor_tints;
    Mipmap hills;
    Mipmap sky;
    Mipmap puff;
    // As factors on sRGB levels, where 255 stands for `environment_range`.
    Mipmap environment;
    float environment_range = 1;

private:
    void pack_floor();
    // Takes one byte of each pixel.
    TileChannel pack_channel(const Mipmap& set, int shift);

    std::vector<Word> cells_;
    std::vector<std::vector<std::uint16_t>> tiles_;
    Image puff_image_;
    Image environment_image_;
};

}  // namespace dc::soft
