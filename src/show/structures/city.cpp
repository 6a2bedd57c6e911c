// Hollow towers at several depths. The tall ones, side by side on the canvas, hide the sky between them. Lower ones
// stand before those, and each of a desktop's windows is the top of a building of its own.
#include "base/random.h"
#include "show/structures/boxes.h"
#include "show/wall/wall.h"

namespace dc {
namespace {

// The z of each street's fronts. The first two are for low buildings, and the rest for tall ones.
constexpr std::array kStreets{0.52F, 0.18F, -0.16F, -0.5F, -0.84F};
constexpr int kFirstTallStreet = 2;
constexpr float kFinestBlock = 0.047F;  // walls of smaller ones buckle
constexpr float kMostDepth = 0.29F;     // of a building
constexpr float kLotWidth = 0.235F;     // of a tall tower, on the canvas
constexpr float kLotOverlap = 0.004F;
constexpr float kAlley = 0.04F;
constexpr int kStoreyCourses = 7;      // from one floor of beams to the next; odd, so that they cross
constexpr int kLongestBeam = 10;       // cells
constexpr float kWidestWindow = 0.7F;  // of the canvas; a wider one would hide the city

struct Building {
    int street = 0;
    float left = 0;  // these three as they are seen on the canvas, in canvas heights
    float right = 0;
    float top = 0;
    float depth = 0;
    int setbacks = 0;  // narrower tiers above that top
    float tier = 0;    // the height of each
    bool bricks = false;
};

// Lays out cells of one size, counted from a building's lower left front corner.
struct Mason {
    std::vector<Box>& boxes;
    vec3 corner{0};
    vec3 cell{0};  // its z is negative
    int group;
    int span;  // the cells of a whole brick

    void add(glm::ivec3 first, glm::ivec3 size) const {
        const vec3 half = vec3(size) * cell / 2.0F;
        boxes.push_back({abs(half), {corner + vec3(first) * cell + half}, group});
    }

    void add_run(glm::ivec3 first, int axis, int length) const {
        for (glm::ivec3 size(1); length > 0; length -= size[axis], first[axis] += size[axis]) {
            size[axis] = std::min(span, length);
            add(first, size);
        }
    }

    // Beams side by side, along an axis. They tie the walls together in that direction only.
    void add_floor(glm::ivec3 first, glm::ivec3 size, int axis) const {
        glm::ivec3 beam(1);
        beam[axis] = size[axis];
        for (int left = size[2 - axis]; left > 0; --left, ++first[2 - axis]) add(first, beam);
    }

    // The corners belong to the fronts and to the sides by turns, which bonds them.
    void add_tier(glm::ivec3 first, glm::ivec3 size) const {
        for (int course = 0; course < size.y; ++course) {
            const glm::ivec3 start = first + glm::ivec3(0, course, 0);
            if (course == size.y - 1 || course % kStoreyCourses == kStoreyCourses - 1 || std::min(size.x, size.z) < 3) {
                add_floor(start, size, course % 2 == 0 && size.x <= kLongestBeam ? 0 : 2);
                continue;
            }
            const int inset = course % 2;
            for (const int z : {0, size.z - 1}) add_run(start + glm::ivec3(inset, 0, z), 0, size.x - 2 * inset);
            for (const int x : {0, size.x - 1}) add_run(start + glm::ivec3(x, 0, 1 - inset), 2, size.z - 2 + 2 * inset);
        }
    }
};

// Its cells are stretched a little, so that its front has exactly the planned outline.
void add_building(std::vector<Box>& boxes, const Building& building, int group, const View& home, float edge) {
    const float z = kStreets[building.street];
    const float scale = (home.distance - z) / home.focal;
    const vec3 extent((building.right - building.left) * scale, building.top * scale + home.eye, building.depth);
    glm::ivec3 size = max(glm::ivec3(extent / edge + 0.5F), glm::ivec3(1, 1, 2));
    const Mason mason{
        boxes, {building.left * scale, 0, z}, extent / vec3(size) * vec3(1, 1, -1), group, building.bricks ? 2 : 1};
    glm::ivec3 first(0);
    for (int tier = 0; tier <= building.setbacks && size.x > 0; ++tier) {
        mason.add_tier(first, size);
        const int inset = size.z > 4 ? 1 : 0;
        first += glm::ivec3(1, size.y, inset);
        size = {size.x - 2, std::max(static_cast<int>(building.tier / edge), 1), size.z - 2 * inset};
    }
}

std::vector<Building> plan_city(const Site& site, Random& random) {
    const float half = site.width() / 2;
    std::vector<Building> city;
    const auto build = [&](int street, float left, float right, float top, int setbacks) {
        const auto in_the_way = [&](const Building& other) {
            return other.street == street && left < other.right + kAlley && other.left < right + kAlley;
        };
        if (street < kFirstTallStreet && std::ranges::any_of(city, in_the_way)) return false;
        city.push_back({street, left, right, top, kMostDepth * random.between(0.62F, 1), setbacks,
                        random.between(0.08F, 0.19F),
                        site.shape == Shape::brick || (site.shape == Shape::mixed && random.chance(0.5F))});
        return true;
    };

    const int lots = std::max(static_cast<int>(std::lround(site.width() / kLotWidth)), 2);
    float left = -half;
    for (int lot = 1, street = random.below(3); lot <= lots; ++lot, street = (street + 1 + random.below(2)) % 3) {
        const float share = (static_cast<float>(lot) + random.between(-0.22F, 0.22F)) / static_cast<float>(lots);
        const float right = lot == lots ? half : (2 * share - 1) * half;
        build(kFirstTallStreet + street, left - kLotOverlap, right + kLotOverlap, 1 + kLotOverlap, random.below(3));
        left = right;
    }
    for (const Rect window : site.windows) {
        const WallRect rect =
            wall_rect(site.picture.size(), intersection(window, {0, 0, site.picture.width, site.picture.height}));
        if (rect.half.x > kWidestWindow * half || std::min(rect.half.x, rect.half.y) < kAlley) continue;
        for (int street = 0; street < kFirstTallStreet; ++street) {
            if (build(street, rect.centre.x - rect.half.x, rect.centre.x + rect.half.x, rect.centre.y + rect.half.y, 0))
                break;
        }
    }
    for (int street = 0; street < kFirstTallStreet; ++street) {
        for (float x = -half + random.between(0, 0.1F); x < half - 0.2F; x += random.between(0.07F, 0.22F)) {
            const float right = std::min(x + random.between(0.19F, 0.3F), half);
            const float top = street == 0 ? random.between(0.12F, 0.3F) : random.between(0.3F, 0.55F);
            if (build(street, x, right, top, street == 0 ? 0 : 1 + random.below(2))) x = right;
        }
    }
    return city;
}

}  // namespace

Structure build_city(const Site& site, Random& random) {
    const float focal = wall_view(site.width()).focal;
    const View home = view_from_floor(focal, focal);
    const std::vector<Building> city = plan_city(site, random);
    float edge = std::max(edge_for(site), kFinestBlock);
    const std::vector<Box> boxes = fit_boxes(site, edge, [&](float tried) {
        std::vector<Box> all;
        for (int group = 0; group < std::ssize(city); ++group) add_building(all, city[group], group, home, tried);
        return all;
    });
    Structure structure = assemble(site, boxes, edge, home);
    structure.least_steps = 2;
    return structure;
}

}  // namespace dc
