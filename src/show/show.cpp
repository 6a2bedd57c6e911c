#include "show/show.h"

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <stop_token>
#include <thread>

#include "base/log.h"
#include "base/path.h"
#include "pictures/shape.h"
#include "show/clock/clock_show.h"
#include "show/clock/interlude.h"
#include "show/flashes/flash_limit.h"
#include "show/night.h"
#include "show/timing.h"

namespace dc {
namespace {

constexpr int kFallsAClock = 3;  // with `clock yes`
constexpr int kFallsAStage = 3;  // of one figure, which is then seen to be rebuilt without a break
constexpr float kPaleLogo = 0.7F;
constexpr const char* kDefaultWords = "Desktop Crash";

bool same_figure(const Picture& one, const Picture& other) {
    return one.shape && other.shape && *one.shape == *other.shape;
}

void log_fall(int index, const Cycle& cycle) {
    const FallPlan& plan = cycle.plan();
    std::string line =
        "fall " + std::to_string(index + 1) + ": " + plan.pattern->name + ", size " + std::to_string(plan.size);
    if (!plan.pattern->traits.builds) line.append(", ").append(cycle.fall().structure().kind);
    for (const std::string_view name : {plan.material->name, plan.stage.kind->name, cycle.ending().name})
        line.append(", ").append(name);
    log_line(line);
}

}  // namespace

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
        std::shared_ptr<Pace> pace;               // likewise
        std::optional<double> end;                // known once the next slot is there
        std::function<void()> on_shown;
        // A figure stands on its stage from first to last, so the way to it and from it is through black.
        bool figure = false;
        bool dips_in = false;
        bool dips_out = false;  // known with the next picture

        double lit() const { return dips_in ? start + kDipTime : start; }
        float light(double time) const {
            const float left = dips_out ? *cycle->duration() - cycle_time(time) : kDipTime;
            return ease(0, kDipTime, dips_in ? std::min(static_cast<float>(time - start), left) : left);
        }
        double show_time(float time) const { return hold_end + pace->seconds_at(time); }
        float cycle_time(double time) const { return pace ? pace->time_at(time - hold_end) : 0; }
        double ready_until() const {
            if (figure && !cycle) return std::nextafter(start, -1);
            return pace ? show_time(pace->known_until()) : hold_end;
        }
        bool has_ended(double time) const { return end && time >= *end; }
        Frame whole() const { return cycle ? cycle->whole() : whole_frame(held); }
    };

    ShowDesc desc;
    std::optional<Shuffler> shuffler;  // the worker's; it owns the patterns that the cycles refer to
    std::mutex mutex;
    std::condition_variable progress;  // the worker tells the reader
    std::condition_variable demand;    // the reader tells the worker
    std::deque<Slot> slots;
    double wanted = 0;              // the latest time asked for
    int shown = -1;                 // the latest slot that a frame was taken from
    int named = -1;                 // and the latest whose fall has been logged
    std::atomic<int> hurried = -1;  // the slot for which hurry() was last called
    bool paused = false;
    std::stop_source stop;
    std::exception_ptr failure;
    std::future<Picture> coming;         // the next picture, where the worker has asked for it early
    std::shared_ptr<const Image> words;  // their shape, if they are what stands
    std::thread worker;

    // The latest one, if `time` is beyond them all.
    const Slot& slot_at(double time) const {
        return *std::find_if(slots.begin(), slots.end() - 1, [&](const Slot& slot) { return !slot.has_ended(time); });
    }

    double ready_until() const {
        if (failure) std::rethrow_exception(failure);
        return slots.empty() ? -1 : slots.back().ready_until();
    }

    // Lets the worker go on to `time`, and waits until `done` holds.
    template <typename Condition>
    void await(std::unique_lock<std::mutex>& lock, double time, Condition done) {
        if (time > wanted) {
            wanted = time;
            demand.notify_one();
        }
        progress.wait(lock, [&] {
            while (slots.size() > 1 && slots.front().has_ended(time)) slots.pop_front();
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
        return words ? Picture{.image = picture.image, .shape = words} : picture;
    }

    Slot hold_for(const Picture& picture, int index, double start, float brightness, bool dips_in = false) const {
        const double hold = desc.settings.hold.value_or(picture.is_desktop ? kDesktopHold : kPhotoHold);
        const float level = picture.shape ? 0 : brightness;
        const auto image = level == 1 ? picture.image : std::make_shared<const Image>(dimmed(*picture.image, level));
        return {.index = index,
                .start = start,
                .hold_end = start + hold + (dips_in ? kDipTime : 0),
                .held = std::make_shared<const WallTexture>(WallTexture{.picture = image}),
                .brightness = brightness,
                .on_shown = picture.on_shown,
                .figure = picture.shape != nullptr,
                .dips_in = dips_in};
    }

    // The hour at which the show will reach `time`.
    std::optional<double> hour_at(double time) {
        if (desc.start_time) return (*desc.start_time + time) / kSecondsAnHour;
        if (!desc.clock) return std::nullopt;
        const double now = desc.clock();
        const std::lock_guard lock(mutex);
        return now + std::max(time - wanted, 0.0) / 3600;
    }

    // What the clock will read while the slot's rubble stands as digits, seen from `time`.
    ClockReading reading_for(const Slot& slot, double time) const {
        if (!slot.cycle->plan().shows_time) return {};
        const double stands = slot.show_time(slot.cycle->rested() + kTimeStands);
        const double of_day =
            desc.start_time ? *desc.start_time + stands : desc.clock() * kSecondsAnHour + stands - time;
        return read_clock(static_cast<int>(std::floor(of_day / kSecondsAMinute)), desc.twelve_hours);
    }

    // Names a script's error and leaves the script out from now on, or else throws the error.
    void drop_script(const Pattern& pattern, const ScriptError& error, const Slot& slot, const Picture& picture) {
        if (desc.scripts.errors_end_show || stop.stop_requested()) {
            // Not before its cycle, or the outcome would depend on how far ahead the worker is.
            publish([] {}, slot.start);
            throw error;
        }
        desc.scripts.report(error, picture.is_desktop);
        shuffler->drop(pattern);
    }

    // Lets the reader have the frames that are ready. False once the show is ending, as for all that follow.
    bool release_frames(const Slot& slot, FlashLimit& limit) {
        for (std::vector<Pace::Point> points; !(points = limit.watch()).empty();) {
            if (!publish([&] { slot.pace->extend(points); })) return false;
        }
        return true;
    }

    // An ending that needs the whole fall needs the next picture too, which may be slow to come.
    void await_picture(const Slot& slot) {
        constexpr std::chrono::milliseconds kPoll(20);
        coming = std::async(std::launch::async, [this] { return fetch_picture(); });
        while (hurried != slot.index && !stop.stop_requested() && coming.wait_for(kPoll) != std::future_status::ready) {
        }
    }

    // Simulates the rest of the slot's fall. Throws Overload.
    bool record_fall(const Slot& slot, FlashLimit& limit) {
        Cycle& cycle = *slot.cycle;
        // Where a script's error ends the show, no frame is given out before it is known that there is none.
        const bool unproven = desc.scripts.errors_end_show && !cycle.plan().pattern->file.empty();
        while (!cycle.recorded()) {
            if (!cycle.fall().recorded()) {
                cycle.simulate();
                if (!publish([&] { cycle.record(); })) return false;
            }
            if (cycle.ending().needs_whole_fall) {
                if (cycle.fall().recorded()) await_picture(slot);
                if (hurried == slot.index && !publish([&] { cycle.use_spare_ending(); })) return false;
            }
            const Cycle::Batch batch = cycle.plan_batch();
            if (batch.views.empty() && !batch.ending) continue;
            if (!publish([&] { cycle.adopt(batch); })) return false;
            if ((!unproven || cycle.recorded()) && !release_frames(slot, limit)) return false;
        }
        return true;
    }

    // Gives the slot a recorded cycle, with the first pattern that does not fail. One that fails after its fall has
    // come on screen is cut short instead. `kept` is the plan whose material it must keep, if any.
    bool play_fall(Slot& slot, const Picture& picture, const Occasion& occasion, const std::optional<FallPlan>& kept,
                   std::optional<FlashLimit>& limit) {
        std::shared_ptr<const Stage> stage;
        while (true) {
            FallPlan plan = shuffler->next(occasion);
            plan.slow_motion = plan.slow_motion && desc.slow_motion;
            if (kept) {
                plan.material = kept->material;
                plan.stone = kept->stone;
                plan.material_seed = kept->material_seed.value_or(kept->seed);
            }
            const Pattern& pattern = *plan.pattern;
            try {
                slot.cycle = std::make_shared<Cycle>(plan, picture, desc.settings.camera, desc.threads);
                slot.pace = std::make_shared<Pace>(desc.settings.speed);
                // A figure's hold needs the stage too.
                if (!slot.figure && !publish([&] { slots.back() = slot; })) return false;
                if (!stage) stage = desc.stages->make(*plan.stage.kind, slot.cycle->stage_desc());
                if (!publish([&] {
                        slot.cycle->set_stage(stage);
                        slots.back() = slot;
                    }))
                    return false;
                return record_fall(slot, limit.emplace(*slot.cycle, desc.settings.speed));
            } catch (const ScriptError& error) {
                drop_script(pattern, error, slot, picture);
            } catch (const Overload& overload) {
                const std::string file = pattern.file.empty() ? pattern.name : to_text(pattern.file);
                drop_script(pattern, {file, 0, overload.what(), ScriptError::Cause::harmless}, slot, picture);
                bool seen = false;
                const auto withdraw = [&] {
                    seen = wanted > slot.hold_end;
                    seen ? slot.cycle->cut_short() : slots.back().pace.reset();
                };
                if (!publish(withdraw)) return false;
                if (seen) return record_fall(slot, *limit);
            }
        }
    }

    // Chooses the stage for the slot's picture. Empty once the show is ending.
    std::optional<Occasion> choose_occasion(Slot& slot, const Picture& picture) {
        const NightHours& hours = desc.settings.night_hours;
        const bool night = is_night(hours, hour_at(slot.hold_end));
        slot.next_brightness = night ? kNightBrightness : 1;
        Tone tone = measure_tone(*picture.image);
        // A figure is too small to dazzle or be dazzled, and words get colours to suit any stage. Only a pale logo
        // needs a dark one.
        const bool pale = picture.is_logo && tone.brightness > kPaleLogo;
        const float brightness = !slot.figure ? tone.brightness : pale ? 0 : 1;
        if (slot.figure) tone = {};
        // A fixed seed gives the same falls at any hour.
        const StageRequest request{brightness, desc.settings.seed ? is_night(hours, std::nullopt) : night};
        const std::optional<StageChoice> choice = desc.stages->next(request, stop.get_token());
        if (!choice) return std::nullopt;
        return Occasion{tone, *choice, slot.index == 0 && slot.hold_end < kPhotoHold, slot.figure,
                        desc.settings.clock && (desc.clock || desc.start_time) && slot.index % kFallsAClock == 0};
    }

    // Stays one cycle ahead: the next is begun when this one's hold is over. So at most two stages are alive.
    void work() {
        shuffler.emplace(desc.settings, desc.seed, desc.canvas, desc.max_cuboids, desc.in_turn, desc.scripts.print);
        if (desc.settings.source == Source::text) {
            const std::vector<std::string>& lines = desc.settings.text.lines;
            words = std::make_shared<const Image>(
                draw_words(lines.empty() ? std::vector<std::string>{kDefaultWords} : lines, desc.canvas));
            if (solid_bounds(*words).empty()) {
                log_line("text: no font draws any of it, so pictures fall instead");
                words = nullptr;
            }
        }
        Picture picture = fetch_picture();
        std::optional<FallPlan> kept;
        Slot slot = hold_for(picture, 0, 0, 1);
        if (!publish([&] { slots.push_back(slot); })) return;
        while (std::optional<Occasion> occasion = choose_occasion(slot, picture)) {
            if (kept) occasion->stage = kept->stage;
            std::optional<FlashLimit> limit;
            if (!play_fall(slot, picture, *occasion, kept, limit)) return;
            Cycle& cycle = *slot.cycle;
            if (&cycle.ending() != cycle.plan().ending && cycle.plan().ending != &wave_ending())
                shuffler->note_spare_ending(cycle.ending());

            const Picture last = std::exchange(picture, coming.valid() ? coming.get() : fetch_picture());
            const bool stays = same_figure(last, picture) && (slot.index + 1) % kFallsAStage != 0;
            const bool dips = (last.shape || picture.shape) && !stays;
            kept = stays ? std::optional(cycle.plan()) : std::nullopt;
            const std::shared_ptr<const WallTexture> texture =
                slot.figure && dips ? cycle.texture() : cycle.texture_for(picture);
            const auto give_picture = [&] {
                cycle.set_next_texture(texture);
                slots.back().dips_out = dips;
            };
            if (!publish(give_picture) || !release_frames(slot, *limit)) return;
            const std::vector<Pace::Point> last_points = limit->finish();
            const double end = slot.hold_end + slot.pace->seconds_of(last_points.back());
            const double moving = std::nextafter(slot.hold_end, slot.hold_end + 1);
            slot = hold_for(picture, slot.index + 1, end, slot.next_brightness, dips);
            const auto finish = [&] {
                slots.back().pace->extend(last_points);
                slots.back().end = end;
                slots.push_back(slot);
            };
            if (!publish(finish, moving)) return;
        }
    }
};

std::unique_ptr<Timeline> start_show(ShowDesc desc) {
    if (desc.settings.source == Source::clock) return start_clock(std::move(desc));
    return std::make_unique<Show>(std::move(desc));
}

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
    const float known = slot.cycle_time(time);
    if (known > 0 && std::exchange(state_->named, slot.index) != slot.index) log_fall(slot.index, *slot.cycle);
    Frame frame = known > 0 || slot.figure ? slot.cycle->frame(known, state_->reading_for(slot, time)) : slot.whole();
    const bool rebuilt = frame.whole() && known > kEaseTime;
    if (rebuilt)
        frame = whole_frame(state_->slots[slot.index + 1 - state_->slots.front().index].held);
    else if (!frame.whole())
        frame.brightness = glm::mix(slot.brightness, slot.next_brightness, ease(0, kDimTime, known));
    else if (slot.brightness != 1)
        frame.texture = slot.held;
    const float light = rebuilt ? 1 : slot.light(time);
    if (light < 1 && frame.whole()) {
        const auto faint = std::make_shared<const Image>(dimmed(*frame.texture->picture, light));
        return whole_frame(std::make_shared<const WallTexture>(WallTexture{.picture = faint}));
    }
    frame.brightness *= light;
    return frame;
}

Soundscape Show::events(double from, double until) {
    std::unique_lock lock(state_->mutex);
    state_->await(lock, until, [&] { return state_->ready_until() >= until; });
    const State::Slot& slot = state_->slot_at(until);
    if (slot.cycle_time(until) <= 0 || until <= from) return {};
    const Cycle& cycle = *slot.cycle;
    const Frame whole = slot.whole();
    const float first = cycle.fall_time(slot.cycle_time(from));
    const float last = cycle.fall_time(slot.cycle_time(until));
    Soundscape heard{.material = whole.material,
                     .stage = whole.stage,
                     .camera = cycle.camera(slot.cycle_time(until)),
                     .rate = (last - first) / static_cast<float>(until - from)};
    const std::span<const Event> events = cycle.fall().recording().events(std::min(first, last), std::max(first, last));
    for (std::size_t i = 0; i < events.size(); ++i) {
        const Event& event = events[last < first ? events.size() - 1 - i : i];
        heard.events.push_back({(event.time - first) / heard.rate, event.what});
    }
    return heard;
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
    const State::Slot& slot = state_->slot_at(time);
    return time < slot.lit() ? time : std::max(slot.hold_end, time);
}

double Show::cycle_end(double time) {
    std::unique_lock lock(state_->mutex);
    const auto slot = [&]() -> const State::Slot& { return state_->slot_at(time); };
    state_->await(lock, time, [&] { return slot().end.has_value(); });
    return *slot().end;
}

double Show::fall_end(double time) {
    cycle_end(time);
    const std::lock_guard lock(state_->mutex);
    const State::Slot& slot = state_->slot_at(time);
    return slot.show_time(slot.cycle->calm());
}

void Show::hurry() {
    const std::lock_guard lock(state_->mutex);
    if (!state_->slots.empty()) state_->hurried = state_->slots.back().index;
}

void Show::set_paused(bool paused) {
    const std::lock_guard lock(state_->mutex);
    state_->paused = paused;
    state_->demand.notify_one();
}

}  // namespace dc
