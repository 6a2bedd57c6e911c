#include "scenery/occlusion.h"

#include <bit>
#include <utility>

#include "base/simd_vector.h"
#include "scene/stage.h"

namespace dc {
namespace {

constexpr float kSmallestCell = 1.0F / 60;  // bounds the grid's memory
constexpr float kStructureMargin = 0.2F;    // between a large structure and its repeat in the grid
constexpr float kLongestBox = 1.25F;        // in cells, or in cuboid edges

constexpr float kContactTexelsPerEdge = 2.5F;
constexpr int kMaxContactTexels = 1024;
constexpr int kContactBorder = 10;       // texels that stay empty, since reads beyond the map are clamped to it
constexpr float kContactRadius = 2.7F;   // times a solid's mean half length
constexpr float kContactHeight = 4.0F;   // likewise: the gap beneath it at which it darkens nothing
constexpr float kContactDarkness = 150;  // of 255, beneath one that lies on the floor
constexpr int kDeepestContact = 175;
constexpr int kDeepestDent = 75;
constexpr float kWholeShare = 65535;  // 1 in 16 bits

int cells_for(float length, float cell) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::clamp(length / cell + 0.5F, 4.0F, 512.0F))));
}

// Calls visit(centre, half) for each cuboid whose numbers are finite. One that is much longer than longest_for(half),
// such as a plank or a step, is visited as a row of boxes of about that length.
template <typename Longest, typename Visit>
void for_each_box(const Frame& frame, Longest longest_for, Visit visit) {
    constexpr float kMaxBoxes = 16;  // along one axis
    for (const Cuboid& cuboid : frame.cuboids) {
        const vec3 half = frame.half_of(cuboid);
        const vec3 centre = cuboid.pose.position;
        if (!std::isfinite(dot(centre, centre) + dot(half, half))) continue;
        const float longest = longest_for(half);
        if (std::max({half.x, half.y, half.z}) < longest) {
            visit(centre, half);
            continue;
        }
        const glm::ivec3 count(clamp(2.0F * half / longest + 0.5F, 1.0F, kMaxBoxes));
        const vec3 share = half / vec3(count);
        const mat3 axes = mat3_cast(cuboid.pose.rotation);
        for (int z = 0; z < count.z; ++z) {
            for (int y = 0; y < count.y; ++y) {
                for (int x = 0; x < count.x; ++x)
                    visit(centre + axes * ((2.0F * vec3(x, y, z) + 1.0F) * share - half), share);
            }
        }
    }
}

}  // namespace

const Extent& CutExtent::of(const std::shared_ptr<const Cut>& cut) {
    if (!cut_.changes_to(cut)) return extent_;
    extent_ = {};
    for (const Piece& piece : cut->pieces) {
        const mat3 axes = mat3_cast(piece.home.rotation);
        const vec3 reach = mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * piece.half;
        extent_ = {min(extent_.low, piece.home.position - reach), max(extent_.high, piece.home.position + reach)};
    }
    return extent_;
}

DC_INLINE OcclusionGrid::Neighbours OcclusionGrid::neighbours(vec3 point) const {
    constexpr float kFar = 1024;  // cells; a whole number of repeats
    const vec3 place = min(vec3(2 * kFar), max(vec3(0), point * (1 / cell_) + kFar));
    const glm::ivec3 low(place);
    const vec3 upper = place - vec3(low);
    const int left = low.x & (extent_.x - 1);
    const int right = (low.x + 1) & (extent_.x - 1);
    Neighbours near{};
    DC_UNROLL for (int i = 0; i < 8; i += 2) {
        const int corner = i / 2;
        const int y = (low.y + corner % 2) & (extent_.y - 1);
        const int z = (low.z + corner / 2) & (extent_.z - 1);
        const int row = (z * extent_.y + y) * extent_.x;
        const float weight = (corner % 2 == 1 ? upper.y : 1 - upper.y) * (corner / 2 == 1 ? upper.z : 1 - upper.z);
        near.cells[i] = row + left;
        near.cells[i + 1] = row + right;
        near.weights[i] = weight * (1 - upper.x);
        near.weights[i + 1] = weight * upper.x;
    }
    return near;
}

void OcclusionGrid::fill(const Frame& frame) {
    cell_ = std::max(kSmallestCell, frame.cut->edge);
    const float wall_width = frame.stage->desc.wall_width;
    const Extent& structure = structure_.of(frame.cut);
    const vec3 room = max(vec3(wall_width + 1.5F, 1.7F, 2), structure.high - structure.low + kStructureMargin);
    const glm::ivec3 extent(cells_for(room.x, cell_), cells_for(room.y, cell_), cells_for(room.z, cell_));
    const int slice = extent.x * extent.y;
    if (std::exchange(extent_, extent) != extent) {
        cells_.resize(static_cast<std::size_t>(slice) * extent.z);
        filled_rows_ = extent.y;
    }
    for (int z = 0; z < extent.z; ++z) std::fill_n(&cells_[z * slice], filled_rows_ * extent.x, 0);
    int farthest = -1;  // in a slice
    std::uint8_t* const cells = cells_.data();
    const float per_volume = 8 * kFullCell / (cell_ * cell_ * cell_);
    const auto longest = [&](vec3 /*half*/) { return kLongestBox * cell_; };
    for_each_box(frame, longest, [&](vec3 centre, vec3 half) {
        const float amount = std::clamp(half.x * half.y * half.z * per_volume, 0.0F, 1e6F);
        const Neighbours near = neighbours(centre);
        farthest = std::max({farthest, near.cells[0] & (slice - 1), near.cells[2] & (slice - 1)});
        DC_UNROLL for (int i = 0; i < 8; ++i) {
            std::uint8_t& cell = cells[near.cells[i]];
            cell = static_cast<std::uint8_t>(std::min(cell + near.weights[i] * amount + 0.5F, 255.0F));
        }
    });
    const int cleared = std::exchange(filled_rows_, (farthest + extent.x) / extent.x);
    changed_rows_ = std::max(cleared, filled_rows_);
}

float OcclusionGrid::open(vec3 point, vec3 normal) const {
    const vec3 probe = point + normal * (kProbeDistance * cell_);
    float fullness = 0;
    const Neighbours near = neighbours(probe);
    DC_UNROLL for (int i = 0; i < 8; ++i) fullness += near.weights[i] * cells_[near.cells[i]];
    const float crowded = ramp(kSparse * kFullCell, kPacked * kFullCell, fullness);
    return (1 - (1 - kMinOpen) * crowded * (2 - crowded)) * glm::mix(kOpenAtFloor, 1.0F, ramp(0, cell_, probe.y));
}

void ContactMap::fill(const Frame& frame, float max_density) {
    const float length = 2 * frame.stage->desc.clearing;
    const float texels = length * std::min(kContactTexelsPerEdge / frame.cut->edge, max_density);
    edge_ = static_cast<int>(std::clamp(texels, 4.0F * kContactBorder, float{kMaxContactTexels})) & ~3;
    density_ = static_cast<float>(edge_) / length;
    texels_.assign(static_cast<std::size_t>(edge_) * edge_, 0);
    patches_.clear();
    // Dents come first, since they may not lighten what is already darker than they can get.
    for (const Dent& dent : frame.dents)
        add({dent.centre.x, 0, dent.centre.y}, vec3(dent.size), dent.depth, kDeepestDent);
    // A large cube makes one large patch.
    const auto longest = [&](vec3 half) {
        return 2 * kLongestBox * std::max(frame.cut->edge, std::min({half.x, half.y, half.z}));
    };
    for_each_box(frame, longest, [&](vec3 centre, vec3 half) { add(centre, half, 1, kDeepestContact); });
    for (const Prop& prop : frame.props)
        add(prop.pose.position, prop.form == Prop::Form::ball ? vec3(prop.half.x) : prop.half, 1, kDeepestContact);
}

void ContactMap::add(vec3 centre, vec3 half, float darkness, int deepest) {
    const float size = (half.x + half.y + half.z) / 3;
    const float nearness = 1 - (centre.y - size) / (kContactHeight * size);
    const vec2 middle = texel_at({centre.x, centre.z});
    const float radius = kContactRadius * size * density_ + 0.5F;
    if (!(nearness > 0 && size > 0 && std::isfinite(middle.x + middle.y + radius))) return;
    const auto texel_past = [&](vec2 place) {
        return glm::ivec2(clamp(place + 1.0F, float{kContactBorder}, static_cast<float>(edge_ - kContactBorder)));
    };
    const glm::ivec2 low = texel_past(middle - radius);
    const glm::ivec2 high = texel_past(middle + radius);
    if (low.x >= high.x || low.y >= high.y) return;
    patches_.push_back({low.x, low.y, high.x - low.x, high.y - low.y});

    // A chip that is smaller than a texel darkens only its share of one.
    const float strength =
        kContactDarkness * darkness * square(std::min(nearness, 1.0F)) * std::min(2 * size * density_, 1.0F);
    const float falloff = kWholeShare / square(radius);
    // Each lane holds four texels: the even ones as two halves of one word, and the odd ones as those of another.
    const auto halves = [](int value) { return simd::both16(simd::splat(value)); };
    const simd::Words covering = halves(static_cast<int>(strength * kWholeShare / kDeepestContact));
    for (int left = low.x; left < high.x; left += 4 * simd::kLanes) {
        const auto off_centre = [&](int texel) {
            const simd::Floats x = simd::to_floats(simd::iota(0) * 4 + (left + texel));
            const simd::Floats share = simd::min((x - middle.x) * (x - middle.x) * falloff, simd::splat(kWholeShare));
            return simd::to_nearest(x < static_cast<float>(high.x) ? share : simd::splat(kWholeShare));
        };
        const simd::Words even = off_centre(0) | off_centre(2) << 16;
        const simd::Words odd = off_centre(1) | off_centre(3) << 16;
        std::uint8_t* row = &texels_[low.y * edge_ + left];
        for (int y = low.y, stride = edge_; y < high.y; ++y, row += stride) {
            const simd::Words room = halves(
                static_cast<int>(std::max(kWholeShare - square(static_cast<float>(y) - middle.y) * falloff, 0.0F)));
            const auto darker = [&](simd::Words texels, simd::Words across) {
                const simd::Words inside = simd::sub_sat16(room, across);
                const simd::Words hides = simd::mulhi16(simd::mulhi16(inside, inside), covering);
                return texels + simd::mulhi16(hides, halves(deepest) - texels);
            };
            const simd::Words texels = simd::load(row);
            simd::store(row, darker(texels & 0x00FF00FF, even) | darker(simd::shift16(texels, 8), odd) << 8);
        }
    }
}

}  // namespace dc
