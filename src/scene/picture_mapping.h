// Which faces of a cuboid show the picture, and which part of it. Both renderers read this.
//
// In a flat cut a front face shows Piece::pixels. In any other, the point p of a cuboid, in its own axes, shows the
// picture at Cut::camera.project(home.position + home.rotation * p), where `home` is home_of() the cuboid.
#pragma once

#include "scene/frame.h"

namespace dc {

// The faces of a part that were on the outside of its piece. The others are broken.
inline FaceBits unbroken_faces(const Part& part) {
    FaceBits faces = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (part.low[axis] <= -1) faces |= face_bit(axis, false);
        if (part.high[axis] >= 1) faces |= face_bit(axis, true);
    }
    return faces;
}

inline FaceBits pictured_faces(const Piece& piece, const Part& part) {
    return piece.pictured & unbroken_faces(part);
}

// The faces of a box that can be seen from a point.
inline FaceBits faces_towards(vec3 point, const Pose& pose, vec3 half) {
    const vec3 local = conjugate(pose.rotation) * (point - pose.position);
    FaceBits faces = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(local[axis]) > half[axis]) faces |= face_bit(axis, local[axis] > 0);
    }
    return faces;
}

// The faces that show passing_picture() of the picture over their material.
inline FaceBits passing_faces(const Cut& cut, const Piece& piece, const Part& part) {
    return faces_towards(cut.camera.position, piece.home, piece.half) & unbroken_faces(part) & ~piece.pictured;
}

inline bool shows_passing_picture(const Frame& frame) {
    return !frame.cut->flat && passing_picture(frame.presence) > 0;
}

// Where a part lies while its piece is at home.
inline Pose home_of(const Piece& piece, const Part& part) {
    return {piece.home.position + piece.home.rotation * part.centre(piece), piece.home.rotation};
}

}  // namespace dc
