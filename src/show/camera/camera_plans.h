// The ways to film a fall. A plan says from where to look; the planner finds the distance and the aim.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace dc {

// A tilt is the slope of the line of sight, and below 0 looks down. A lens is a share of the usual focal length.
struct FallShot {
    float yaw = 0;    // that it turns to at first
    float orbit = 0;  // and how much farther over the whole fall
    float tilt = 0;
    float lens = 1;
    float crop = 1;   // the canvas widths that the whole wall may take; 0 keeps only what moves in view
    float field = 0;  // if set, it closes in on what moves until the canvas's height shows this many cuboid edges
};

struct HeapShot {
    float yaw = 0;
    float tilt = 0;
    float field = 0;  // cuboid edges in the canvas's height; infinite for all of the heap
    float orbit = 0;  // radians a second
    float track = 0;  // canvas heights a second, along the wall
};

struct CameraPlan {
    std::string_view name;
    FallShot fall;
    HeapShot heap;

    bool ends_low() const { return heap.tilt > -0.25F; }
};

inline constexpr std::array kCameraPlans{
    // Back and aside, and then in over the rubble.
    CameraPlan{"wide",
               {.yaw = 0.25F, .orbit = 0.25F, .tilt = -0.1F, .crop = 1.05F},
               {.yaw = 0.5F, .tilt = -0.2F, .field = 17, .orbit = -0.04F}},
    // At the wall's foot with a wide lens, looking up.
    CameraPlan{"low",
               {.yaw = 0.3F, .orbit = 0.2F, .tilt = 0.16F, .lens = 0.68F, .crop = 1.35F},
               {.yaw = 0.45F, .tilt = -0.1F, .field = 15, .track = 0.1F}},
    // High and round.
    CameraPlan{"orbit",
               {.yaw = 0.1F, .orbit = 0.65F, .tilt = -0.42F, .lens = 0.9F, .crop = 1.1F},
               {.yaw = 0.75F, .tilt = -0.45F, .field = 24, .orbit = -0.05F}},
    // Close to whatever moves: the ball, the whirlwind, the edge of the ruin.
    CameraPlan{"follow",
               {.yaw = 0.35F, .orbit = -0.6F, .tilt = -0.06F, .lens = 0.8F, .crop = 0},
               {.yaw = -0.3F, .tilt = -0.36F, .field = 17, .orbit = -0.05F}},
    // Along the wall from one end, so that what leaves it crosses the frame.
    CameraPlan{"flank",
               {.yaw = 0.8F, .orbit = 0.05F, .tilt = -0.04F, .lens = 0.85F, .crop = 1.1F},
               {.yaw = 0.75F, .tilt = -0.17F, .field = 16, .track = -0.09F}},
    // Head on while the lens widens, so that depth grows out of the picture, and then along over the heap.
    CameraPlan{"front",
               {.yaw = -0.1F, .orbit = 0.25F, .tilt = -0.16F, .lens = 0.62F, .crop = 1.15F},
               {.yaw = 0.12F, .tilt = -0.6F, .field = 20, .track = 0.13F}},
    // For structures: up and well round, to show that the picture has depth, and then over the ruins.
    CameraPlan{"skyline",
               {.yaw = 0.55F, .orbit = 0.25F, .tilt = -0.17F, .lens = 0.85F},
               {.yaw = 0.6F, .tilt = -0.3F, .field = 26, .orbit = -0.04F}},
    // The same from above.
    CameraPlan{"aerial",
               {.yaw = 0.35F, .orbit = 0.35F, .tilt = -0.42F, .lens = 0.85F},
               {.yaw = 0.55F, .tilt = -0.5F, .field = 30, .orbit = -0.04F}},
    // For a field of dominoes: from above, and then down beside the wave, where each one is seen to tip.
    CameraPlan{"swoop",
               {.yaw = 0.5F, .orbit = 0.65F, .tilt = -0.68F, .lens = 0.85F, .field = 24},
               {.yaw = 0.55F, .tilt = -0.5F, .field = 30, .orbit = -0.04F}},
};

// The first is the plainest choice.
inline std::span<const CameraPlan> all_camera_plans() {
    return kCameraPlans;
}

}  // namespace dc
