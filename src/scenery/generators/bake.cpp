#include "scenery/generators/bake.h"

#include <array>
#include <glm/gtc/color_space.hpp>
#include <numeric>

namespace dc {

Pixel bake_pixel(vec3 linear, float rounding) {
    // The table is indexed by the square root of the light, so that it has enough entries for the dark levels.
    static constexpr int kTop = 2047;
    static const auto levels = [] {
        std::array<float, kTop + 1> table{};
        for (int i = 0; i <= kTop; ++i) {
            table[i] = 255 * glm::convertLinearToSRGB(vec3(square(static_cast<float>(i) / kTop))).x;
        }
        return table;
    }();
    const auto level = [&](float value) {
        const int index = round_down(std::sqrt(std::clamp(value, 0.0F, 1.0F)) * kTop + 0.5F);
        return std::min(static_cast<int>(levels[index] + rounding), 255);
    };
    return rgb(level(linear.r), level(linear.g), level(linear.b));
}

Grid<float> blurred(const Grid<float>& grid, glm::ivec2 radius) {
    const float weight = 1 / static_cast<float>((2 * radius.x + 1) * (2 * radius.y + 1));
    Grid<float> columns({grid.width, 1});
    for (int y = -radius.y; y <= radius.y; ++y) {
        for (int x = 0; x < grid.width; ++x) columns.at(x, 0) += grid.at(x, y);
    }
    Grid<float> result(grid.size());
    for (int y = 0; y < grid.height; ++y) {
        float sum = 0;
        for (int x = -radius.x; x <= radius.x; ++x) sum += columns.at(x, 0);
        for (int x = 0; x < grid.width; ++x) {
            result.at(x, y) = sum * weight;
            sum += columns.at(x + radius.x + 1, 0) - columns.at(x - radius.x, 0);
        }
        for (int x = 0; x < grid.width; ++x) {
            columns.at(x, 0) += grid.at(x, y + radius.y + 1) - grid.at(x, y - radius.y);
        }
    }
    return result;
}

Grid<float> smooth_field(Random& random, int side, glm::ivec2 feature) {
    // Three box filters come close to a Gaussian one.
    Grid<float> field = tabulate({side, side}, [&](int, int) { return random.between(-1, 1); });
    for (int pass = 0; pass < 3; ++pass) field = blurred(field, feature / 2);

    const auto count = static_cast<double>(field.values.size());
    const double mean = std::accumulate(field.values.begin(), field.values.end(), 0.0) / count;
    double squares = 0;
    for (const float value : field.values) squares += (value - mean) * (value - mean);
    const double scale = std::sqrt(count / squares);
    for (float& value : field.values) value = static_cast<float>((value - mean) * scale);
    return field;
}

ReliefMap pack_relief(const Grid<float>& heights, const Grid<float>& shades, float max_tilt) {
    const float tilt_step = max_tilt / 127;
    const float steps = static_cast<float>(heights.width) / 2 / tilt_step;
    const auto texel = [&](int x, int y) {
        return Relief{.tilt_x = to_byte(128 + (heights.at(x - 1, y) - heights.at(x + 1, y)) * steps),
                      .tilt_y = to_byte(128 + (heights.at(x, y - 1) - heights.at(x, y + 1)) * steps),
                      .height = to_byte(heights.at(x, y) * 255),
                      .shade = to_byte(shades.at(x, y) * 128)};
    };
    return {tabulate(heights.size(), texel), tilt_step};
}

}  // namespace dc
