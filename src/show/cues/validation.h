// The one check that every pattern's cues pass before they are simulated. Cues within these limits stay in bounds
// and fit a recording. What they cost to simulate is bounded as they are played.
#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include "show/cues/cues.h"
#include "show/structures/structure.h"

namespace dc {

// With the settling and the rest that follow, a recording holds 68 s.
inline constexpr float kMaxCueTime = 45;

// what() names the value and its limits, in one line.
struct CueError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Throws CueError, for a value that is not a number too.
void require_range(std::string_view name, double value, double min, double max);

// Follows one set of cues as it grows. The structure must outlive it.
class CueValidator {
public:
    explicit CueValidator(const Structure& structure);

    // Checks what was added since the last call, and gives the number of those cues, with their cuboids and poses.
    // Throws CueError.
    std::int64_t check(const Cues& cues);

private:
    template <typename Cue>
    void check_new(std::string_view name, const std::vector<Cue>& list, int max_count, std::size_t& checked);

    void check(const Release& cue) const;
    void check(const Follower& cue) const;
    void check(const Slab& cue);
    void check(const Move& cue);
    void check(const Wind& cue) const;
    static void check(const GravityChange& cue);
    void check(const Cannonball& cue) const;
    void check(const WreckingBall& cue);
    void check(const Crack& cue) const;
    void check(const DustCloud& cue) const;
    void check(const Explosion& cue) const;

    void check_cuboid(int cuboid) const;
    void check_members(const std::vector<int>& cuboids);
    void check_path(const Path& path, float arm, Pose before);

    const Structure& structure_;
    float max_distance_;
    float max_speed_;
    int max_a_wall_;  // of the cues that a pattern may give each cuboid several of
    std::array<std::size_t, 12> checked_{};
    std::int64_t count_ = 0;
    std::int64_t members_ = 0;
    std::int64_t poses_ = 0;
};

inline void validate(const Cues& cues, const Structure& structure) {
    CueValidator(structure).check(cues);
}

}  // namespace dc
