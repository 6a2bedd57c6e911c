// Picks the quality that keeps the PC quiet.
//
// Levels form a ladder: the tiers from the top, then a lower frame rate, and resolution last. After each fall the
// governor compares how busy the GPU was, or in software the whole process, with its budget, and moves to the best
// level that it expects to fit. During a fall it moves only if frames run late, and only down. A step up that has to be
// taken back doubles the wait before the next, so the quality does not keep going up and down.
//
// Many drivers lower the GPU's clock until it is nearly always busy, and its busy share then says nothing. So a step
// down for the budget's sake is a trial, and is taken back if the share did not fall about as predicted. Such a GPU,
// like one without a timer, is judged by late frames alone. On any GPU only late frames lower the resolution.
#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/quality.h"

namespace dc {

struct RenderLevel {
    Quality quality;
    int fps = 60;

    bool operator==(const RenderLevel&) const = default;
};

// "low, 30 frames a second, resolution 67%"
std::string describe(const RenderLevel& level);

struct GovernorDesc {
    std::optional<Tier> tier;  // a chosen one has no budget, and gives up only resolution, to frames that run late
    int fps = 60;              // the most
    bool gpu = true;           // or else software draws
    bool on_battery = false;
    bool floor_is_free = false;  // the software floor may be tried before resolution goes, and stays if it is quicker
    std::size_t pixels = 0;      // on all the screens

    bool operator==(const GovernorDesc&) const = default;
};

// In seconds.
struct FrameCost {
    double interval = 0;         // since the frame before
    std::optional<double> busy;  // the GPU's time, or in software the process's processor time
};

class Governor {
public:
    // `remembered` is the memory() of an earlier run. Any other text starts at a cautious level.
    explicit Governor(const GovernorDesc& desc, std::string_view remembered = {});

    const GovernorDesc& desc() const { return desc_; }
    // On a GPU its tier changes only in review(), since each tier has shaders of its own to compile. Until then a
    // lower resolution stands in for a lower tier.
    RenderLevel level() const;
    // One line of text from which the next run can start.
    std::string memory() const;

    // Call it for each moving frame that was drawn at level().
    void observe(const FrameCost& cost);
    // Call it when a new cycle begins.
    void review();

private:
    // Lateness is judged by the median of this many frames, so that a hitch changes nothing.
    static constexpr std::size_t kWindow = 7;

    struct Totals {
        double seconds = 0;        // of motion
        double timed_seconds = 0;  // of that which has a busy time
        double busy = 0;
        int timed_frames = 0;
    };

    // A step down that has yet to show that it saves what was predicted.
    struct Trial {
        int from = 0;       // the rung
        double demand = 0;  // there
    };

    int first_rung() const;
    double frame_cost(const Quality& quality) const;
    double load(int rung) const;
    double late_after(int rung) const;
    double budget() const;
    std::optional<double> busy_share() const;
    double demand() const;
    void judge_trial();
    void keep_to_budget();
    int highest_rung_to_try() const;
    void judge_interval(double interval);
    void step_down(int rung);

    GovernorDesc desc_;
    std::vector<RenderLevel> ladder_;
    int last_quiet_rung_ = 0;  // those below it are only for frames that run late
    int rung_ = 0;

    std::array<double, kWindow> intervals_{};
    std::size_t sampled_ = 0;
    Totals totals_;  // at this rung, since the last review
    bool stepped_down_ = false;
    bool on_probation_ = false;
    int good_cycles_ = 0;
    int cycles_to_rise_ = 1;

    std::optional<Quality> stand_in_;  // for the rest of a fall whose late frames have lowered the rung's tier
    std::optional<Trial> trial_;
    int distrusted_cycles_ = 0;  // for which the busy share is ignored, after a trial that failed

    bool floor_tried_ = false;
    bool software_floor_ = false;
    std::optional<double> interval_with_shader_floor_;  // while the software floor is on trial
};

// A file keeps Governor::memory() for each of the latest few keys, which name a driver and its screens and have no tab
// or line break. An empty path, or a file that cannot be read or written, remembers nothing.
std::string recall_level(const std::filesystem::path& file, const std::string& key);
void remember_level(const std::filesystem::path& file, const std::string& key, const std::string& memory);

}  // namespace dc
