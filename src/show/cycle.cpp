#include "show/cycle.h"

#include "show/cues/validation.h"
#include "show/timing.h"

namespace dc {

Cycle::Cycle(const FallPlan& plan, const Picture& picture, CameraMode camera, int threads)
    : plan_(plan),
      camera_mode_(camera),
      threads_(threads),
      ending_kind_(plan.ending),
      fall_(plan_fall(picture)),
      cues_end_(fall_.cues().end()),
      scene_{.structure = fall_.structure(),
             .texture = texture_for(picture),
             .material = make_material({plan.seed, plan.stone}, *plan.material)},
      effects_(fall_.structure(), *scene_.material, plan.speed, random(Stream::effects)),
      slow_motion_(fall_.cues(), fall_.structure().movable(), plan.slow_motion),
      planner_(fall_, *plan.camera, random(Stream::camera)),
      camera_(fall_.structure().home) {}

Fall Cycle::plan_fall(const Picture& picture) const {
    const Pattern& pattern = *plan_.pattern;
    const Site site{*picture.image, picture.windows, plan_.size, plan_.shape, camera_mode_, plan_.max_cuboids};
    Random source = random(Stream::structure);
    Structure structure = pattern.traits.builds ? pattern.build(site, source) : plan_.structure->build(site, source);
    structure.kind = pattern.traits.builds ? "" : plan_.structure->name;
    structure.colours = make_wall_texture(*structure.cut, picture.image)->tints;

    source = random(Stream::cues);
    Cues cues = pattern.plan(structure, source);
    validate(cues, structure);
    if (!structure.is_plain_wall())
        cues.shift(camera_mode_ == CameraMode::moving ? kDiscoveryTime : kEaseTime, structure.wall_foot);
    cues.height = std::max(cues.height, structure.height());
    return {std::move(structure), std::move(cues), plan_.rest};
}

StageDesc Cycle::stage_desc() const {
    const float width = fall_.structure().width();
    return {.seed = plan_.stage.seed, .clearing = clearing_radius(width), .wall_width = width};
}

std::shared_ptr<const WallTexture> Cycle::texture_for(const Picture& picture) const {
    return make_wall_texture(*fall_.structure().cut, picture.image);
}

void Cycle::simulate() {
    if (!simulation_) {
        const SimulationDesc desc{fall_.structure(), scene_.material->mechanics, threads_, plan_.max_cuboids};
        player_.emplace(simulation_.emplace(desc, random(Stream::simulation)), fall_.cues(), random(Stream::player));
    }
    if (fall_.should_settle()) simulation_->settle();
    player_->advance();
    check_cost();
}

// Work may be spent early, up to what the shortest fall with these cues would be allowed.
void Cycle::check_cost() {
    const double pieces = std::max(fall_.structure().count(), tuning::kLeastBudget);
    const double steps = std::max(simulation_->time(), cues_end_ + kRestTime) / simulation_->step_length();
    const double work = static_cast<double>(simulation_->work()) / (tuning::kMaxWork * pieces * steps);
    const double keys = static_cast<double>(fall_.recording().key_count()) /
                        (tuning::kMaxMovingTime * pieces * tick_rate(fall_.structure()) + tuning::kFreeKeys);
    budget_used_ = std::max(budget_used_, static_cast<float>(std::max(work, keys)));
    if (work > 1) throw Overload("it takes too much work to simulate; let fewer cuboids touch at once");
    if (keys > 1) throw Overload("too many cuboids move for too long to be recorded; let it end sooner");
}

void Cycle::cut_short() {
    fall_.cut_short();
    effects_.finish();
    ending_kind_ = &all_endings().front();
}

void Cycle::record() {
    const Tick& tick = simulation_->tick();
    fall_.record(tick, player_->progress());
    effects_.record(tick);
    slow_motion_.record(tick);
    if (fall_.recorded()) effects_.finish();
}

Cycle::Batch Cycle::plan_batch() {
    Batch batch;
    const bool moving = camera_mode_ == CameraMode::moving;
    const auto fall_time = [&] { return slow_motion_.fall_time(planner_.time()); };
    const auto step = [&] { batch.views.push_back(moving ? planner_.step(fall_time()) : planner_.stay()); };
    if (!fall_.recorded()) {
        while (!ending_kind_->needs_whole_fall && fall_time() + kLookAhead < fall_.recording().duration()) step();
        return batch;
    }

    player_.reset();
    simulation_.reset();
    Random source = random(Stream::ending);
    batch.ending = ending_kind_->make(fall_, source);
    if (!batch.ending) {
        batch.stands_in = true;
        batch.ending = plan_.spare_ending->make(fall_, source);
    }
    const auto [duration, height, heap_shot] = batch.ending->outline();
    if (heap_shot) planner_.replace_heap_shot(*heap_shot);
    const float rested = slow_motion_.cycle_time(fall_.rested());
    while (planner_.time() < rested + duration + 2 * kCameraStep) {
        if (height && planner_.time() >= rested) planner_.pull_back(*height);
        step();
    }
    return batch;
}

void Cycle::adopt(const Batch& batch) {
    camera_.extend(batch.views);
    ending_ = batch.ending;
    if (ending_) rested_ = slow_motion_.cycle_time(fall_.rested());
    if (batch.stands_in) ending_kind_ = plan_.spare_ending;
}

std::optional<float> Cycle::duration() const {
    return ending_ ? std::optional(rested_ + ending_->outline().duration) : std::nullopt;
}

float Cycle::ready_until() const {
    if (scene_.next_texture) return *duration();
    if (ending_kind_->needs_whole_fall) return 0;
    // The last step is kept back for the camera's curve.
    return ending_ ? rested_ : std::max(camera_.duration() - kCameraStep, 0.0F);
}

Moment Cycle::moment_at(float time) const {
    const float fall_time = slow_motion_.fall_time(time);
    Moment moment{camera_.at(time), ease(0, kEaseTime, time), fall_time, fall_time};
    if (ending_ && time > rested_) {
        moment.flashes = false;  // run backwards at speed, they would be a strobe
        ending_->steer(time - rested_, moment);
    }
    return moment;
}

Frame Cycle::frame(float time) const {
    if (time <= 0) return whole_frame(scene_);
    const Moment moment = moment_at(time);
    const bool ending = ending_ && time > rested_;
    if (ending && (time >= *duration() || moment.presence <= 0)) return whole_frame(scene_.next_texture);
    return compose(scene_, fall_.recording().sample(moment.time), effects_, moment, [&](Frame& frame) {
        if (!ending && !ending_kind_->needs_whole_fall) frame.next_texture = nullptr;
        if (ending_) ending_->apply(time - rested_, moment, frame);
    });
}

}  // namespace dc
