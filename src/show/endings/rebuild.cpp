// The rubble lifts off the floor, flies home in a wave, and becomes the next picture on the way. The parts of a piece
// arrive together. It all lifts before any of it leaves, so no cuboid is seen resting on one that has gone.
#include <ranges>

#include "base/portable_math.h"
#include "show/endings/ending.h"
#include "show/endings/flight.h"
#include "show/timing.h"

namespace dc {
namespace {

constexpr float kLiftTime = 2.2F;  // all times in seconds
constexpr float kFirstDeparture = 0.7F;
constexpr float kFlightTime = 1.6F;
constexpr float kExtraTime = 0.7F;  // for each wall height of flight after the first
constexpr float kSealTime = 0.5F;   // in which a cuboid that has arrived loses its bevel
constexpr float kLastDeparture = kRebuildTime - kFlightTime - kSealTime - 0.1F;
constexpr float kHomeward = 2.2F;      // when the camera sets out for home
constexpr float kSwell = 0.7F;         // how much taller the heap gets as it lifts
constexpr float kSwellLimit = 0.15F;   // the height above which it swells no more
constexpr float kSettledShare = 0.5F;  // of an edge: what has only settled by this much still stands
constexpr float kSettledTurn = 0.05F;  // the same for half its angle
constexpr float kDocking = 0.22F;      // from how far it comes in straight

// When a place in the wall is filled, in any units. Every order builds on what is already there.
float building_order(int style, vec2 place, float width, float side) {
    const float across = place.x / width * side;
    switch (style) {
        case 0:
            return place.y + 0.25F * across;  // course by course
        case 1:
            return 1.6F * across + 0.6F * place.y;  // from one end
        case 2:
            return portable::hypot(1.7F * across, place.y);  // a dome from the middle
        default:
            return place.y - 1.6F * std::abs(across);  // from both ends, closing at the top
    }
}

class Rebuild : public Ending {
public:
    Rebuild(const Structure& structure, Random& random);

    void steer(float time, Moment& moment) const override { steer_home(home_, kHomeward, kRebuildTime, time, moment); }
    void apply(float time, const Moment& moment, Frame& frame) const override;

private:
    struct Flight {
        Pose home;
        float departure = 0;
        vec3 hover{0};   // where it floats to, from its place in the heap
        vec3 tumble{0};  // the axis and speed of its turning while it floats
    };

    void fly(const Flight& flight, float time, Cuboid& cuboid) const;

    View home_;
    float edge_;
    float climb_;                  // to clear what the wall stands on
    bool steps_out_;               // whether what still stands has room to
    std::vector<Flight> flights_;  // of the pieces
};

Rebuild::Rebuild(const Structure& structure, Random& random)
    : Ending({.duration = kRebuildTime, .height = structure.height()}),
      home_(structure.home),
      edge_(structure.cut->edge),
      climb_(structure.wall_foot),
      steps_out_(structure.wall) {
    const int style = random.below(4);
    const float side = random.sign();
    const std::vector<Pose> homes = structure.homes();
    for (const Pose& home : homes | std::views::take(structure.movable())) {
        const float order = building_order(style, home.position, structure.width(), side) + random.between(0, 0.04F);
        flights_.push_back({.home = home,
                            .departure = order,
                            .hover = random.in_ball() * 0.02F + vec3(0, 0.04F + edge_ / 3, 0),
                            .tumble = random.in_ball() * 0.7F});
    }
    const auto [first, last] = std::ranges::minmax(flights_, {}, &Flight::departure);
    for (Flight& flight : flights_) {
        const float share = ramp(first.departure, last.departure + 1e-4F, flight.departure);
        flight.departure = glm::mix(kFirstDeparture, kLastDeparture, share);
    }
}

void Rebuild::fly(const Flight& flight, float time, Cuboid& cuboid) const {
    const vec3 home = flight.home.position;
    // One that lies far from home leaves earlier, rather than flying faster.
    const float far = std::max(distance(cuboid.pose.position, home) - 1, 0.0F);
    const float duration = std::min(kFlightTime + kExtraTime * far, kLastDeparture + kFlightTime - kFirstDeparture);
    const float departure = std::max(flight.departure + kFlightTime - duration, kFirstDeparture);
    const float arrival = departure + duration;
    const float flown = ramp(departure, arrival, time);
    const float unsealed = ease(arrival + kSealTime, arrival, time);
    cuboid.renewed = ease(0.3F, 0.8F, flown);
    cuboid.heat += (1 - cuboid.heat) * cuboid.renewed;
    for (std::uint8_t& crack : cuboid.cracks)
        crack = static_cast<std::uint8_t>(static_cast<float>(crack) * (1 - flown));

    Pose& pose = cuboid.pose;
    if (distance(pose.position, home) < kSettledShare * edge_ &&
        length(pose.rotation - flight.home.rotation) < kSettledTurn) {
        // Part of a standing ruin. In a wall it steps out and back as the wave passes.
        pose = flown < 1
                   ? Pose{mix(pose.position, home, flown), normalize(lerp(pose.rotation, flight.home.rotation, flown))}
                   : flight.home;
        if (flown < 1 && steps_out_) pose.position.z += 0.6F * edge_ * square(portable::sin(kPi * flown));
        cuboid.loose = glm::mix(cuboid.loose, 1.0F, ease(0, 0.3F, flown)) * unsealed;
        return;
    }
    cuboid.loose = std::max(cuboid.loose, flown) * unsealed;
    if (flown >= 1) {
        pose = flight.home;
        return;
    }

    const float lifted = ease(0, kLiftTime, time);
    const vec3 start =
        pose.position + (flight.hover + vec3(0, std::min(pose.position.y, kSwellLimit) * kSwell, 0)) * lifted;
    const vec3 dock(0, 0.05F, pose.position.z < home.z ? -kDocking : kDocking);
    const vec3 climb = vec3(0, 0.1F + 0.3F * home.y + climb_ / 2, 0) + vec3(0, 0, home.z - start.z) * 0.3F;
    pose.position = bezier(start, start + climb, home + dock, home, ease(0, 1, flown));

    // The way to turn is chosen from the pose in the heap, which is fixed, so it cannot flip in mid-flight.
    const quat lying = dot(pose.rotation, flight.home.rotation) < 0 ? -pose.rotation : pose.rotation;
    const float aligned = ease(0.05F, 0.85F, flown);
    const quat drift(1, flight.tumble * (lifted * time * 0.25F * (1 - aligned)));
    pose.rotation = normalize(drift * lerp(lying, flight.home.rotation, aligned));
}

void Rebuild::apply(float time, const Moment& /*moment*/, Frame& frame) const {
    if (time <= 0) return;
    sink_balls(time, frame);
    for (Cuboid& cuboid : frame.cuboids) {
        if (frame.cut->pieces[cuboid.piece].fixed) {
            cuboid.renewed = ease(0, kLiftTime, time);
            cuboid.loose *= ease(kRebuildTime - kSealTime, kLastDeparture, time);
            continue;
        }
        Flight flight = flights_[cuboid.piece];
        flight.home.position += flight.home.rotation * cuboid.part.centre(frame.cut->pieces[cuboid.piece]);
        fly(flight, time, cuboid);
    }
}

}  // namespace

std::shared_ptr<const Ending> make_rebuild(const Fall& fall, Random& random) {
    return std::make_shared<const Rebuild>(fall.structure(), random);
}

}  // namespace dc
