// The ways from a heap to the next picture. An ending's times are seconds from the end of the rest.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "show/camera/camera_plans.h"
#include "show/compose.h"
#include "show/fall.h"

namespace dc {

class Ending {
public:
    struct Outline {
        float duration = 0;
        // If set, the camera pulls back as the ending begins, to show the structure's place up to this height.
        std::optional<float> height;
        std::optional<HeapShot> heap_shot;  // in place of the camera plan's own
    };

    explicit Ending(const Outline& outline) : outline_(outline) {}
    virtual ~Ending() = default;

    const Outline& outline() const { return outline_; }
    // Changes the moment that the fall would have come to by itself. Called only once the ending has begun.
    virtual void steer(float time, Moment& moment) const = 0;
    // Changes the frame. It is also called before the ending begins, with a negative time.
    virtual void apply(float time, const Moment& moment, Frame& frame) const = 0;

private:
    Outline outline_;
};

struct EndingKind {
    std::string_view name;
    std::string_view summary;
    std::string_view summary_japanese;
    // For a recorded fall. Null for a heap that does not suit it, which only one that needs the whole fall may say.
    std::shared_ptr<const Ending> (*make)(const Fall& fall, Random& random);
    // It changes the fall from its first frame, so the whole fall and the next picture must be known before the hold
    // ends. It also needs a camera that moves.
    bool needs_whole_fall = false;
};

// The first is the plainest choice.
std::span<const EndingKind> all_endings();

// Null if there is none of that name.
const EndingKind* find_ending(std::string_view name);

// The ending of a field of dominoes, whose backs show the next picture as they fall. It is in no list.
const EndingKind& wave_ending();

// What several endings share.

// Takes the camera home and the light off, for an ending that puts the structure up again by the time `end`. The camera
// turns all the while, so that it need not hurry, and closes in from `start` on.
void steer_home(const View& home, float start, float end, float time, Moment& moment);

// Lets the cannonballs that lie about sink into the floor.
void sink_balls(float time, Frame& frame);

// What became of a cuboid of the heap, in the fall's time.
struct Travel {
    float released = INFINITY;
    float last_fast = 0;   // when it last moved fast; 0 if it never did
    float last_split = 0;  // when it became the part that it is
};

// One for each cuboid of a recorded fall's last frame.
std::vector<Travel> find_travels(const Fall& fall);

}  // namespace dc
