// The endless show on one canvas: hold, fall, rest, ending, and again. A worker fetches the pictures and simulates
// ahead; frame() samples what it recorded. The frames depend on the description alone, never on the machine's speed.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "pictures/picture.h"
#include "scene/frame.h"
#include "scene/soundscape.h"
#include "settings/settings.h"
#include "show/patterns/user_patterns.h"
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
    // The local time in hours since midnight, asked on the worker. Empty: the show ignores the clock.
    std::function<double()> clock;
    // One for all shows that stand side by side, or null for a show alone.
    std::shared_ptr<StageShuffler> stages;
    ScriptPolicy scripts;
};

// Times are seconds from the start of the show, with the `speed` setting already applied. Used by one thread at a time.
// If the worker fails, ready_until() and the calls that wait rethrow its exception.
class Show {
public:
    explicit Show(ShowDesc desc);
    Show(const Show&) = delete;
    Show& operator=(const Show&) = delete;
    // Waits for the worker's current step, or for the feed to return.
    ~Show();

    // Waits until the frame is known. Asking for a time in one cycle frees the cycles before it.
    Frame frame(double time);

    // Waits as frame(until) does. A span that begins in an earlier cycle has only the events of the later one.
    Soundscape events(double from, double until);

    // frame() returns at once up to this time. Negative until the first picture is there. Never waits.
    double ready_until() const;

    // Frames are the same from `time`, which must be ready, to the time returned: the end of a hold, or `time` itself.
    double still_until(double time) const;

    // For a renderer to prepare from: the whole wall of the cycle that holds `time`, which must be ready, with its
    // stage, material, cut and next texture as far as they are known. Never waits, and is cheap enough to poll.
    Frame upcoming(double time) const;

    // The number of cycles that have ended by `time`, which must be ready.
    int cycles_before(double time) const;

    // When the cycle that holds `time` ends and the next hold begins. Waits for its fall to be simulated.
    double cycle_end(double time);

    // Likewise, when its heap is calm.
    double fall_end(double time);

    // Gives up the ending of the fall that is being simulated, if that ending is what keeps its hold from being over.
    // The frames then do depend on when this was called.
    void hurry();

    // While paused, the worker does nothing, so do not ask for a frame that is not ready.
    void set_paused(bool paused);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace dc
