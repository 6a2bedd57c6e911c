// Each solid is drawn into a small depth buffer as an upright rectangle of its true area and its mean colour. Only
// exact arithmetic is used, so that the estimate, and the pace that follows from it, is the same on every PC.
#include "show/flashes/luminance.h"

#include "base/grid.h"
#include "base/portable_math.h"
#include "base/simd_vector.h"
#include "scene/material.h"

namespace dc {
namespace {

constexpr int kCellsAcross = 5;   // the canvas's shorter side
constexpr int kMaxCells = 32;     // along its longer one
constexpr int kCellSamples = 12;  // each way
constexpr float kRedScale = 1.6F;
constexpr float kPlainShare = 0.5F;  // of its body's colour that a plain face shows, at least
constexpr float kDustLight = 0.65F;

vec2 luminance_and_red(vec3 colour) {
    return {dot(colour, vec3(0.2126F, 0.7152F, 0.0722F)), kRedScale * std::max(colour.r - colour.g - colour.b, 0.0F)};
}

class Sketch {
public:
    Sketch(const Frame& frame, float backdrop)
        : camera_(frame.camera),
          right_(portable::cos(camera_.yaw), 0, -portable::sin(camera_.yaw)),
          forward_(right_.z, 0, -right_.x) {
        const vec2 canvas(frame.canvas.width, frame.canvas.height);
        cells_ = min(glm::ivec2(round(canvas * (kCellsAcross / std::min(canvas.x, canvas.y)))), kMaxCells);
        size_ = cells_ * kCellSamples;
        scale_ = vec2(size_) * vec2(canvas.y / canvas.x, -1);
        samples_.assign(static_cast<std::size_t>(size_.x) * size_.y, {backdrop, 0, INFINITY});
    }

    // `pictured` faces have the colour `picture`, and the others `plain`.
    void add_box(const Pose& pose, vec3 half, FaceBits pictured, vec2 picture, vec2 plain) {
        const vec3 offset = pose.position - camera_.position;
        const float depth = std::max(dot(offset, forward_), kNearDepth);
        if (dot(offset, forward_) < -length(half)) return;
        // Each lane holds a direction: to the eye, to the sun, right and up.
        const vec3 to_eye = -offset / depth;
        const auto lanes = [&](int i) { return simd::Floats4{to_eye[i], to_sun_[i], right_[i], kUp[i]}; };
        const std::array directions{lanes(0), lanes(1), lanes(2)};
        const mat3 axes = mat3_cast(pose.rotation);
        simd::Floats4 reach{};
        std::array<float, 2> light{};  // on the plain faces, and on the pictured ones
        float area = 0;
        DC_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const simd::Floats4 along =
                directions[0] * axes[axis].x + directions[1] * axes[axis].y + directions[2] * axes[axis].z;
            const simd::Floats4 size = simd::max(along, -along);
            const float face = size[0] * half[(axis + 1) % 3] * half[(axis + 2) % 3];
            const float sunlit = (along[1] * std::copysign(1.0F, along[0]) + size[1]) / 2;
            light[pictured >> (2 * axis + static_cast<int>(along[0] > 0)) & 1] += face * (0.4F + sunlit);
            area += face;
            reach += size * half[axis];
        }
        vec2 extent(reach[2], reach[3]);
        if (!(area > 0 && extent.x * extent.y > 0)) return;
        extent *= abs(scale_) * (std::sqrt(area / (extent.x * extent.y)) * camera_.focal / depth);
        const vec2 centre = place_of(offset, depth);
        const glm::ivec2 low(clamp(centre - extent + 0.5F, vec2(0), vec2(size_)));
        const glm::ivec2 high(clamp(centre + extent + 0.5F, vec2(0), vec2(size_)));
        const vec2 colour = (plain * light[0] + picture * light[1]) / area;
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                vec3& sample = samples_[y * size_.x + x];
                if (depth < sample.z) sample = {colour, depth};
            }
        }
    }

    std::vector<vec2> cell_means() const {
        std::vector<vec2> means(static_cast<std::size_t>(cells_.x) * cells_.y);
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x)
                means[y / kCellSamples * cells_.x + x / kCellSamples] += vec2(samples_[y * size_.x + x]);
        }
        for (vec2& mean : means) mean /= kCellSamples * kCellSamples;
        return means;
    }

    // A puff is soft, so it is laid over whole cells.
    void add_puff(const Puff& puff, std::vector<vec2>& means) const {
        const vec3 offset = puff.centre - camera_.position;
        const float depth = dot(offset, forward_);
        if (depth < kNearDepth) return;
        const vec2 centre = place_of(offset, depth) / float{kCellSamples};
        const vec2 extent = abs(scale_) * (puff.radius / 2 * camera_.focal / depth / kCellSamples);
        const glm::ivec2 low(clamp(centre - extent, vec2(0), vec2(cells_)));
        const glm::ivec2 high(clamp(centre + extent + 1.0F, vec2(0), vec2(cells_)));
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                const vec2 covered =
                    max(min(centre + extent, vec2(x + 1, y + 1)) - max(centre - extent, vec2(x, y)), 0.0F);
                vec2& mean = means[y * cells_.x + x];
                mean = mix(mean, luminance_and_red(min(puff.colour * kDustLight + puff.glow / 2.0F, 1.0F)),
                           puff.opacity * covered.x * covered.y);
            }
        }
    }

private:
    vec2 place_of(vec3 offset, float depth) const {
        return vec2(size_) / 2.0F +
               (vec2(dot(offset, right_), offset.y) * (camera_.focal / depth) - camera_.shift) * scale_;
    }

    Camera camera_;
    vec3 to_sun_ = Light().to_sun;
    vec3 right_{0};
    vec3 forward_{0};
    glm::ivec2 cells_{0};
    glm::ivec2 size_{0};
    vec2 scale_{0};              // from canvas heights to samples
    std::vector<vec3> samples_;  // luminance, red and depth
};

}  // namespace

std::vector<vec2> estimate_luminance(const Frame& frame, float backdrop) {
    Sketch sketch(frame, backdrop);
    const Dye& dye = frame.material->dye;
    for (const Cuboid& cuboid : frame.cuboids) {
        vec3 tint = frame.texture->tints[cuboid.piece];
        float exposure = frame.texture->exposure;
        if (frame.next_texture && cuboid.renewed > 0) {
            tint = mix(tint, frame.next_texture->tints[cuboid.piece], cuboid.renewed);
            exposure = glm::mix(exposure, frame.next_texture->exposure, cuboid.renewed);
        }
        const float brightness = std::max({tint.r, tint.g, tint.b, 1e-6F});
        const vec3 dyed = tint * (dye.lifted(std::min(brightness * exposure, 1.0F)) / brightness);
        const vec3 body = mix(dye.darkest + dyed * (dye.lightest - dye.darkest), dye.bare, dye.bare_share);
        // So that contrast is overrated, plain faces are dim beside what is bright, and bright where all else is dark.
        const vec2 picture = luminance_and_red(tint);
        const vec2 plain = luminance_and_red(body);
        sketch.add_box(cuboid.pose, frame.half_of(cuboid), frame.cut->pieces[cuboid.piece].pictured, picture,
                       max(plain * kPlainShare, plain - std::max(backdrop, picture.x)));
    }
    for (const Prop& prop : frame.props) sketch.add_box(prop.pose, prop.half, 0, {}, luminance_and_red(kIronColour));
    std::vector<vec2> means = sketch.cell_means();
    for (const Puff& puff : frame.dust) sketch.add_puff(puff, means);
    return means;
}

}  // namespace dc
