// The rubble lands in what seem random colours. The camera rises, and from one point of view the heap is the next
// picture: each cuboid was painted, as it tumbled, with what that view would see of it at rest. A wave of dominoes ends
// in the same way, but its paint is no puzzle: it shows as each one tips.
#include "show/endings/ending.h"
#include "show/endings/viewpoint.h"

namespace dc {
namespace {

constexpr float kPaintTime = 0.6F;  // all times in seconds
constexpr float kPaintLead = 0.7F;  // from the start of a cuboid's painting until it stops tumbling
constexpr float kRiseTime = 6.6F;
constexpr float kEyeShare = 0.93F;  // of that, in which the camera reaches its height
constexpr float kAdmireTime = 1;    // with the picture and its cuboids both plain to see
constexpr float kFlattenTime = 1.6F;
constexpr float kRuinPainting = 0.6F;  // when the paint begins to climb what never fell
constexpr float kRuinClimb = 3;        // seconds for a wall height

// Low and aside, from where the paint makes no sense.
constexpr HeapShot kPuzzleShot{.yaw = 0.62F, .tilt = -0.14F, .field = 14, .orbit = 0.02F};

// High, with the whole field in view.
constexpr HeapShot kFieldShot{.yaw = 0.2F, .tilt = -0.8F, .field = INFINITY};

float floor_painted(float time) {
    return ease(0.62F * kRiseTime, 0.92F * kRiseTime, time);
}

class Reveal : public Ending {
public:
    Reveal(const Fall& fall, const Frame& heap, const View& viewpoint, bool wave)
        : Ending({.duration = kRiseTime + kAdmireTime + kFlattenTime, .heap_shot = wave ? kFieldShot : kPuzzleShot}),
          viewpoint_(viewpoint) {
        Projection projection{.camera = viewpoint.camera()};
        const std::vector<Travel> travels = find_travels(fall);
        for (int i = 0; i < std::ssize(heap.cuboids); ++i) {
            const Pose& rest = heap.cuboids[i].pose;
            projection.rest_poses.push_back(rest);
            // Not before its last split, since only then is it the cuboid that will rest there.
            const float tumbling =
                std::max({wave ? 0 : travels[i].last_fast - kPaintLead, travels[i].last_split, travels[i].released});
            const float standing = fall.rested() + kRuinPainting + kRuinClimb * std::min(rest.position.y, 0.6F);
            paintings_.push_back(std::min(tumbling, standing));
        }
        projection_ = std::make_shared<const Projection>(std::move(projection));
    }

    // The camera gains height first, to clear what lies between. The paint is projected for where things rest, so they
    // come up out of the floor as it is painted.
    void steer(float time, Moment& moment) const override {
        const float eye = moment.view.towards(viewpoint_, glide(0, kEyeShare * kRiseTime, time)).eye;
        moment.view = moment.view.towards(viewpoint_, glide(0, kRiseTime, time));
        moment.view.eye = eye;
        moment.presence *= ease(outline().duration, outline().duration - kFlattenTime, time);
        moment.ground = 1 - floor_painted(time);
    }

    void apply(float time, const Moment& moment, Frame& frame) const override {
        sink_balls(time, frame);
        frame.projection = projection_;
        for (std::size_t i = 0; i < frame.cuboids.size(); ++i)
            frame.cuboids[i].painted = ease(0, kPaintTime, moment.time - paintings_[i]);
        frame.floor_painted = floor_painted(time);
        frame.focus.blur *= ease(0.8F * kRiseTime, 0.3F * kRiseTime, time);
    }

private:
    View viewpoint_;
    std::shared_ptr<const Projection> projection_;
    std::vector<float> paintings_;  // when each cuboid's begins, in the fall's time
};

// The home view follows the dominoes' tops down and forwards.
std::shared_ptr<const Ending> make_wave(const Fall& fall, Random& /*random*/) {
    const Structure& field = fall.structure();
    const vec3 fallen = vec3(0, -0.7F, 0.6F) * field.height();
    View viewpoint = field.home;
    viewpoint.target += fallen;
    viewpoint.eye += fallen.y;
    const Frame lying{.cut = field.cut, .cuboids = fall.recording().sample(fall.stop()).cuboids};
    return std::make_shared<const Reveal>(fall, lying, viewpoint, true);
}

}  // namespace

const EndingKind& wave_ending() {
    static constexpr EndingKind kWave{.name = "wave", .make = make_wave, .needs_whole_fall = true};
    return kWave;
}

std::shared_ptr<const Ending> make_reveal(const Fall& fall, Random& /*random*/) {
    const Frame heap{.cut = fall.structure().cut, .cuboids = fall.recording().sample(fall.stop()).cuboids};
    const std::optional<View> viewpoint = find_viewpoint(heap, fall.structure().width());
    return viewpoint ? std::make_shared<const Reveal>(fall, heap, *viewpoint, false) : nullptr;
}

}  // namespace dc
