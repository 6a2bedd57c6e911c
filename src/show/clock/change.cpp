#include "show/clock/change.h"

#include <map>

#include "show/simulation/simulation.h"

namespace dc {
namespace {

// Times are the simulation's.
constexpr float kDialEdge = 1.0F / 32;
constexpr float kSweepFrom = 0.7F;  // when whatever is still in the digits' place begins to be pushed out
constexpr float kSweepSpeed = 0.4F;
constexpr float kSettleFrom = 3;
constexpr float kLongestChange = 6;

struct Throw {
    float delay = 0;
    vec3 velocity{0};
    float spin = 6;  // radians a second, at most
};

// A way to fall. What goes forwards goes far, or its heap would hide the new digit's foot. `at` runs from -1 to 1 over
// the digit, and `side` is 1 or -1.
struct Way {
    Throw (*of)(vec2 at, float side);
    float scatter = 0.08F;  // a speed
    bool explodes = false;
};

constexpr std::array kWays{
    // It bursts.
    Way{[](vec2 at, float /*side*/) {
            return Throw{0.15F * length(at), {0.2F * at.x, 0.3F + 0.15F * at.y, 0.6F - 0.15F * length(at)}, 9};
        },
        0.14F, true},
    // It goes over backwards.
    Way{[](vec2 at, float /*side*/) { return Throw{0, {0, 0.05F, -0.12F - 0.27F * (at.y + 1)}, 1}; }, 0.02F},
    // It crumbles from a corner.
    Way{[](vec2 at, float side) { return Throw{0.3F * (1 - at.y) + 0.12F * (1 + side * at.x), {0, 0, -0.35F}}; },
        0.12F},
    // It is wrung, and flies apart.
    Way{[](vec2 at, float side) { return Throw{0.2F * (1 - at.y), {0, 0.22F, side * at.x * 0.7F}, 8}; }},
    // It is tossed into the air, column by column.
    Way{[](vec2 at, float side) {
        return Throw{0.2F * (1 + side * at.x), {0.08F * at.x, 0.55F + 0.15F * at.y, -0.24F}};
    }},
    // It falls on its face.
    Way{[](vec2 at, float /*side*/) { return Throw{0, {0, 0.05F, 0.36F + 0.17F * (at.y + 1)}, 1}; }, 0.02F},
    // Its rows are knocked out to the front and the back, from the foot up.
    Way{[](vec2 at, float side) {
            return Throw{
                0.3F * (1 + at.y), {0, 0, side * (static_cast<int>(4 * (at.y + 1)) % 2 == 0 ? 0.58F : -0.4F)}, 2};
        },
        0.04F},
};

FigureGrid grid_of(const ClockFace& face) {
    FigureGrid grid{face.size(), kDialEdge};
    for (const ClockFace::Cell& cell : face.cells()) grid.cells.emplace_back(cell.column, cell.row);
    return grid;
}

// As much of the picture as has the figure's shape.
Painting covering(const FigureGrid& grid, Size canvas) {
    const vec2 extent = grid.extent();
    return {{0, extent.y / 2},
            std::max(extent.y, extent.x * static_cast<float>(canvas.height) / static_cast<float>(canvas.width))};
}

std::vector<int> standing_before(const Dial& dial, int minute) {
    std::vector<int> pieces;
    for (int piece = 0; piece < dial.structure.count(); ++piece) {
        if (dial.cell_of(piece).lit(dial.reading(minute - 1))) pieces.push_back(piece);
    }
    std::ranges::stable_partition(pieces, [&](int piece) { return dial.changes(piece, minute); });
    return pieces;
}

Structure part_of(Structure structure, std::span<const int> pieces) {
    Cut cut = *structure.cut;
    cut.pieces.clear();
    for (const int piece : pieces) cut.pieces.push_back(structure.piece(piece));
    structure.cut = std::make_shared<const Cut>(std::move(cut));
    return structure;
}

struct ThrownPiece {
    int piece = 0;
    Motion motion;
};

// No place falls in the same way twice running, nor as its neighbour does.
std::multimap<float, ThrownPiece> plan_launches(const Dial& dial, const Change& change, int minute, Random& random,
                                                Simulation& simulation) {
    constexpr int kWaysApart = 2;
    std::map<int, std::vector<int>> places;
    for (int piece = 0; piece < change.fallen; ++piece)
        places[dial.cell_of(change.pieces[piece]).place].push_back(piece);
    std::multimap<float, ThrownPiece> launches;
    for (const auto& [place, pieces] : places) {
        const Way& way = kWays[(minute + kWaysApart * place) % kWays.size()];
        const WallRect digit = bounds(change.structure, pieces);
        const float side = random.sign();
        if (way.explodes) simulation.announce({0, event::Explosion{vec3(digit.centre, 0), digit.half.x}});
        for (const int piece : pieces) {
            const Throw thrown =
                way.of((vec2(change.structure.piece(piece).home.position) - digit.centre) / digit.half, side);
            launches.emplace(
                thrown.delay,
                ThrownPiece{piece, {thrown.velocity + random.in_ball() * way.scatter, random.in_ball() * thrown.spin}});
        }
    }
    return launches;
}

// The new digits are not in the simulation, so nothing may come to rest where they will stand.
void sweep(const Change& change, Simulation& simulation, std::span<const Pose> before) {
    const float edge = change.structure.cut->edge;
    const float middle = -kFigureLayers * edge / 2;
    for (int piece = 0; piece < change.fallen; ++piece) {
        const float depth = simulation.tick().poses[piece].position.z;
        if (simulation.standing(piece) || std::abs(depth - middle) > edge - middle) continue;
        const float way = depth > middle ? 1 : -1;
        const float speed = way * (depth - before[piece].position.z) * static_cast<float>(tick_rate(change.structure));
        if (speed < kSweepSpeed) simulation.push(piece, {0, 0, way * (kSweepSpeed - speed) / 2});
    }
}

}  // namespace

Dial::Dial(Size canvas, bool twelve)
    : face(canvas),
      twelve_hours(twelve),
      grid(grid_of(face)),
      structure(stand_figure(grid, covering(grid, canvas), canvas)) {}

bool Dial::changes(int piece, int minute) const {
    const int place = cell_of(piece).place;
    if (minute % 60 == 0) return true;
    return place != ClockFace::kColon && reading(minute).digits[place] != reading(minute - 1).digits[place];
}

Change::Change(const Dial& dial, int minute, std::uint64_t seed)
    : pieces(standing_before(dial, minute)),
      fallen(static_cast<int>(std::ranges::count_if(pieces, [&](int piece) { return dial.changes(piece, minute); }))),
      structure(part_of(dial.structure, pieces)),
      recording(structure.homes(), tick_rate(structure)),
      effects(structure, Material{}, kPace, Random(seed)) {
    const int of_day = (minute % kMinutesADay + kMinutesADay) % kMinutesADay;
    Random random(seed, of_day);
    // No cube breaks, whatever it looks like, since each is needed again.
    Simulation simulation({structure, Mechanics{}}, Random(random.next()));
    std::multimap<float, ThrownPiece> launches = plan_launches(dial, *this, of_day, random, simulation);
    std::vector<Pose> before = structure.homes();
    do {
        for (; !launches.empty() && launches.begin()->first <= simulation.time(); launches.erase(launches.begin())) {
            const auto& [piece, motion] = launches.begin()->second;
            simulation.release(piece, motion.velocity, motion.spin);
        }
        if (simulation.time() >= kSettleFrom) {
            simulation.settle();
        } else if (simulation.time() >= kSweepFrom) {
            sweep(*this, simulation, before);
        }
        before = simulation.tick().poses;
        recording.record(simulation.advance());
        effects.record(simulation.tick());
    } while (simulation.time() < (simulation.tick().still ? kSettleFrom : kLongestChange));
    effects.finish();
}

std::vector<Cuboid> Change::rubble(const Snapshot& poses) const {
    std::vector<Cuboid> cuboids(poses.cuboids.begin(), poses.cuboids.begin() + fallen);
    for (Cuboid& cuboid : cuboids) cuboid.piece = pieces[cuboid.piece];
    return cuboids;
}

}  // namespace dc
