// Cuboids that fall as one body. A rigid slab that landed flat would just lie there as a mosaic; real stone stores
// the blow and springs apart, so each cuboid is given that spring as it lands.
#pragma once

#include <span>
#include <vector>

#include "show/simulation/body_table.h"

namespace dc {

// The structure must outlive it.
class Slabs {
public:
    enum class Origin {
        cue,      // it falls from afar and lands flat
        failure,  // it grinds its way out of a wall, or leans into something
    };

    Slabs(const Structure& structure, const Mechanics& mechanics, Random random);

    // If nothing has broken it by `expiry`, it falls apart then.
    void add(BodyTable& bodies, std::span<const int> cuboids, Origin origin, float expiry);
    // After each step. Appends the cuboids whose slab has just broken.
    void follow(BodyTable& bodies, std::vector<int>& loosened);

    bool done() const { return members_.empty(); }

private:
    struct Member {
        int cuboid = 0;
        int middle = 0;  // a cuboid in the middle of its slab
        Origin origin = Origin::cue;
        float expiry = 0;
        float speed = 0;   // the highest that it reached
        float broke = -1;  // when; negative while the slab holds
    };

    void spring(BodyTable& bodies, const Member& member);

    const Structure& structure_;
    float bounce_;
    Random random_;
    WallNoise lumps_;
    std::vector<Member> members_;
};

}  // namespace dc
