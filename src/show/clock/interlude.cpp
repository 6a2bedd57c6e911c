#include "show/clock/interlude.h"

#include <numeric>

#include "show/camera/framing.h"
#include "show/endings/flight.h"
#include "show/figures/figure.h"

namespace dc {
namespace {

constexpr float kLastRise = 1.3F;  // all times in seconds
constexpr float kRiseFlight = 1.6F;
constexpr float kViewTime = 3.4F;
constexpr float kInterlude = 6.3F;
constexpr float kRegrowth = 0.8F;  // in which a cuboid that was cut down to a cell gets its size back
constexpr float kWidestFace = 1.6F;
constexpr float kTallestFace = 1;
constexpr float kHeapShare = 0.995F;  // of the cuboids, above which the digits float
constexpr float kHoverGap = 0.08F;
constexpr float kFaceDepth = 0.3F;     // in front of what may still stand
constexpr float kRisingShare = 0.45F;  // of the heap; the rest would not stand out
constexpr int kMaxLayers = 3;
constexpr float kFullestShare = 0.8F;  // of the face's cells, that any time lights

class Interlude : public Ending {
public:
    Interlude(std::shared_ptr<const Ending> rebuild, const Fall& fall, bool light_stage, Random& random);

    void steer(float time, Moment& moment) const override {
        moment.view = moment.view.towards(view_, glide(0, kViewTime, time));
        if (time > kInterlude) rebuild_->steer(time - kInterlude, moment);
    }

    void apply(float time, const Moment& moment, Frame& frame) const override;

private:
    void raise(vec3 place, float lateness, float time, const Cut& cut, Cuboid& cuboid) const;

    std::shared_ptr<const Ending> rebuild_;
    ClockFace face_;
    std::vector<int> order_;  // the cuboids of the heap that rise, in the order in which they are used
    int split_ = 1;           // cubes along a cell's side
    int layers_ = 1;
    float cube_ = 0;
    vec3 foot_{0};
    View view_;
    std::uint32_t seed_;
};

Interlude::Interlude(std::shared_ptr<const Ending> rebuild, const Fall& fall, bool light_stage, Random& random)
    : Ending({.duration = kInterlude + rebuild->outline().duration}),
      rebuild_(std::move(rebuild)),
      face_(fall.structure().canvas),
      seed_(random.next()) {
    const Structure& structure = fall.structure();
    const std::vector<Cuboid> heap = fall.recording().sample(fall.stop()).cuboids;
    std::vector<float> heights;
    std::vector<float> sides;
    for (int id = 0; id < structure.movable(); ++id) {
        const vec3 half = structure.piece(id).half;
        heights.push_back(heap[id].pose.position.y);
        sides.push_back(2 * std::min(half.x, half.y));
        const bool fallen = distance(heap[id].pose.position, structure.piece(id).home.position) > structure.cut->edge;
        if (fallen && heap[id].part == Part{}) order_.push_back(id);
    }
    if (order_.empty()) order_.push_back(0);
    std::ranges::stable_sort(order_, {},
                             [&](int id) { return dot(structure.colours[id], vec3(light_stage ? 1 : -1)); });
    order_.resize(static_cast<std::size_t>(kRisingShare * static_cast<float>(order_.size())) + 1);
    random.shuffle(order_);

    const vec2 cells(face_.size().width, face_.size().height);
    const float widest_cell = std::min(kWidestFace / cells.x, kTallestFace / cells.y);
    const float side = percentile(sides, 0.5F);
    split_ = std::max(static_cast<int>(std::lround(widest_cell / side)), 1);
    cube_ = std::min(side, widest_cell / static_cast<float>(split_));
    const float a_layer = kFullestShare * static_cast<float>(std::ssize(face_.cells()) * split_ * split_);
    layers_ = std::clamp(static_cast<int>(static_cast<float>(order_.size()) / a_layer), 1, kMaxLayers);
    foot_ = {0, std::max(percentile(heights, kHeapShare), structure.wall_foot) + kHoverGap, kFaceDepth};

    const vec2 extent = cells * (cube_ * static_cast<float>(split_));
    view_ = figure_view({-extent.x / 2, foot_.y}, {extent.x / 2, foot_.y + extent.y}, 0, structure.canvas);
    view_.target.z = foot_.z;
    view_.eye = view_.target.y;
}

// A cuboid that is larger than its place is cut down on the way, about its picture face.
void Interlude::raise(vec3 place, float lateness, float time, const Cut& cut, Cuboid& cuboid) const {
    constexpr float kRoom = 1.02F;  // so that rounding cuts none
    const float flown = ramp(lateness * kLastRise, lateness * kLastRise + kRiseFlight, time);
    const vec3 share = min(kRoom * cube_ / 2 / cut.pieces[cuboid.piece].half, 1.0F);
    const float cut_down = ease(0, 1, flown) * ease(kInterlude + kRegrowth, kInterlude, time);
    const vec3 kept = mix(vec3(1), share, cut_down);
    if (share != vec3(1) && cut_down > 0) cuboid.part = {{-kept.x, -kept.y, 1 - 2 * kept.z}, {kept.x, kept.y, 1}};
    cuboid.pose = fly_to(cuboid.pose, {place}, flown);
    cuboid.loose = std::max(cuboid.loose, flown);
    cuboid.heat += (1 - cuboid.heat) * flown;
}

// Where the heap has too few cuboids, each gives several cubes, and all but one of them dwindle away afterwards.
void Interlude::apply(float time, const Moment& moment, Frame& frame) const {
    if (time <= 0) return;
    std::vector<vec3> places;
    const vec2 middle(face_.middle(moment.clock) * static_cast<float>(split_), 0);
    for (int layer = 0; layer < layers_; ++layer) {
        const auto first = std::ssize(places);
        for (const ClockFace::Cell& cell : face_.cells()) {
            for (int i = 0; i < split_ * split_ && cell.lit(moment.clock); ++i) {
                const vec2 cubes(cell.column * split_ + i % split_, cell.row * split_ + i / split_);
                places.push_back(foot_ + vec3(cubes + 0.5F - middle, -layer) * cube_);
            }
        }
        std::span layer_places(places.begin() + first, places.end());
        Random(seed_, layer).shuffle(layer_places);
    }

    std::vector<Cuboid> copies;
    for (std::size_t i = order_.size(); i < places.size(); ++i)
        copies.push_back(frame.cuboids[order_[i % order_.size()]]);
    const float width = static_cast<float>(face_.size().width * split_) * cube_;
    for (std::size_t i = 0; i < places.size(); ++i) {
        Cuboid& cuboid = i < order_.size() ? frame.cuboids[order_[i]] : copies[i - order_.size()];
        const bool copy = i >= order_.size();
        raise(places[i], ramp(-width / 2, width / 2, places[i].x), copy ? std::min(time, kInterlude) : time, *frame.cut,
              cuboid);
    }
    rebuild_->apply(time - kInterlude, moment, frame);

    const float left = ease(kInterlude + kRegrowth, kInterlude, time);
    for (Cuboid& copy : copies) {
        if (left < 1) copy.part = {copy.part.low * left, copy.part.high * left};
        if (left > 0) frame.cuboids.push_back(copy);
    }
}

}  // namespace

std::shared_ptr<const Ending> with_time_first(std::shared_ptr<const Ending> rebuild, const Fall& fall, bool light_stage,
                                              Random& random) {
    return std::make_shared<const Interlude>(std::move(rebuild), fall, light_stage, random);
}

}  // namespace dc
