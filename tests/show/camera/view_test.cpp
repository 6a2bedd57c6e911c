#include "scene/view.h"

#include "show/wall/wall.h"
#include "support/catch.h"

using namespace dc;

TEST_CASE("the home camera puts every piece on its own pixels") {
    const Size canvas = GENERATE(Size{1366, 768}, Size{901, 1601}, Size{5760, 1080});
    const Structure wall = cut_wall(canvas, 100, Shape::brick);
    float worst = 0;
    for (int i = 0; i < wall.count(); ++i) {
        const Piece& piece = wall.cut->pieces[i];
        const vec3 corner = wall.piece(i).home.position + piece.half * vec3(-1, 1, 1);
        const vec2 seen = wall.cut->camera.project(corner, canvas);
        worst = std::max(worst, distance(seen, vec2(piece.pixels.x, piece.pixels.y)));
    }
    CHECK(worst < 0.01F);
}
