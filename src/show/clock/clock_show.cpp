// A frame depends only on the time of day and on the hour's look, so nothing has to catch up after a jump of the clock.
#include "show/clock/clock_show.h"

#include <future>
#include <map>
#include <mutex>

#include "base/log.h"
#include "platform/detached.h"
#include "show/clock/change.h"
#include "show/compose.h"
#include "show/endings/flight.h"
#include "show/figures/paint.h"
#include "show/night.h"
#include "show/shuffler.h"

namespace dc {
namespace {

// Seconds into a minute.
constexpr float kFirstLift = 0.3F;  // when the lowest and the highest cubes of a new digit set out
constexpr float kLastLift = 0.95F;
constexpr float kCubeFlight = 0.85F;
constexpr float kBuilt = kLastLift + kCubeFlight;
constexpr float kCalm = 4;
// The hour's new look comes while the screen is black, which is long enough for a renderer to begin to prepare.
constexpr float kBlackFrom = kCalm + kDipTime;
constexpr float kBlackUntil = kBlackFrom + 0.2F;
constexpr float kLookChanged = kBlackUntil + kDipTime;

constexpr float kDialJoints = 0.7F;  // Cuboid::loose of what stands
constexpr float kRubbleHeat = 0.3F;
constexpr int kMinutesADrop = 4;  // so often the rubble sinks away, and the new digits drop in
constexpr float kDropHeight = 0.9F;

struct Look {
    std::shared_ptr<const WallTexture> texture;
    std::shared_ptr<const WallTexture> rubble;  // to which what has fallen fades
    std::shared_ptr<const Stage> stage;
    std::shared_ptr<const Material> material;
    float brightness = 1;
};

// Makes one look at a time, on any thread.
class Looks {
public:
    explicit Looks(const ShowDesc& desc)
        : desc_(desc),
          stages_(desc.settings, desc.stages ? desc.stages->seed() : desc.seed, 1, desc.in_turn),
          shuffler_(desc.settings, desc.seed, desc.canvas, desc.max_cuboids, desc.in_turn) {}

    Look next(const Dial& dial, int hour) {
        const std::lock_guard lock(mutex_);
        const bool night = is_night(desc_.settings.night_hours, hour + 24);
        const FallPlan plan =
            shuffler_.next({.stage = *stages_.next({.brightness = 1, .night = night}), .figure = true});
        log_line("clock: " + std::string(plan.material->name) + ", " + std::string(plan.stage.kind->name));
        const float width = std::max(dial.structure.width(), dial.grid.extent().x);
        // Flakes would hang in the air between the minutes.
        Stage stage = *make_stage({plan.stage.seed, clearing_radius(width), width}, *plan.stage.kind);
        stage.weather = {};
        const auto paint = std::make_shared<const Image>(legible_paint(*desc_.pictures().image, *plan.stage.kind));
        const auto faded = std::make_shared<const Image>(rubble_paint(*paint, *plan.stage.kind));
        return {make_wall_texture(*dial.structure.cut, paint), make_wall_texture(*dial.structure.cut, faded),
                std::make_shared<const Stage>(std::move(stage)), make_material({plan.seed, plan.stone}, *plan.material),
                night ? kNightBrightness : 1};
    }

private:
    const ShowDesc& desc_;
    std::mutex mutex_;
    StageShuffler stages_;
    Shuffler shuffler_;
};

// Things that are made in the background, by number.
template <typename Made>
class Background {
public:
    explicit Background(std::function<Made(int)> make) : make_(std::move(make)) {}

    // Starts on those from `first` to `last`, and forgets the others.
    void keep(int first, int last) {
        std::erase_if(made_, [&](const auto& one) {
            return (one.first < first || one.first > last) && ready_within(one.second, {});
        });
        for (int number = first; number <= last; ++number) {
            if (made_.contains(number)) continue;
            // In order, since a look follows from those before it.
            const auto after = [this, number, previous = latest_]() mutable {
                if (previous.valid()) std::exchange(previous, {}).wait();
                return make_(number);
            };
            latest_ = made_[number] = std::async(std::launch::async, after);
        }
    }

    bool has(int number) const { return made_.contains(number) && ready_within(made_.at(number), {}); }
    // Waits for one that is kept.
    const Made& operator[](int number) const { return made_.at(number).get(); }

private:
    std::function<Made(int)> make_;
    std::map<int, std::shared_future<Made>> made_;
    std::shared_future<Made> latest_;
};

struct Instant {
    explicit Instant(double of_day)
        : minute(static_cast<int>(of_day / kSecondsAMinute)),
          second(static_cast<float>(of_day - minute * kSecondsAMinute)) {}

    bool on_the_hour() const { return minute % 60 == 0; }
    // Whose look it has.
    int hour() const { return minute / 60 - int{on_the_hour() && second < kBlackFrom}; }
    float light() const {
        return on_the_hour() ? ease(kBlackFrom, kCalm, second) + ease(kBlackUntil, kLookChanged, second) : 1;
    }
    // The seconds for which nothing will move.
    float stillness() const {
        if (second >= (on_the_hour() ? kLookChanged : kCalm)) return kSecondsAMinute - second;
        return second >= kBlackFrom ? std::max(kBlackUntil - second, 0.0F) : 0;
    }

    int minute;
    float second;
};

// It wanders from minute to minute, by waves with no common period, so that no pixel keeps its colour for long.
View view_in(const Dial& dial, int minute) {
    constexpr vec3 kPeriods{7.3F, 4.7F, 11.9F};  // in minutes, across, up and round
    constexpr vec3 kReach{0.035F, 0.04F, 0.16F};
    const auto wave = [&](int axis) {
        return kReach[axis] *
               portable::sin(2 * kPi * static_cast<float>((minute + kMinutesADay) % kMinutesADay) / kPeriods[axis]);
    };
    const vec2 extent = dial.grid.extent();
    const float middle = dial.face.middle(dial.reading(minute)) * dial.grid.edge - extent.x / 2;
    View view = figure_view({2 * middle - extent.x / 2, 0}, {extent.x / 2, extent.y}, wave(2), dial.structure.canvas);
    view.target += vec3(wave(0) * extent.x, wave(1), 0);
    return view;
}

// The dial's cubes, of which those that are not lit have no size.
std::vector<Cuboid> standing_digits(const Dial& dial, int minute) {
    std::vector<Cuboid> cuboids;
    for (int piece = 0; piece < dial.structure.count(); ++piece) {
        const Part part = dial.cell_of(piece).lit(dial.reading(minute)) ? Part{} : Part{vec3(0), vec3(0)};
        cuboids.push_back(
            {.pose = dial.structure.piece(piece).home, .loose = kDialJoints, .part = part, .piece = piece});
    }
    return cuboids;
}

// The new digits' cubes fly up from the last minute's rubble, or drop in where that runs out. What is left of it sinks.
void build_digits(const Dial& dial, Instant now, std::vector<Cuboid> rubble, std::vector<Cuboid>& cuboids) {
    Random random(static_cast<std::uint64_t>(now.minute % kMinutesADay));
    std::vector<int> arriving;
    for (int piece = 0; piece < dial.structure.count(); ++piece) {
        if (cuboids[piece].part == Part{} && dial.changes(piece, now.minute)) arriving.push_back(piece);
    }
    const auto by_row = [&](int piece) { return dial.cell_of(piece).row; };
    std::ranges::stable_sort(arriving, {}, by_row);
    // The top of the heap goes first, so that nothing is left lying on air.
    std::ranges::stable_sort(rubble, {}, [](const Cuboid& cuboid) { return cuboid.pose.position.y; });
    for (Cuboid& cuboid : rubble) {
        cuboid.loose = cuboid.renewed = 1;
        cuboid.heat = kRubbleHeat;
    }
    for (const int piece : arriving) {
        const float height =
            ramp(0, static_cast<float>(by_row(arriving.back())), static_cast<float>(by_row(piece)) - random.unit());
        const float start = glm::mix(kFirstLift, kLastLift, height);
        const float flown = ramp(start, start + kCubeFlight, now.second);
        Cuboid cuboid = std::exchange(cuboids[piece], {.part = {vec3(0), vec3(0)}, .piece = piece});
        const Pose home = cuboid.pose;
        if (rubble.empty() || now.minute % kMinutesADrop == 1) {
            const float size = ease(0, 0.3F, flown);
            cuboid.pose.position.y += kDropHeight * (1 - square(flown));
            if (size < 1) cuboid.part = {vec3(-size), vec3(size)};
        } else {
            // It takes on its new colour half way, where it moves fastest.
            const Cuboid& lying = rubble.back();
            cuboid.pose = fly_to(lying.pose, home, flown);
            cuboid.loose = glm::mix(1.0F, kDialJoints, flown);
            cuboid.heat = glm::mix(kRubbleHeat, 1.0F, flown);
            cuboid.renewed = ease(1, 0.3F, flown);
            if (flown < 0.5F) cuboid.piece = lying.piece;
            rubble.pop_back();
        }
        (cuboid.piece == piece ? cuboids[piece] : cuboids.emplace_back()) = cuboid;
    }
    for (Cuboid& cuboid : rubble) {
        cuboid.pose.position.y -= (cuboid.pose.position.y + dial.grid.edge) * ease(0, kBuilt, now.second);
        cuboids.push_back(cuboid);
    }
}

class ClockShow final : public Timeline {
public:
    explicit ClockShow(ShowDesc desc)
        : desc_(std::move(desc)),
          dial_(desc_.canvas, desc_.twelve_hours),
          maker_(desc_),
          looks_([this](int hour) { return maker_.next(dial_, hour); }),
          changes_([this](int minute) { return Change(dial_, minute, desc_.seed); }) {
        ClockShow::look_at_clock();
    }

    bool look_at_clock() override {
        if (desc_.start_time) return false;
        // It counts on through midnight, so that what was prepared for the next minute and hour is still that.
        constexpr double kDay = kMinutesADay * kSecondsAMinute;
        const double of_day = desc_.clock() * kSecondsAnHour;
        present_ = of_day + kDay * std::max(std::floor((present_ - of_day) / kDay + 0.5), 0.0);
        const Instant now(present_);
        prepare(now);
        const bool new_look = looks_.has(now.hour()) && looks_[now.hour()].stage != look_.stage;
        if (new_look) look_ = looks_[now.hour()];
        return new_look || present_ < drawn_ || present_ >= drawn_ + Instant(drawn_).stillness();
    }

    double ready_until() const override {
        return desc_.start_time || (look_.stage && changes_.has(Instant(present_).minute)) ? INFINITY : -1;
    }

    Frame frame(double time) override {
        drawn_ = time_of_day(time);
        const Instant now(drawn_);
        await(now);
        const Change& change = changes_[now.minute];
        const float second = std::min(now.second, kCalm);
        const Moment moment{.view = view_at(now),
                            .time = second * Change::kPace,
                            .weather = kCalm * (static_cast<float>((now.minute + 59) % 60) + ease(0, kCalm, second))};
        const Snapshot poses = change.recording.sample(moment.time);
        const Scene scene{change.structure, look_.texture, look_.rubble, look_.stage, look_.material};
        Frame frame = compose(scene, poses, change.effects, moment, [&](Frame& adjusted) {
            adjusted.cut = dial_.structure.cut;
            adjusted.cuboids = standing_digits(dial_, now.minute);
            if (second < kBuilt) {
                const Change& last = changes_[now.minute - 1];
                build_digits(dial_, now, last.rubble(last.recording.sample(kCalm * Change::kPace)), adjusted.cuboids);
            }
            for (Cuboid& cuboid : change.rubble(poses)) {
                cuboid.loose = glm::mix(kDialJoints, 1.0F, ease(0, kFirstLift, second));
                cuboid.renewed = ease(kFirstLift, kBuilt, second);
                cuboid.heat = glm::mix(1.0F, kRubbleHeat, cuboid.renewed);
                adjusted.cuboids.push_back(cuboid);
            }
        });
        const float unsettled = ease(kCalm, kBuilt, second);
        for (Puff& puff : frame.dust) puff.opacity *= unsettled;
        for (Ring& ring : frame.rings) ring.tilt *= unsettled;
        frame.brightness = look_.brightness * now.light();
        return frame;
    }

    Soundscape events(double from, double until) override {
        const Instant now(time_of_day(until));
        await(now);
        Soundscape heard{
            .material = look_.material, .stage = look_.stage, .camera = view_at(now).camera(), .rate = Change::kPace};
        const float last = now.second * heard.rate;
        const float first = last - static_cast<float>(until - from) * heard.rate;
        for (const Event& event : changes_[now.minute].recording.events(first, last))
            heard.events.push_back({(event.time - first) / heard.rate, event.what});
        return heard;
    }

    double still_until(double time) const override { return time + Instant(time_of_day(time)).stillness(); }

    Frame upcoming(double /*time*/) const override {
        return whole_frame({dial_.structure, look_.texture, look_.rubble, look_.stage, look_.material});
    }

    // From midnight, so that clocks that were started apart agree.
    int cycles_before(double time) const override {
        return static_cast<int>(time_of_day(time) + kSecondsAMinute - kCalm) / kSecondsAMinute % kMinutesADay;
    }

    double cycle_end(double time) override { return time + kSecondsAMinute; }

private:
    double time_of_day(double time) const { return desc_.start_time ? *desc_.start_time + time : present_; }

    View view_at(Instant now) const {
        return view_in(dial_, now.minute - 1).towards(view_in(dial_, now.minute), glide(0, kCalm, now.second));
    }

    void prepare(Instant now) {
        looks_.keep(now.hour(), (now.minute + 1) / 60);
        changes_.keep(now.minute - 1, now.minute + 1);
    }

    // By the PC's clock, the last look serves until the next is there.
    void await(Instant now) {
        prepare(now);
        if (desc_.start_time || !look_.stage) look_ = looks_[now.hour()];
    }

    ShowDesc desc_;
    Dial dial_;
    Looks maker_;
    Background<Look> looks_;
    Background<Change> changes_;
    Look look_;
    double present_ = 0;  // these two in seconds since the midnight before the start
    double drawn_ = 0;
};

}  // namespace

std::unique_ptr<Timeline> start_clock(ShowDesc desc) {
    return std::make_unique<ClockShow>(std::move(desc));
}

}  // namespace dc
