// What a player or a clip takes its frames from: the show of falling pictures (show.h), or the clock
// (clock/clock_show.h).
#pragma once

#include <memory>

#include "scene/frame.h"
#include "scene/soundscape.h"

namespace dc {

struct ShowDesc;

// Times are seconds from the start of the show, with the `speed` setting already applied. Used by one thread at a time.
// If a worker fails, ready_until() and the calls that wait rethrow its exception.
class Timeline {
public:
    Timeline() = default;
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    // Waits for the worker's current step, or for the feed to return.
    virtual ~Timeline() = default;

    // Waits until the frame is known. Asking for a time in one cycle frees the cycles before it.
    virtual Frame frame(double time) = 0;

    // Waits as frame(until) does. A span that begins in an earlier cycle has only the events of the later one.
    virtual Soundscape events(double from, double until) = 0;

    // frame() returns at once up to this time. Negative until the first picture is there. Never waits.
    virtual double ready_until() const = 0;

    // Frames are the same from `time`, which must be ready, to the time returned: the end of a hold, or `time` itself.
    virtual double still_until(double time) const = 0;

    // For a renderer to prepare from: the whole wall of the cycle that holds `time`, which must be ready, with its
    // stage, material, cut and next texture as far as they are known. Never waits, and is cheap enough to poll.
    virtual Frame upcoming(double time) const = 0;

    // The number of cycles that have ended by `time`, which must be ready.
    virtual int cycles_before(double time) const = 0;

    // When the cycle that holds `time` ends and the next hold begins. Waits for its fall to be simulated.
    virtual double cycle_end(double time) = 0;

    // A player calls it before each step. One that follows the PC's clock then shows the present, whatever time it is
    // asked for. True if the last frame is out of date for that reason.
    virtual bool look_at_clock() { return false; }

    // Gives up the ending of the fall that is being simulated, if that ending is what keeps its hold from being over.
    // The frames then do depend on when this was called.
    virtual void hurry() {}

    // While paused, the worker does nothing, so do not ask for a frame that is not ready.
    virtual void set_paused(bool /*paused*/) {}
};

// The one that the setting `source` asks for.
std::unique_ptr<Timeline> start_show(ShowDesc desc);

}  // namespace dc
