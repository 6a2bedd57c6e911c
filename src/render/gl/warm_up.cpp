#include "render/gl/warm_up.h"

#include <algorithm>

namespace dc {

std::vector<Frame> warm_up_frames(const Frame& held) {
    Frame frame = held;
    frame.presence = 1;
    frame.camera = {.position = {0, 0.5F, 3}};
    frame.view = {0, 0, frame.canvas.width, frame.canvas.height};
    frame.next_texture = frame.texture;
    // Three cuboids of one piece: as part of the wall, loose, and cracked.
    frame.cut = std::make_shared<const Cut>(Cut{{held.cut->pieces[0]}, held.cut->edge});
    const Pose pose{{0, 0.5F, 0}};
    frame.cuboids = {{.pose = pose}, {.pose = pose, .loose = 1}, {.pose = pose, .cracks = {1}}};
    frame.props = {{.pose = pose, .half = vec3(0.1F)}};
    frame.dust = {{.centre = pose.position, .radius = 0.1F}};
    frame.particles = {{.centre = pose.position}};

    // A flash and rings each make another floor.
    std::vector<Frame> frames(4, frame);
    frames[1].flash.colour = frames[3].flash.colour = vec3(1);
    frames[2].rings = frames[3].rings = {{.radius = 1, .width = 1}};

    Frame& ending = frames.back();
    ending.focus.blur = kMaxBlur;
    ending.floor_painted = 1;
    ending.projection = std::make_shared<const Projection>(Projection{frame.camera, {pose, pose, pose}});
    for (Cuboid& cuboid : ending.cuboids) cuboid.renewed = cuboid.painted = 1;
    return frames;
}

}  // namespace dc
