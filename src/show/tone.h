// How light and how colourful a picture is, and what that asks of a stage and a material.
#pragma once

#include "base/image.h"
#include "scenery/material_list.h"
#include "scenery/stage_list.h"

namespace dc {

// Means of sRGB levels, from 0 to 1.
struct Tone {
    float brightness = 0.5F;
    float chroma = 0.5F;  // the brightest channel less the darkest
};

Tone measure_tone(const Image& picture);

// Whether the stage would be a blaze of light after a picture of this brightness.
bool outshines(const StageKind& stage, float brightness);

// Whether the picture would end as a grey heap of this material.
bool makes_grey_heap(const MaterialKind& material, Tone tone);

// Whether what stands out on it is dark rather than light.
bool is_light(const StageKind& stage);

bool looks_poor(const MaterialKind& material, const StageKind& stage);

// The picture with its sRGB levels multiplied by `brightness`, which is at most 1.
Image dimmed(const Image& picture, float brightness);

}  // namespace dc
