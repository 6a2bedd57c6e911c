// Cues for structures that stand by their own weight. Taking away a little is enough: physics does the rest.
#pragma once

#include <span>
#include <vector>

#include "show/cues/cues.h"
#include "show/structures/structure.h"

namespace dc {

// A building, a stack or a ring of a structure.
struct Group {
    std::vector<int> pieces;
    vec3 low{INFINITY};  // the corners of the box round it
    vec3 high{-INFINITY};

    Group(const Structure& structure, std::vector<int> members);
    // On the floor.
    vec3 foot() const { return (low + high) * vec3(0.5F, 0, 0.5F); }
};

std::vector<Group> groups_of(const Structure& structure);

// Knocks a wedge out of its foot, and tips what still stands of it over in a level direction.
void fell(Cues& cues, const Structure& structure, const Group& group, vec3 direction, float time, Random& random);

// Throws the pieces within `radius` of `centre` outwards and along `velocity`, in a cloud of dust.
void blow_out(Cues& cues, const Structure& structure, vec3 centre, float radius, vec3 velocity, float time,
              Random& random);

}  // namespace dc
