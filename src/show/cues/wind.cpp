#include "show/cues/wind.h"

namespace dc {
namespace {

Air whirl_air(const Wind& wind, vec3 offset, float time) {
    const float distance = std::max(portable::hypot(offset.x, offset.z), 1e-4F);
    const float radius = funnel_radius(wind, offset.y);
    const float hold = ease(radius + tuning::kFunnelReach, radius + tuning::kFunnelReach / 2, distance) *
                       ease(tuning::kFunnelTop + 0.1F, tuning::kFunnelTop - 0.1F, offset.y) *
                       ease(0, tuning::kWindOnset, std::min(time - wind.from, wind.until - time));
    const vec3 out = vec3(offset.x, 0, offset.z) / distance;
    // The inward term is what a cuboid needs to keep to a circle at this drag.
    const float around = wind.speed * std::sqrt(radius / wind.radius);
    const float inward = square(around) / (radius * wind.drag) + tuning::kFunnelPull * (distance - radius);
    const float spill = ease(tuning::kFunnelTop - 0.25F, tuning::kFunnelTop - 0.05F, offset.y);
    const vec3 velocity = vec3(out.z, 0, -out.x) * around + out * glm::mix(-inward, tuning::kFunnelSpill, spill) +
                          vec3(0, wind.speed * tuning::kFunnelRise, 0);
    // Still air around the funnel slows what it flings out, so that the rubble lands near.
    const float calm = offset.y > tuning::kCalmHeight ? tuning::kCalmDrag * (1 - hold) : 0;
    const float drag = wind.drag * hold + calm;
    if (drag <= 0) return {};
    return {((velocity + wind.drift) * (wind.drag * hold) - vec3(0, tuning::kCalmFall * calm, 0)) / drag, drag, hold};
}

Air drain_air(const Wind& wind, vec3 offset) {
    if (offset.y < -wind.radius) return {};
    // Far out it makes for the neck; in the neck it points down.
    const vec3 aim(offset.x, std::max(offset.y, 0.0F) * 0.7F + wind.radius / 3, offset.z);
    return {-normalize(aim) * wind.speed, wind.drag, 1};
}

Air field_air(const Wind& wind, vec3 offset) {
    constexpr float kMinDrag = 0.01F;  // a force with no drag is told as very fast air with next to none
    const ForceField& field = wind.field;
    const vec3 last(field.counts - 1);
    const vec3 place = (offset / field.size + 0.5F) * last;
    if (!(all(greaterThanEqual(place, vec3(0))) && all(lessThan(place, last)))) return {};
    const glm::ivec3 cell(place);
    const vec3 share = place - vec3(cell);
    const auto along_x = [&](int y, int z) {
        const vec4* sample = &field.samples[((cell.z + z) * field.counts.y + cell.y + y) * field.counts.x + cell.x];
        return mix(sample[0], sample[1], share.x);
    };
    const vec4 force =
        mix(mix(along_x(0, 0), along_x(1, 0), share.y), mix(along_x(0, 1), along_x(1, 1), share.y), share.z);
    if (force.w < 0.001F) return {};
    const float drag = std::max(wind.drag * force.w, kMinDrag);
    return {vec3(force) / drag, drag, wind.lift * force.w};
}

}  // namespace

ForceField sample_field(vec3 size, const std::function<std::optional<vec3>(vec3)>& force_at) {
    constexpr float kSamples = 20'000;
    const float spacing = portable::pow(size.x * size.y * size.z / kSamples, 1 / 3.0F);
    ForceField field{size, glm::ivec3(clamp(size / spacing, 2.0F, float{kMaxFieldSide}))};
    for (int z = 0; z < field.counts.z; ++z) {
        for (int y = 0; y < field.counts.y; ++y) {
            for (int x = 0; x < field.counts.x; ++x) {
                const std::optional<vec3> force = force_at((vec3(x, y, z) / vec3(field.counts - 1) - 0.5F) * size);
                field.samples.push_back(force ? vec4(*force, 1) : vec4(0));
            }
        }
    }
    return field;
}

float funnel_radius(const Wind& whirl, float height) {
    return whirl.radius * (tuning::kFunnelFoot + (1 - tuning::kFunnelFoot) * height * (0.4F + 0.6F * height));
}

Air air_at(const Wind& wind, vec3 point, float time) {
    const vec3 offset = point - wind.centre - wind.drift * (time - wind.from);
    switch (wind.kind) {
        case Wind::Kind::whirl:
            return whirl_air(wind, offset, time);
        case Wind::Kind::drain:
            return drain_air(wind, offset);
        case Wind::Kind::field:
            return field_air(wind, offset);
        case Wind::Kind::still:
            break;
    }
    return {.drag = wind.drag};
}

}  // namespace dc
