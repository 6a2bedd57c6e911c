// Plays a pattern's cues on a simulation, and lets a wall fail where the cues have undermined it.
#pragma once

#include <map>
#include <optional>

#include "show/cues/cues.h"
#include "show/simulation/wall_failure.h"

namespace dc {

// How far a fall has got, beyond what a Tick says.
struct CueProgress {
    float end = 0;            // as Cues::end(), without the releases of pieces that have fallen before their time
    bool giving_way = false;  // a part of the wall is about to fall, or has only just begun to
};

// The simulation and the cues must outlive it.
class CuePlayer {
public:
    CuePlayer(Simulation& simulation, const Cues& cues, const Random& random);

    // Plays these too: only their releases, nudges, cracks, clouds and explosions. They need not outlive the call.
    void add(const Cues& cues);

    // `before_step` is as for Simulation::advance().
    const Tick& advance(const std::function<void()>& before_step = {});
    CueProgress progress();

private:
    void play_step();
    void schedule_followers();
    void play_due_cues();
    bool postpone_if_carried(const Release& failing);
    void carry_pieces();
    void carry_balls();

    Simulation& simulation_;
    const Cues& cues_;
    float end_;
    float end_but_releases_;
    std::optional<WallFailure> failure_;
    std::multimap<float, Release> releases_;
    std::multimap<float, Release> nudges_;
    std::multimap<int, Release> followers_;  // by their leaders
    std::size_t leaders_seen_ = 0;           // of Simulation::fallen()
    std::multimap<float, Event> announcements_;
    std::vector<int> wrecking_balls_;  // their ids
};

}  // namespace dc
