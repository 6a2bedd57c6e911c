#include "render/soft/solids/solid.h"

#include "render/soft/kernels/fixed_point.h"
#include "scene/picture_mapping.h"

namespace dc::soft {

void SolidList::fill(const Frame& frame) {
    // Only cuboids that are drawn a little large leave no pinhole through which a missing face would show.
    hidden_.update(frame, std::nextafter(1.0F, 0.0F));
    solids_.clear();
    const auto add = [&](const Pose& pose, Solid solid) {
        if (!std::isfinite(dot(pose.position, pose.position) + dot(pose.rotation, pose.rotation) +
                           dot(solid.half, solid.half)))
            return;
        solid.centre = pose.position;
        solid.axes = mat3_cast(pose.rotation);
        solids_.push_back(solid);
    };
    const std::uint8_t joined_axes = frame.cut->flat ? 2 : 3;
    for (int index = 0; const Cuboid& cuboid : frame.cuboids) {
        const Piece& piece = frame.cut->pieces[cuboid.piece];
        add(cuboid.pose, {.half = cuboid.part.half(piece),
                          .cuboid = index,
                          .piece = cuboid.piece,
                          .covered = hidden_.of(index),
                          .pictured = pictured_faces(piece, cuboid.part),
                          .joined_axes = cuboid.loose < 1 ? joined_axes : std::uint8_t{0}});
        ++index;
    }
    for (const Prop& prop : frame.props) {
        const bool round = prop.form == Prop::Form::ball;
        add(prop.pose, {.half = round ? vec3(prop.half.x) : prop.half, .round = round});
    }
}

ScreenBounds screen_bounds(const Lens& lens, const Solid& solid) {
    constexpr float kMargin = 1;  // pixels
    const vec3 centre = lens.point(solid.centre);
    const vec2 extent(lens.size.width, lens.size.height);
    // Offsets are measured from the ray through the centre, which bounds them tightly without visiting the corners.
    const vec2 middle = centre.z > kNearDepth ? vec2(centre) / centre.z : extent / 2.0F;
    vec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) {
        const vec3 offset = lens.offset(solid.axes[axis] * solid.half[axis]);
        reach += abs(vec3(vec2(offset) - middle * offset.z, offset.z));
    }
    const float farthest = centre.z + reach.z;
    const float nearest = std::max(centre.z - reach.z, kNearDepth);
    if (!(farthest > kNearDepth)) return {};
    const vec2 aside = vec2(centre) - middle * centre.z;
    const vec2 low = min((aside - vec2(reach)) / nearest, (aside - vec2(reach)) / farthest);
    const vec2 high = max((aside + vec2(reach)) / nearest, (aside + vec2(reach)) / farthest);
    return {bounds_of(middle + low - kMargin, middle + high, {0, 0, lens.size.width, lens.size.height}),
            stored_depth(kPictureBias / nearest)};
}

void SolidBins::plan(const Lens& lens, std::span<const Solid> solids) {
    bounds_.resize(solids.size());
    order_.clear();
    for (std::size_t index = 0; index < solids.size(); ++index) {
        // The floor hides what has sunk into it from the mirror image too.
        if (lens.eye.y < 0 && solids[index].centre.y < 0) continue;
        bounds_[index] = screen_bounds(lens, solids[index]);
        if (!is_empty(bounds_[index].bounds)) order_.push_back(std::uint64_t{~bounds_[index].nearest} << 32 | index);
    }
    std::ranges::sort(order_);
    bins_.reset(lens.size, kTilePitch);
    for (const std::uint64_t key : order_) bins_.add(static_cast<int>(key), bounds_[static_cast<Word>(key)].bounds);
}

}  // namespace dc::soft
