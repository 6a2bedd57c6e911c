#include "render/gl/cuboid_instances.h"

#include <bit>
#include <numeric>

#include "scene/material.h"
#include "scene/picture_mapping.h"
#include "scene/stage.h"

namespace dc {
namespace {

constexpr int kDepthBuckets = 1024;
constexpr float kSortedDepth = 8;
constexpr float kSunDistance = 1e6F;

// The first bucket of each group. Every pass draws one run of groups.
constexpr int kOutOfView = 0;
constexpr int kShowsPlain = 1;
constexpr int kShowsNoPlain = kShowsPlain + kDepthBuckets;
constexpr int kCovered = kShowsNoPlain + kDepthBuckets;

vec4 as_xyzw(quat rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

// See `picture_map` in shaders/cuboid.glsl.
vec4 flat_picture_map(const Piece& piece, const Part& part, vec2 canvas) {
    const vec2 half_rect = vec2(piece.pixels.width, piece.pixels.height) / (2.0F * canvas);
    const vec2 to_corner = half_rect * vec2(1, -1) / 2.0F;
    return {vec2(piece.pixels.x, piece.pixels.y) / canvas + half_rect + to_corner * vec2(part.high + part.low),
            to_corner * vec2(part.high - part.low)};
}

FaceWear wear_of(const CuboidInstance& cuboid) {
    if (cuboid.cracks != std::array<std::uint8_t, 4>{}) return FaceWear::cracked;
    return cuboid.position_loose.w > 0 ? FaceWear::loose : FaceWear::none;
}

}  // namespace

int CuboidInstances::group_of(const Frame& frame, int index, bool in_view) const {
    const FaceBits hidden = hidden_.of(index);
    // Covered cuboids show through glass, which must be drawn in one order of depth.
    if (hidden == 0 || frame.material->transparency > 0) return in_view ? kShowsPlain : kOutOfView;

    const Cuboid& cuboid = frame.cuboids[index];
    const Piece& piece = frame.cut->pieces[cuboid.piece];
    const auto open_to = [&](vec3 point) { return faces_towards(point, cuboid.pose, piece.half) & ~hidden; };
    const vec3 eye = frame.camera.position;
    const int seen = in_view ? open_to(eye) : 0;
    if (seen != 0) return (seen & ~piece.pictured) != 0 ? kShowsPlain : kShowsNoPlain;
    const bool lit = open_to(frame.stage->light.to_sun * kSunDistance) != 0;
    const bool mirrored = frame.stage->floor.mirrors() && open_to(eye * vec3(1, -1, 1)) != 0;
    return lit || mirrored ? kOutOfView : kCovered;
}

// A counting sort by group, and by depth within those that are in view.
void CuboidInstances::sort(const Frame& frame) {
    const Camera& camera = frame.camera;
    const vec3 right = camera.right();
    const vec3 forward = camera.forward();
    const vec2 canvas(frame.canvas.width, frame.canvas.height);
    const vec2 view(frame.view.width, frame.view.height);
    // The view in tangents from the lens axis.
    const vec2 half_view = view / (2 * camera.focal * canvas.y);
    const vec2 middle =
        ((vec2(frame.view.x, frame.view.y) + (view - canvas) / 2.0F) * vec2(1, -1) / canvas.y + camera.shift) /
        camera.focal;
    const vec2 margin = 1.0F + abs(middle) + half_view;

    const auto count = static_cast<int>(frame.cuboids.size());
    std::array<int, kCovered + 2> starts{};
    buckets_.resize(count);
    for (int i = 0; i < count; ++i) {
        const vec3 offset = frame.cuboids[i].pose.position - camera.position;
        const float depth = dot(offset, forward);
        const vec2 outside = abs(vec2(dot(offset, right), offset.y) - middle * depth) - half_view * depth -
                             margin * length(frame.cut->pieces[frame.cuboids[i].piece].half);
        buckets_[i] = group_of(frame, i, std::max(outside.x, outside.y) < 0);
        if (buckets_[i] == kShowsPlain || buckets_[i] == kShowsNoPlain)
            buckets_[i] += static_cast<int>(ramp(0, kSortedDepth, depth) * (kDepthBuckets - 1));
        ++starts[buckets_[i] + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    plain_ = {starts[kShowsPlain], starts[kShowsNoPlain] - starts[kShowsPlain]};
    in_view_ = {starts[kShowsPlain], starts[kCovered] - starts[kShowsPlain]};
    order_.resize(count);
    for (int i = 0; i < count; ++i) order_[starts[buckets_[i]]++] = i;
    order_.resize(exposed().count);
}

CuboidInstance CuboidInstances::instance_of(const Frame& frame, int index) const {
    const Cuboid& cuboid = frame.cuboids[index];
    const int number = frame.cuboids[index].piece;
    const Piece& piece = frame.cut->pieces[number];
    const Part& part = cuboid.part;
    const vec2 canvas(frame.canvas.width, frame.canvas.height);
    const bool flat = frame.cut->flat;
    const float renewed = frame.next_texture ? cuboid.renewed : 0;
    const Pose rest = frame.projection ? frame.projection->rest_poses[index] : Pose{};
    return {.position_loose = {cuboid.pose.position, cuboid.loose},
            .rotation = as_xyzw(cuboid.pose.rotation),
            .half_renewed = {part.half(piece), renewed},
            .picture_map = flat ? flat_picture_map(piece, part, canvas) : as_xyzw(piece.home.rotation),
            .body_heat = {bodies_.of(number, renewed), cuboid.heat},
            .centre_painted = {part.centre(piece), frame.projection ? cuboid.painted : 0},
            .relief_offset = relief_offset(number),
            .cracks = cuboid.cracks,
            .broken = static_cast<FaceBits>(~unbroken_faces(part)),
            .pictured = pictured_faces(piece, part),
            .drawn = static_cast<FaceBits>(~hidden_.of(index)),
            .passing = shows_passing_picture(frame) ? passing_faces(*frame.cut, piece, part) : FaceBits{0},
            .home_position = flat ? vec3(0) : home_of(piece, part).position,
            .rest_position = rest.position,
            .rest_rotation = as_xyzw(rest.rotation)};
}

void CuboidInstances::update(const Frame& frame, bool rounded) {
    bodies_.update(frame);
    hidden_.update(frame, rounded ? 0 : 1);
    sort(frame);
    records_.clear();
    records_.reserve(2 * frame.cuboids.size());
    renewing_ = painted_ = false;
    for (const int index : order_) {
        const CuboidInstance& record = records_.emplace_back(instance_of(frame, index));
        renewing_ = renewing_ || record.half_renewed.w > 0;
        painted_ = painted_ || record.centre_painted.w > 0;
    }

    for (const FaceWear wear : {FaceWear::none, FaceWear::loose, FaceWear::cracked}) {
        const auto first = static_cast<int>(records_.size());
        for (int i = in_view_.first; i < in_view_.first + in_view_.count; ++i) {
            if (records_[i].pictured == 0 || wear_of(records_[i]) != wear) continue;
            const FaceBits seen =
                faces_towards(frame.camera.position, frame.cuboids[order_[i]].pose, vec3(records_[i].half_renewed));
            for (unsigned faces = seen & records_[i].pictured & records_[i].drawn; faces != 0; faces &= faces - 1) {
                records_.push_back(records_[i]);
                records_.back().drawn = static_cast<FaceBits>(1U << std::countr_zero(faces));
            }
        }
        pictures_[static_cast<int>(wear)] = {first, static_cast<int>(records_.size()) - first};
    }
}

}  // namespace dc
