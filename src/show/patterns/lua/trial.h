// Walls of several sizes and shapes, on which to try a script without showing it.
#pragma once

#include <span>

#include "show/patterns/lua/binding.h"
#include "show/wall/wall.h"

namespace dc {

struct TrialWall {
    std::string_view name;
    Size canvas;
    int size = 0;
    Shape shape = Shape::cube;
    CameraMode camera = CameraMode::moving;
    bool desktop = false;  // it has windows
    bool plain = false;    // it is black all over
};

// The first is the usual one.
std::span<const TrialWall> trial_walls();

// The trial's wall, with the colours of a made-up picture. For a script that builds a structure, or that is for other
// structures than the wall, it is its own or the first of those. Throws ScriptError.
Structure trial_structure(const TrialWall& trial, const Script* script = nullptr);

// Throws ScriptError.
ScriptResult try_script(const Script& script, const TrialWall& trial, const PrintSink& print = {});

}  // namespace dc
