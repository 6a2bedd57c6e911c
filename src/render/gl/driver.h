// What the current context's driver can do, and whether it still works.
#pragma once

#include <algorithm>
#include <string>

#include "platform/gl_context.h"
#include "scene/quality.h"

namespace dc {

struct GlDriver {
    std::string name;  // GL_RENDERER and GL_VERSION
    bool software = false;
};

// Makes the context current and loads its functions. Throws DriverError for a version before 3.3.
GlDriver describe_driver(GlContext& context);

struct GlLimits {
    int texture_size = 0;
    int samples = 1;  // as many as are wanted, or fewer
    float anisotropy = 1;

    // The lowest tier is for GPUs that are short of memory bandwidth.
    float anisotropy_for(Tier tier) const { return tier == Tier::low ? std::min(anisotropy, 4.0F) : anisotropy; }
};

GlLimits query_limits(bool software);

// Throws DriverError if a call has failed or the context is lost.
void check_driver();

}  // namespace dc
