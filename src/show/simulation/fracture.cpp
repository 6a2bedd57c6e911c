#include "show/simulation/fracture.h"

#include "show/tuning.h"

namespace dc {
namespace {

float volume_of(vec3 half) {
    return 8 * half.x * half.y * half.z;
}

// About its own axes, and in proportion only.
vec3 inertia_of(vec3 half) {
    const vec3 squares = half * half;
    return (squares.x + squares.y + squares.z - squares) * volume_of(half);
}

int budget(int pieces, float share, int limit, const Mechanics& mechanics) {
    const int full =
        std::min(static_cast<int>(static_cast<float>(pieces) * share) + std::min(pieces, tuning::kCoarseExtra), limit);
    return static_cast<int>(static_cast<float>(full) *
                            std::min(tuning::kFullShareSpeed / mechanics.breaking_speed, 1.0F));
}

// The highest piece over each square of the floor, standing or flying.
class HeightMap {
public:
    HeightMap(std::span<const Pose> pieces, float edge) : side_(kSquareSide * edge), tops_(kSquares * kSquares) {
        for (const Pose& piece : pieces) {
            float& top = tops_[square_of(piece.position)];
            top = std::max(top, piece.position.y);
        }
    }

    bool covers(vec3 point) const { return tops_[square_of(point)] > point.y + side_; }

private:
    static constexpr float kSquareSide = 2;  // edges
    static constexpr int kSquares = 128;     // each way, after which the map repeats

    int square_of(vec3 point) const {
        const auto index = [&](float at) { return static_cast<int>(std::floor(at / side_)) & (kSquares - 1); };
        return index(point.x) * kSquares + index(point.z);
    }

    float side_;
    std::vector<float> tops_;
};

}  // namespace

std::vector<Part> split_piece(const Piece& piece, float edge, int count, bool grained, Random& random) {
    std::vector<Part> parts(1);
    while (std::ssize(parts) < count) {
        Part& largest = parts.front();
        const vec3 size = 2.0F * largest.half(piece) / edge;
        const int axis = grained || size.y * random.between(0.8F, 1.25F) > size.x ? 1 : 0;
        const float share =
            std::max(random.between(tuning::kMinCutShare, tuning::kMaxCutShare), tuning::kMinPartWidth / size[axis]);
        if (share > tuning::kMaxCutShare) break;
        Part other = largest;
        const float cut = glm::mix(other.low[axis], other.high[axis], random.chance(0.5F) ? share : 1 - share);
        largest.high[axis] = other.low[axis] = cut;
        parts.push_back(other);
        std::ranges::stable_sort(parts, std::greater{}, [&](const Part& part) { return volume_of(part.half(piece)); });
    }
    return parts;
}

Fracture::Fracture(const Structure& structure, const Mechanics& mechanics, int max_cuboids, Random random)
    : structure_(structure), mechanics_(mechanics), random_(random), damage_(structure.count()) {
    const int room = std::max(max_cuboids - structure.count(), 0);
    max_parts_ = std::min(budget(structure.count(), tuning::kPartShare, tuning::kMaxNewParts, mechanics), room * 2 / 3);
    max_chips_ =
        std::min(budget(structure.count(), tuning::kChipShare, tuning::kMaxChips, mechanics), room - max_parts_);
    const float breaking_speed = mechanics.breaking_speed * std::sqrt(2 * kGravity);
    for (const Piece& piece : structure.cut->pieces) {
        const float size =
            portable::pow(4 * piece.half.x * piece.half.y / square(structure.cut->edge), tuning::kSizeEffect);
        strengths_.push_back(breaking_speed * size * random_.between(tuning::kWeakest, tuning::kStrongest));
    }
}

void Fracture::break_struck(BodyTable& bodies, std::span<const event::Impact> impacts, float fallen, Tick& tick,
                            std::vector<Event>& events) {
    const auto hard = [](const event::Impact& impact) { return impact.speed > tuning::kHardSpeed; };
    if (std::isinf(mechanics_.breaking_speed) || std::ranges::none_of(impacts, hard)) return;
    const HeightMap tops(std::span(tick.poses).first(structure_.count()), structure_.cut->edge);
    const float landed =
        fallen - tuning::kFastWeight * static_cast<float>(tick.fast) / static_cast<float>(structure_.count());
    const auto due = [share = std::min(square(landed) + tuning::kHeadStart, 1.0F)](int all) {
        return static_cast<int>(static_cast<float>(all) * share);
    };
    const int chips_due = due(max_chips_);
    for (const event::Impact& hit : impacts) {
        if (!hard(hit)) continue;
        for (const int piece : {hit.body, hit.other}) {
            if (piece < 0 || piece >= structure_.count() || damage_[piece] == Damage::split) continue;
            const int used = parts_;
            const float scarcity =
                tuning::kScarcity * static_cast<float>(used) / static_cast<float>(due(max_parts_) + 1);
            const float cover =
                tops.covers(tick.poses[piece].position) ? tuning::kCoveredStrength : tuning::kExposedStrength;
            const float hardness = hit.speed / (strengths_[piece] * cover * (1 + scarcity));
            if (hardness < tuning::kChippingShare || !bodies.awake(piece) || bodies.bonded(piece)) continue;

            const bool splits = hardness >= 1 && used < due(max_parts_);
            const int chips = std::min(splits ? 1 + random_.below(3) : 1, chips_due - chips_);
            // A chip alone is worth less than one that marks a split, so it gets only two thirds of them.
            if (!splits && (damage_[piece] == Damage::chipped || 3 * chips_ >= 2 * chips_due)) continue;
            throw_chips(bodies, piece, hit, chips, tick);
            damage_[piece] = Damage::chipped;
            const int count = 2 + random_.below(2) + static_cast<int>(hardness > tuning::kSmashingShare);
            if (splits &&
                split(bodies, piece, hit.speed, std::min({count, tuning::kMaxParts, max_parts_ - used + 1}), tick))
                damage_[piece] = Damage::split;
            const vec3 size = 2.0F * structure_.piece(piece).half;
            if (chips > 0 || damage_[piece] == Damage::split)
                events.push_back({tick.time, event::Split{piece, hit.point, std::max({size.x, size.y, size.z})}});
        }
    }
}

// The parts fly from their common centre, and the first turns against the others, so both momenta stay as they were.
bool Fracture::split(BodyTable& bodies, int piece, float speed, int count, Tick& tick) {
    const Piece& whole = structure_.piece(piece);
    const float edge = structure_.cut->edge;
    const std::vector<Part> parts = split_piece(whole, edge, count, mechanics_.grained, random_);
    if (parts.size() < 2) return false;
    const quat rotation = bodies.pose(piece).rotation;
    const int second = bodies.split(piece, parts);
    parts_ += bodies.count() - second;
    tick.poses.resize(bodies.count());
    const float swelling = tuning::kBurstSpeed * speed / std::max(edge, whole.half.x + whole.half.y);
    vec3 spin_momentum(0);
    for (int i = static_cast<int>(parts.size()) - 1; i >= 0; --i) {
        const Part& part = parts[i];
        const vec3 inertia = inertia_of(part.half(whole));
        const vec3 spin =
            i > 0 ? random_.in_ball() * std::min(swelling, tuning::kMaxPartSpin) : -spin_momentum / inertia;
        spin_momentum += inertia * spin;
        const int body = i > 0 ? second + i - 1 : piece;
        bodies.push(body, rotation * part.centre(whole) * swelling, rotation * spin);
        tick.poses[body] = bodies.pose(body);
    }
    return true;
}

void Fracture::throw_chips(BodyTable& bodies, int piece, const event::Impact& hit, int count, Tick& tick) {
    const Piece& whole = structure_.piece(piece);
    const Pose pose = bodies.pose(piece);
    const vec3 struck = conjugate(pose.rotation) * (hit.point - pose.position) / whole.half;
    // Up, and away from the wall, where it will be seen.
    const vec3 outward(0, 0.9F, pose.position.z < whole.home.position.z ? -1 : 1);
    for (int i = 0; i < count; ++i, ++chips_) {
        vec3 half{random_.between(tuning::kMinChipHalf, tuning::kMaxChipHalf),
                  random_.between(tuning::kMinChipHalf, tuning::kMaxChipHalf), tuning::kMinChipHalf};
        if (mechanics_.grained) half = {2 * half.x, tuning::kMinChipHalf, tuning::kMinChipHalf};
        half = min(half * structure_.cut->edge / whole.half, tuning::kChipInset / 2);
        const vec3 middle = clamp(struck + random_.in_ball(), half - tuning::kChipInset, tuning::kChipInset - half);
        const Part part{middle - half, middle + half};
        const vec3 lever = pose.rotation * part.centre(whole);
        const vec3 way = random_.in_ball() + outward + lever * vec3(1, 0, 1) / length(whole.half);
        flying_.push_back({{.pose = {pose.position + lever, pose.rotation},
                            .half = part.half(whole),
                            .velocity = bodies.velocity(piece) / 2.0F +
                                        way * (tuning::kChipSpeed * std::min(hit.speed, tuning::kMaxChipBlow)),
                            .spin = random_.in_ball() * tuning::kMaxChipSpin},
                           bodies.add_chip(piece, part)});
        tick.poses.push_back(flying_.back().chip.pose);
    }
}

void Fracture::brake_chips(float step) {
    for (auto& [chip, id] : flying_) {
        chip.velocity *= 1 - tuning::kChipDrag * step;
        chip.spin *= 1 - tuning::kChipDrag * step;
        chip.lies = length(chip.velocity) + length(chip.spin) * length(chip.half) < tuning::kChipLyingSpeed / 10;
    }
}

void Fracture::move_chips(const BodyTable& bodies, float gravity, float step, float front, std::vector<Pose>& poses) {
    for (auto& [chip, id] : flying_) {
        if (chip.pose.position.z > front) chip.velocity.z *= 1 - tuning::kChipDrag * step;
        chip.move(bodies, structure_.cut->edge, gravity, step);
        poses[id] = chip.pose;
    }
    std::erase_if(flying_,
                  [](const FlyingChip& flying) { return flying.chip.lies && flying.chip.support == event::kFloor; });
}

}  // namespace dc
