// A context with no surface, from EGL. Each device is a display of its own, so no X server or Wayland is needed.
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "platform/gl_context.h"

namespace dc {
namespace {

// The display stays initialized: EGL has one for each device in the process, and other contexts may be on it.
class EglContext final : public GlContext {
public:
    explicit EglContext(EGLDisplay display) : display_(display) {
        constexpr std::array<EGLint, 7> kWanted{
            EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
        if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
            throw DriverError("no OpenGL: EGL's driver does not start");
        }
        context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kWanted.data());
        if (context_ == EGL_NO_CONTEXT) throw DriverError("no OpenGL 3.3: EGL's driver does not offer it");
    }

    ~EglContext() override {
        if (eglGetCurrentContext() == context_)
            eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

    void make_current() override {
        if (eglGetCurrentContext() == context_) return;
        if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
            throw DriverError("the OpenGL context was lost");
        }
    }

    Function find(const char* name) override { return eglGetProcAddress(name); }

private:
    EGLDisplay display_;
    EGLContext context_ = EGL_NO_CONTEXT;
};

bool is_gpu(EGLDeviceEXT device) {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    const char* extensions = query != nullptr ? query(device, EGL_EXTENSIONS) : nullptr;
    return extensions == nullptr || std::string_view(extensions).find("EGL_MESA_device_software") == std::string::npos;
}

// GPUs first.
std::vector<EGLDeviceEXT> egl_devices() {
    constexpr EGLint kMaxDevices = 16;
    std::vector<EGLDeviceEXT> devices(kMaxDevices);
    EGLint count = 0;
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    if (query != nullptr) query(kMaxDevices, devices.data(), &count);
    devices.resize(count);
    std::ranges::stable_partition(devices, is_gpu);
    return devices;
}

}  // namespace

std::unique_ptr<GlContext> open_headless_gl() {
    std::string failure = "no OpenGL: EGL finds no driver";
    for (EGLDeviceEXT device : egl_devices()) {
        try {
            return std::make_unique<EglContext>(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
        } catch (const DriverError& error) {
            failure = error.what();
        }
    }
    throw DriverError(failure);
}

}  // namespace dc
