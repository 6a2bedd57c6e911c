// A Win32 window with a function for its messages.
#pragma once

#include <windows.h>

#include <functional>
#include <optional>

#include "base/image.h"

namespace dc {

struct Message {
    HWND window = nullptr;
    UINT id = 0;
    WPARAM w = 0;
    LPARAM l = 0;
};

// An empty reply leaves the message to the system.
using Reply = std::optional<LRESULT>;

struct WindowDesc {
    const wchar_t* class_name = nullptr;
    DWORD style = WS_POPUP;
    DWORD extended_style = 0;
    Rect area;
    HWND parent = nullptr;  // or owner
};

// Made, used and destroyed on one thread. It has no cursor and no background.
class Window {
public:
    // Gets no message until the constructor has returned. An exception from it is dropped.
    using Handler = std::function<Reply(const Message& message)>;

    // Throws if it cannot be made.
    Window(const WindowDesc& desc, Handler handler);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    // Null once the system has destroyed it.
    HWND get() const { return handle_; }

private:
    static LRESULT CALLBACK receive(HWND window, UINT id, WPARAM w, LPARAM l);

    Handler handler_;
    HWND handle_ = nullptr;
};

// A cloaked window can be shown and drawn in, but is not seen. That hides the blank frame before its first paint.
void set_cloaked(HWND window, bool cloaked);

// The box around all monitors.
Rect whole_desktop();

// Handles this thread's messages for as long as `go_on` holds.
void pump_messages(const std::function<bool()>& go_on);

}  // namespace dc
