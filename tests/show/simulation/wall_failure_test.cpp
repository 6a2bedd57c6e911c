#include <set>

#include "show/patterns/pattern_list.h"
#include "show/simulation/played_wall.h"
#include "support/catch.h"

using namespace dc;

namespace {

// The cuboids that have not moved, drawn on a grid of half edges. It owes nothing to SupportGraph.
class StandingMap {
public:
    StandingMap(const PlayedWall& fall, const Tick& tick)
        : cell_(fall.layout.edge / 2),
          width_(static_cast<int>(std::lround(fall.layout.width / cell_))),
          height_(static_cast<int>(std::lround(1 / cell_))),
          filled_(width_ * height_) {
        for (int i = 0; i < fall.wall.count(); ++i) {
            if (tick.poses[i] != fall.wall.piece(i).home) continue;
            const WallRect& rect = fall.layout.cuboids[i];
            const vec2 centre = rect.centre + vec2(fall.layout.width / 2, 0);
            const glm::ivec2 low(round((centre - rect.half) / cell_)), high(round((centre + rect.half) / cell_));
            for (int y = low.y; y < high.y; ++y) std::fill_n(&filled_[y * width_ + low.x], high.x - low.x, 1);
        }
    }

    // The cells of all that plainly could not stand: what lies above some level and has no foot there, or is far off
    // its foot, far too heavy for it, or a tower on it.
    std::vector<char> absurd() const {
        std::vector<char> cells(filled_.size());
        for (int level = 1; level < height_; ++level) {
            std::vector<char> open = filled_;
            for (int x = 0; x < width_; ++x) {
                const std::vector<int> part = take_part(open, level * width_ + x, level);
                if (part.empty() || !is_absurd(part, level)) continue;
                for (const int cell : part) cells[cell] = 1;
            }
        }
        return cells;
    }

private:
    std::vector<int> take_part(std::vector<char>& open, int first, int level) const {
        std::vector<int> part;
        const auto visit = [&](int x, int y) {
            if (x < 0 || x >= width_ || y < level || y >= height_ || open[y * width_ + x] == 0) return;
            open[y * width_ + x] = 0;
            part.push_back(y * width_ + x);
        };
        visit(first % width_, level);
        for (std::size_t next = 0; next < part.size();) {
            const int cell = part[next++];
            const int x = cell % width_, y = cell / width_;
            visit(x - 1, y), visit(x + 1, y), visit(x, y - 1), visit(x, y + 1);
        }
        return part;
    }

    bool is_absurd(const std::vector<int>& part, int level) const {
        int foot = 0, left = width_, right = 0;
        vec2 sum(0);
        for (const int cell : part) {
            sum += vec2(cell % width_, cell / width_);
            if (cell / width_ != level || filled_[cell - width_] == 0) continue;
            ++foot;
            left = std::min(left, cell % width_);
            right = std::max(right, cell % width_);
        }
        const auto area = static_cast<float>(part.size());
        const vec2 centre = sum / area;
        const float off = std::max(left - centre.x, centre.x - right) * cell_;
        return foot == 0 || (off > 0.15F && area > foot * foot) || area * cell_ > 4 * foot ||
               centre.y - level > 4 * foot;
    }

    float cell_;
    int width_;
    int height_;
    std::vector<char> filled_;
};

// The longest time for which any place of the wall was absurd.
float longest_absurdity(PlayedWall& fall) {
    constexpr int kTicksApart = 6;
    std::vector<int> runs;
    int longest = 0, ticks = 0;
    fall.run(fall.cues.end() + 1, [&](const Tick& tick) {
        if (++ticks % kTicksApart != 0) return;
        const std::vector<char> absurd = StandingMap(fall, tick).absurd();
        runs.resize(absurd.size());
        for (std::size_t i = 0; i < runs.size(); ++i) longest = std::max(longest, runs[i] = (runs[i] + 1) * absurd[i]);
    });
    return static_cast<float>(longest * kTicksApart) / 60;
}

void check_walls(int size, int seeds) {
    const std::array canvases{Size{384, 216}, Size{216, 384}, Size{648, 216}};
    const std::array shapes{Shape::cube, Shape::brick, Shape::mixed, Shape::tile};
    int trial = 0;
    for (const char* pattern : {"blast", "cannonade", "wrecking-ball", "crumble", "vortex"}) {
        for (int i = 0; i < seeds; ++i, ++trial) {
            const std::uint64_t seed = Catch::rngSeed() + trial;
            CAPTURE(pattern, seed, trial);
            PlayedWall fall(cut_wall(*sample_photo(canvases[trial % 3]).image, size, shapes[trial % 4]),
                            find_pattern(pattern)->plan, seed);
            CHECK(longest_absurdity(fall) <= 0.5F);
        }
    }
}

}  // namespace

TEST_CASE("no overhang, thin neck or slender column stands for more than half a second") {
    check_walls(120, 1);
}

// Too slow for the sanitizers: it runs in the optimised builds.
TEST_CASE("nor does one in a finer wall", "[.fine]") {
    check_walls(60, 3);
}

TEST_CASE("the judge of standing walls sees a column, a neck and an overhang that are held up") {
    const std::function<bool(vec2)> holes[] = {
        [](vec2 p) { return std::abs(p.x - 0.02F) > 0.03F; },
        [](vec2 p) { return std::abs(p.y - 0.5F) < 0.1F && std::abs(p.x - 0.02F) > 0.03F; },
        [](vec2 p) { return std::abs(p.y - 0.5F) < 0.1F && p.x < 0.5F; },
    };
    for (const auto& hole : holes) {
        const auto floating = [&](const Structure& wall, Random& random) {
            Cues cues = knock_out(hole)(wall, random);
            cues.floats_until = 1;
            return cues;
        };
        PlayedWall fall(cut_wall({384, 216}, 60, Shape::cube), floating, 1);
        const float longest = longest_absurdity(fall);
        CHECK(longest >= 0.9F);
        CHECK(longest <= 1.4F);
    }
}

TEST_CASE("an overhang cracks, and then comes down in one piece") {
    const auto hole = [](vec2 p) { return p.x > 0.5F && p.y < 0.75F; };
    PlayedWall fall(cut_wall({384, 216}, 60, Shape::cube), knock_out(hole), GENERATE(1, 2));
    const int tip = fall.wall.count() - 1;
    const int inner = tip - 32 - 3;
    const float apart = distance(fall.wall.piece(tip).home.position, fall.wall.piece(inner).home.position);
    float cracked = 9, moved = 9;
    const Tick& tick = fall.run(0.7F, [&](const Tick& now) {
        if (count_events<event::Crack>(now) > 0) cracked = std::min(cracked, now.time);
        if (now.poses[tip] != fall.wall.piece(tip).home) moved = std::min(moved, now.time);
    });
    CHECK(cracked < moved);
    CHECK(moved < 0.3F);
    CHECK(tick.poses[tip].position.y < fall.wall.piece(tip).home.position.y - 0.04F);
    CHECK(distance(tick.poses[tip].position, tick.poses[inner].position) == Approx(apart).epsilon(1e-3));
    CHECK(tick.poses[tip - 16] == fall.wall.piece(tip - 16).home);
    CHECK(fall.run(12).poses[tip].position.y < 0.3F);
}

TEST_CASE("an arch stands for good") {
    const auto hole = [](vec2 p) { return length(p - vec2(0, 0.35F)) < 0.3F; };
    PlayedWall fall(cut_wall({384, 216}, 60, Shape::cube), knock_out(hole), 1);
    const Tick& tick = fall.run(12);
    CHECK(tick.still);
    for (int i = 0; i < fall.wall.count(); ++i)
        REQUIRE((tick.poses[i] == fall.wall.piece(i).home) == !hole(fall.layout.cuboids[i].centre));
}
