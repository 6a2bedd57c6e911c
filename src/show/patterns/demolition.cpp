#include "show/patterns/demolition.h"

#include <map>

namespace dc {

Group::Group(const Structure& structure, std::vector<int> members) : pieces(std::move(members)) {
    for (const int id : pieces) {
        const Piece& piece = structure.piece(id);
        low = min(low, piece.home.position - piece.half);
        high = max(high, piece.home.position + piece.half);
    }
}

std::vector<Group> groups_of(const Structure& structure) {
    std::map<int, std::vector<int>> numbered;
    for (int id = 0; id < std::ssize(structure.groups); ++id) numbered[structure.groups[id]].push_back(id);
    std::vector<Group> groups;
    groups.reserve(numbered.size());
    for (auto& [number, members] : numbered) groups.emplace_back(structure, std::move(members));
    return groups;
}

void fell(Cues& cues, const Structure& structure, const Group& group, vec3 direction, float time, Random& random) {
    constexpr float kWedge = 0.3F;     // the share of its height that goes on the side to which it falls
    constexpr float kCutTime = 0.35F;  // seconds from that side to the other
    constexpr float kKick = 0.42F;
    constexpr float kLeastCut = 1.6F;  // edges, on the other side
    constexpr float kLean = 0.33F;     // radians a second, of all that is above the wedge
    const float half = dot(abs(direction), group.high - group.low) / 2;
    for (const int id : group.pieces) {
        const vec3 offset = structure.piece(id).home.position - group.foot();
        const float forward = ramp(-half, half, dot(offset, direction));
        if (offset.y > kLeastCut * structure.cut->edge + kWedge * group.high.y * forward) {
            cues.releases.push_back({time, id, direction * (kLean * offset.y), cross(kUp, direction) * kLean, true});
            continue;
        }
        const vec3 outward = offset * vec3(1, 0, 1) / half;
        const vec3 way = direction * (2 * forward - 0.7F) + outward * 0.6F + random.in_ball() * 0.4F;
        cues.releases.push_back({time + kCutTime * (1 - forward) + offset.y, id,
                                 way * (kKick / std::max(length(way), 1.0F)), random.in_ball() * 4.0F, true});
    }
}

void blow_out(Cues& cues, const Structure& structure, vec3 centre, float radius, vec3 velocity, float time,
              Random& random) {
    const float reach = std::max(radius, 1.5F * structure.cut->edge);
    for (int id = 0; id < structure.count(); ++id) {
        const vec3 offset = (structure.piece(id).home.position - centre) / reach;
        if (length(offset) > 1) continue;
        const float force = (1 - 0.6F * dot(offset, offset)) * random.between(0.65F, 1.1F);
        cues.releases.push_back(
            {time, id, (velocity + offset * (0.5F * length(velocity))) * force, random.in_ball() * 6.0F});
    }
    for (int i = 0; i < 6; ++i) {
        const vec3 way = random.in_ball();
        cues.clouds.push_back(
            {time, centre + way * (0.6F * radius), way * radius - velocity * 0.2F, 0.7F * radius, 0.35F});
    }
}

}  // namespace dc
