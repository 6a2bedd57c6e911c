// Time runs backwards, faster and faster. Each cuboid takes on the next picture as it leaves the heap.
#include "base/portable_math.h"
#include "show/endings/ending.h"

namespace dc {
namespace {

constexpr float kRewindShare = 0.5F;  // of the fall's length
constexpr float kShortestRewind = 4.6F;
constexpr float kLongestRewind = 6;
constexpr float kAcceleration = 1.8F;    // the power of the time that has been undone
constexpr float kCushion = 0.5F;         // seconds of the fall, at its start, over which the rewind brakes
constexpr float kSkipTime = 1.3F;        // in which the rest is undone, however long it was
constexpr float kLongestSkip = 14;       // seconds of the rest after which nothing changes any more
constexpr float kTailTime = 0.9F;        // for which the wall stands, while the light and the camera come to rest
constexpr float kHomewardShare = 0.42F;  // of the ending, after which the camera closes in
constexpr float kRenewTime = 0.7F;
constexpr float kLatestRenewal = 0.62F;  // of the rewind, so that no wall closes with two pictures on it

float rewind_length(const Fall& fall) {
    return std::clamp(kRewindShare * fall.calm(), kShortestRewind, kLongestRewind);
}

class Rewind : public Ending {
public:
    explicit Rewind(const Fall& fall)
        : Ending({.duration = rewind_length(fall) + kTailTime, .height = fall.cues().height}),
          home_(fall.structure().home),
          calm_(fall.calm()),
          rested_(fall.rested()),
          length_(rewind_length(fall)) {
        // By piece, since parts that rejoin must agree.
        const std::vector<Travel> travels = find_travels(fall);
        for (int i = 0; i < fall.structure().count(); ++i) {
            const float undone = portable::pow(ramp(calm_, 0, travels[i].last_fast) + 1e-6F, 1 / kAcceleration);
            // What never fell changes in a wave, from the top down.
            const float wave = 0.3F + 0.3F * ramp(0.5F, 0, fall.structure().piece(i).home.position.y);
            renewals_.push_back(length_ * std::min(travels[i].last_fast > 0 ? undone : wave, kLatestRenewal));
        }
    }

    void steer(float time, Moment& moment) const override {
        const float undone = (calm_ + kCushion) * portable::pow(ramp(0, length_, time), kAcceleration);
        const float left = calm_ - undone;
        const float back = left > kCushion ? left : square(left + kCushion) / (4 * kCushion);
        const float coasted = kSkipTime / 2 * (1 - square(ramp(kSkipTime, 0, time)));
        moment.time = back + std::min(rested_ - calm_, kLongestSkip) * ease(kSkipTime, 0, time);
        moment.weather = rested_ + coasted - (calm_ - back);
        steer_home(home_, kHomewardShare * outline().duration, outline().duration, time, moment);
    }

    void apply(float time, const Moment& /*moment*/, Frame& frame) const override {
        if (time <= 0) return;
        for (Cuboid& cuboid : frame.cuboids) cuboid.renewed = ease(0, kRenewTime, time - renewals_[cuboid.piece]);
    }

private:
    View home_;
    float calm_;
    float rested_;
    float length_;
    std::vector<float> renewals_;  // when, for each piece
};

}  // namespace

std::shared_ptr<const Ending> make_rewind(const Fall& fall, Random& /*random*/) {
    return std::make_shared<const Rewind>(fall);
}

}  // namespace dc
