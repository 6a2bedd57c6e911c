// What sound is made from, as a Frame is what a picture is made from.
#pragma once

#include <memory>
#include <vector>

#include "scene/camera.h"
#include "scene/event.h"

namespace dc {

struct Material;
struct Stage;

// What there is to hear over a short span of a show.
struct Soundscape {
    std::vector<Event> events;                 // in order, with their times in seconds from the start of the span
    std::shared_ptr<const Material> material;  // null in a hold
    std::shared_ptr<const Stage> stage;        // likewise
    Camera camera;
    float rate = 0;  // seconds of the fall for each of the show: small in slow motion, and negative in a rewind
};

}  // namespace dc
