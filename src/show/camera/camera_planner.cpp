#include "show/camera/camera_planner.h"

#include <utility>

#include "show/timing.h"

namespace dc {
namespace {

// Lengths are in wall heights. A field is the length that the canvas's height shows at the target, and strays are the
// share of some points that may lie beyond each side of the frame.
constexpr float kUsualWidth = 16.0F / 9;
constexpr float kLeastTurn = 0.85F;  // the range by which the seed scales a plan's yaws
constexpr float kMostTurn = 1.1F;

// Looking ahead
constexpr int kSampled = 160;              // pieces that stand for all
constexpr std::size_t kGlimpsesKept = 24;  // from about a second ago to kLookAhead ahead
constexpr float kActionSpeed = 0.12F;      // what moves faster is the action
constexpr float kStirringSpeed = 0.02F;
constexpr int kBallWeight = kSampled / 16;  // a wrecking ball counts as this many pieces
constexpr float kLivelyShare = 0.25F;       // of the sample, summed over the glimpses; less is not worth turning to
constexpr float kObstacleRange = 1;         // what is farther from the camera is not in its way

// The fall
constexpr float kOpening = 2;  // seconds in which the camera backs away, before it can have seen how far it must
constexpr float kLongestOrbit = 1.3F;  // of the plan's, in a fall that outlasts its cues
constexpr float kHomeTiltShare = 0.8F;
constexpr float kHeapHeight = 0.4F;  // what is higher has yet to fall
constexpr float kActionStrays = 0.03F;
constexpr float kStructureStrays = 0.04F;
constexpr float kStructureMargin = 0.06F;  // in which the stage shows
constexpr float kSkyShare = 0.12F;         // of the height of any other structure than the wall, that shows over it
constexpr float kMinFallField = 0.8F;
constexpr int kCloseFrom = 12;  // a close shot follows the glimpses between these many from the latest
constexpr int kCloseUntil = 5;
constexpr float kCloseTime = 15;   // seconds for its orbit, since no cue says how long a chain reaction takes
constexpr float kCloseAim = 0.7F;  // the share of what moves that lies beyond the target of a close shot

// The heap
constexpr float kHeapLead = 1.1F;  // seconds before the fall wanes at which the camera sets out for it
constexpr float kHeapLens = 0.6F;  // how far the lens returns to the usual one
constexpr float kHeapStrays = 0.07F;
constexpr float kHeapCrop = 1.1F;  // the canvas widths that all of it may take
constexpr float kMinHeapField = 0.36F;
constexpr float kWidestHeapField = 0.7F;
constexpr float kSpotShare = 0.6F;  // of the field: the radius within which the thickest spot is sought
constexpr float kMinSpot = 0.25F;
constexpr float kFrontWeight = 1.5F;         // a spot behind the wall's foot may be hidden by it
constexpr vec3 kSpotAim{0.5F, 0.55F, 0.7F};  // the share of a spot's cuboids left of, below and behind the target
constexpr float kWholeShare = 0.5F;    // of the distance that shows all of it, beyond which the view opens out to all
constexpr float kHeapOrbit = 0.25F;    // radians to each side, in a long rest
constexpr float kTrackStrays = 0.15F;  // at each end of the heap, which a track does not count
constexpr float kShortestTrack = 0.05F;

// The ending
constexpr float kPullBackTilt = -0.08F;
constexpr float kPullBackCrop = 1.1F;
constexpr float kPullBackHeapCrop = 1.3F;
constexpr float kPullBackStrays = 0.12F;

// Keeping clear
constexpr float kMinFieldEdges = 4.5F;  // so that no cuboid fills the frame
constexpr float kLongPiece = 1.7F;      // times its radius, less an edge, is what a plank counts as
constexpr float kNearestShare = 0.55F;  // of that, at the nearest cuboid
constexpr float kLowestEye = 0.06F;
constexpr float kHeadroom = 0.08F;      // round the camera, beyond a cuboid's radius
constexpr float kBackOff = 1.5F;        // times that room, from what is about to come too near
constexpr float kGroundMargin = 0.4F;   // from a fixed piece, within which the camera keeps above it
constexpr float kClearingShare = 0.9F;  // that the camera keeps within
constexpr int kLensTries = 3;           // to find a lens that is wide enough for that
constexpr float kMostWidening = 0.2F;   // of the focal length, in each

// Moving
constexpr float kSmoothing = 0.27F;  // the share of the way that each part of the filter goes in a step
constexpr float kTopPace = 0.45F;    // of the distance to the target, each second
constexpr float kTopTravel = 0.62F;  // of the usual distance to a wall, each second
constexpr float kClosePace = 0.75F;  // of those, in a close shot
constexpr float kTopTurn = 0.2F;     // radians a second
constexpr float kTopZoom = 0.22F;    // of the focal length, each second

float apart(vec3 a, vec3 b) {
    return portable::hypot(a.x - b.x, a.z - b.z);
}

float beyond_clearing(const View& view, float width) {
    return apart(view.position(), vec3(0)) - kClearingShare * clearing_radius(width);
}

// Starts at 0 with this speed, and swings `reach` to each side.
float swing(float time, float speed, float reach) {
    return reach * portable::sin(time * speed / reach);
}

float percentile_along(std::span<const vec3> points, int axis, float share) {
    std::vector<float> values(points.size());
    std::ranges::transform(points, values.begin(), [&](vec3 point) { return point[axis]; });
    return percentile(values, share);
}

// A point on the near slope of the heap where it is thickest.
vec3 find_spot(std::span<const vec3> heap, float radius) {
    std::vector<vec3> best;
    float best_score = 0;
    for (const vec3& centre : heap) {
        std::vector<vec3> near;
        std::ranges::copy_if(heap, std::back_inserter(near), [&](vec3 other) { return apart(other, centre) < radius; });
        const float score = static_cast<float>(near.size()) * (centre.z > 0 ? kFrontWeight : 1);
        if (score > best_score) {
            best_score = score;
            best = std::move(near);
        }
    }
    return {percentile_along(best, 0, kSpotAim.x), percentile_along(best, 1, kSpotAim.y),
            percentile_along(best, 2, kSpotAim.z)};
}

// The corners that lie farthest out in each of the directions of a cube's corners, edges and faces.
std::vector<vec3> find_outline(const Structure& structure) {
    std::vector<vec3> outline;
    for (int index = 0; index < 27; ++index) {
        const vec3 way(index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1);
        const auto corner = [&](const Piece& piece) { return piece.home.position + sign(way) * piece.half; };
        outline.push_back(corner(*std::ranges::max_element(
            structure.cut->pieces, {}, [&](const Piece& piece) { return dot(corner(piece), way); })));
    }
    return outline;
}

}  // namespace

CameraPlanner::CameraPlanner(const Fall& fall, const CameraPlan& plan, Random random)
    : fall_(fall),
      plan_(plan),
      usual_(wall_view(fall.structure().width())),
      turn_(random.between(kLeastTurn, kMostTurn) * std::min(kUsualWidth / fall.structure().width(), 1.0F)) {
    const Structure& structure = fall.structure();
    std::vector<float> radii(structure.movable());
    for (int id = 0; id < structure.movable(); ++id) radii[id] = length(structure.piece(id).half);
    radius_ = std::ranges::max(radii);
    const float edge = structure.cut->edge;
    const float usual_radius = percentile(radii, 0.5F);
    margin_ = structure.wall ? radius_ : std::min(usual_radius, edge);
    const float size = structure.wall ? edge : std::max(edge, kLongPiece * usual_radius - edge);
    least_field_ = kMinFieldEdges * size / std::sqrt(std::min(structure.width(), 1.0F));
    if (!structure.is_plain_wall()) outline_ = find_outline(structure);
    // Out of the line of fire.
    const std::vector<Cannonball>& cannonballs = fall.cues().cannonballs;
    turn_ *= cannonballs.empty() ? random.sign() : std::copysign(1.0F, cannonballs.front().velocity.x);
    filter_.fill(fall.structure().home);
}

float CameraPlanner::time() const {
    return static_cast<float>(steps_) * kCameraStep;
}

CameraPlanner::Glimpse CameraPlanner::glimpse(float time) {
    const std::vector<Cuboid> cuboids = fall_.recording().sample(time).cuboids;
    const int pieces = fall_.structure().movable();
    const int sampled = std::min(pieces, kSampled);
    const vec3 camera = filter_.back().position();
    Glimpse seen;
    for (const Cuboid& cuboid : cuboids) {
        if (distance(cuboid.pose.position, camera) < kObstacleRange + radius_)
            seen.obstacles.push_back(cuboid.pose.position);
    }

    sample_.resize(sampled);
    Random picks(0);
    for (int i = 0; i < sampled; ++i) {
        const int first = i * pieces / sampled;
        const vec3 place = cuboids[first + picks.below((i + 1) * pieces / sampled - first)].pose.position;
        const vec3 velocity = (place - std::exchange(sample_[i], place)) / kCameraStep;
        if (glimpses_ == 0 || length(velocity) < kStirringSpeed) continue;
        seen.stirring.push_back(place);
        if (length(velocity) < kActionSpeed) continue;
        seen.action.push_back(place);
        if (velocity.y < -kActionSpeed) seen.action.emplace_back(place.x, 0, place.z + velocity.z * place.y);
    }
    for (const WreckingBall& ball : fall_.cues().wrecking_balls) {
        const vec3 place = ball.path.at(time).position;
        if (place.y < fall_.cues().height)
            seen.action.insert(seen.action.end(), kBallWeight * sampled / kSampled + 1, place);
    }
    return seen;
}

void CameraPlanner::look_ahead(float until) {
    for (; static_cast<float>(glimpses_) * kCameraStep <= until; ++glimpses_) {
        recent_.push_back(glimpse(static_cast<float>(glimpses_) * kCameraStep));
        if (recent_.size() > kGlimpsesKept) recent_.pop_front();
    }
}

// What the home camera sees from above would be a thin line from low down.
float CameraPlanner::tilt_for(float planned) const {
    const View& home = fall_.structure().home;
    return home.eye > home.target.y ? std::min(planned, kHomeTiltShare * (home.target.y - home.eye) / home.distance)
                                    : planned;
}

// The floor as far forwards as the pattern says that it reaches, and all that it lifts to the height that it names.
void CameraPlanner::hold_extent(Framing& framing) const {
    const Cues& cues = fall_.cues();
    std::vector<vec3> extent{vec3(0), kUp * cues.height, {0, 0, cues.reach}};
    // Any other structure is shown whole until it has begun to fall. After that, what is left of it is.
    if (!outline_.empty()) extent = time() < kDiscoveryTime + kOpening ? outline_ : std::vector<vec3>();
    const auto lifted = [&](vec3 place) {
        return !outline_.empty() || (place.y > 1 && place.y < cues.height && place.z < cues.reach);
    };
    for (const vec3& place : sample_) {
        if (lifted(place) && place.y > kHeapHeight)
            extent.emplace_back(0, place.y * (outline_.empty() ? 1 : 1 + kSkyShare) + margin_ + kStructureMargin,
                                place.z);
    }
    framing.hold(extent, 0, 0);
}

// Where the plan's lens would need more room than the clearing has, a wider one is used.
View CameraPlanner::fall_goal() const {
    const float width = fall_.structure().width();
    // A wall across several monitors is seen at a wide angle already.
    float focal = usual_.focal * glm::mix(1.0F, plan_.fall.lens, std::min(kUsualWidth / width, 1.0F));
    View goal = frame_fall(focal);
    for (int tries = 0; tries < kLensTries && beyond_clearing(goal, width) > 0; ++tries) {
        focal *= 1 - std::min(beyond_clearing(goal, width) / goal.distance, kMostWidening);
        goal = frame_fall(focal);
    }
    return back_off(goal);
}

View CameraPlanner::frame_fall(float focal) const {
    const FallShot& shot = plan_.fall;
    const Structure& structure = fall_.structure();
    const float length = shot.field > 0 ? kCloseTime : fall_.cues().end() + 1;
    const float progress = std::min(time() / length, kLongestOrbit);
    Framing framing(turn_ * (shot.yaw + shot.orbit * progress), tilt_for(shot.tilt), focal, structure.width());

    std::vector<vec3> action;
    for (const Glimpse& seen : recent_) action.insert(action.end(), seen.action.begin(), seen.action.end());
    const bool lively = static_cast<float>(action.size()) > kLivelyShare * static_cast<float>(sample_.size());
    if (shot.crop > 0 || !lively)
        framing.hold(sample_, margin_ + kStructureMargin, kStructureStrays, std::max(shot.crop, 1.0F));
    if (lively) framing.hold(action, margin_, kActionStrays);
    // A plan that shows only what moves heeds the pattern's extent only until it has seen what that is.
    if (shot.crop > 0 || time() < kOpening) hold_extent(framing);
    const View whole = framing.view(focal * std::max(kMinFallField, least_field_));
    return shot.field > 0 ? close_in(whole) : whole;
}

// Once the structure has been seen whole. It aims at the nearer part of what is about to move.
View CameraPlanner::close_in(const View& whole) const {
    if (time() < kDiscoveryTime || std::ssize(recent_) < kCloseFrom) return whole;
    std::vector<vec3> coming;
    for (const Glimpse& seen : std::ranges::subrange(recent_.end() - kCloseFrom, recent_.end() - kCloseUntil))
        coming.insert(coming.end(), seen.stirring.begin(), seen.stirring.end());
    View close = whole;
    if (coming.empty()) coming.push_back(fall_.structure().piece(0).home.position);
    const float near_side = whole.yaw > 0 ? kCloseAim : 1 - kCloseAim;
    close.target = {percentile_along(coming, 0, near_side), percentile_along(coming, 1, 0.5F),
                    percentile_along(coming, 2, 0.5F)};
    const float upright = std::sqrt(std::min(fall_.structure().width(), 1.0F));
    const float field = std::max(plan_.fall.field * fall_.structure().cut->edge / upright, least_field_);
    close.distance = std::min(whole.focal * field, whole.distance);
    close.eye = close.target.y - plan_.fall.tilt * close.distance;
    return close;
}

View CameraPlanner::back_off(View goal) const {
    const float room = 2 * (kHeadroom + radius_);
    goal.eye = std::max(goal.eye, kLowestEye + radius_);
    const vec3 place = goal.position();
    const vec3 back = (place - goal.target) * vec3(1, 0, 1) / goal.distance;
    float extra = 0;
    for (const Glimpse& seen : recent_) {
        for (const vec3& obstacle : seen.obstacles) {
            const float along = dot(obstacle - place, back);
            if (distance(obstacle, place + back * along) < room) extra = std::max(extra, along + kBackOff * room);
        }
    }
    goal.distance += extra;
    return goal;
}

CameraPlanner::Heap CameraPlanner::plan_heap() const {
    const HeapShot& shot = plan_.heap;
    const Structure& structure = fall_.structure();
    const float focal = glm::mix(filter_.front().focal, usual_.focal, kHeapLens);
    Framing framing(turn_ * shot.yaw, shot.tilt, focal, structure.width());
    // On an upright canvas, all of a heap would be a thin line.
    framing.hold(sample_, margin_, kHeapStrays, kHeapCrop * std::max(std::sqrt(kUsualWidth / structure.width()), 1.0F));
    const View whole = framing.view(focal * least_field_);

    // Large cuboids are close enough when the whole heap is in view.
    const float field =
        std::clamp(shot.field * structure.cut->edge, kMinHeapField, std::max(kWidestHeapField, least_field_));
    if (std::isinf(shot.field)) return {time(), whole, kShortestTrack};
    View close = whole;
    close.target = find_spot(sample_, std::max(kSpotShare * field, kMinSpot));
    close.distance = std::min(focal * field, whole.distance);
    close.eye = close.target.y - shot.tilt * close.distance;
    const float length = percentile_along(sample_, 0, 1 - kTrackStrays) - percentile_along(sample_, 0, kTrackStrays);
    return {.since = time(),
            .view = close.towards(whole, ease(kWholeShare, 1, close.distance / whole.distance)),
            .half_length = std::max(length / 4, kShortestTrack)};
}

View CameraPlanner::heap_goal() const {
    const HeapShot& shot = plan_.heap;
    const float rested = time() - heap_->since;
    View goal = heap_->view;
    goal.yaw += turn_ * swing(rested, shot.orbit, kHeapOrbit);
    // A track sets out towards the middle, where there is more to see.
    const float pace = std::abs(shot.track) * goal.distance / goal.focal;
    goal.target.x -= std::copysign(1.0F, goal.target.x) * swing(rested, pace, heap_->half_length);
    return rise_over_heap(goal);
}

// Over all that lies on the way there, too.
View CameraPlanner::rise_over_heap(View goal) const {
    const vec3 from = filter_.back().position();
    const vec3 way = (goal.position() - from) * vec3(1, 0, 1);
    const float room = kHeadroom + radius_;
    goal.eye = std::max(goal.eye, kLowestEye + radius_);
    for (const std::vector<vec3>* points : {&sample_, &recent_.back().obstacles}) {
        for (const vec3& point : *points) {
            const float share = std::clamp(dot(point - from, way) / (dot(way, way) + 1e-6F), 0.0F, 1.0F);
            if (apart(point, from + way * share) < room + radius_) goal.eye = std::max(goal.eye, point.y + room);
        }
    }
    return goal;
}

View CameraPlanner::rise_over_ground(View goal) const {
    const Structure& structure = fall_.structure();
    for (const vec3& place : {goal.position(), filter_.back().position()}) {
        for (const Piece& piece : std::span(structure.cut->pieces).subspan(structure.movable())) {
            const vec3 gap = abs(place - piece.home.position) - piece.half;
            if (std::max(gap.x, gap.z) < kGroundMargin)
                goal.eye = std::max(goal.eye, piece.home.position.y + piece.half.y + kHeadroom + radius_);
        }
    }
    return goal;
}

// From the nearest cuboid in view, which must not fill the frame either.
View CameraPlanner::keep_distance(View goal) const {
    const Structure& structure = fall_.structure();
    const vec3 place = goal.position();
    const vec3 forward = (goal.target - place) * vec3(1, 0, 1) / goal.distance;
    // The same share of the canvas's area, whatever its shape.
    const float narrowness = std::sqrt(kUsualWidth / std::clamp(structure.width(), 1.0F, kUsualWidth));
    const float least = kNearestShare * least_field_ * goal.focal * narrowness;
    const float bottom = (goal.target.y - goal.eye) / goal.distance - 0.5F / goal.focal;
    float extra = 0;
    for (const vec3& point : sample_) {
        const float depth = dot(point - place, forward);
        const bool beside =
            apart(point, place + forward * depth) > radius_ + structure.width() / 2 * least / goal.focal;
        if (!beside && depth > 0 && point.y + radius_ > goal.eye + bottom * least)
            extra = std::max(extra, least - depth);
    }
    goal.distance += extra;
    return goal;
}

void CameraPlanner::pull_back(float height) {
    if (pulled_back_ || sample_.empty()) return;
    const float width = fall_.structure().width();
    Framing framing(filter_.back().yaw, tilt_for(kPullBackTilt), usual_.focal, width);
    framing.hold(std::array{vec3(-width / 2, 0, 0), vec3(width / 2, 0, 0), vec3(0, height, 0)}, 0, 0, kPullBackCrop);
    framing.hold(outline_, 0, 0, kPullBackCrop);
    framing.hold(sample_, margin_, kPullBackStrays, kPullBackHeapCrop);
    pulled_back_ = framing.view(usual_.distance);
}

View CameraPlanner::follow(const View& goal) {
    View& lead = filter_.front();
    // From close by, the same way crosses more of an upright canvas.
    const float narrowness = std::min(fall_.structure().width(), 1.0F);
    const bool following = !heap_ && plan_.fall.field > 0 && time() >= kDiscoveryTime;
    const float care = following ? kClosePace * narrowness : heap_ && !pulled_back_ ? std::sqrt(narrowness) : 1;
    const float pace =
        care * std::min(kTopPace * lead.distance * usual_.focal / lead.focal, kTopTravel * usual_.distance);
    // Each is the seconds that the way would take.
    const float travel = std::max(distance(lead.position(), goal.position()), distance(lead.target, goal.target));
    const float turning = std::abs(goal.yaw - lead.yaw) / kTopTurn;
    const float zooming = std::abs(goal.focal / lead.focal - 1) / kTopZoom;
    lead = lead.towards(goal, kCameraStep / std::max({travel / pace, turning, zooming, kCameraStep}));
    for (std::size_t i = 1; i < filter_.size(); ++i) filter_[i] = filter_[i].towards(filter_[i - 1], kSmoothing);
    return filter_.back();
}

View CameraPlanner::stay() {
    ++steps_;
    return fall_.structure().home;
}

View CameraPlanner::step(float fall_time) {
    const float ahead = fall_time + kLookAhead;
    look_ahead(fall_.recorded() ? std::min(ahead, fall_.stop()) : ahead);
    if (!heap_ && fall_.waning() && fall_time + kHeapLead >= *fall_.waning()) heap_ = plan_heap();

    View goal = pulled_back_ ? *pulled_back_ : heap_ ? heap_goal() : fall_goal();
    goal = rise_over_ground(keep_distance(goal));
    const float beyond = beyond_clearing(goal, fall_.structure().width());
    if (beyond > 0) {
        // A wider lens shows as much from inside the clearing.
        goal.focal *= 1 - beyond / goal.distance;
        goal.distance -= beyond;
    }
    ++steps_;
    return follow(goal);
}

}  // namespace dc
