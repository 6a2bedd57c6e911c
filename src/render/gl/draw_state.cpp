#include "render/gl/draw_state.h"

namespace dc {

void set_blend(Blend blend) {
    switch (blend) {
        case Blend::none:
            glDisable(GL_BLEND);
            return;
        case Blend::straight:
            glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
            break;
        case Blend::premultiplied:
            glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
            break;
        case Blend::added:
            glBlendFuncSeparate(GL_ONE, GL_ONE, GL_ZERO, GL_ONE);
            break;
        case Blend::over:
            glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
            break;
        case Blend::under:
            glBlendFunc(GL_ONE_MINUS_DST_ALPHA, GL_ONE);
            break;
    }
    glEnable(GL_BLEND);
}

void DrawState::select(const Target& target, const Frame& frame, ViewKind view) {
    target.select();
    set_view(uniforms, frame, target.size, view);
    upload();
}

void DrawState::upload() {
    glBindBuffer(GL_UNIFORM_BUFFER, buffer_.name());
    glBufferData(GL_UNIFORM_BUFFER, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
    // Only now: OpenGL 3.3 refuses to bind a buffer without storage, and may fix its size when it is bound.
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer_.name());
}

}  // namespace dc
