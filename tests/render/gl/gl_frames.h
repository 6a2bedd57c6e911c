// A renderer, a stage and simple frames, which the tests of this folder share because they are slow to make.
#pragma once

#include "platform/gl_context.h"
#include "render/gl/gl_renderer.h"
#include "show/wall/wall.h"
#include "support/sample_desktop.h"
#include "support/sample_pictures.h"
#include "support/scenery.h"
#include "support/software_floor.h"

namespace dc {

inline GlRenderer& shared_renderer() {
    static GlRenderer renderer(open_headless_gl(), make_software_floor);
    return renderer;
}

inline Image draw_gl(const Frame& frame, const Quality& quality = {}, GlRenderer& renderer = shared_renderer()) {
    renderer.draw(frame, quality);
    return *renderer.image();
}

inline const std::shared_ptr<const Stage>& shared_stage() {
    return cached_stage("terrace");
}

inline const std::shared_ptr<const Material>& shared_material() {
    return cached_material("stone");
}

// Every cuboid at home, seen from where the wall fills the canvas.
inline Frame standing_wall(const std::shared_ptr<const Image>& picture, int size, Shape shape = Shape::cube) {
    const Structure wall = cut_wall(picture->size(), size, shape);
    Frame frame{.canvas = wall.canvas,
                .view = {0, 0, wall.canvas.width, wall.canvas.height},
                .camera = wall.cut->camera,
                .presence = 1,
                .texture = make_wall_texture(*wall.cut, picture),
                .stage = shared_stage(),
                .material = shared_material(),
                .cut = wall.cut};
    for (const Pose& home : wall.homes())
        frame.cuboids.push_back({.pose = home, .piece = static_cast<int>(frame.cuboids.size())});
    return frame;
}

// Loose cubes of one colour.
inline Frame cubes(Size canvas, float edge, const std::vector<Pose>& poses, Pixel colour = rgb(255, 255, 255)) {
    const auto cut =
        std::make_shared<const Cut>(Cut{std::vector(poses.size(), Piece{{0, 0, 1, 1}, vec3(edge / 2)}), edge});
    Frame frame{.canvas = canvas,
                .view = {0, 0, canvas.width, canvas.height},
                .presence = 1,
                .texture = make_wall_texture(*cut, std::make_shared<const Image>(Size{3, 3}, colour)),
                .stage = shared_stage(),
                .material = shared_material(),
                .cut = cut};
    for (const Pose& pose : poses)
        frame.cuboids.push_back({.pose = pose, .loose = 1, .piece = static_cast<int>(frame.cuboids.size())});
    return frame;
}

// Of depth 1, through the centre of a pixel of the view.
inline vec3 ray_through(const Frame& frame, int x, int y) {
    const vec2 canvas(frame.canvas.width, frame.canvas.height);
    const vec2 from_centre = (vec2(frame.view.x + x, frame.view.y + y) + 0.5F - canvas / 2.0F) * vec2(1, -1);
    const vec2 slope = (from_centre / canvas.y + frame.camera.shift) / frame.camera.focal;
    return frame.camera.forward() + frame.camera.right() * slope.x + vec3(0, slope.y, 0);
}

inline Pixel pixel_at(const Image& image, const Frame& frame, vec3 point) {
    const glm::ivec3 place(frame.camera.project(point, frame.canvas));
    return image.at(place.x - frame.view.x, place.y - frame.view.y);
}

}  // namespace dc
