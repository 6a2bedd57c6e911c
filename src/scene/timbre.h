// How a block sounds when it is struck: as a few sine waves that die away, which are its modes, and a little noise.
#pragma once

#include <array>

namespace dc {

inline constexpr int kModes = 8;

struct Timbre {
    float pitch = 600;  // Hz: the lowest mode of a cuboid of the default size
    // The frequency of each mode, as a multiple of the pitch.
    std::array<float, kModes> modes{1, 1.32F, 1.71F, 2.14F, 2.77F, 3.41F, 4.3F, 5.6F};
    float ring = 0.005F;    // the seconds in which the lowest mode's amplitude falls to 1/e
    float damping = 0.5F;   // a mode at n times the pitch dies n^damping times as fast
    float dullness = 0.5F;  // and starts n^dullness times as weak
    float level = 1;        // of the modes
    float grit = 0;         // the level of the noise, which covers the same frequencies as the modes
    float rumble = 1;       // the level of the low noise that a mass of blocks makes
};

}  // namespace dc
