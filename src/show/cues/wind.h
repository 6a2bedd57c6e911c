// Winds and force fields, and what they do to a cuboid.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/portable_math.h"
#include "show/tuning.h"

namespace dc {

inline constexpr int kMaxFieldSide = 128;

// Accelerations on a grid, whose corners are those of a box. Make one with sample_field().
struct ForceField {
    vec3 size{0};
    glm::ivec3 counts{0};
    std::vector<vec4> samples;  // x changes fastest. w is 1 where the field acts, and 0 where it does not
};

// Air that drags free cuboids along with it.
struct Wind {
    enum class Kind {
        still,  // slows everything
        whirl,  // a funnel that stands on `centre`, and has `radius` at the wall's top
        drain,  // draws what is above `centre` through a neck of `radius` there
        field,  // `field`, about `centre`, in still air
    };

    Kind kind = Kind::still;
    float from = 0;
    float until = 0;
    vec3 centre{0};
    vec3 drift{0};  // of the centre, each second after `from`
    float radius = 0;
    float speed = 0;
    float drag = 1;  // how many times a second a cuboid takes on the air's speed
    float lift = 0;  // the share of a cuboid's weight that a field carries
    ForceField field;
};

struct Air {
    vec3 velocity{0};
    float drag = 0;  // as Wind::drag; 0 where the wind does not reach
    float lift = 0;  // the share of a cuboid's weight that it carries
};

Air air_at(const Wind& wind, vec3 point, float time);

// `force_at` is given an offset from the middle of the box, and gives nothing where the field is not to act.
ForceField sample_field(vec3 size, const std::function<std::optional<vec3>(vec3)>& force_at);

// A whirl's radius at a height.
float funnel_radius(const Wind& whirl, float height);

}  // namespace dc
