// One picture's hold, fall, rest and ending: what is known of it so far, and its frames.
// Its own times are seconds from the end of the hold, at speed 1. They are the fall's too, but for slow motion.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "pictures/picture.h"
#include "scene/stage.h"
#include "show/camera/camera_planner.h"
#include "show/camera/slow_motion.h"
#include "show/figures/skin.h"
#include "show/shuffler.h"

namespace dc {

class Cycle {
public:
    // How to show what has been recorded since the last batch.
    struct Batch {
        std::vector<View> views;
        std::shared_ptr<const Ending> ending;  // once the fall is recorded
        bool stands_in = false;                // it is the plan's spare ending
    };

    Cycle(const FallPlan& plan, const Picture& picture, CameraMode camera, int threads = 1);
    Cycle(const Cycle&) = delete;
    Cycle& operator=(const Cycle&) = delete;

    // What completes it, in this order, with the four calls from simulate() to adopt() repeated until it is recorded.
    // Only the setters, record() and adopt() change what frame() reads, and they are quick.
    StageDesc stage_desc() const;
    void set_stage(std::shared_ptr<const Stage> stage) { scene_.stage = std::move(stage); }
    void simulate();  // throws Overload
    void record();
    Batch plan_batch();
    void adopt(const Batch& batch);
    bool recorded() const { return ending_ != nullptr; }
    std::shared_ptr<const WallTexture> texture_for(const Picture& picture) const;
    void set_next_texture(std::shared_ptr<const WallTexture> texture) { scene_.next_texture = std::move(texture); }
    const std::shared_ptr<const WallTexture>& texture() const { return scene_.texture; }

    // In place of the next record(), after an Overload: the plainest ending begins where the fall has got to.
    void cut_short();
    // Gives up an ending that needs the whole fall. Only before it is recorded.
    void use_spare_ending() { ending_kind_ = plan_.spare_ending; }

    const FallPlan& plan() const { return plan_; }
    // How much of what it may cost the fall has used so far, from 0 to 1.
    float budget_used() const { return budget_used_; }
    const Fall& fall() const { return fall_; }
    // The plan's ending, or the spare one if that has stood in for it.
    const EndingKind& ending() const { return *ending_kind_; }
    // Once it is recorded: when the heap is calm, and when the ending begins.
    float calm() const { return slow_motion_.cycle_time(fall_.calm()); }
    float rested() const { return rested_; }
    // To the end of the ending. Known once it is recorded.
    std::optional<float> duration() const;
    float ready_until() const;

    // Words or a logo, which stand on the stage in the hold too. No frame of theirs is whole.
    bool is_figure() const { return figure_.has_value(); }
    // The whole picture, with what is known of the frames to come.
    Frame whole() const;
    // At 0 and before, the hold. `clock` is for a plan that shows the time.
    Frame frame(float time, const ClockReading& clock = {}) const;
    Camera camera(float time) const { return moment_at(time).view.camera(); }
    // The fall's time that a frame shows. It runs slowly in slow motion, and backwards in a rewind.
    float fall_time(float time) const { return time > 0 ? moment_at(time).time : 0; }

private:
    // Each part draws from its own stream of the plan's seed.
    enum class Stream { cues = 1, simulation, effects, camera, ending, player, structure };

    Random random(Stream stream) const { return Random(plan_.seed, static_cast<std::uint64_t>(stream)); }
    Fall plan_fall(const Picture& picture) const;
    std::shared_ptr<const Image> paint(const Picture& picture) const;
    void smooth_figure(float time, Frame& frame) const;
    void check_cost();
    Moment moment_at(float time) const;

    FallPlan plan_;
    CameraMode camera_mode_;
    int threads_;
    const EndingKind* ending_kind_;
    std::optional<Figure> figure_;
    std::optional<Skin> skin_;
    Fall fall_;
    float cues_end_;
    Scene scene_;
    std::optional<Simulation> simulation_;  // while the fall is being recorded
    std::optional<CuePlayer> player_;
    Effects effects_;
    SlowMotion slow_motion_;
    CameraPlanner planner_;
    CameraPath camera_;
    std::shared_ptr<const Ending> ending_;
    float rested_ = 0;
    float budget_used_ = 0;
};

}  // namespace dc
