#include "scenery/hidden_faces.h"

#include <array>
#include <bit>
#include <optional>

namespace dc {
namespace {

constexpr float kMaxGap = 1e-5F;          // between faces that touch; the renderers close a gap of this width
constexpr float kMaxSkew = 1e-4F;         // radians, between boxes that count as square to each other
constexpr float kCoveredShare = 0.9995F;  // of a face's area, which allows for rounding
constexpr int kMaxCells = 64;             // along an axis

vec3 reach_of(const mat3& axes, vec3 half) {
    return mat3(abs(axes[0]), abs(axes[1]), abs(axes[2])) * half;
}

// The pieces at home, sorted into the cells of a grid.
class PieceGrid {
public:
    explicit PieceGrid(const Cut& cut) {
        vec3 high(0);
        for (const Piece& piece : cut.pieces) {
            const vec3 reach = reach_of(mat3_cast(piece.home.rotation), piece.half) + kMaxGap;
            const auto& box = boxes_.emplace_back(std::array{piece.home.position - reach, piece.home.position + reach});
            low_ = min(low_, box[0]);
            high = max(high, box[1]);
        }
        cell_ = max((high - low_) / float{kMaxCells}, 2 * cut.edge);
        extent_ = glm::ivec3((high - low_) / cell_) + 1;
        cells_.resize(static_cast<std::size_t>(extent_.x) * extent_.y * extent_.z);
        for (int piece = 0; piece < std::ssize(boxes_); ++piece) {
            for_each_cell(piece, [&](std::vector<int>& cell) { cell.push_back(piece); });
        }
    }

    // The other pieces whose bounds touch this one's, once each.
    void find_near(int piece, std::vector<int>& near) {
        near.clear();
        for_each_cell(piece, [&](const std::vector<int>& cell) {
            for (const int other : cell) {
                const bool touch =
                    all(lessThan(max(boxes_[piece][0], boxes_[other][0]), min(boxes_[piece][1], boxes_[other][1])));
                if (touch && other != piece) near.push_back(other);
            }
        });
        std::ranges::sort(near);
        near.erase(std::unique(near.begin(), near.end()), near.end());
    }

private:
    template <typename Visit>
    void for_each_cell(int piece, Visit visit) {
        const glm::ivec3 from((boxes_[piece][0] - low_) / cell_);
        const glm::ivec3 to((boxes_[piece][1] - low_) / cell_);
        for (int z = from.z; z <= to.z; ++z) {
            for (int y = from.y; y <= to.y; ++y) {
                for (int x = from.x; x <= to.x; ++x) visit(cells_[(z * extent_.y + y) * extent_.x + x]);
            }
        }
    }

    std::vector<std::array<vec3, 2>> boxes_;  // the low corner and the high one
    vec3 low_{0};
    vec3 cell_{1};
    glm::ivec3 extent_{1};
    std::vector<std::vector<int>> cells_;
};

struct Touch {
    int side = 0;     // its place in FaceBits
    float share = 0;  // of that face
    vec3 offset{0};
};

// Where `other` lies flat against `piece` at home, if it is square to it.
std::optional<Touch> touch_of(const Piece& piece, const Piece& other) {
    const quat back = conjugate(piece.home.rotation);
    const mat3 axes = mat3_cast(back * other.home.rotation);
    if (dot(reach_of(axes, vec3(1)), vec3(1)) > 3 + kMaxSkew) return std::nullopt;
    const vec3 offset = back * (other.home.position - piece.home.position);
    const vec3 half = reach_of(axes, other.half);
    const vec3 overlap = min(offset + half, piece.half) - max(offset - half, -piece.half);
    const vec3 shares = overlap / (2.0F * piece.half);
    for (int axis = 0; axis < 3; ++axis) {
        const int across = (axis + 1) % 3;
        const int up = (axis + 2) % 3;
        if (std::abs(overlap[axis]) < kMaxGap && std::min(overlap[across], overlap[up]) > kMaxGap) {
            return Touch{2 * axis + (offset[axis] > 0 ? 1 : 0), shares[across] * shares[up], offset};
        }
    }
    return std::nullopt;
}

}  // namespace

void HiddenFaces::load(const std::shared_ptr<const Cut>& cut) {
    if (!cut_.changes_to(cut)) return;
    contacts_.clear();
    first_contact_ = {0};
    PieceGrid grid(*cut);
    std::vector<int> near;
    for (int index = 0; const Piece& piece : cut->pieces) {
        grid.find_near(index++, near);
        std::array<float, 6> shares{};
        for (const int other : near) {
            const std::optional<Touch> touch = touch_of(piece, cut->pieces[other]);
            if (!touch) continue;
            shares[touch->side] += touch->share;
            contacts_.push_back({other, static_cast<FaceBits>(1 << touch->side),
                                 piece.home.rotation == cut->pieces[other].home.rotation, touch->offset});
        }
        const auto in_part = [&](const Contact& contact) {
            return shares[std::countr_zero(contact.face)] < kCoveredShare;
        };
        contacts_.erase(std::remove_if(contacts_.begin() + first_contact_.back(), contacts_.end(), in_part),
                        contacts_.end());
        first_contact_.push_back(static_cast<int>(contacts_.size()));
    }
}

void HiddenFaces::update(const Frame& frame, float loosest) {
    load(frame.cut);
    const std::vector<Piece>& pieces = frame.cut->pieces;
    places_.resize(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Cuboid& cuboid = frame.cuboids[i];
        const bool joined = cuboid.loose <= loosest && cuboid.part == Part{};
        places_[i] = !joined ? Place::apart : cuboid.pose == pieces[i].home ? Place::home : Place::moved;
    }

    hidden_.assign(frame.cuboids.size(), 0);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        if (places_[i] == Place::apart) continue;
        const Pose& pose = frame.cuboids[i].pose;
        const auto holds = [&](const Contact& contact) {
            if (places_[i] == Place::home && places_[contact.piece] == Place::home) return true;
            const Pose& other = frame.cuboids[contact.piece].pose;
            if (places_[contact.piece] == Place::apart || !contact.parallel || other.rotation != pose.rotation)
                return false;
            const vec3 gap = other.position - pose.position - pose.rotation * contact.offset;
            return dot(gap, gap) < square(kMaxGap);
        };
        unsigned covered = 0;
        unsigned opened = 0;
        for (int at = first_contact_[i]; at < first_contact_[i + 1]; ++at) {
            (holds(contacts_[at]) ? covered : opened) |= contacts_[at].face;
        }
        hidden_[i] = static_cast<FaceBits>(covered & ~opened);
    }
}

}  // namespace dc
