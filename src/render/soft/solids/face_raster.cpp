#include "render/soft/solids/face_raster.h"

#include <array>

#include "render/soft/kernels/fixed_point.h"

namespace dc::soft {
namespace {

constexpr float kJointOverlap = 0.08F;  // pixels
constexpr float kSlopeBias = 0.02F;     // pixels: a steep face is pushed back by as much as its depth changes over this
constexpr float kExactWarp = 0.03F;     // pixels by which a texel may be off where no warp is allowed
constexpr float kSteepestDepth = 0x1p29F;

constexpr int kBallRings = 7;
constexpr int kMaxBallSectors = 64;

// The part of a quadrilateral beyond the near plane.
Polygon clipped(const std::array<vec3, 4>& corners) {
    Polygon polygon{};
    const auto add = [&](vec3 point) {
        polygon.x[polygon.count] = point.x / point.z;
        polygon.y[polygon.count++] = point.y / point.z;
    };
    for (int from = 3, to = 0; to < 4; from = to++) {
        const bool kept = corners[to].z >= kNearDepth;
        if (kept != (corners[from].z >= kNearDepth)) {
            // Always from the kept end, so that the face on the edge's other side finds the same point.
            const vec3 inner = corners[kept ? to : from];
            const vec3 outer = corners[kept ? from : to];
            add(vec3(vec2(inner) + vec2(outer - inner) * ((kNearDepth - inner.z) / (outer.z - inner.z)), kNearDepth));
        }
        if (kept) add(corners[to]);
    }
    return polygon;
}

bool misses_tile(const Polygon& polygon) {
    vec2 low(kTile);
    vec2 high(0);
    for (int i = 0; i < polygon.count; ++i) {
        low = min(low, vec2(polygon.x[i], polygon.y[i]));
        high = max(high, vec2(polygon.x[i], polygon.y[i]));
    }
    return !(low.x < kTile && low.y < kTile && high.x > 0 && high.y > 0);
}

// From x * plane.x + y * plane.y + plane.z to the same at the centre of pixel (x, y).
void set_plane(float* terms, vec3 plane) {
    terms[0] = plane.x;
    terms[1] = plane.y;
    terms[2] = plane.z + 0.5F * (plane.x + plane.y);
}

// For a value that is 0 at the point `middle`.
void set_linear(Word* terms, vec2 per_pixel, vec2 middle) {
    const glm::dvec2 slope = glm::dvec2(per_pixel) * (65536.0 * kFaceUnit);
    terms[0] = wrapped(slope.x);
    terms[1] = wrapped(slope.y);
    terms[2] = wrapped(dot(slope, 0.5 - glm::dvec2(middle)));
}

}  // namespace

vec3 FaceRaster::in_tile(vec3 seen) const {
    return {vec2(seen) - vec2(area_.left, area_.top) * seen.z, seen.z};
}

void FaceRaster::draw(const Solid& solid, const ScreenBounds& screen) {
    if (kernels_.hidden(tile_, within(screen.bounds, area_), screen.nearest)) return;
    if (solid.round) {
        draw_ball(solid);
    } else {
        draw_box(solid);
    }
}

void FaceRaster::draw_box(const Solid& box) {
    const vec3 centre = in_tile(lens_.point(box.centre));
    const float growth = kJointOverlap * std::abs(centre.z) / lens_.focal.y;
    std::array<vec3, 3> halves;
    std::array<vec3, 3> grown;
    for (int axis = 0; axis < 3; ++axis) {
        const vec3 unit = in_tile(lens_.offset(box.axes[axis]));
        halves[axis] = unit * box.half[axis];
        grown[axis] = unit * (box.half[axis] + (axis < box.joined_axes ? growth : 0));
    }
    // Faces share these corners bit for bit, so no pixel falls between two of them.
    std::array<vec3, 8> corners;
#pragma GCC unroll 8
    for (int i = 0; i < 8; ++i) {
        corners[i] = centre + ((i & 1) != 0 ? grown[0] : -grown[0]) + ((i & 2) != 0 ? grown[1] : -grown[1]) +
                     ((i & 4) != 0 ? grown[2] : -grown[2]);
    }

    const vec3 eye = (lens_.eye - box.centre) * box.axes;
#pragma GCC unroll 3
    for (int axis = 2; axis >= 0; --axis) {
        if (!(std::abs(eye[axis]) > box.half[axis])) continue;
        const bool outward = eye[axis] > 0;
        if ((box.covered >> (2 * axis + (outward ? 1 : 0)) & 1) != 0) continue;
        const float sign = outward ? 1.0F : -1.0F;
        const int u = across_axis(axis);
        const int v = up_axis(axis);
        const int first = (outward ? 1 << axis : 0) | (outward == (axis == 2) ? 0 : 1 << u);
        draw_face({.solid = &box,
                   .side = 2 * axis + (outward ? 1 : 0),
                   .centre = box.centre + box.axes[axis] * (sign * box.half[axis]),
                   .normal = box.axes[axis] * sign,
                   .across = box.axes[u] * box.half[u],
                   .up = box.axes[v] * box.half[v]},
                  {corners[first], corners[first ^ 1 << u], corners[first ^ 1 << u ^ 1 << v], corners[first ^ 1 << v]},
                  centre + halves[axis] * sign, halves[u], halves[v]);
    }
}

// The cap that the eye sees, as rings of facets about the line of sight, so that the last ring's edge is the outline.
void FaceRaster::draw_ball(const Solid& ball) {
    const float radius = ball.half.x;
    const float distance = length(lens_.eye - ball.centre);
    if (!(distance > radius && radius > 0)) return;
    const vec3 pole = (lens_.eye - ball.centre) / distance;
    const vec3 east = normalize(cross(std::abs(pole.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0), pole));
    const vec3 north = cross(pole, east);
    const int sectors = round_within(6 * std::sqrt(radius * lens_.focal.y / distance), 16, kMaxBallSectors);
    std::array<vec3, kMaxBallSectors + 1> spokes;
    for (int i = 0; i <= sectors; ++i) {
        const float angle = 2 * kPi * static_cast<float>(i % sectors) / static_cast<float>(sectors);
        spokes[i] = (east * std::cos(angle) + north * std::sin(angle)) * radius;
    }

    const float step = std::acos(radius / distance) / kBallRings;
    vec2 inner(1, 0);
    for (int ring = 1; ring <= kBallRings; ++ring) {
        const vec2 outer(std::cos(step * static_cast<float>(ring)), std::sin(step * static_cast<float>(ring)));
        const auto at = [&](vec2 turn, int i) { return ball.centre + pole * (radius * turn.x) + spokes[i] * turn.y; };
        for (int i = 0; i < sectors; ++i) {
            const std::array<vec3, 4> world{at(outer, i), at(outer, i + 1), at(inner, i + 1), at(inner, i)};
            std::array<vec3, 4> corners;
            std::ranges::transform(world, corners.begin(), [&](vec3 point) { return in_tile(lens_.point(point)); });
            Face face{.solid = &ball,
                      .centre = (world[0] + world[1] + world[2] + world[3]) / 4.0F,
                      .across = (world[1] - world[0]) * 0.75F,  // wider than the facet, whose sides are no edges
                      .up = (world[2] + world[3] - world[0] - world[1]) / 4.0F};
            face.normal = normalize(cross(face.across, face.up));
            draw_face(face, corners, in_tile(lens_.point(face.centre)), in_tile(lens_.offset(face.across)),
                      in_tile(lens_.offset(face.up)));
        }
        inner = outer;
    }
}

// The pixel (x, y) at depth z shows centre + u * across + v * up = (x, y, 1) * z, so the inverse of the matrix
// [across, up, centre] takes (x, y, 1) to (u / z, v / z, 1 / z).
void FaceRaster::draw_face(Face face, const std::array<vec3, 4>& corners, vec3 centre, vec3 across, vec3 up) {
    Polygon polygon = clipped(corners);
    if (misses_tile(polygon)) return;
    const vec3 normal = cross(across, up);
    const float inverse = 1 / dot(normal, centre);
    const vec3 nearness = normal * inverse;
    const float slope = (std::abs(nearness.x) + std::abs(nearness.y)) * kDepthScale;
    if (!(slope < kSteepestDepth)) return;

    const bool picture = face.is_among(face.solid->pictured);
    const glm::dvec3 depth = glm::dvec3(nearness) * double{picture ? kDepthScale * kPictureBias : kDepthScale};
    polygon.depth = wrapped(depth.z + 0.5 * (depth.x + depth.y) - (picture ? 0 : slope * kSlopeBias));
    polygon.depth_dx = wrapped(depth.x);
    polygon.depth_dy = wrapped(depth.y);
    if (!kernels_.fill(tile_, polygon, kFirstFaceOwner + static_cast<Word>(faces_.size()))) return;

    const vec3 u = cross(up, centre) * inverse;
    const vec3 v = cross(centre, across) * inverse;
    set_plane(face.perspective.u, u);
    set_plane(face.perspective.v, v);
    set_plane(face.perspective.w, nearness);
    if (warp_ == 0) {
        // Between two divides, a texel is off by up to step^2 / 4 times the share by which 1 / z changes in a pixel.
        const float room = 4 * kExactWarp / std::abs(nearness.x * centre.z);
        face.perspective.step = floor_within(std::sqrt(room), 2, kLongestStep);
    }
    face.per_pixel = glm::mat2(vec2(u), vec2(v)) * std::max(centre.z, kNearDepth);
    const vec2 middle = vec2(centre) / centre.z;
    // Perspective moves a corner's texels by about this many pixels.
    const vec2 reach = abs(vec2(across) - middle * across.z) + abs(vec2(up) - middle * up.z);
    const float warp = std::max(reach.x, reach.y) * (std::abs(across.z) + std::abs(up.z)) / square(centre.z);
    const vec2 steepest = max(abs(face.per_pixel[0]), abs(face.per_pixel[1]));
    face.perspective.linear = centre.z > kNearDepth && warp < warp_ && std::max(steepest.x, steepest.y) < 1;
    if (face.perspective.linear) {
        set_linear(face.perspective.linear_u, face.per_pixel[0], middle);
        set_linear(face.perspective.linear_v, face.per_pixel[1], middle);
    }
    faces_.push_back(face);
}

}  // namespace dc::soft
