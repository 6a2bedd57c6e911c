// What happens in a simulation, as one stream of typed events. Dust, spray, cracks and sound only read it.
// Lengths are in wall heights, with the axes of scene/frame.h. A body is named by its id, as in Cuboid::body.
#pragma once

#include <variant>
#include <vector>

#include "base/math.h"

namespace dc {

// An edge of a picture face.
enum class Side { left, right, bottom, top };

namespace event {

inline constexpr int kFloor = -1;

// Two bodies met, faster than a fall from half a cuboid's height. A fall from the top of a wall ends at a speed of 1.3.
struct Impact {
    int body = 0;  // the faster one
    int other = kFloor;
    vec3 point{0};
    vec3 normal{0, 1, 0};  // from `other` towards `body`
    float speed = 0;       // of their approach
    float mass = 0;        // of `body`: its volume times its density, where that of stone is 1
    float size = 0;        // the longest side of `body`, or its diameter
    bool iron = false;     // `body` is a ball, and not of the structure's material

    float energy() const { return mass * speed * speed / 2; }
};

// A piece stopped being a seamless part of the structure or of a slab, and became a block of its own.
struct Release {
    int body = 0;
};

// A piece broke into parts, or lost chips.
struct Split {
    int body = 0;
    vec3 point{0};
    float size = 0;  // its longest side before it broke
};

// A joint opened along one edge of a piece.
struct Crack {
    int body = 0;
    Side side = Side::left;
};

// A flash and sparks. It moves nothing.
struct Explosion {
    vec3 centre{0};
    float radius = 0;
};

// A cloud of dust that no impact raised.
struct Dust {
    vec3 centre{0};
    vec3 velocity{0};
    float radius = 0;  // when it has fully spread
    float opacity = 0;
};

}  // namespace event

// NOLINTNEXTLINE(bugprone-exception-escape): none of its types throws, so the variant always has a value
struct Event {
    float time = 0;  // seconds
    std::variant<event::Impact, event::Release, event::Split, event::Crack, event::Explosion, event::Dust> what;

    // Null if it is of another type.
    template <typename Type>
    const Type* as() const {
        return std::get_if<Type>(&what);
    }
};

}  // namespace dc
