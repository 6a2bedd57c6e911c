#include "player/governor.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <span>
#include <sstream>
#include <utility>

#include "platform/log_file.h"

namespace dc {
namespace {

// Shares of the time: of the GPU, and in software of one core.
constexpr double kGpuBudget = 0.5;
constexpr double kSoftwareBudget = 0.95;
constexpr double kBatteryShare = 0.5;  // of either budget
constexpr double kHeadroom = 0.9;      // share of the budget within which a higher level must be expected to stay

// What a tier is expected to cost against the one below. Low guesses: a step up is then tried, and measured.
constexpr double kGpuTierRatio = 1.6;
constexpr double kSoftwareTierRatio = 1.1;
constexpr double kFixedCost = 0.25;  // share of a frame's cost that a lower resolution does not save

constexpr int kSmoothFps = 60;
constexpr int kQuietFps = 30;
constexpr std::array kResolutions{0.85F, 0.67F, 0.5F, 0.35F};
constexpr float kQuietSoftwareResolution = 0.67F;    // the lowest that the budget alone can ask for
constexpr double kFirstSoftwarePixels = 1280 * 720;  // drawn in a first run

constexpr double kLateness = 1.4;  // times a frame's period
constexpr double kGpuBound = 0.9;  // a GPU that is less busy than this is not why frames are late
constexpr double kCrawl = 0.1;     // seconds a frame; judged after fewer of them
constexpr std::size_t kCrawlWindow = 3;
constexpr double kLongestInterval = 0.5;  // seconds; more is a hitch, or the PC's sleep
constexpr double kShortestFall = 1;       // seconds of motion to judge by
constexpr double kFloorGain = 0.9;        // the software floor stays if it brings the interval under this share
constexpr int kLongestWait = 32;          // cycles
constexpr double kTrialSaving = 0.5;      // the share of its predicted saving that a step down has to make

constexpr std::string_view kSoftwareFloor = ", software floor";
constexpr std::string_view kDistrusted = ", clock follows load";
// The file's first line. Levels in a file without it were chosen by a rule that took a slowed GPU for a busy one.
constexpr std::string_view kLevelFileHead = "levels 2\n";

std::vector<RenderLevel> make_ladder(const GovernorDesc& desc) {
    std::vector<RenderLevel> ladder;
    RenderLevel level{.fps = desc.tier || desc.gpu ? desc.fps : std::min(desc.fps, kQuietFps)};
    for (const Tier tier : {Tier::high, Tier::medium, Tier::low}) {
        if (desc.tier && tier != desc.tier) continue;
        level.quality.tier = tier;
        ladder.push_back(level);
    }
    for (const int fps : {kSmoothFps, kQuietFps}) {
        if (desc.tier || level.fps <= fps) continue;
        level.fps = fps;
        ladder.push_back(level);
    }
    for (const float resolution : kResolutions) {
        level.quality.resolution = resolution;
        ladder.push_back(level);
    }
    return ladder;
}

std::istringstream stored_levels(const std::filesystem::path& file) {
    const std::string text = whole_file(file);
    return std::istringstream(text.starts_with(kLevelFileHead) ? text.substr(kLevelFileHead.size()) : "");
}

}  // namespace

std::string describe(const RenderLevel& level) {
    constexpr std::array kTiers{"low", "medium", "high"};
    return kTiers.at(static_cast<std::size_t>(level.quality.tier)) + (", " + std::to_string(level.fps)) +
           " frames a second, resolution " + std::to_string(std::lround(level.quality.resolution * 100)) + "%" +
           std::string(level.quality.software_floor ? kSoftwareFloor : "");
}

Governor::Governor(const GovernorDesc& desc, std::string_view remembered) : desc_(desc), ladder_(make_ladder(desc)) {
    const float lowest = desc.gpu ? 1 : kQuietSoftwareResolution;
    while (!desc.tier && ladder_[last_quiet_rung_ + 1].quality.resolution >= lowest) ++last_quiet_rung_;

    const auto known = std::ranges::find_if(
        ladder_, [&](const RenderLevel& level) { return remembered.starts_with(describe(level)); });
    if (known == ladder_.end()) {
        rung_ = first_rung();
        return;
    }
    rung_ = static_cast<int>(known - ladder_.begin());
    floor_tried_ = software_floor_ = desc.floor_is_free && remembered.find(kSoftwareFloor) != std::string::npos;
    if (remembered.ends_with(kDistrusted)) distrusted_cycles_ = kLongestWait;
    cycles_to_rise_ = 2;
}

RenderLevel Governor::level() const {
    RenderLevel level = ladder_[rung_];
    level.quality.software_floor = software_floor_;
    if (stand_in_) level.quality = *stand_in_;
    return level;
}

// A level that is on trial is not worth remembering.
std::string Governor::memory() const {
    RenderLevel level = ladder_[trial_ ? trial_->from : rung_];
    level.quality.software_floor = software_floor_;
    return describe(level) + std::string(distrusted_cycles_ > 0 ? kDistrusted : "");
}

void Governor::observe(const FrameCost& cost) {
    const double interval = std::min(cost.interval, kLongestInterval);
    totals_.seconds += interval;
    if (cost.busy && (*cost.busy > 0 || !desc_.gpu)) {
        totals_.timed_seconds += interval;
        ++totals_.timed_frames;
        totals_.busy += desc_.gpu ? std::min(*cost.busy, interval) : *cost.busy;
    }

    intervals_[sampled_++] = cost.interval;
    const std::span window = std::span(intervals_).first(sampled_);
    std::ranges::sort(window);
    const bool crawling = sampled_ == kCrawlWindow && window.front() > kCrawl;
    if (sampled_ < kWindow && !crawling) return;
    sampled_ = 0;
    judge_interval(window[window.size() / 2]);
}

void Governor::review() {
    stand_in_.reset();
    if (totals_.seconds < kShortestFall) return;
    if (trial_) judge_trial();
    // A share within the budget is not being held up by a slowed clock.
    const bool within_budget = busy_share().value_or(1) <= budget();
    distrusted_cycles_ = within_budget ? 0 : std::max(distrusted_cycles_ - 1, 0);
    if (distrusted_cycles_ == 0) keep_to_budget();

    const int higher = stepped_down_ ? rung_ : highest_rung_to_try();
    good_cycles_ = higher < rung_ ? good_cycles_ + 1 : 0;
    on_probation_ = good_cycles_ >= cycles_to_rise_;
    if (on_probation_) {
        rung_ = higher;
        good_cycles_ = 0;
    }
    totals_ = {};
    stepped_down_ = false;
    sampled_ = 0;
}

int Governor::first_rung() const {
    if (desc_.tier) return 0;
    if (desc_.gpu) return 1;
    int rung = 2;
    const auto drawn = [&] {
        return static_cast<double>(desc_.pixels) * std::pow(ladder_[rung].quality.resolution, 2);
    };
    while (rung < last_quiet_rung_ && drawn() > kFirstSoftwarePixels) ++rung;
    return rung;
}

// What a frame is expected to cost. This and load() have no unit, and only their ratios count.
double Governor::frame_cost(const Quality& quality) const {
    return std::pow(desc_.gpu ? kGpuTierRatio : kSoftwareTierRatio, static_cast<int>(quality.tier)) *
           std::lerp(std::pow(quality.resolution, 2), 1.0, kFixedCost);
}

double Governor::load(int rung) const {
    return frame_cost(ladder_[rung].quality) * ladder_[rung].fps;
}

// The interval at which that rung is left for the next. Resolution is given up only to reach kQuietFps.
double Governor::late_after(int rung) const {
    return kLateness / std::min(ladder_[rung].fps, desc_.tier ? kQuietFps : kSmoothFps);
}

double Governor::budget() const {
    return (desc_.gpu ? kGpuBudget : kSoftwareBudget) * (desc_.on_battery ? kBatteryShare : 1);
}

std::optional<double> Governor::busy_share() const {
    if (totals_.timed_seconds == 0) return std::nullopt;
    return totals_.busy / totals_.timed_seconds;
}

// The busy share that the frames would make at the level's full rate. Unlike the share itself, it also falls where a
// step down has turned late frames into punctual ones.
double Governor::demand() const {
    return totals_.busy / std::max(totals_.timed_frames, 1) * ladder_[rung_].fps;
}

void Governor::judge_trial() {
    const Trial trial = *std::exchange(trial_, std::nullopt);
    const double predicted = trial.demand * load(rung_) / load(trial.from);
    if (busy_share().value_or(0) <= budget() || demand() <= std::lerp(trial.demand, predicted, kTrialSaving)) return;
    rung_ = trial.from;
    distrusted_cycles_ = kLongestWait;
    stepped_down_ = true;  // this fall says nothing about that rung, so no step up follows
}

void Governor::keep_to_budget() {
    const double share = busy_share().value_or(0);
    int quiet = rung_;
    while (quiet < last_quiet_rung_ && share * load(quiet) / load(rung_) > budget()) ++quiet;
    if (quiet == rung_) return;
    const Trial trial{rung_, demand()};
    step_down(quiet);
    if (desc_.gpu) trial_ = trial;
}

int Governor::highest_rung_to_try() const {
    if (rung_ > last_quiet_rung_) return rung_ - 1;
    const std::optional<double> share = busy_share();
    // Frames on time may hide a GPU that is always busy, so without a share to go by `high` is never tried.
    if (!share || distrusted_cycles_ > 0) return std::min(rung_, std::max(rung_ - 1, desc_.on_battery ? 2 : 1));
    int rung = rung_;
    while (rung > 0 && *share * load(rung - 1) / load(rung_) < kHeadroom * budget()) --rung;
    return rung;
}

void Governor::judge_interval(double interval) {
    if (interval_with_shader_floor_) {
        software_floor_ = interval < kFloorGain * *std::exchange(interval_with_shader_floor_, std::nullopt);
        if (!software_floor_) return;
    }
    // A display may refresh more slowly than the frame rate.
    if (desc_.gpu && busy_share().value_or(1) < kGpuBound && interval < kLateness / kQuietFps) return;

    // What a lower tier saves is known only once it has been drawn, so the ladder's resolution waits for that.
    const Quality drawn = level().quality;
    const bool lowest_tier = desc_.tier || drawn.tier == Tier::low;
    const int last = desc_.gpu && !lowest_tier ? last_quiet_rung_ : static_cast<int>(ladder_.size()) - 1;
    const bool floor_untried = desc_.floor_is_free && !floor_tried_ && drawn.resolution == 1;
    const auto late_at = [&](int rung) {
        return interval * frame_cost(ladder_[rung].quality) / frame_cost(drawn) > late_after(rung);
    };
    int rung = rung_;
    while (rung < last && late_at(rung)) {
        if (floor_untried && ladder_[rung + 1].quality.resolution < 1) {
            if (rung != rung_) break;
            floor_tried_ = software_floor_ = true;
            interval_with_shader_floor_ = interval;
            return;
        }
        ++rung;
    }
    if (rung != rung_) step_down(rung);
    if (!desc_.gpu || ladder_[rung_].quality.tier == drawn.tier) return;

    stand_in_ = drawn;
    for (const float resolution : kResolutions) {
        if (interval * frame_cost(*stand_in_) / frame_cost(drawn) <= late_after(rung_)) break;
        stand_in_->resolution = std::min(resolution, drawn.resolution);
    }
}

void Governor::step_down(int rung) {
    rung_ = rung;
    trial_.reset();
    totals_ = {};
    stepped_down_ = true;
    if (std::exchange(on_probation_, false)) cycles_to_rise_ = std::min(2 * cycles_to_rise_, kLongestWait);
}

std::string recall_level(const std::filesystem::path& file, const std::string& key) {
    std::istringstream lines = stored_levels(file);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(key + '\t')) return line.substr(key.size() + 1);
    }
    return {};
}

void remember_level(const std::filesystem::path& file, const std::string& key, const std::string& memory) {
    constexpr int kOthersKept = 15;
    std::istringstream lines = stored_levels(file);
    std::ofstream out(file, std::ios::binary);
    out << kLevelFileHead << key << '\t' << memory << '\n';
    std::string line;
    for (int kept = 0; kept < kOthersKept && std::getline(lines, line);) {
        if (line.starts_with(key + '\t')) continue;
        out << line << '\n';
        ++kept;
    }
}

}  // namespace dc
