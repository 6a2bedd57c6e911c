#include "render/gl/driver.h"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <string>

namespace dc {
namespace {

constexpr int kSamples = 4;
constexpr float kAnisotropy = 8;

// Parts of the names that drivers without a GPU give: Mesa's, Windows' own, Google's and Apple's.
constexpr std::array kSoftwareDrivers{"llvmpipe",    "softpipe",         "Software Rasterizer",
                                      "SWR",         "GDI Generic",      "Microsoft Basic Render",
                                      "SwiftShader", "Software Renderer"};

int load_functions(GlContext& context) {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    return gladLoadGLUserPtr([](void* from, const char* name) { return static_cast<GlContext*>(from)->find(name); },
                             &context);
}

std::string driver_text(GLenum which) {
    const auto* text = reinterpret_cast<const char*>(glGetString(which));
    return text != nullptr ? text : "";
}

int driver_number(GLenum which) {
    GLint number = 0;
    glGetIntegerv(which, &number);
    return number;
}

}  // namespace

GlDriver describe_driver(GlContext& context) {
    context.make_current();
    const int version = load_functions(context);
    if (version == 0) throw DriverError("OpenGL does not answer");
    const std::string name = driver_text(GL_RENDERER) + ", " + driver_text(GL_VERSION);
    if (version < GLAD_MAKE_VERSION(3, 3)) throw DriverError("OpenGL is older than 3.3: " + name);
    const auto is_named = [&](const char* part) { return name.find(part) != std::string::npos; };
    return {name, std::ranges::any_of(kSoftwareDrivers, is_named)};
}

GlLimits query_limits(bool software) {
    GlLimits limits{.texture_size = driver_number(GL_MAX_TEXTURE_SIZE),
                    .samples = std::min(kSamples, driver_number(GL_MAX_SAMPLES))};
    // llvmpipe's anisotropic filter blurs a picture that is shown texel for pixel, and is very slow.
    if (GLAD_GL_EXT_texture_filter_anisotropic != 0 && !software) {
        glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, &limits.anisotropy);
        limits.anisotropy = std::min(limits.anisotropy, kAnisotropy);
    }
    return limits;
}

void check_driver() {
    if (GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR) {
        throw DriverError("the OpenGL context was lost");
    }
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) throw DriverError("OpenGL ran out of memory");
    if (error != GL_NO_ERROR) throw DriverError("OpenGL failed with error " + std::to_string(error));
}

}  // namespace dc
