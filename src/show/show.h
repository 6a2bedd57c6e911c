// The endless show on one canvas: hold, fall, rest, ending, and again. A worker fetches the pictures and simulates
// ahead; frame() samples what it recorded. The frames depend on the description alone, never on the machine's speed.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "pictures/picture.h"
#include "settings/settings.h"
#include "show/patterns/user_patterns.h"
#include "show/timeline.h"
#include "show/wall/wall.h"

namespace dc {

class StageShuffler;

struct ShowDesc {
    Settings settings;  // its seed only says whether the seed is a fixed one
    std::uint64_t seed = 0;
    Size canvas;
    PictureFeed pictures;
    int max_cuboids = kMaxCuboids;  // this canvas's share; the size is raised, and that is logged, to stay within it
    int threads = 1;                // for the physics
    bool in_turn = false;           // the lists' items come in the order given, not shuffled
    bool slow_motion = true;        // in some falls
    // The local time in hours since midnight, asked on any thread. Empty: the show ignores the clock.
    std::function<double()> clock;
    // In place of that: the seconds since midnight at which the show starts.
    std::optional<double> start_time;
    bool twelve_hours = false;  // of the time that is shown
    // One for all shows that stand side by side, or null for a show alone.
    std::shared_ptr<StageShuffler> stages;
    ScriptPolicy scripts;
};

class Show final : public Timeline {
public:
    explicit Show(ShowDesc desc);
    ~Show() override;

    Frame frame(double time) override;
    Soundscape events(double from, double until) override;
    double ready_until() const override;
    double still_until(double time) const override;
    Frame upcoming(double time) const override;
    int cycles_before(double time) const override;
    double cycle_end(double time) override;
    void hurry() override;
    void set_paused(bool paused) override;

    // As cycle_end(), but when its heap is calm.
    double fall_end(double time);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dc
