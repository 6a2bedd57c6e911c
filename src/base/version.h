#pragma once

#include <string>

namespace dc {

// Such as "1.0.0". Use this where windows.h is included, which gives the macro DC_VERSION another meaning.
std::string version();

}  // namespace dc
