// The real shaders are made to tell which point they found: the relief keeps its heights, but its shade becomes a
// zigzag ruler along one axis, under light that is 1 from every side. A pixel then reads off the ruler.
#include <functional>
#include <numeric>

#include "base/colour.h"
#include "render/gl/gl_frames.h"
#include "scene/material.h"
#include "scenery/generators/rock.h"
#include "support/catch.h"

using namespace dc;

namespace {

constexpr int kRulerPeriod = 64;  // texels
constexpr int kShadesPerTexel = 3;

// Where a ray is in the map at each height, in texels.
using RayInMap = std::function<vec2(float height)>;

void lay_ruler(Grid<Relief>& texels, int axis) {
    for (int i = 0; Relief & texel : texels.values) {
        const int along = axis == 0 ? i % texels.width : i / texels.width;
        const int shade = 24 + kShadesPerTexel * std::abs(along % kRulerPeriod - kRulerPeriod / 2);
        texel = {.height = texel.height, .shade = static_cast<std::uint8_t>(shade)};
        ++i;
    }
}

std::shared_ptr<Stage> evenly_lit_stage() {
    auto stage = std::make_shared<Stage>(*shared_stage());
    stage->bloom = {};
    stage->light = {.sun = vec3(0), .sky = vec3(1), .bounce = vec3(1)};
    return stage;
}

float channel_at(const Grid<Relief>& texels, vec2 point, std::uint8_t Relief::* channel) {
    const int x = round_down(point.x - 0.5F);
    const int y = round_down(point.y - 0.5F);
    const float u = point.x - 0.5F - static_cast<float>(x);
    const float v = point.y - 0.5F - static_cast<float>(y);
    const auto row = [&](int j) { return (1 - u) * texels.at(x, j).*channel + u * texels.at(x + 1, j).*channel; };
    return (1 - v) * row(y) + v * row(y + 1);
}

// The slow way: 400 even steps from the top.
float height_of_first_hit(const Grid<Relief>& texels, const RayInMap& ray) {
    float height = 1;
    while (height * 255 > channel_at(texels, ray(height), &Relief::height)) height -= 1.0F / 400;
    return height;
}

// Compares some pixels of each row. `colour_at` gives the green of a shade of 128 at a height.
void check_against_march(const Frame& frame, const Grid<Relief>& texels, const std::function<float(float)>& colour_at,
                         float face, const std::function<RayInMap(vec3 ray)>& enter) {
    const Tier tier = GENERATE(Tier::low, Tier::medium, Tier::high);
    CAPTURE(tier);
    const Image with = draw_gl(frame, {tier});
    std::vector<float> errors;
    std::vector<float> flat_errors;
    for (int y = 0; y < with.height; y += 3) {
        for (int x = y % 7; x < with.width; x += 7) {
            const RayInMap ray = enter(ray_through(frame, x, y));
            const float height = height_of_first_hit(texels, ray);
            const float shade = channel_at(texels, ray(height), &Relief::shade);
            const float seen = to_linear(with.at(x, y)).g / colour_at(height) * 128;
            errors.push_back(std::abs(seen - shade) / kShadesPerTexel);
            flat_errors.push_back(std::abs(channel_at(texels, ray(face), &Relief::shade) - shade) / kShadesPerTexel);
        }
    }
    std::ranges::sort(errors);
    std::ranges::sort(flat_errors);
    if (tier == Tier::high) {
        const std::size_t nearly_all = errors.size() * 97 / 100;
        CHECK(errors[nearly_all] < 0.5F);
        CHECK(flat_errors[nearly_all] > 1.5F);
    } else {
        // Fewer steps find a point that is nearer to the true one than the flat face's is.
        const auto total = [](const std::vector<float>& values) {
            return std::accumulate(values.begin(), values.end(), 0.0F);
        };
        CHECK(total(errors) < (tier == Tier::medium ? 0.5F : 0.9F) * total(flat_errors));
    }
}

}  // namespace

TEST_CASE("on stone, the shader finds the point that a slow ray march finds") {
    const int axis = GENERATE(0, 1);
    const float degrees = GENERATE(40.0F, 58.0F, 70.0F);
    CAPTURE(axis, degrees);
    constexpr float kEdge = 0.25F;
    // The face opposite the picture, turned aside from the camera.
    const quat turn =
        glm::angleAxis(glm::radians(degrees), normalize(vec3(1, 1, 0))) * glm::angleAxis(kPi, vec3(0, 1, 0));
    const vec3 face_centre(0, 2, 0);
    Frame frame = cubes({1000, 1000}, kEdge, {{face_centre + turn * vec3(0, 0, kEdge / 2), turn}});
    frame.view = {450, 450, 100, 100};
    frame.camera = {.position = face_centre + vec3(0, 0, 0.4F)};
    frame.presence = 1e-6F;  // no highlights
    const auto material = std::make_shared<Material>(*shared_material());
    lay_ruler(material->relief.texels, axis);
    frame.stage = evenly_lit_stage();
    frame.material = material;

    const float length = relief_length(kEdge);
    const vec3 eye = inverse(turn) * (frame.camera.position - face_centre);
    const auto colour_at = [&](float height) {
        return body_colour(material->dye, vec3(1), 0).g * (1 + kHollowShade * (height - kReliefFace));
    };
    check_against_march(frame, material->relief.texels, colour_at, kReliefFace, [&](vec3 ray) -> RayInMap {
        return [&, eye, length, direction = inverse(turn) * ray](float height) {
            const float z = (kReliefFace - height) * material->steepness * length;
            const vec3 point = eye + direction * ((z - eye.z) / direction.z);
            return (vec2(point) / length + relief_offset(0) - material->face_shift.z) * float{kRockTexels};
        };
    });
}

TEST_CASE("on the floor, the shader finds the point that a slow ray march finds") {
    const int axis = GENERATE(0, 1);
    const float slope = GENERATE(0.7F, 0.42F);
    CAPTURE(axis, slope);
    Frame frame = cubes({1000, 1000}, 0.1F, {});
    frame.view = {260, 460, 480, 80};
    frame.camera = {.position = {0.3F, 0.15F, 0.2F}, .yaw = 0.75F, .shift = {0, -1.5F * slope}};
    const std::shared_ptr<Stage> stage = evenly_lit_stage();
    Floor& floor = stage->floor;
    lay_ruler(floor.tiles.texels, axis);
    floor.tints = Grid<Pixel>(floor.tints.size(), rgb(255, 255, 255));
    frame.stage = stage;

    const auto white = [](float /*height*/) { return 1.0F; };
    check_against_march(frame, floor.tiles.texels, white, kFloorFace, [&](vec3 ray) -> RayInMap {
        return [&floor, ray, eye = frame.camera.position](float height) {
            const vec3 point = eye + ray * (((height - kFloorFace) * floor.depth - eye.y) / ray.y);
            const vec2 at = vec2(point.x, point.z) / kCellLength;
            const Cell cell = floor.cells.at(round_down(at.x), round_down(at.y));
            return (vec2(cell.tile_x, cell.tile_y) + fract(at)) * float{kTileTexels};
        };
    });
}
