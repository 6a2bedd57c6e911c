// The relief of a manufactured surface, such as glass or plastic: gentle waves with a fine grain over them.
#pragma once

#include <cstdint>

#include "scene/relief.h"

namespace dc {

struct FinishDesc {
    glm::ivec2 grain{2, 2};  // its size, in texels
    float grain_height = 0;  // as a share of the waves' height
    float grain_shade = 0;
    float wave_shade = 0;
};

ReliefMap make_finish(std::uint64_t seed, const FinishDesc& desc);

}  // namespace dc
