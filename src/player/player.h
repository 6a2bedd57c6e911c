// Plays shows on surfaces, at the pace and quality that the machine and its power allow.
#pragma once

#include <deque>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/clock.h"
#include "player/governor.h"
#include "player/playback.h"
#include "player/power.h"

namespace dc {

struct PlayerDesc {
    Settings settings;
    std::vector<PlaybackDesc> playbacks;  // several share each cycle's stage, and wait for each other
    double began = 0;                     // what `black-after` counts from
    std::filesystem::path level_file;     // see recall_level(); may be empty
    double longest_pause = std::numeric_limits<double>::infinity();  // seconds
};

// What the arrow keys and Space ask for.
enum class PlayerCommand { next, previous, toggle_pause };

// How to pass the time before the next step.
struct Wait {
    double until = 0;         // never more than some seconds away
    bool to_refresh = false;  // then wait for the display's next refresh, if there is a way, so that motion is even
};

// It never sleeps, and has no thread: its host calls step() again after the wait, or sooner if something happens.
// Times are those of seconds_now().
class Player {
public:
    explicit Player(PlayerDesc desc);

    // Draws what has changed. Rethrows the failure of a show's worker.
    Wait step(double now, Power power);

    // The command takes effect in the next step. Every playback must have a PlaybackDesc::sequence.
    void command(PlayerCommand command, double now);

    // Call it when something else has drawn over a surface.
    void redraw();

private:
    void set_suspended(bool suspended);
    Wait play(double now, double elapsed, const PowerLimits& limits);
    std::shared_ptr<StageShuffler> share_stages(std::size_t shows);
    int slowest_cycle() const;
    Governor& governor_for(const PowerLimits& limits);
    void measure(double elapsed, std::optional<double> gpu_seconds, Governor& governor);

    Settings settings_;
    double began_;
    std::filesystem::path level_file_;
    double longest_pause_;
    double paused_until_ = 0;
    std::uint64_t stage_seed_ = 0;
    std::string screen_sizes_;
    std::size_t pixels_ = 0;
    std::deque<Playback> playbacks_;
    std::optional<Governor> governor_;
    std::string level_key_;
    std::optional<RenderLevel> logged_level_;
    Pacer pacer_;
    Power power_;
    bool suspended_ = false;
    bool moving_ = false;
    std::optional<double> last_step_;
    double processor_counted_ = processor_seconds();
};

}  // namespace dc
