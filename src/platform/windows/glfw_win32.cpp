// The part of GLFW that differs on Windows.
#include "platform/glfw_window.h"
#include "platform/session.h"
#include "platform/windows/gdi_blit.h"

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <commctrl.h>
#include <imm.h>
#include <wtsapi32.h>

namespace dc {
namespace {

constexpr UINT_PTR kLockTimer = 1;
constexpr UINT kLockTimerMs = 1000;

LRESULT CALLBACK close_on_lock(HWND window, UINT id, WPARAM w, LPARAM l, UINT_PTR /*subclass*/, DWORD_PTR /*data*/) {
    const bool polled = id == WM_TIMER && w == kLockTimer;
    if ((id == WM_WTSSESSION_CHANGE && w == WTS_SESSION_LOCK) || (polled && session_is_locked()))
        PostMessageW(window, WM_CLOSE, 0, 0);
    if (id == WM_DESTROY) WTSUnRegisterSessionNotification(window);
    if (id == WM_NCDESTROY) RemoveWindowSubclass(window, close_on_lock, 0);
    return DefSubclassProc(window, id, w, l);
}

}  // namespace

bool start_glfw() {
    return glfwInit();
}

void GlfwWindow::adapt_to_system(const GlfwWindowDesc& desc) {
    const HWND window = glfwGetWin32Window(window_);
    ImmAssociateContext(window, nullptr);  // an input method, such as the Japanese one, would take the letters
    if (!desc.ends_on_lock) return;
    SetWindowSubclass(window, close_on_lock, 0, 0);
    if (!WTSRegisterSessionNotification(window, NOTIFY_FOR_THIS_SESSION))
        SetTimer(window, kLockTimer, kLockTimerMs, nullptr);
    if (session_is_locked()) PostMessageW(window, WM_CLOSE, 0, 0);
}

void* GlfwWindow::native_handle() const {
    return glfwGetWin32Window(window_);
}

void GlfwWindow::blit(const Image& image) {
    dc::blit(glfwGetWin32Window(window_), &image);
}

// Windows has no context without a window, so this one belongs to a hidden window. GLFW loads opengl32.dll on demand.
std::unique_ptr<GlContext> open_headless_gl() {
    return std::make_unique<GlfwWindow>(GlfwWindowDesc{});
}

}  // namespace dc
