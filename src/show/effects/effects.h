// All that events leave in a frame: bevels, cracks, heat, dust, sparks and spray. It is told each tick once, and can
// then show any time up to the latest.
#pragma once

#include <optional>
#include <vector>

#include "scene/material.h"
#include "scenery/stage_effects.h"
#include "show/effects/dust.h"
#include "show/effects/explosions.h"
#include "show/effects/joints.h"
#include "show/structures/structure.h"

namespace dc {

class Effects {
public:
    // `speed` is that of the show, which flashes do not follow.
    Effects(const Structure& structure, const Material& material, float speed, Random random);

    void record(const Tick& tick);
    // No more ticks will come, so any later time may be shown.
    void finish();
    // Frees what came before this time and has passed, so that endless play takes bounded memory.
    void forget_before(float time);

    // Gives the frame's cuboids their bevels, cracks and heat.
    void age_cuboids(float time, Frame& frame) const;
    const Dust& dust() const { return dust_; }
    const Explosions& explosions() const { return explosions_; }
    const StageEffects& stage() const { return stage_; }

private:
    void note_motion(const Tick& tick);
    void note_settled(const Tick& tick);

    float cooling_;
    float edge_;
    Dust dust_;
    Explosions explosions_;
    StageEffects stage_;
    std::optional<Joints> joints_;
    std::vector<std::pair<float, event::Crack>> cracks_;
    std::vector<float> released_;  // when, for each piece; infinite until then
    std::vector<float> settled_;   // when it first lay still after that
    std::vector<float> shifted_;   // when it first moved, even as part of a slab
    std::vector<Pose> last_poses_;
    std::vector<vec3> last_places_;  // of the bodies, in the last tick
    float last_compared_ = 0;        // the time of those
};

}  // namespace dc
