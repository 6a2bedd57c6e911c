// The wall on top of a steep flight of fixed steps, or of a few great ledges. All of them lie below what the home
// camera sees.
#include "base/random.h"
#include "show/wall/wall.h"

namespace dc {

Structure build_steps(const Site& site, Random& random) {
    constexpr float kBlockLength = 0.42F;
    constexpr float kBackLedge = 0.3F;
    constexpr float kFrontLedge = 0.02F;
    constexpr float kSideLedge = 0.12F;

    const int steps = random.chance(0.25F) ? 3 : 7 + random.below(4);
    const float height = random.between(0.55F, 0.72F);
    const float rise = height / static_cast<float>(steps);
    const float run = rise * random.between(0.8F, 1);

    Structure structure = build_wall(site);
    structure.wall_foot = height;
    structure.home.target.y += height;
    structure.home.eye += height;
    Cut cut = *structure.cut;
    cut.camera = structure.home.camera();
    for (Piece& piece : cut.pieces) piece.home.position.y += height;

    // Each step is one course, which reaches a little farther than the one above it on every side but the back.
    const float back = -structure.wall->depth - kBackLedge;
    for (int step = 0; step < steps; ++step) {
        const float below = static_cast<float>(step);
        const float reach = site.width() / 2 + kSideLedge + run * below / 2;
        const float front = kFrontLedge + run * below;
        const int blocks = static_cast<int>(2 * reach / kBlockLength) + 1 + step % 2;
        const vec3 half(reach / static_cast<float>(blocks), rise / 2, (front - back) / 2);
        for (int block = 0; block < blocks; ++block) {
            const vec3 centre(half.x * static_cast<float>(2 * block + 1) - reach, height - rise * below - half.y,
                              back + half.z);
            cut.pieces.push_back(
                {.pixels = {0, 0, 1, 1}, .half = half, .home = {centre}, .pictured = 0, .fixed = true});
        }
    }
    structure.cut = std::make_shared<const Cut>(std::move(cut));
    return structure;
}

}  // namespace dc
