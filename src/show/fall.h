// One structure's fall as far as it has been simulated, and the one place that decides when it has ended. Its times
// are the simulation's, from the end of the hold.
#pragma once

#include <optional>

#include "show/simulation/cue_player.h"
#include "show/simulation/recording.h"

namespace dc {

class Fall {
public:
    // `rest` is how long the heap lies once it is calm.
    Fall(Structure structure, Cues cues, float rest);

    const Structure& structure() const { return structure_; }
    const Cues& cues() const { return cues_; }
    const Recording& recording() const { return recording_; }

    void record(const Tick& tick, const CueProgress& progress);
    // Ends it where the recording has got to, with no rest.
    void cut_short();
    // Whether it is time to tell the simulation to settle.
    bool should_settle() const;
    // A fall has ended when its cues are over and nothing moves. No body is stopped by the clock.
    bool recorded() const { return recorded_; }

    // When most of it is down. It is known by then.
    std::optional<float> waning() const { return waning_; }
    // Once it is recorded: when the last body stopped, and when the rest begins and ends.
    float stop() const { return recording_.duration(); }
    float calm() const { return rested() - rest_; }
    float rested() const { return std::max(*quiet_ + rest_, stop()); }

private:
    Structure structure_;
    Cues cues_;
    float rest_;
    Recording recording_;
    std::optional<float> waning_;
    std::optional<float> quiet_;
    bool recorded_ = false;
};

}  // namespace dc
