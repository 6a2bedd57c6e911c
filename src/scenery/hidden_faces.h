// Finds the faces that neighbours cover altogether, so that neither renderer draws them. In a standing wall, a slab or
// a tower, that is two of every three faces that look at the eye.
#pragma once

#include <memory>
#include <vector>

#include "base/change_detector.h"
#include "scene/frame.h"

namespace dc {

class HiddenFaces {
public:
    // Finds which pieces touch at home. It costs nothing where the cut has not changed.
    void load(const std::shared_ptr<const Cut>& cut);

    // A face stays hidden while its piece and those that cover it are whole, lie as they do at home against each other,
    // and have a Cuboid::loose of `loosest` at most.
    void update(const Frame& frame, float loosest);
    FaceBits of(int cuboid) const { return hidden_[cuboid]; }

private:
    // A neighbour that is one of those which together cover a face.
    struct Contact {
        int piece = 0;
        FaceBits face = 0;
        bool parallel = false;  // at home the two have the same rotation
        vec3 offset{0};         // to the neighbour's centre, in the covered piece's own axes
    };

    enum class Place : std::uint8_t { apart, moved, home };

    ChangeDetector<Cut> cut_;
    std::vector<Contact> contacts_;
    std::vector<int> first_contact_;  // for each piece, and one more
    std::vector<Place> places_;
    std::vector<FaceBits> hidden_;
};

}  // namespace dc
