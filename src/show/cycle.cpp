#include "show/cycle.h"

#include "base/colour.h"
#include "show/clock/interlude.h"
#include "show/cues/validation.h"
#include "show/figures/figure_cues.h"
#include "show/figures/paint.h"
#include "show/timing.h"

namespace dc {
namespace {

// Seconds of the cycle in which a figure's skin gives way to cubes, and which it takes to come back after the ending.
constexpr float kSkinGoes = 0.3F;
constexpr float kSkinTime = 1.3F;

}  // namespace

Cycle::Cycle(const FallPlan& plan, const Picture& picture, CameraMode camera, int threads)
    : plan_(plan),
      camera_mode_(camera),
      threads_(threads),
      ending_kind_(plan.ending),
      figure_(picture.shape ? std::optional(build_figure(*picture.shape, plan.size, plan.max_cuboids)) : std::nullopt),
      skin_(figure_ ? std::optional(Skin(*figure_, *picture.shape)) : std::nullopt),
      fall_(plan_fall(picture)),
      cues_end_(fall_.cues().end()),
      scene_{.structure = fall_.structure(),
             .texture = texture_for(picture),
             .material = make_material({plan.material_seed.value_or(plan.seed), plan.stone}, *plan.material)},
      effects_(fall_.structure(), *scene_.material, plan.speed, random(Stream::effects)),
      slow_motion_(fall_.cues(), fall_.structure().movable(), plan.slow_motion),
      planner_(fall_, *plan.camera, random(Stream::camera)),
      camera_(fall_.structure().home) {}

Fall Cycle::plan_fall(const Picture& picture) const {
    const Pattern& pattern = *plan_.pattern;
    const Site site{*picture.image, picture.windows, plan_.size, plan_.shape, camera_mode_, plan_.max_cuboids};
    Random source = random(Stream::structure);
    Structure structure = figure_                 ? figure_->structure
                          : pattern.traits.builds ? pattern.build(site, source)
                                                  : plan_.structure->build(site, source);
    if (!figure_) structure.kind = pattern.traits.builds ? "" : plan_.structure->name;
    structure.colours = make_wall_texture(*structure.cut, picture.image)->tints;

    source = random(Stream::cues);
    Cues cues = figure_ ? plan_figure_fall(pattern, figure_->grid, source) : pattern.plan(structure, source);
    if (!figure_) validate(cues, structure);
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
    if (!skin_) return make_wall_texture(*fall_.structure().cut, paint(picture));
    return std::make_shared<const WallTexture>(skin_->shaded(*make_wall_texture(*skin_->cut(), paint(picture))));
}

std::shared_ptr<const Image> Cycle::paint(const Picture& picture) const {
    if (!picture.shape) return picture.image;
    const StageKind& stage = *plan_.stage.kind;
    if (!picture.is_logo) return std::make_shared<const Image>(legible_paint(*picture.image, stage));
    Image logo = logo_paint(*picture.image, stage);
    // A wall that is rebuilt before a logo shows it on black.
    for (std::size_t i = 0; !figure_ && i < logo.pixels.size(); ++i)
        logo.pixels[i] = mix_pixels(kBlack, logo.pixels[i], static_cast<float>(green(picture.shape->pixels[i])) / 255);
    return std::make_shared<const Image>(std::move(logo));
}

void Cycle::simulate() {
    if (!simulation_) {
        const SimulationDesc desc{.structure = fall_.structure(),
                                  .mechanics = scene_.material->mechanics,
                                  .threads = threads_,
                                  .max_cuboids = plan_.max_cuboids,
                                  .drag = plan_.stage.kind->drag};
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
    if (plan_.shows_time) batch.ending = with_time_first(batch.ending, fall_, is_light(*plan_.stage.kind), source);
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
    return ending_ ? std::optional(rested_ + ending_->outline().duration + (figure_ ? kSkinTime : 0)) : std::nullopt;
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
    if (!figure_) return moment;
    // The stage stays in view, so its weather fades and its water drifts back to where the next hold has it.
    moment.ground *= std::exchange(moment.presence, 1);
    if (ending_) moment.weather *= ease(*duration(), rested_, time);
    return moment;
}

Frame Cycle::whole() const {
    Frame frame = whole_frame(scene_);
    if (skin_) frame.cut = skin_->cut();
    return frame;
}

void Cycle::smooth_figure(float time, Frame& frame) const {
    const float returned = ending_ ? ramp(*duration() - kSkinTime, *duration(), time) : 0;
    skin_->apply(std::max(ramp(kSkinGoes + kSkinTime, kSkinGoes, time), returned), returned > 0 ? 1 : 0, frame);
}

Frame Cycle::frame(float time, const ClockReading& clock) const {
    if (time <= 0 && !figure_) return whole();
    Moment moment = moment_at(time);
    moment.clock = clock;
    const bool ending = ending_ && time > rested_;
    if (ending && !figure_ && (time >= *duration() || moment.presence <= 0)) return whole_frame(scene_.next_texture);
    return compose(scene_, fall_.recording().sample(moment.time), effects_, moment, [&](Frame& frame) {
        if (!ending && !ending_kind_->needs_whole_fall) frame.next_texture = nullptr;
        if (ending_) ending_->apply(time - rested_, moment, frame);
        if (skin_) smooth_figure(time, frame);
    });
}

}  // namespace dc
