#include "show/simulation/recording.h"

#include <array>
#include <bit>
#include <stdexcept>

#include "base/simd_vector.h"

namespace dc {
namespace {

constexpr std::size_t kMaxImpacts = 48;  // of a tick
constexpr float kPositionLimit = (1 << 19) - 1;
constexpr float kPositionUnits = 1 << 15;  // in a wall height: a fifteenth of a pixel at 4K
constexpr float kRotationUnits = (1 << 13) - 1;

template <typename Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

std::uint64_t bit_at(int index) {
    return std::uint64_t{1} << index;
}

}  // namespace

Recording::Recording(std::vector<Pose> start, int ticks_a_second)
    : start_(std::move(start)),
      tracks_(start_.size()),
      keys_(1),
      last_change_(start_.size(), -1),
      pieces_(static_cast<int>(start_.size())),
      rate_(static_cast<float>(ticks_a_second)) {}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"  // the values are clamped to the fields' widths
Recording::Key Recording::pack(int body, const Pose& pose) const {
    static_assert(sizeof(Key) == 16);
    const vec3 offset =
        glm::clamp((pose.position - start_[body].position) * kPositionUnits, -kPositionLimit, kPositionLimit);
    const quat turn = pose.rotation * kRotationUnits;
    const simd::Ints4 place = simd::to_nearest4(simd::Floats4{offset.x, offset.y, offset.z, 0});
    const simd::Ints4 parts = simd::to_nearest4(simd::Floats4{turn.x, turn.y, turn.z, turn.w});
    const auto part = [&](int lane) { return static_cast<std::int16_t>(parts[lane]); };
    return {place[0], place[1], place[2], part(0), part(1), part(2), part(3)};
}
#pragma GCC diagnostic pop

Pose Recording::unpack(int body, const Key& key) const {
    const vec3 offset(key.x, key.y, key.z);
    const vec4 turn(key.qx, key.qy, key.qz, key.qw);
    return {start_[body].position + offset / kPositionUnits, normalize(quat(turn.w, turn.x, turn.y, turn.z))};
}

std::vector<Event> without_faint_impacts(std::span<const Event> events) {
    std::vector<float> energies;
    for (const Event& event : events) {
        if (const auto* impact = event.as<event::Impact>()) energies.push_back(impact->energy());
    }
    float too_weak = -1;
    if (energies.size() > kMaxImpacts) {
        std::ranges::nth_element(energies, energies.begin() + kMaxImpacts, std::greater{});
        too_weak = energies[kMaxImpacts];
    }
    std::vector<Event> kept;
    std::size_t room = kMaxImpacts;
    for (const Event& event : events) {
        const auto* impact = event.as<event::Impact>();
        if (impact != nullptr && (room == 0 || impact->energy() < too_weak)) continue;
        room -= impact != nullptr ? 1 : 0;
        kept.push_back(event);
    }
    return kept;
}

std::span<const Event> Recording::events(float from, float until) const {
    const auto first = std::ranges::upper_bound(events_, from, {}, &Event::time);
    return {first, std::ranges::upper_bound(first, events_.end(), until, {}, &Event::time)};
}

void Recording::record(const Tick& tick) {
    if (full()) throw std::length_error("a fall is too long to record");
    ++ticks_;
    std::ranges::copy(without_faint_impacts(tick.events), std::back_inserter(events_));
    const std::vector<Pose>& poses = tick.poses;
    last_change_.resize(poses.size(), -1);
    tracks_.resize(poses.size());
    for (const int body : tick.changed) {
        changes_.push_back({tick.bodies[body], ticks_, last_change_[body]});
        last_change_[body] = static_cast<int>(changes_.size()) - 1;
    }
    moves_.resize((poses.size() + kGroup - 1) / kGroup);
    for (std::vector<Moves>& moves : moves_) moves.resize(ticks_ + 1);
    std::vector<Key>& keys = keys_.emplace_back();
    keys.reserve(poses.size());
    for (int body = 0; body < std::ssize(poses); ++body) {
        Moves& moves = moves_[body / kGroup].back();
        if (body % kGroup == 0) moves.first_key = static_cast<int>(keys.size());
        Pose pose = poses[body];
        if (const Body* row = row_at(body, ticks_)) pose.position -= pose.rotation * row->offset;
        if (body == std::ssize(start_)) start_.push_back(pose);
        Track& track = tracks_[body];
        if (track.first_tick == 0 && pose == start_[body]) continue;
        const Key key = pack(body, pose);
        if (track.first_tick != 0 && key == track.last) continue;
        track = {track.first_tick == 0 ? ticks_ : track.first_tick, ticks_, key};
        moves.bodies |= bit_at(body % kGroup);
        keys.push_back(key);
    }
    keys.shrink_to_fit();
    key_count_ += keys.size();
}

const Body* Recording::row_at(int body, int tick) const {
    int change = last_change_[body];
    while (change >= 0 && changes_[change].tick > tick) change = changes_[change].previous;
    return change >= 0 ? &changes_[change].body : nullptr;
}

Snapshot Recording::sample(float time) const {
    const int tick = tick_at(time);
    const auto count = static_cast<int>(start_.size());
    Snapshot snapshot;
    snapshot.cuboids.reserve(count);
    std::array<Pose, kGroup> poses;
    for (int body = 0; body < count; ++body) {
        const Body* row = row_at(body, tick);
        if (row == nullptr && body >= pieces_) break;
        if (body % kGroup == 0) sample_tracks(body, time, std::span(poses).first(std::min(count - body, kGroup)));
        Pose pose = poses[body % kGroup];
        if (row != nullptr) pose.position += pose.rotation * row->offset;
        snapshot.add(body, row != nullptr ? *row : Body{.piece = body}, pose);
    }
    return snapshot;
}

template <typename Visit>
std::uint64_t Recording::for_each_key(int group, int tick, std::uint64_t wanted, Visit visit) const {
    const Moves& moves = moves_[group][tick];
    const std::uint64_t found = moves.bodies & wanted;
    if (found == 0) return 0;
    const std::uint64_t skipped = bit_at(std::countr_zero(found)) - 1;
    const std::uint64_t reached = ~std::uint64_t{0} >> std::countl_zero(found);
    const Key* key = &keys_[tick][moves.first_key + std::popcount(moves.bodies & skipped)];
    for_each_bit(moves.bodies & reached & ~skipped, [&](int bit) {
        if ((found & bit_at(bit)) != 0) visit(group * kGroup + bit, unpack(group * kGroup + bit, *key));
        ++key;
    });
    return found;
}

void Recording::sample_tracks(int first, float time, std::span<Pose> poses) const {
    const int group = first / kGroup;
    const int tick = tick_at(time);
    std::uint64_t all = 0;
    std::uint64_t sought = 0;
    for (int body = first; Pose & pose : poses) {
        const Track& track = tracks_[body];
        if (track.first_tick == 0 || tick < track.first_tick) {
            pose = start_[body];
        } else if (tick >= track.last_tick) {
            pose = unpack(body, track.last);
        } else {
            sought |= bit_at(body % kGroup);
        }
        all |= bit_at(body++ % kGroup);
    }
    // A body that pauses lies where its latest key put it.
    for (int earlier = tick; sought != 0; --earlier)
        sought ^= for_each_key(group, earlier, sought, [&](int body, const Pose& key) { poses[body - first] = key; });

    const float share = std::max(time, 0.0F) * rate_ - static_cast<float>(tick);
    if (tick >= ticks_ || share == 0) return;
    for_each_key(group, tick + 1, all, [&](int body, const Pose& to) {
        Pose& pose = poses[body - first];
        const float side = dot(pose.rotation, to.rotation) < 0 ? -1 : 1;
        pose = {mix(pose.position, to.position, share),
                normalize(pose.rotation * (1 - share) + to.rotation * (share * side))};
    });
}

}  // namespace dc
