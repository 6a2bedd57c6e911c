// Motion blur for clips: a frame is the mean of several moments while the shutter is open.
#pragma once

#include <cstdint>
#include <vector>

#include "base/image.h"

namespace dc {

// The moments to draw for a frame, in seconds from the frame's own time, which is the first of them. The shutter is
// open for half of the time between two frames. There are more moments where things move farther in that time.
std::vector<double> shutter_moments(int fps, double speed);

// Averages images of one size in linear light, as film does. A pixel that is the same in all of them stays exact.
class Exposure {
public:
    void add(const Image& image);

    // At least one image must have been added.
    Image mean() const;

private:
    Size size_;
    std::uint32_t count_ = 0;
    std::vector<std::uint32_t> sums_;  // red, green and blue for each pixel
};

}  // namespace dc
