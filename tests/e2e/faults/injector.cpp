#include "e2e/faults/injector.h"

#include <windows.h>

#include <glad/gl.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "platform/detached.h"
#include "render/gl/object.h"

namespace dc {
namespace {

int overflow_stack(int depth) {
    std::array<volatile int, 256> frame{};
    frame[0] = depth;
    return depth < 0 ? 0 : overflow_stack(depth + 1) + frame[0];
}

Picture fetch_or_fail(const PictureFeed& feed) {
    if (injector.strikes(Fault::worker_throws)) throw std::runtime_error("an injected exception");
    if (injector.strikes(Fault::worker_crashes)) write_to_nowhere();
    if (injector.strikes(Fault::worker_aborts)) std::abort();
    if (injector.strikes(Fault::worker_overflows)) injector.pictures += overflow_stack(0);
    ++injector.pictures;
    return feed();
}

void count_frame_or_fail() {
    if (injector.strikes(Fault::drawing_hangs)) Sleep(INFINITE);
    ++injector.frames;
    const double now = seconds_now();
    const double interval = now - injector.last_frame_time.exchange(now);
    injector.moving_frames += interval < 0.5 ? 1 : 0;
    injector.frames_at_30 += std::abs(interval * 30 - 1) < 0.2 ? 1 : 0;
}

PFNGLSHADERSOURCEPROC true_shader_source = nullptr;

void GLAD_API_PTR spoil_shader(GLuint shader, GLsizei /*count*/, const GLchar* const* /*text*/,
                               const GLint* /*sizes*/) {
    const GLchar* nonsense = "#version 330 core\nnonsense";
    true_shader_source(shader, 1, &nonsense, nullptr);
}

GLenum GLAD_API_PTR reset_status() {
    return injector.strikes(Fault::context_lost) ? GL_UNKNOWN_CONTEXT_RESET_ARB : GL_NO_ERROR;
}

// Stands for any function without a result: in the 64-bit calling convention the caller clears the arguments away.
void do_nothing() {}

template <typename... Pointers>
void silence(Pointers&... functions) {
    ((functions = reinterpret_cast<Pointers>(do_nothing)), ...);
}

// The real renderer has just loaded the driver's functions, some of which this replaces.
class FaultyRenderer final : public Renderer {
public:
    explicit FaultyRenderer(std::unique_ptr<Renderer> real) : real_(std::move(real)) {
        glGetGraphicsResetStatusARB = reset_status;
        if (injector.fault == Fault::bad_shader) true_shader_source = std::exchange(glShaderSource, spoil_shader);
        if (injector.fault != Fault::no_gpu) return;
        silence(glDrawArrays, glDrawArraysInstanced, glDrawElementsInstanced, glClear, glBlitFramebuffer,
                glGenerateMipmap);
    }

    std::string name() const override { return real_->name(); }
    bool has_gpu() const override { return real_->has_gpu(); }
    bool prepare(const Frame& held, const Quality& quality) override { return real_->prepare(held, quality); }
    void draw(const Frame& frame, const Quality& quality) override { real_->draw(frame, quality); }
    std::shared_ptr<const Image> image() override { return real_->image(); }
    std::optional<double> gpu_seconds() override { return real_->gpu_seconds(); }

    bool present(std::span<const Overlay> overlays) override {
        count_frame_or_fail();
        if (injector.strikes(Fault::driver_dies)) TerminateProcess(GetCurrentProcess(), STATUS_STACK_BUFFER_OVERRUN);
        injector.gl_objects = GlObject::count_alive();
        return injector.fault == Fault::no_gpu || real_->present(overlays);
    }

private:
    std::unique_ptr<Renderer> real_;
};

class FaultySurface final : public Surface {
public:
    explicit FaultySurface(std::shared_ptr<Surface> surface) : surface_(std::move(surface)) {}

    void show(std::shared_ptr<const Image> image) override {
        count_frame_or_fail();
        surface_->show(std::move(image));
    }

    std::future<RendererOpener> load_driver() override {
        return start_detached([pending = surface_->load_driver()]() mutable -> RendererOpener {
            return [open = pending.get()](FloorRendererMaker floor) {
                return std::make_unique<FaultyRenderer>(open(std::move(floor)));
            };
        });
    }

private:
    std::shared_ptr<Surface> surface_;
};

}  // namespace

void inject_faults(PlayerDesc& player) {
    for (PlaybackDesc& playback : player.playbacks) {
        playback.show.pictures = std::bind_front(fetch_or_fail, playback.show.pictures);
        for (Viewport& viewport : playback.viewports)
            viewport.surface = std::make_shared<FaultySurface>(viewport.surface);
    }
}

}  // namespace dc
