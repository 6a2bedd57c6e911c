#include "saver/cover.h"

#include <commctrl.h>

#include <utility>

#include "platform/windows/driver_thread.h"
#include "platform/windows/gdi_blit.h"
#include "render/gl/opengl.h"
#include "saver/waker.h"

namespace dc {
namespace {

void put_on_top(HWND window, Rect area, UINT flags) {
    SetWindowPos(window, HWND_TOPMOST, area.x, area.y, area.width, area.height,
                 flags | SWP_NOACTIVATE | SWP_NOOWNERZORDER);
}

LRESULT CALLBACK receive_for_overlay(HWND window, UINT id, WPARAM w, LPARAM l, UINT_PTR /*subclass*/, DWORD_PTR owner) {
    if (const Reply reply = handle_as_cover({window, id, w, l})) return *reply;
    if (id == WM_PAINT) PostMessageW(reinterpret_cast<HWND>(owner), kExposedMessage, 0, 0);
    return DefSubclassProc(window, id, w, l);
}

class OverlayWindow final : public DriverThreadWindow {
public:
    explicit OverlayWindow(CoverSurfaceDesc desc)
        : DriverThreadWindow(desc.overlay_area.size()), desc_(std::move(desc)) {
        // Not the covers' owner: one on another thread would join the two input queues, and a hang would spread.
        static const auto* const owner = new Window({L"DesktopCrashGlOwner"}, handle_as_cover);
        SetWindowLongPtrW(handle(), GWLP_HWNDPARENT, reinterpret_cast<LONG_PTR>(owner->get()));
        SetWindowLongPtrW(handle(), GWL_STYLE, WS_POPUP | WS_CLIPSIBLINGS | WS_CLIPCHILDREN);
        SetWindowLongPtrW(handle(), GWL_EXSTYLE, 0);
        SetWindowSubclass(handle(), receive_for_overlay, 0, reinterpret_cast<DWORD_PTR>(desc_.owner));
        set_cloaked(handle(), true);
        put_on_top(handle(), desc_.overlay_area, SWP_FRAMECHANGED);
    }

    ~OverlayWindow() override {
        if (shown_) desc_.content->set_overlay(desc_.run, {});
    }

    Placement begin_frame() override {
        if (!std::exchange(shown_, true)) call_on_driver_thread([this] { show(); }).wait();
        return {client_size(handle()), desc_.area.x - desc_.overlay_area.x, desc_.area.y - desc_.overlay_area.y};
    }

    void first_frame_done() override {
        set_cloaked(handle(), false);
        PostMessageW(desc_.owner, kExposedMessage, 0, 0);  // in case a driver drops frames that cannot be seen
    }

private:
    // On the window's own thread, so that the content's request to hide it cannot overtake this.
    void show() {
        if (desc_.content->set_overlay(desc_.run, {handle(), desc_.overlay_area}))
            put_on_top(handle(), desc_.overlay_area, SWP_SHOWWINDOW);
    }

    CoverSurfaceDesc desc_;
    bool shown_ = false;
};

class CoverSurface final : public Surface {
public:
    explicit CoverSurface(CoverSurfaceDesc desc) : desc_(std::move(desc)) {}

    void show(std::shared_ptr<const Image> image) override { desc_.content->show(desc_.run, std::move(image)); }

    std::future<RendererOpener> load_driver() override {
        return call_on_driver_thread([desc = desc_] { return opengl_in(std::make_shared<OverlayWindow>(desc)); });
    }

private:
    CoverSurfaceDesc desc_;
};

}  // namespace

Cover::Cover(HWND owner, Rect area)
    : owner_(owner),
      area_(area),
      window_({L"DesktopCrashCover", WS_POPUP, WS_EX_TOPMOST, area, owner},
              [this](const Message& message) { return handle(message); }),
      content_(
          std::make_shared<WindowContent>(window_.get(), [owner] { PostMessageW(owner, kRestackMessage, 0, 0); })) {}

HWND Cover::front() const {
    const HWND overlay = content_->overlay().window;
    return overlay != nullptr ? overlay : window_.get();
}

void Cover::raise() {
    const HWND window = window_.get();
    if (!IsWindowVisible(window)) {
        set_cloaked(window, true);
        put_on_top(window, area_, SWP_SHOWWINDOW);
        content_->repaint();
        set_cloaked(window, false);
    }
    const WindowContent::Overlay overlay = content_->overlay();
    put_on_top(window, area_, overlay.window != nullptr ? SWP_NOZORDER : 0);
    if (overlay.window != nullptr) put_on_top(overlay.window, overlay.area, SWP_NOSIZE | SWP_ASYNCWINDOWPOS);
}

Reply Cover::handle(const Message& message) {
    if (message.id == WM_PAINT) {
        content_->repaint();
        PostMessageW(owner_, kExposedMessage, 0, 0);  // this may have covered a newer frame
        return 0;
    }
    // Activation raises a window.
    if (message.id == WM_ACTIVATE && LOWORD(message.w) != WA_INACTIVE && front() != message.window) {
        PostMessageW(owner_, kRestackMessage, 0, 0);
    }
    return handle_as_cover(message);
}

std::shared_ptr<Surface> make_cover_surface(CoverSurfaceDesc desc) {
    return std::make_shared<CoverSurface>(std::move(desc));
}

}  // namespace dc
