#include "show/show.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <stop_token>
#include <thread>

#include "show/cycle.h"
#include "show/night.h"
#include "show/timing.h"

namespace dc {

// The worker changes a cycle only under the mutex, and does what is slow outside it.
struct Show::State {
    // A cycle, placed on the show's clock.
    struct Slot {
        int index = 0;
        double start = 0;
        double hold_end = 0;
        std::shared_ptr<const WallTexture> held;  // the picture as the hold shows it
        float brightness = 1;                     // in the hold
        float next_brightness = 1;                // to which the fall eases
        std::shared_ptr<Cycle> cycle;             // null until it is planned
        std::function<void()> on_shown;

        std::optional<float> duration() const { return cycle ? cycle->duration() : std::nullopt; }
        float ready_until() const { return cycle ? cycle->ready_until() : 0; }
        Frame whole() const { return cycle ? cycle->frame(0) : whole_frame(held); }
    };

    ShowDesc desc;
    std::mutex mutex;
    std::condition_variable progress;  // the worker tells the reader
    std::condition_variable demand;    // the reader tells the worker
    std::deque<Slot> slots;
    double wanted = 0;  // the latest time asked for
    int shown = -1;     // the latest slot that a frame was taken from
    bool paused = false;
    std::stop_source stop;
    std::exception_ptr failure;
    std::thread worker;

    double show_time(const Slot& slot, float time) const { return slot.hold_end + time / desc.settings.speed; }

    bool has_ended(const Slot& slot, double time) const {
        const std::optional<float> duration = slot.duration();
        return duration && time >= show_time(slot, *duration);
    }

    // The latest one, if `time` is beyond them all.
    const Slot& slot_at(double time) const {
        return *std::find_if(slots.begin(), slots.end() - 1, [&](const Slot& slot) { return !has_ended(slot, time); });
    }

    double ready_until() const {
        if (failure) std::rethrow_exception(failure);
        return slots.empty() ? -1 : show_time(slots.back(), slots.back().ready_until());
    }

    // Lets the worker go on to `time`, and waits until `done` holds.
    template <typename Condition>
    void await(std::unique_lock<std::mutex>& lock, double time, Condition done) {
        if (time > wanted) {
            wanted = time;
            demand.notify_one();
        }
        progress.wait(lock, [&] {
            while (slots.size() > 1 && has_ended(slots.front(), time)) slots.pop_front();
            return ready_until() >= 0 && done();
        });
    }

    // Makes a change, then waits while paused and until the show has reached `time`. False once the show is ending.
    template <typename Change>
    bool publish(Change change, double time = 0) {
        std::unique_lock lock(mutex);
        change();
        progress.notify_one();
        demand.wait(lock, [&] { return stop.stop_requested() || (!paused && wanted >= time); });
        return !stop.stop_requested();
    }

    Picture fetch_picture() const {
        Picture picture = desc.pictures();
        if (!picture.image || picture.image->size() != desc.canvas) {
            throw std::logic_error("a picture does not have the size of the canvas");
        }
        return picture;
    }

    Slot hold_for(const Picture& picture, int index, double start, float brightness) const {
        const double hold = desc.settings.hold.value_or(picture.is_desktop ? kDesktopHold : kPhotoHold);
        const auto image =
            brightness == 1 ? picture.image : std::make_shared<const Image>(dimmed(*picture.image, brightness));
        return {.index = index,
                .start = start,
                .hold_end = start + hold,
                .held = std::make_shared<const WallTexture>(WallTexture{.picture = image}),
                .brightness = brightness,
                .on_shown = picture.on_shown};
    }

    // The hour at which the show will reach `time`.
    std::optional<double> hour_at(double time) {
        if (!desc.clock) return std::nullopt;
        const double now = desc.clock();
        const std::lock_guard lock(mutex);
        return now + std::max(time - wanted, 0.0) / 3600;
    }

    // Gives the slot its cycle, with the first pattern that does not fail.
    FallPlan plan_fall(Slot& slot, const Picture& picture, Shuffler& shuffler, const Occasion& occasion) {
        while (true) {
            FallPlan plan = shuffler.next(occasion);
            plan.slow_motion = plan.slow_motion && desc.slow_motion;
            try {
                slot.cycle = std::make_shared<Cycle>(plan, picture, desc.settings.camera, desc.threads);
                return plan;
            } catch (const ScriptError& error) {
                if (desc.scripts.errors_end_show || stop.stop_requested()) {
                    // Not before its cycle, or the outcome would depend on how far ahead the worker is.
                    publish([] {}, slot.start);
                    throw;
                }
                desc.scripts.report(error, picture.is_desktop);
                shuffler.drop(*plan.pattern);
            }
        }
    }

    // Plans and simulates the fall of the last slot. False once the show is ending.
    bool simulate(Slot& slot, const Picture& picture, Shuffler& shuffler) {
        const NightHours& hours = desc.settings.night_hours;
        const bool night = is_night(hours, hour_at(slot.hold_end));
        const Tone tone = measure_tone(*picture.image);
        // A fixed seed gives the same falls at any hour.
        const StageRequest request{tone.brightness, desc.settings.seed ? is_night(hours, std::nullopt) : night};
        const std::optional<StageChoice> choice = desc.stages->next(request, stop.get_token());
        if (!choice) return false;

        const bool hurried = slot.index == 0 && slot.hold_end < kPhotoHold;
        const FallPlan plan = plan_fall(slot, picture, shuffler, {tone, *choice, hurried});
        slot.next_brightness = night ? kNightBrightness : 1;
        if (!publish([&] { slots.back() = slot; })) return false;

        Cycle& cycle = *slot.cycle;
        std::shared_ptr<const Stage> stage = desc.stages->make(*choice->kind, cycle.stage_desc());
        if (!publish([&] { cycle.set_stage(std::move(stage)); })) return false;
        while (!cycle.recorded()) {
            cycle.simulate();
            if (!publish([&] { cycle.record(); })) return false;
            const Cycle::Batch batch = cycle.plan_batch();
            if (!batch.views.empty() && !publish([&] { cycle.adopt(batch); })) return false;
        }
        if (&cycle.ending() != plan.ending) shuffler.note_spare_ending(cycle.ending());
        return true;
    }

    // Stays one cycle ahead: the next is begun when this one's hold is over. So at most two stages are alive.
    void work() {
        Shuffler shuffler(desc.settings, desc.seed, desc.canvas, desc.max_cuboids, desc.in_turn, desc.scripts.print);
        Picture picture = fetch_picture();
        Slot slot = hold_for(picture, 0, 0, 1);
        if (!publish([&] { slots.push_back(slot); })) return;
        while (simulate(slot, picture, shuffler)) {
            picture = fetch_picture();
            std::shared_ptr<const WallTexture> texture = slot.cycle->texture_for(picture);
            const double moving = std::nextafter(slot.hold_end, slot.hold_end + 1);
            const double end = show_time(slot, *slot.duration());
            slot = hold_for(picture, slot.index + 1, end, slot.next_brightness);
            const auto finish = [&] {
                slots.back().cycle->set_next_texture(std::move(texture));
                slots.push_back(slot);
            };
            if (!publish(finish, moving)) return;
        }
    }
};

Show::Show(ShowDesc desc) : state_(std::make_unique<State>()) {
    if (!desc.stages) desc.stages = std::make_shared<StageShuffler>(desc.settings, desc.seed, 1, desc.in_turn);
    state_->desc = std::move(desc);
    state_->worker = std::thread([state = state_.get()] {
        try {
            state->work();
        } catch (...) {
            const std::lock_guard lock(state->mutex);
            state->failure = std::current_exception();
            state->progress.notify_one();
        }
        state->desc.stages->leave();
    });
}

Show::~Show() {
    {
        const std::lock_guard lock(state_->mutex);
        state_->stop.request_stop();
    }
    state_->demand.notify_one();
    state_->worker.join();
}

Frame Show::frame(double time) {
    std::unique_lock lock(state_->mutex);
    state_->await(lock, time, [&] { return state_->ready_until() >= time; });
    if (const State::Slot& due = state_->slot_at(time);
        std::exchange(state_->shown, due.index) != due.index && due.on_shown) {
        const std::function<void()> on_shown = due.on_shown;
        lock.unlock();
        on_shown();
        lock.lock();
    }
    const State::Slot& slot = state_->slot_at(time);
    // The bound only undoes rounding.
    const auto own = static_cast<float>((time - slot.hold_end) * state_->desc.settings.speed);
    const float known = std::min(own, slot.ready_until());
    Frame frame = known > 0 ? slot.cycle->frame(known) : slot.whole();
    const bool rebuilt = frame.whole() && known > kEaseTime;
    if (rebuilt)
        frame = whole_frame(state_->slots[slot.index + 1 - state_->slots.front().index].held);
    else if (!frame.whole())
        frame.brightness = glm::mix(slot.brightness, slot.next_brightness, ease(0, kDimTime, known));
    else if (slot.brightness != 1)
        frame.texture = slot.held;
    return frame;
}

Frame Show::upcoming(double time) const {
    const std::lock_guard lock(state_->mutex);
    return state_->slot_at(time).whole();
}

int Show::cycles_before(double time) const {
    const std::lock_guard lock(state_->mutex);
    return state_->slot_at(time).index;
}

double Show::ready_until() const {
    const std::lock_guard lock(state_->mutex);
    return state_->ready_until();
}

double Show::still_until(double time) const {
    const std::lock_guard lock(state_->mutex);
    return std::max(state_->slot_at(time).hold_end, time);
}

double Show::cycle_end(double time) {
    std::unique_lock lock(state_->mutex);
    const auto slot = [&]() -> const State::Slot& { return state_->slot_at(time); };
    state_->await(lock, time, [&] { return slot().duration() && !state_->has_ended(slot(), time); });
    return state_->show_time(slot(), *slot().duration());
}

double Show::fall_end(double time) {
    cycle_end(time);
    const std::lock_guard lock(state_->mutex);
    const State::Slot& slot = state_->slot_at(time);
    return state_->show_time(slot, slot.cycle->calm());
}

void Show::set_paused(bool paused) {
    const std::lock_guard lock(state_->mutex);
    state_->paused = paused;
    state_->demand.notify_one();
}

}  // namespace dc
