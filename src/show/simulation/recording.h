// A simulation's bodies, poses and events, recorded tick by tick and sampled at any time. A body that does not move
// stores nothing; one that does stores 16 bytes a tick.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "show/simulation/tick.h"

namespace dc {

// Of a tick's events, all but the impacts that are too many to keep: the least energetic.
std::vector<Event> without_faint_impacts(std::span<const Event> events);

class Recording {
public:
    static constexpr int kMaxTicks = (1 << 12) - 1;

    // Of pieces with these poses at time 0. A body may stray up to 16 wall heights from where it starts.
    Recording(std::vector<Pose> start, int ticks_a_second);

    // Appends the next tick. Of its impacts, only the most energetic are kept.
    void record(const Tick& tick);

    float duration() const { return static_cast<float>(ticks_) / rate_; }
    bool full() const { return ticks_ == kMaxTicks; }

    // Past the end, the last poses. A body that has not yet moved has its starting pose exactly.
    Snapshot sample(float time) const;
    // Those after `from`, up to and including `until`.
    std::span<const Event> events(float from, float until) const;

    std::size_t key_count() const { return key_count_; }

private:
    static constexpr int kGroup = 64;  // bodies

    struct Key {
        std::int64_t x : 20, y : 20, z : 20;
        std::int16_t qx, qy, qz, qw;

        bool operator==(const Key&) const = default;
    };

    // What one group of bodies did in one tick.
    struct Moves {
        std::uint64_t bodies = 0;  // a bit for each that has a key
        int first_key = 0;
    };

    struct Track {
        int first_tick = 0;  // 0 until it has moved
        int last_tick = 0;
        Key last{};
    };

    // A row of the body table from some tick on. The track of a part is that of the whole piece that it would carry
    // along, so no track jumps at a split.
    struct Change {
        Body body;
        int tick = 0;
        int previous = -1;  // the same body's change before this one
    };

    int tick_at(float time) const { return static_cast<int>(std::max(time, 0.0F) * rate_); }
    // Null before the body's first change: a piece is then whole, and anything else does not yet exist.
    const Body* row_at(int body, int tick) const;
    // The poses of the bodies from `first` on, which lie in one group.
    void sample_tracks(int first, float time, std::span<Pose> poses) const;
    // Calls visit(body, pose) for those of the bits `wanted` that have a key in that tick, and returns them.
    template <typename Visit>
    std::uint64_t for_each_key(int group, int tick, std::uint64_t wanted, Visit visit) const;
    Key pack(int body, const Pose& pose) const;
    Pose unpack(int body, const Key& key) const;

    std::vector<Pose> start_;
    std::vector<Track> tracks_;
    // Keys lie tick by tick, so that recording and sampling a moment read memory in a row.
    std::vector<std::vector<Key>> keys_;
    std::vector<std::vector<Moves>> moves_;  // by group, then by tick
    std::vector<Change> changes_;
    std::vector<int> last_change_;  // by body; -1 if it has none
    std::vector<Event> events_;
    int pieces_;
    float rate_;
    int ticks_ = 0;
    std::size_t key_count_ = 0;
};

}  // namespace dc
