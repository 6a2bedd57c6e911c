#include "saver/window.h"

#include <dwmapi.h>

#include <stdexcept>

#include "platform/windows/text.h"

namespace dc {

Window::Window(const WindowDesc& desc, Handler handler) : handler_(std::move(handler)) {
    const HINSTANCE program = GetModuleHandleW(nullptr);
    const WNDCLASSW window_class{.lpfnWndProc = receive, .hInstance = program, .lpszClassName = desc.class_name};
    RegisterClassW(&window_class);  // fails harmlessly from the second window of a class on
    const auto [x, y, width, height] = desc.area;
    handle_ = CreateWindowExW(desc.extended_style, desc.class_name, L"", desc.style, x, y, width, height, desc.parent,
                              nullptr, program, nullptr);
    if (handle_ == nullptr) throw std::runtime_error("cannot make a window: " + system_message(GetLastError()));
    SetWindowLongPtrW(handle_, GWLP_USERDATA, reinterpret_cast<LONG_PTR>(this));
}

Window::~Window() {
    if (handle_ == nullptr) return;
    SetWindowLongPtrW(handle_, GWLP_USERDATA, 0);
    DestroyWindow(handle_);
}

LRESULT CALLBACK Window::receive(HWND window, UINT id, WPARAM w, LPARAM l) {
    if (auto* self = reinterpret_cast<Window*>(GetWindowLongPtrW(window, GWLP_USERDATA))) {
        if (id == WM_NCDESTROY) self->handle_ = nullptr;
        try {
            if (const Reply reply = self->handler_({window, id, w, l})) return *reply;
        } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it cannot cross the system's frames
        }
    }
    return DefWindowProcW(window, id, w, l);
}

void set_cloaked(HWND window, bool cloaked) {
    const BOOL always = TRUE;
    const BOOL value = cloaked;
    DwmSetWindowAttribute(window, DWMWA_TRANSITIONS_FORCEDISABLED, &always, sizeof always);
    DwmSetWindowAttribute(window, DWMWA_CLOAK, &value, sizeof value);
}

Rect whole_desktop() {
    return {GetSystemMetrics(SM_XVIRTUALSCREEN), GetSystemMetrics(SM_YVIRTUALSCREEN),
            GetSystemMetrics(SM_CXVIRTUALSCREEN), GetSystemMetrics(SM_CYVIRTUALSCREEN)};
}

void pump_messages(const std::function<bool()>& go_on) {
    MSG message{};
    while (go_on() && GetMessageW(&message, nullptr, 0, 0) > 0) DispatchMessageW(&message);
}

}  // namespace dc
