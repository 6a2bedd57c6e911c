// The clock: the time stands on a stage, and each minute the digits that change come down and are built again.
#pragma once

#include <memory>

#include "show/show.h"

namespace dc {

// It needs ShowDesc::clock or ShowDesc::start_time. A cycle is a minute.
std::unique_ptr<Timeline> start_clock(ShowDesc desc);

}  // namespace dc
