// The state of the frame that is being drawn: its uniforms, its current target, and how that is blended.
#pragma once

#include "render/gl/texture.h"
#include "render/gl/uniforms.h"

namespace dc {

// Only `over` and `under` change the target's alpha, which otherwise holds the codes of shaders/edge_code.glsl.
enum class Blend { none, straight, premultiplied, added, over, under };

void set_blend(Blend blend);

class DrawState {
public:
    DrawState() { upload(); }

    // Draws into the target from now on, with the uniforms as they are now.
    void select(const Target& target, const Frame& frame, ViewKind view = ViewKind::direct);

    Uniforms uniforms;

private:
    void upload();

    GlObject buffer_{GlObject::Kind::buffer};
};

}  // namespace dc
