// The places in which a wall can stand.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "scene/stage.h"

namespace dc {

struct StageKind {
    std::string_view name;
    std::string_view summary;
    std::string_view summary_japanese;
    Stage (*make)(const StageDesc& desc);
    float brightness;  // about the mean sRGB level of a frame without the wall, from 0 to 1
    bool nocturnal;    // dark enough for the night hours
    float drag = 0;    // a second, on what lies in its water. The fall is simulated before the stage is made
};

// The first is the plainest choice.
std::span<const StageKind> all_stages();

// Null if there is none of that name.
const StageKind* find_stage(std::string_view name);

// The seed varies its land, light and weather. Takes a while: call it on a worker.
std::shared_ptr<const Stage> make_stage(const StageDesc& desc, const StageKind& kind = all_stages().front());

}  // namespace dc
