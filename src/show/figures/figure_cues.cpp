#include "show/figures/figure_cues.h"

namespace dc {
namespace {

constexpr float kNever = INFINITY;

WallLayout enclosing_wall(const FigureGrid& grid) {
    const float height = grid.extent().y;
    WallLayout wall{.width = grid.extent().x / height, .edge = grid.edge / height};
    wall.depth = kFigureLayers * wall.edge;
    for (int row = 0; row < grid.size.height; ++row) {
        for (int column = 0; column < grid.size.width; ++column)
            wall.cuboids.push_back({grid.centre_of({column, row}) / height, vec2(wall.edge / 2)});
    }
    return wall;
}

// Under the same gravity, a model that is `scale` times as large moves alike in the root of that times as long.
void scale_cues(Cues& cues, float scale) {
    constexpr float kLeastHeight = 0.3F;
    const float root = std::sqrt(scale);
    const auto hasten = [&](auto&... lists) {
        (std::ranges::for_each(lists, [&](auto& cue) { cue.time *= root; }), ...);
    };
    hasten(cues.releases, cues.nudges, cues.slabs, cues.gravity, cues.cannonballs, cues.clouds, cues.explosions);
    const auto scale_path = [&](Path& path) {
        path.from *= root;
        path.until *= root;
        for (Pose& pose : path.poses) pose.position *= scale;
    };
    for (std::vector<Release>* list : {&cues.releases, &cues.nudges}) {
        for (Release& cue : *list) cue = {cue.time, cue.cuboid, cue.velocity * root, cue.spin / root};
    }
    for (Move& cue : cues.moves) {
        cue.pivot *= scale;
        scale_path(cue.path);
    }
    for (WreckingBall& cue : cues.wrecking_balls) {
        cue.radius *= scale;
        scale_path(cue.path);
    }
    for (Cannonball& cue : cues.cannonballs)
        cue = {cue.time, cue.radius * scale, cue.position * scale, cue.velocity * root};
    for (DustCloud& cue : cues.clouds)
        cue = {cue.time, cue.centre * scale, cue.velocity * root, cue.radius * scale, cue.opacity};
    for (Explosion& cue : cues.explosions) cue = {cue.time, cue.centre * scale, cue.radius * scale};
    for (Wind& cue : cues.winds) {
        cue.from *= root;
        cue.until *= root;
        cue.centre *= scale;
        cue.drift *= root;
        cue.radius *= root;
        cue.speed *= root;
    }
    cues.floats_until = 0;
    cues.height = std::max(cues.height * scale, kLeastHeight);
    cues.reach *= scale;
}

// The figure's cell at each cuboid of the enclosing wall, or -1.
class CellMap {
public:
    explicit CellMap(const FigureGrid& grid) : size_(grid.size), cells_(size_.area(), -1) {
        for (int cell = 0; const glm::ivec2& place : grid.cells) cells_[place.y * size_.width + place.x] = cell++;
    }

    int operator[](int cuboid) const { return cells_[cuboid]; }
    int at(glm::ivec2 place) const {
        const bool inside = place.x >= 0 && place.y >= 0 && place.x < size_.width && place.y < size_.height;
        return inside ? cells_[place.y * size_.width + place.x] : -1;
    }

private:
    Size size_;
    std::vector<int> cells_;
};

// Turns cues for the wall's cuboids into cues for the figure's pieces.
void keep_to_figure(Cues& cues, const CellMap& map, Random& random) {
    constexpr float kSpread = 0.15F;  // of a cue's speed, between the layers
    for (std::vector<Release>* list : {&cues.releases, &cues.nudges}) {
        for (const Release& cue : std::exchange(*list, {})) {
            for (int layer = 0; layer < kFigureLayers && map[cue.cuboid] >= 0; ++layer) {
                list->push_back({cue.time, map[cue.cuboid] * kFigureLayers + layer,
                                 cue.velocity + random.in_ball() * (kSpread * length(cue.velocity)), cue.spin});
            }
        }
    }
    const auto convert = [&](auto& list) {
        for (auto& cue : list) {
            for (const int cuboid : std::exchange(cue.cuboids, {})) {
                for (int layer = 0; layer < kFigureLayers && map[cuboid] >= 0; ++layer)
                    cue.cuboids.push_back(map[cuboid] * kFigureLayers + layer);
            }
        }
        std::erase_if(list, [](const auto& cue) { return cue.cuboids.empty(); });
    };
    convert(cues.slabs);
    convert(cues.moves);
    cues.cracks.clear();
}

// When word of the first blow to its own letter reaches each cell, or else `latest`.
std::vector<float> spread_blows(const FigureGrid& grid, const CellMap& map, std::vector<float> times, float latest) {
    constexpr float kSpeed = 0.3F;
    constexpr float kLag = 0.15F;
    const float step = grid.edge / kSpeed;
    std::vector<int> queue;
    for (int cell = 0; cell < std::ssize(times); ++cell) {
        times[cell] = std::min(times[cell] + kLag, latest);
        queue.push_back(cell);
    }
    std::ranges::stable_sort(queue, {}, [&](int cell) { return times[cell]; });
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int cell = queue[next];
        for (int way = 0; way < 9; ++way) {
            const int other = map.at(grid.cells[cell] + glm::ivec2(way % 3 - 1, way / 3 - 1));
            if (other < 0 || times[other] <= times[cell] + step) continue;
            times[other] = times[cell] + step;
            queue.push_back(other);
        }
    }
    return times;
}

// Frees each cell once the one below it has gone, or, with none below it, once its letter is hit. What is being carried
// is left to its cues.
void free_unsupported(Cues& cues, const FigureGrid& grid, const CellMap& map, Random& random) {
    constexpr float kClimb = 0.02F;  // seconds from a cell to the one on it
    constexpr float kShake = 0.06F;  // a speed
    std::vector<float> cued(grid.cells.size(), kNever);
    std::vector<float> carried(grid.cells.size());  // until when
    const auto lower = [&](int piece, float time) {
        cued[piece / kFigureLayers] = std::min(cued[piece / kFigureLayers], time);
    };
    for (const Release& cue : cues.releases) lower(cue.cuboid, cue.time);
    for (const Slab& cue : cues.slabs) {
        for (const int piece : cue.cuboids) lower(piece, cue.time);
    }
    for (const Move& cue : cues.moves) {
        for (const int piece : cue.cuboids) carried[piece / kFigureLayers] = cue.path.until;
    }

    const std::vector<float> reached = spread_blows(grid, map, cued, cues.end());
    std::vector<float> freed = cued;
    for (int cell = 0; cell < std::ssize(freed); ++cell) {
        if (grid.cells[cell].y == 0) continue;
        const int below = map.at(grid.cells[cell] - glm::ivec2(0, 1));
        freed[cell] = std::min(cued[cell], std::max(below >= 0 ? freed[below] + kClimb : reached[cell], carried[cell]));
    }
    std::erase_if(cues.releases, [&](const Release& cue) {
        const bool late = freed[cue.cuboid / kFigureLayers] < cued[cue.cuboid / kFigureLayers];
        if (late) cues.nudges.push_back(cue);
        return late;
    });
    for (int piece = 0; piece < std::ssize(freed) * kFigureLayers; ++piece) {
        const int cell = piece / kFigureLayers;
        if (freed[cell] < cued[cell])
            cues.releases.push_back({freed[cell], piece, random.in_ball() * kShake, random.in_ball()});
    }
}

}  // namespace

Cues plan_figure_fall(const Pattern& pattern, const FigureGrid& grid, Random& random) {
    Cues cues = pattern.plan({.wall = enclosing_wall(grid)}, random);
    scale_cues(cues, grid.extent().y);
    const CellMap map(grid);
    keep_to_figure(cues, map, random);
    free_unsupported(cues, grid, map, random);
    return cues;
}

}  // namespace dc
