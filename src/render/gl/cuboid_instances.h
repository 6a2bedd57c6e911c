// A frame's cuboids as the shaders take them, sorted so that a hidden pixel is seldom shaded.
#pragma once

#include <array>
#include <vector>

#include "render/gl/shader_source.h"
#include "scene/frame.h"
#include "scenery/body_colours.h"
#include "scenery/hidden_faces.h"

namespace dc {

// The attributes of shaders/cuboid.glsl.
struct CuboidInstance {
    vec4 position_loose{0};
    vec4 rotation{0};
    vec4 half_renewed{0};
    vec4 picture_map{0};
    vec4 body_heat{0};
    vec4 centre_painted{0};
    vec2 relief_offset{0};
    std::array<std::uint8_t, 4> cracks;
    FaceBits broken;
    FaceBits pictured;
    FaceBits drawn;  // by the pass that the record is for. A record of pictures() has exactly one
    FaceBits passing;
    vec3 home_position{0};
    vec3 rest_position{0};
    vec4 rest_rotation{0};
};

struct InstanceRange {
    int first = 0;
    int count = 0;
};

class CuboidInstances {
public:
    void load(const std::shared_ptr<const Cut>& cut) { hidden_.load(cut); }
    // Between `rounded` cuboids that are at all loose, the rims of the touching faces show.
    void update(const Frame& frame, bool rounded);

    const std::vector<CuboidInstance>& records() const { return records_; }
    // All but those that their neighbours cover from the camera, from the sun and from the floor's mirror.
    InstanceRange exposed() const { return {0, in_view_.first + in_view_.count}; }
    // Those that the view may show: plain() and then the others, each from near to far. Of glass, all are plain().
    InstanceRange in_view() const { return in_view_; }
    // Those that may show a face without a picture.
    InstanceRange plain() const { return plain_; }
    // One for each pictured face of in_view() that looks at the camera, in that order.
    InstanceRange pictures(FaceWear wear) const { return pictures_[static_cast<int>(wear)]; }
    bool renewing() const { return renewing_; }
    bool painted() const { return painted_; }

private:
    int group_of(const Frame& frame, int index, bool in_view) const;
    void sort(const Frame& frame);
    CuboidInstance instance_of(const Frame& frame, int index) const;

    BodyColours bodies_;
    HiddenFaces hidden_;
    std::vector<int> buckets_;
    std::vector<int> order_;
    std::vector<CuboidInstance> records_;
    InstanceRange in_view_;
    InstanceRange plain_;
    std::array<InstanceRange, 3> pictures_;
    bool renewing_ = false;
    bool painted_ = false;
};

}  // namespace dc
