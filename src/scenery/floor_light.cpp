// A lamp lights a patch about as wide as it is high. So each is added to the level of a pyramid of grids whose cells
// have that size, and the levels are then enlarged into each other, which costs the same for any spread.
#include "scenery/floor_light.h"

#include <utility>

#include "base/simd_vector.h"
#include "scene/material.h"
#include "scene/stage.h"
#include "scenery/generators/bake.h"

namespace dc {
namespace {

constexpr float kScreenPower = 3.2F;  // more than a real screen's, since the eye expects it from a glowing thing
constexpr float kEmissionPower = 1;
constexpr float kMinScreen = 0.5F;  // a fainter screen's light would not show

simd::Floats4 lanes_of(const vec4& value) {
    return simd::load<simd::Floats4>(&value);
}

void add_lanes(vec4& sum, simd::Floats4 more) {
    simd::store(&sum, lanes_of(sum) + more);
}

// `place` is from 0 to 1 across the grid.
void add_to_level(Grid<vec4>& level, vec2 place, simd::Floats4 power) {
    const auto side = static_cast<float>(level.width);
    const vec2 cell = place * side - 0.5F;
    const glm::ivec2 low(round_down(cell.x), round_down(cell.y));
    const vec2 high = cell - vec2(low);
    const simd::Floats4 right = power * (square(side) * high.x);
    const simd::Floats4 left = power * square(side) - right;
    add_lanes(level.at(low.x, low.y), left * (1 - high.y));
    add_lanes(level.at(low.x + 1, low.y), right * (1 - high.y));
    add_lanes(level.at(low.x, low.y + 1), left * high.y);
    add_lanes(level.at(low.x + 1, low.y + 1), right * high.y);
}

// Softens each row of `coarse` with its neighbours, doubles it both ways with a bilinear filter, and adds that to
// `fine`.
void add_enlarged(const Grid<vec4>& coarse, Grid<vec4>& fine) {
    using Row = std::array<simd::Floats4, FloorLight::kSide>;
    const auto widen = [&](int y, Row& row) {
        const auto soft = [&](int x) {
            const simd::Floats4 round = lanes_of(coarse.at(x - 1, y)) + lanes_of(coarse.at(x + 1, y)) +
                                        lanes_of(coarse.at(x, y - 1)) + lanes_of(coarse.at(x, y + 1));
            return lanes_of(coarse.at(x, y)) * 0.4F + round * 0.15F;
        };
        simd::Floats4 left = soft(-1);
        simd::Floats4 middle = soft(0);
        for (int x = 0; x < fine.width; x += 2) {
            const simd::Floats4 right = soft(x / 2 + 1);
            row[x] = middle * 0.75F + left * 0.25F;
            row[x + 1] = middle * 0.75F + right * 0.25F;
            left = std::exchange(middle, right);
        }
    };
    std::array<Row, 2> rows{};
    widen(-1, rows[1]);
    for (int y = 0; y < coarse.height; ++y) {
        widen(y, rows[y % 2]);
        vec4* const upper = &fine.at(0, 2 * y - 1);
        vec4* const lower = &fine.at(0, 2 * y);
        for (int x = 0, width = fine.width; x < width; ++x) {
            const simd::Floats4 above = rows[1 - y % 2][x];
            const simd::Floats4 below = rows[y % 2][x];
            add_lanes(upper[x], above * 0.75F + below * 0.25F);
            add_lanes(lower[x], above * 0.25F + below * 0.75F);
        }
    }
}

// From -1 to 1.
vec2 centre_of_cell(int x, int y) {
    return (vec2(x, y) + 0.5F) * (2.0F / FloorLight::kSide) - 1.0F;
}

}  // namespace

void FloorLight::add_lamp(vec2 point, float spread, vec4 power) {
    if (!(std::max(std::abs(point.x), std::abs(point.y)) < reach_)) return;
    const float scale = 1 / (2 * reach_);
    const vec2 across = point * scale + 0.5F;
    const simd::Floats4 scaled = simd::Floats4{power.r, power.g, power.b, power.a} * square(scale);
    float cells = std::clamp(spread * kSide * scale, 1.0F, (1 << (kLevels - 1)) - 0.01F);
    int level = 0;
    for (; cells >= 2; cells /= 2) ++level;
    add_to_level(levels_[level], across, scaled * (2 - cells));
    if (cells > 1) add_to_level(levels_[level + 1], across, scaled * (cells - 1));
}

// The fourth channel counts how many cuboids cover a place, for light that is filtered rather than added.
void FloorLight::add_cuboids(const Frame& frame) {
    bodies_.update(frame);
    const Stage& stage = *frame.stage;
    const Material& material = *frame.material;
    for (const Cuboid& cuboid : frame.cuboids) {
        const int piece = cuboid.piece;
        const vec3 half = cuboid.part.half(frame.cut->pieces[piece]);
        const float area = 4 * half.x * half.y;
        const vec3 centre = cuboid.pose.position;
        const vec2 foot(centre.x, centre.z);
        const vec3 body = bodies_.of(piece, cuboid.renewed);

        if (filtered_) {
            const vec3 to_sun = stage.light.to_sun;
            const vec3 passed = body * (material.transparency * cuboid.loose);
            add_lamp(foot - vec2(to_sun.x, to_sun.z) * (centre.y / to_sun.y), 2 * half.y,
                     vec4(passed * stage.light.sun * to_sun.y, 1) * area);
            continue;
        }
        if (stage.screen > kMinScreen) {
            vec3 tint = frame.texture->tints[piece];
            if (frame.next_texture) tint = mix(tint, frame.next_texture->tints[piece], cuboid.renewed);
            const vec3 facing = cuboid.pose.rotation * vec3(0, 0, 1);
            const float height = centre.y + half.y;
            add_lamp(foot + vec2(facing.x, facing.z) * (0.8F * height), 0.7F * height,
                     vec4(tint * (kScreenPower * stage.screen * area * (1 - 0.7F * std::max(facing.y, 0.0F))), 0));
        }
        if (material.emission > 0) {
            const float power = kEmissionPower * material.emission * cuboid.heat * cuboid.loose * area;
            add_lamp(foot, centre.y + 4 * half.y, vec4(body * power, 0));
        }
    }
}

void FloorLight::finish(const Flash& flash) {
    static const Grid<float> rim = tabulate({kSide, kSide}, [](int x, int y) {
        return ease(square(0.98F), square(0.6F), dot(centre_of_cell(x, y), centre_of_cell(x, y)));
    });
    const bool flashing = flash.colour != vec3(0);
    for (int y = 0; y < kSide; ++y) {
        vec4* const row = &levels_[0].at(0, y);
        const float* const fades = &rim.at(0, y);
        for (int x = 0; x < kSide; ++x) {
            const vec4& sum = row[x];
            // In a heap, most lamps are hidden by the others.
            const float crowding = filtered_ ? 0.4F + sum.w : 1 + 0.3F * std::max(std::max(sum.r, sum.g), sum.b);
            simd::store(&row[x], lanes_of(sum) * simd::Floats4{1, 1, 1, 0} * (fades[x] / crowding));
            if (!flashing || fades[x] == 0) continue;
            const vec2 point = centre_of_cell(x, y) * reach_;
            row[x] += vec4(flash.on({point.x, 0, point.y}, {0, 1, 0}) * fades[x], 0);
        }
    }
}

bool FloorLight::fill(const Frame& frame) {
    const Stage& stage = *frame.stage;
    const bool glowing = stage.screen > kMinScreen || frame.material->emission > 0;
    filtered_ = !glowing && frame.material->transparency > 0;
    if (!stage.floor.tiled() || !(glowing || filtered_ || frame.flash.colour != vec3(0))) return false;

    reach_ = stage.desc.wall_width / 2 + 2.2F;
    for (int side = kSide; Grid<vec4> & level : levels_) {
        level.width = level.height = side;
        level.values.assign(level.size().area(), vec4(0));
        side /= 2;
    }
    if (glowing || filtered_) {
        add_cuboids(frame);
        for (int level = kLevels - 2; level >= 0; --level) add_enlarged(levels_[level + 1], levels_[level]);
    }
    finish(frame.flash);
    return true;
}

}  // namespace dc
