// The frame that is being drawn: its uniforms, the target that they are set for, and how that is blended.
#pragma once

#include "render/gl/texture.h"
#include "render/gl/uniforms.h"

namespace dc {

// None of them changes the target's alpha, which holds edge codes, but for the last two.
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
