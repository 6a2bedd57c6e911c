// Makes a Frame from poses, the effects of events, and a view. They may come from a recording or a live simulation.
#pragma once

#include <functional>
#include <memory>

#include "show/clock/face.h"
#include "show/effects/effects.h"

namespace dc {

// What the frames of one fall have in common.
struct Scene {
    const Structure& structure;
    std::shared_ptr<const WallTexture> texture;
    std::shared_ptr<const WallTexture> next_texture;  // may be null
    std::shared_ptr<const Stage> stage;               // likewise
    std::shared_ptr<const Material> material;
};

// What one frame shows. Its times are the simulation's, and differ from each other only in a rewind.
struct Moment {
    View view;
    float presence = 1;   // Frame::presence
    float time = 0;       // of poses and effects
    float weather = 0;    // Frame::time
    float ground = 1;     // how much shows of what the stage adds: weather, spray, and sinking into the floor
    bool flashes = true;  // whether explosions show
    ClockReading clock;   // for an ending that shows the time
};

// The frame of a hold, which is the picture and nothing else.
Frame whole_frame(std::shared_ptr<const WallTexture> texture);

// The same, with all that a renderer needs to prepare for the scene.
Frame whole_frame(const Scene& scene);

// `adjust` may change the cuboids and props before the stage adds its own effects to them.
Frame compose(const Scene& scene, Snapshot poses, const Effects& effects, const Moment& moment,
              const std::function<void(Frame&)>& adjust = {});

}  // namespace dc
